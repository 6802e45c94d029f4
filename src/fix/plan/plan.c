#include "fix/moves/moves.h"
#include "fix/plan/foreign.h"
#include "fix/plan/stages.h"
#include "fix/rename/rename.h"
#include "match/matching_errors.h"

static void find_all_findings(struct plan *plan, const struct scanner *scanner)
{
    struct arena scratch = {0};
    scan_jobs jobs = scan_targets(&scratch, plan, scanner);

    scan_until_settled(plan, scanner, &jobs);
    EACH (job, jobs)
        EACH (finding, job->found)
            PUSH(lasting(), plan->findings, *finding);
    arena_release(&scratch);
}

static void check_reach(const struct plan *plan, struct finding *finding)
{
    if (finding->file->outside && finding->status != STATUS_MANUAL)
        finding_give_up(
            finding,
            "the file lies outside the tree, behind a link, and is not written through it");
    EACH (edit, finding->edits)
        if (!edit->file->target || edit->file->outside)
            finding_give_up(
                finding, format(lasting(),
                                "the fix also changes %s, which is not among the files to migrate",
                                file_label(plan->tree, edit->file)));
}

/* What is not required, and cannot be fixed, is said once. */
static bool report_once(const findings *group, struct finding *worst)
{
    EACH (member, *group)
        if (!(*member)->optional)
            return false;
    if (!worst->suppressed && worst->status != STATUS_MANUAL)
        return false;
    EACH (member, *group)
        (*member)->suppressed |= *member != worst;
    worst->note = format(lasting(), "%s%sit holds back %zu more", worst->note ? worst->note : "",
                         worst->note ? "; " : "", group->count - 1);
    return true;
}

/* The findings of a group share the fate of the one that is worst off. */
static void level_group(const struct plan *plan, const findings *group)
{
    struct finding *worst = group->items[0];

    EACH (member, *group)
        if ((*member)->suppressed || (!worst->suppressed && (*member)->status > worst->status))
            worst = *member;
    if (report_once(group, worst))
        return;
    const char *note = format(lasting(), "it can only be fixed together with %s:%u, which is %s",
                              file_label(plan->tree, worst->file), worst->from.line,
                              worst->suppressed ? "left out" : "manual");
    EACH (member, *group)
        if ((*member)->status != STATUS_MANUAL &&
            (worst->suppressed || worst->status == STATUS_MANUAL)) {
            finding_give_up(*member, note);
        } else if ((*member)->status == STATUS_FIXABLE && worst->status == STATUS_UNSAFE) {
            (*member)->status = STATUS_UNSAFE;
            (*member)->safety = SAFETY_UNSAFE;
            (*member)->note =
                format(lasting(), "it is unsafe since it goes with %s:%u: %s",
                       file_label(plan->tree, worst->file), worst->from.line, worst->message);
        }
}

static void make_fix(struct plan *plan, const findings *group)
{
    struct fix *fix = NULL;

    if (group->count > 1)
        level_group(plan, group);
    EACH (member, *group) {
        struct finding *finding = *member;

        if (finding->status == STATUS_UNSAFE && plan->unsafe_fixes)
            finding->status = STATUS_FIXABLE;
        if (finding->status != STATUS_FIXABLE || finding->suppressed)
            continue;
        finding->fix = fix = fix ? fix : plan_new_fix(plan);
        PUSH(lasting(), fix->findings, finding);
        EACH (edit, finding->edits)
            plan_add_edit(plan, fix, edit);
    }
}

void drop_suppressed_findings(struct plan *plan)
{
    size_t kept = 0;

    EACH (finding, plan->findings)
        if (!(*finding)->suppressed)
            plan->findings.items[kept++] = *finding;
    plan->findings.count = kept;
}

static void make_fixes(struct plan *plan)
{
    struct map groups = {0};

    EACH (item, plan->findings) {
        struct finding *finding = *item;

        check_reach(plan, finding);
        if (!finding->group)
            continue;
        finding->group =
            format(lasting(), "%s/%s", finding->rule->pack->source->name, finding->group);
        findings *group = map_get(&groups, str_of(finding->group));
        if (!group)
            map_put(lasting(), &groups, str_of(finding->group), group = NEW(lasting(), findings));
        PUSH(lasting(), *group, finding);
    }
    EACH (item, plan->findings) {
        const findings *group =
            (*item)->group ? map_get(&groups, str_of((*item)->group)) : &(findings){item, 1, 1};

        if (group->items[0] == *item)
            make_fix(plan, group);
    }
    drop_suppressed_findings(plan);
}

/* A finding that only asks for includes and blocks has nothing to do where they are there. */
static void drop_idle_findings(struct plan *plan)
{
    size_t kept = 0;

    EACH (item, plan->findings) {
        struct fix *fix = (*item)->fix;

        if (!fix || fix->files.count || fix->needs.count)
            plan->findings.items[kept++] = *item;
        else
            fix->withdrawn = true;
    }
    plan->findings.count = kept;
}

static int compare_changes(const void *a, const void *b)
{
    return strcmp((*(struct change *const *)a)->file->path,
                  (*(struct change *const *)b)->file->path);
}

static const struct ruleset *awake_rules(const struct plan *plan)
{
    struct ruleset *awake = arena_copy(lasting(), plan->rules, sizeof *awake);

    memset(&awake->rules, 0, sizeof awake->rules);
    EACH (rule, plan->rules->rules)
        if (rule_is_awake(*rule, &plan->errors))
            PUSH(lasting(), awake->rules, *rule);
    return awake;
}

void plan_build(struct plan *plan)
{
    struct scanner *scanner = scanner_open(plan->tree, awake_rules(plan), plan->sema);

    scanner->errors = &plan->errors;
    scanner->only_required = plan->only_required;
    tree_keep_texts(plan->tree, plan->tree->targets.count >= MANY_FILES);
    find_all_findings(plan, scanner);
    plan_renames(plan);
    keep_overrides_together(plan);
    moves_add_references(plan);
    spare_foreign_files(plan);
    make_fixes(plan);
    EACH (change, plan->changes)
        resolve_conflicts(*change);
    follow_chains(plan, scanner);
    keep_build_files_balanced(plan);
    add_blocks(plan);
    add_includes(plan);
    drop_idle_findings(plan);
    moves_settle(plan);
    EACH (change, plan->changes)
        change_sort(*change);
    SORT(plan->changes, compare_changes);
    tree_keep_texts(plan->tree, false);
}
