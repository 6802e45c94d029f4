/* state.h - the changed files as one selection of fixes leaves them.
 *
 * A state never changes, and lasts until the program ends. */
#pragma once

#include "plan/render.h"

struct edited {
    struct file *file;
    const struct change *change; /* NULL for a file that only differs from the disk */
    struct str original, text;
    uint64_t hash; /* 0 for a new file that this selection does not create */
    line_changes lines;
};

struct state {
    const bool *selection;
    LIST(const struct edited *) files; /* the same files, in the same order, in every state */
    struct map by_path, hashes;
    struct shadow *shadow; /* where it is compiled */
};

/* The state with no fix made. Of `others`, it takes the files whose text is not the disk's. */
bool state_original(const struct plan *plan, const files *others, struct state *state,
                    struct error *err);
/* Renders only the files in which `selection` differs from that of `like`. */
const struct state *state_derive(const struct state *like, const bool *selection,
                                 struct shadow *shadow);
const struct edited *state_file(const struct state *state, const char *path); /* or NULL */

/* The original lines that a line of the state stands for. */
struct origin {
    struct line_range lines;
    bool changed;
};

struct origin state_origin(const struct state *state, const char *path, unsigned line);
