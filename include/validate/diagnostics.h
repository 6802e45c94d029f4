/* diagnostics.h - errors as seen from the user's tree, and how two lists of them differ. */
#pragma once

#include "base/wire.h"
#include "project/units/build_error.h"
#include "validate/scratch.h"

/* What a tool printed in the place of the real folder `from`, with the real paths. */
build_errors diagnostics_read(struct arena *arena, struct str output,
                              const struct scratch_tree *scratch, const char *from);
/* Finds the original lines of errors that this state gave. */
void diagnostics_locate(build_errors *list, const struct state *state);
/* Those of `list` that `known` lacks, or has, allowing for moved lines. */
build_errors diagnostics_beyond(struct arena *arena, const build_errors *list,
                                const build_errors *known);
build_errors diagnostics_among(struct arena *arena, const build_errors *list,
                               const build_errors *known);
void diagnostics_add(struct arena *arena, build_errors *list, const build_errors *more);
/* Those that are not the linker's. */
build_errors diagnostics_before_link(struct arena *arena, const build_errors *list);
/* The line which tells that the tool itself broke down, or NULL. */
const char *breakdown_in(struct arena *arena, struct str output);
/* Whether it tells of a full disk. */
bool lacks_space(struct str output);

/* For a cache. Paths are stored relative to `root`. */
void diagnostics_put(struct buf *out, const build_errors *list, const char *root);
build_errors diagnostics_get(struct arena *arena, struct wire *in, const char *root);

/* The path to print: from the working directory for one in the tree, and else as it is. */
const char *path_label(struct arena *arena, const struct tree *tree, const char *path);
/* "PATH:LINE: MESSAGE", with the line of the text that was built. */
const char *diagnostic_text(struct arena *arena, const struct build_error *error,
                            const struct tree *tree);
