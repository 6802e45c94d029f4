/* survey.h - what `cushift init` learns about a tree. Paths are relative to the tree's root. */
#pragma once

#include "source/tree.h"

/* A folder with code that seems not to be the project's own. */
struct foreign_folder {
    const char *path, *evidence;
    size_t sources, bazel_files;
    bool certain; /* otherwise the survey counts it as the project's own */
};

typedef LIST(struct foreign_folder) foreign_folders;

struct proposal {
    const char *value, *evidence;
};

struct survey {
    foreign_folders foreign;
    files sources; /* the project's own */
    size_t build_files;
    files users; /* the sources that use a macro which an alias would replace */
    struct proposal prefix, header;
};

/* Fills `foreign`, `sources` and `build_files`. */
void survey_folders(struct tree *tree, struct survey *survey);
/* Then fills the rest. `header_name` is what a new header would be called. */
void survey_aliases(struct tree *tree, const strings *macros, const char *header_name,
                    struct survey *survey);
/* Whether a config can hold this name as it is. */
bool is_plain_text(const char *name);
