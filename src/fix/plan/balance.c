/* No compiler checks a build file, so a fix must at least leave its quotes and brackets paired. */
#include "base/fs.h"
#include "fix/plan/render.h"
#include "fix/plan/stages.h"

/* Each suspect costs a rendering of the file. */
enum { SUSPECT_LIMIT = 500 };

static const char *problem_after(const struct change *change, struct str text,
                                 const bool *selection)
{
    struct arena scratch = {0};
    const splices made = splices_of(&scratch, change, text, selection);
    const struct str after = fs_padded(&scratch, apply_splices(&scratch, text, &made));
    const char *problem = lex(&scratch, change->file->language, after).problem;

    problem =
        problem ? format(lasting(), "the fix would leave the file unbalanced: %s", problem) : NULL;
    arena_release(&scratch);
    return problem;
}

static void give_up_culprits(struct plan *plan, const struct change *change, struct str text,
                             struct arena *scratch)
{
    bool *selection = plan_selection(plan, scratch),
         *alone = NEW_ARRAY(scratch, bool, plan->fixes.count);
    const char *problem;

    for (size_t i = 0; i < MIN(change->edits.count, SUSPECT_LIMIT); i++) {
        struct fix *fix = change->edits.items[i]->fix;

        alone[fix->id] = selection[fix->id];
        if (alone[fix->id] && !fix->withdrawn && (problem = problem_after(change, text, alone)))
            fix_give_up(fix, problem);
        alone[fix->id] = false;
    }
    selection = plan_selection(plan, scratch);
    problem = problem_after(change, text, selection);
    EACH (edit, change->edits)
        if (problem && selection[(*edit)->fix->id])
            fix_give_up((*edit)->fix, problem);
    give_up_stranded(plan, "it needs a fix that would leave a file unbalanced");
}

void keep_build_files_balanced(struct plan *plan)
{
    struct arena kept = {0};
    const bool *selection = plan_selection(plan, &kept);

    EACH (item, plan->changes) {
        const struct change *change = *item;
        const enum language language = change->file->language;
        struct arena scratch = {0};
        struct str text;

        if (language != LANGUAGE_CUDA && language != LANGUAGE_TEXT &&
            language != LANGUAGE_BY_CONTENT &&
            file_read(plan->tree, change->file, &scratch, &text, &(struct error){0}) &&
            problem_after(change, text, selection) && !lex(&scratch, language, text).problem) {
            give_up_culprits(plan, change, text, &scratch);
            selection = plan_selection(plan, &kept);
        }
        arena_release(&scratch);
    }
    arena_release(&kept);
}
