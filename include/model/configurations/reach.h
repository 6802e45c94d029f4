/* reach.h - which configurations read a place.
 *
 * The conditions of #if are evaluated for each in turn, with the project's own macros, and through
 * the files that include a header. */
#pragma once

#include "model/configurations/configuration.h"
#include "model/symbols/index.h"

enum reach {
    REACH_NEVER,
    REACH_DOUBTFUL, /* only the name of a macro suggests that it is never read */
    REACH_POSSIBLE,
};

/* The configurations as one file sees them. Start one with its first three fields. */
struct reach_view {
    struct index_view *index;
    const configurations *all;
    struct tree_evidence *evidence;
    struct map files;    /* to `struct conditional_file` */
    struct map verdicts; /* of branches, files and macros */
    struct map expanded; /* whether each macro is */
    strings pending;     /* the macros that are being evaluated */
};

/* `file` is the view's, or one that is related to it. */
enum reach reach_of(struct reach_view *view, const struct configuration *configuration,
                    struct file *file, size_t offset);
/* Whether the place, in the view's file, is in the body of a macro that the target never expands.
 */
bool lies_in_unused_macro(struct reach_view *view, size_t offset);
/* As reach_of, in one pass of the compiler, by the file's own branches. See directive.h. */
bool pass_may_reach(struct reach_view *view, const struct configuration *configuration,
                    size_t offset, bool other_pass);
/* The macros in the file's own conditions without which the target would not take the branch. */
strings macros_needed_at(struct reach_view *view, size_t offset);
/* Whether the files that are compiled with the view's show that the project is built this way. */
bool project_has(struct reach_view *view, const struct configuration *configuration);
/* Whether a switch of the build decides if the definition is there for a use in the view's file.
 * A test of the macro itself, or of what the target assumes, is no switch. */
bool depends_on_switch(struct reach_view *view, const struct macro *macro, size_t use);
/* Whether the configuration lacks this name, and the project does not define it there either. */
bool lacks_name(struct reach_view *view, const struct configuration *configuration,
                struct str name);
