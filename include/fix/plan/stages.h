/* stages.h - the steps of plan_build, for the files of this folder. */
#pragma once

#include "fix/plan/render.h"

/* What is inserted at one place stands in this order. A chained fix ranks just below the rest. */
enum { RANK_OF_INCLUDES = 2, RANK_OF_BLOCKS = 1 << 20, RANK_OF_FINDINGS = 1 << 30 };

struct scan_job {
    struct version version;
    findings found;
    enum scan_result result;
    struct error err;
    const bool
        *settled; /* by rule order, while it is pending: the rules whose findings are in `found` */
};

typedef LIST(struct scan_job) scan_jobs;

/* Scans each target once, and gives a job for those that have findings, are pending or failed. */
scan_jobs scan_targets(struct arena *arena, struct plan *plan, const struct scanner *scanner);
/* Has libclang answer, and scans the pending jobs, until none is. Prints the failures. */
void scan_until_settled(struct plan *plan, const struct scanner *scanner, scan_jobs *jobs);
struct fix *plan_new_fix(struct plan *plan);
void plan_add_edit(struct plan *plan, struct fix *fix, struct edit *edit);
/* An edit that inserts lines of text, with the file's line ends. Any thread may make one. */
struct edit *lines_edit(struct file *file, struct str text, size_t at, struct str lines,
                        uint32_t rank);
/* Makes it a fix of its own. */
struct fix *plan_insert(struct plan *plan, struct edit *edit);
void fix_needs(struct fix *fix, struct fix *needed);
/* Leaves all findings of the fix to a person. */
void fix_give_up(struct fix *fix, const char *note);
/* The same for each fix that now lacks one it needs. */
void give_up_stranded(struct plan *plan, const char *note);
void drop_suppressed_findings(struct plan *plan);

void change_sort(struct change *change);
/* The index of the first edit that starts at or after `offset`. */
size_t first_edit_at(const struct change *change, size_t offset);
bool edits_equal(const struct edit *a, const struct edit *b);
/* Of two fixes that want the same bytes, gives up the later. */
void resolve_conflicts(struct change *change);
/* Fixes what the fixes themselves bring about, so that a second run has nothing to do. */
void follow_chains(struct plan *plan, const struct scanner *scanner);
/* Gives up the fixes that would leave a quote or bracket of a build file open. */
void keep_build_files_balanced(struct plan *plan);
/* One finding's own splices, as the formatter leaves them. */
splices reformatted_alone(struct arena *arena, const struct finding *finding, struct str text,
                          splices own);
/* The splices as the change's formatter leaves them. */
splices reformatted(struct arena *arena, const struct change *change, struct str text,
                    splices made);
void add_blocks(struct plan *plan);
void add_includes(struct plan *plan);

/* Where an added include goes. */
struct include_site {
    int32_t branch;        /* the #if at file level that takes it, or NO_BRANCH */
    const char *condition; /* the directive that opens an #if of its own, or NULL */
    uint32_t not_before;   /* the end of the last include, which that #if may rest on; or 0 */
};

/* An include that has its fix, but no edit yet. */
struct new_include {
    struct fix *fix;
    struct file *file;
    const char *lines;
    struct include_site site;
    uint32_t first_use, rank;
};

typedef LIST(struct new_include) new_includes;

/* Gives each its edit, and a blank line after it where one is due. */
void write_includes(struct plan *plan, const new_includes *list);

/* What is_nested has found out. Start one with its tree. */
struct nesting {
    struct tree *tree;
    struct map by_file;
    LIST(struct nested *) due;
};

/* Announces a question, so that the files of many are lexed together, on all threads. */
void nesting_expect(struct nesting *nesting, struct file *file, size_t offset);
/* Whether the directive at `offset` lies inside brackets or in the middle of a declaration. */
bool is_nested(struct nesting *nesting, struct file *file, size_t offset);

/* The site that is compiled only where one of the uses is, as far as that can be had. The uses
 * are offsets in the file. */
struct include_site site_for_uses(struct arena *arena, struct nesting *nesting, struct file *file,
                                  const ranges *uses);
/* Whether the include is read whenever the use is, since the use repeats all its conditions. */
bool is_read_before(struct tree *tree, struct file *file, const struct include *include,
                    size_t use);

/* Where a new line at file level goes, at or after `from` and before `use`: past the includes of
 * `branch` that precede all code, or else past the comments that open the file. */
struct insertion {
    size_t at;
    bool after_include;
};

struct insertion include_position(struct str text, const struct outline *outline, int32_t branch,
                                  size_t use);
/* The start of a line at file level, outside any #if, before `use` and before all code. */
size_t position_before(struct str text, const struct outline *outline, size_t use);
