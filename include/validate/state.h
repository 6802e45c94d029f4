/* state.h - the changed files as one selection of fixes leaves them.
 *
 * A state never changes, and lasts as long as the plan. */
#pragma once

#include "fix/plan/render.h"

struct edited {
    struct file *file;
    const struct change *change; /* NULL for a file that only differs from the disk */
    struct str original, text;
    uint64_t hash; /* 0 for a file that this selection does not create, or moves away */
    splices splices;
    line_changes lines;
};

struct state {
    const bool *selection;
    LIST(const struct edited *) files; /* the same files, in the same order, in every state */
    struct map by_path, hashes, texts;
    struct scratch_tree *scratch; /* where it is compiled */
};

/* The state with no fix made. Of `others`, it takes the files whose text is not the disk's. */
bool state_original(const struct plan *plan, const files *others, struct state *state,
                    struct error *err);
/* Renders only the files in which `selection` differs from that of `like`. */
const struct state *state_derive(const struct state *like, const bool *selection,
                                 struct scratch_tree *scratch);
/* The same, less the fixes that lack one they need. */
const struct state *state_completed(const struct plan *plan, const struct state *like,
                                    const bool *selection, struct scratch_tree *scratch);
/* Whether its text is another than the one on disk. */
bool differs_from_disk(const struct edited *edited);
const struct edited *state_file(const struct state *state, const char *path); /* or NULL */

/* Where an offset of the original lies in the text. Inside a splice, it is the start of that. */
size_t offset_after_edits(const struct edited *edited, size_t offset);

/* The original lines that a line of the state stands for. */
struct origin {
    const char *path; /* another than the state's for a file that has moved */
    struct line_range lines;
    bool changed;
};

struct origin state_origin(const struct state *state, const char *path, unsigned line);
