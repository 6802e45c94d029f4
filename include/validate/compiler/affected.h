/* affected.h - the units that a selection of fixes bears on. */
#pragma once

#include "validate/compiler/check.h"

/* An option that a fix rewrites in a build file. */
struct edited_option {
    const char *old; /* as one word */
    struct flag_rule rule;
};

typedef LIST(struct edited_option) edited_options;

struct affected {
    struct unit *unit;
    bool tentative;         /* see check.h */
    bool built_only;        /* it is inferred, and only its build file's fixes bear on it */
    edited_options options; /* for such a one */
};

typedef LIST(struct affected) affected_units;

/* What a real build has shown of the unit; or NULL. */
const struct shown_unit *shown_of(const struct run *run, const struct unit *unit);
/* By path. */
affected_units find_affected(const struct run *run, const bool *selection);
/* The inferred units that an edited build file seems to build. */
units units_built_by(struct build *build, const struct change *change);
/* The first architecture, standard and definition that the fixes rewrite where the file spells them
 * out for nvcc, under no condition. One of each keeps the compile as short as it was. */
edited_options options_edited_by(const struct plan *plan, const struct change *change,
                                 const bool *selection);
/* Whether the edit is to the host compiler's options, by the words before it on its line. */
bool is_on_host_line(struct str text, const struct edit *edit);
/* The build files with which a build in this folder starts. */
files entry_points_in(struct arena *arena, struct tree *tree, const char *folder);

/* What the nearest build files give nvcc under no condition. */
struct folder_options {
    strings allowing; /* those that only let more compile, such as --extended-lambda */
    strings choosing; /* -D and -I */
};

/* None but for CUDA without a database. `known` starts empty, and serves all calls. */
struct folder_options options_for_unit(const struct build *build, const struct unit *unit,
                                       struct map *known);
/* Whether the unit may read one of the changed sources by a way that the include graph does not
 * show. `known` starts empty, and serves all calls. */
bool may_read_unseen(const struct run *run, const struct unit *unit, const files *changed,
                     struct map *known);
