/* sema.h - questions for libclang, gathered first and answered together.
 *
 * Each parse runs in a child process, so a crash or a hang costs only its own questions. A place
 * in a branch that the parse skipped is asked again with that branch forced on. */
#pragma once

#include "base/cache.h"
#include "model/clang/facts.h"
#include "model/clang/install.h"
#include "model/clang/request.h"
#include "project/units/units.h"

/* A file's text as the questions know it, which after a fix is not what is on disk. */
struct version {
    struct file *file;
    struct str text; /* NULL while it is the file's own */
    uint32_t pass;   /* tells the texts of one file apart */
};

struct question {
    const struct version *version;
    uint32_t start, end;
    enum topic topic;
    bool settled;
    struct facts facts;
};

typedef LIST(struct question *) questions;

/* A type that a user's rule names, and that may be misspelt. */
struct named_type {
    const char *name, *hint;
    struct location at;
    bool looked_for, declared, reported;
};

struct sema {
    struct build *build;
    struct cache *cache;
    const char *supplied; /* declarations to parse with */
    unsigned timeout;
    bool verbose, failed;
    bool quiet; /* it gives no warnings */
    pthread_mutex_t lock;
    struct map asked, missing_headers, for_device;
    LIST(struct named_type) named_types;
    questions open;
    struct map edited; /* a file to the version that every parse reads in its place */
    struct clang_install install;
    /* See answers.h and preamble.h. */
    const char *programs; /* tells this cushift and libclang from others */
    bool in_user_folder;
    struct map preambles;
    const char *preamble_folder;
    pid_t preamble_guard;
    unsigned preambles_built;
};

struct sema *sema_open(struct build *build, struct cache *cache, const char *supplied,
                       unsigned timeout, bool verbose);
/* The answer to an earlier question, or NULL. It asks nothing. */
const struct facts *sema_recall(struct sema *sema, const struct version *version,
                                struct range place, enum topic topic);
/* Any thread may ask. The answer is NULL until sema_answer has run. */
const struct facts *sema_ask_about(struct sema *sema, const struct version *version,
                                   struct range place, enum topic topic);
/* Has a header parsed through a CUDA unit if there is one, since only there does code have spaces.
 */
void sema_prefer_cuda(struct sema *sema, const struct file *file);
/* Has sema_answer warn unless a unit that it parses declares a type of this qualified name. */
void sema_expect_type(struct sema *sema, const char *name, struct location at);
/* Warns, once for each header, that its absence left a finding undecided. */
void sema_warn_of_header(struct sema *sema, const char *header);
/* Settles every open question. What goes wrong is reported, and leaves the facts unknown. */
void sema_answer(struct sema *sema);

/* The command and virtual files with which libclang parses a unit. */
void request_prepare(const struct sema *sema, const struct unit *unit, struct arena *arena,
                     struct request *request);

/* Runs the child. Gives NULL, or else what went wrong. The results lie in `arena`. */
const char *request_run(const struct sema *sema, const struct request *request, struct arena *arena,
                        strings *reads, struct str *answers);

/* Which #if branches are forced on or off in one parse. */
struct forcing {
    struct arena *arena;
    struct tree *tree;
    const struct map *edited; /* that of the sema; its texts have the same #if lines */
    LIST(struct forced_branch) branches;
};

struct forced_branch {
    const struct version *version;
    struct branch branch;
    bool on;
};

/* Adds what lets `unit` reach the question, unless that contradicts what is there already. */
bool forcing_add(struct forcing *forcing, const struct unit *unit, const struct question *question);
/* Adds the changed files, each as long as it was so that offsets hold. */
void forcing_apply(const struct forcing *forcing, struct request *request);
