/* plan.h - every finding of a run, and the fixes that can be made together.
 *
 * A fix is made whole or not at all. Any choice among the fixes can be rendered (see render.h),
 * which is how verifying finds the one at fault. Nothing here touches the user's files. */
#pragma once

#include "match/filter.h"
#include "match/scan.h"
#include "project/git.h"

struct fix {
    size_t id;         /* its place in plan->fixes, and in a selection */
    findings findings; /* none for an include or block, which is made when another fix needs it */
    LIST(struct fix *) needs;
    files files; /* those that it edits */
    bool withdrawn;
};

typedef LIST(struct fix *) fixes;

/* A file that moves is two changes: one removes it, and one creates it with its edits made. */
struct move {
    struct change *from, *to;
    struct fix *fix;
    struct str text; /* of the old file */
};

/* The edits to one file, by start, with an edit before those nested in it. */
struct change {
    struct file *file;
    LIST(struct edit *) edits;
    const struct move *move;       /* that it is an end of, or NULL */
    struct formatting *formatting; /* see plan_reformat; or NULL */
};

struct plan {
    struct tree *tree;
    const struct ruleset *rules;
    struct sema *sema;
    bool unsafe_fixes, only_required;
    build_errors errors;     /* those of the build that rules may wait for */
    const struct map *lines; /* limits findings: a file to its line_ranges; NULL for no limit */
    struct finding_filter filter;
    strings renames; /* those of --rename, as OLD=NEW; see fix/rename/rename.h */

    findings findings;
    fixes fixes;
    LIST(struct change *) changes; /* by path */
    struct map change_of;
    size_t files_read;
    strings spared; /* the generated files and submodules that need a fix; see foreign.h */
};

/* Scans the tree's targets. A file that cannot be handled is reported, and the rest goes on. */
void plan_build(struct plan *plan);
/* From now on, whatever selection is rendered, the project's formatter has been over its changed
 * lines. Fails when a formatter is missing, or refuses a file with all its fixes made. */
bool plan_reformat(struct plan *plan, struct error *err);
const struct change *plan_change(const struct plan *plan, const struct file *file); /* or NULL */
const struct rule *plan_rule(const struct plan *plan, const char *id);              /* or NULL */

/* A selection says for each fix, by id, whether it is made. */
/* All that are not withdrawn. */
bool *plan_selection(const struct plan *plan, struct arena *arena);
/* Drops the fixes that lack one they need, and keeps exactly the includes and blocks needed. */
void plan_complete(const struct plan *plan, bool *selection);
/* Leaves a fix out, and those that need it. With a note, their findings are held back. */
void plan_withdraw(struct plan *plan, struct fix *fix, const char *note);
/* Withdraws every fix that edits the file, and says whether there was one. */
bool plan_withdraw_file(struct plan *plan, const struct file *file, const char *note);
