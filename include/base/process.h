/* process.h - child processes, started from an argument vector.
 *
 * Each child has a process group of its own, so that a timeout or a signal ends its children too.
 * A guard ends that group even when this program is killed.
 * Any thread may call process_run. */
#pragma once

#include "base/str.h"

#include <sys/types.h>

struct command {
    strings argv;
    const char *folder; /* NULL for the current one */
    strings env;        /* NAME=VALUE, on top of ours */
    struct str input;
    unsigned timeout;   /* seconds; 0 for none */
    bool merges_output; /* stderr goes to `out` too, in order */
    bool is_brief;      /* it soon ends by itself, so nothing need kill it if we are killed */
    /* Asked many times a second, with the output's length. True starts the timeout anew. Or NULL.
     */
    bool (*has_advanced)(void *context, size_t output);
    void *context;
};

enum ending { ENDED_NORMALLY, ENDED_BY_SIGNAL, ENDED_BY_TIMEOUT, ENDED_BY_INTERRUPT, NOT_STARTED };

struct outcome {
    enum ending ending;
    int code; /* the exit status, the signal, the timeout or errno */
    struct str out, err;
};

struct outcome process_run(struct arena *arena, const struct command *command);
bool process_succeeded(const struct outcome *outcome);
/* A phrase such as "crashed (Segmentation fault)". */
const char *process_describe(struct arena *arena, const struct outcome *outcome);

/* Has a temporary folder removed should this program be killed before it dismisses the guard. */
pid_t guard_folder(const char *folder);
void guard_dismiss(pid_t guard);

/* Between these two calls, which nest, SIGINT, SIGTERM, SIGQUIT and SIGHUP only end the children
 * and set a flag, so that the caller can clean up. Outside them they end the program as usual. */
void interrupts_defer(void);
void interrupts_resume(void);
/* The signal that was deferred, or 0. */
int interrupted(void);
