#include "base/parallel.h"
#include "base/process.h"
#include "plan/stages.h"

struct scanning {
    const struct scanner *scanner;
    LIST(struct scan_job *) waiting;
};

static void scan_one(void *context, size_t index, unsigned worker)
{
    const struct scanning *scanning = context;
    const struct scanner *scanner = scanning->scanner;
    struct scan_job *job = scanning->waiting.items[index];
    struct file *file = job->version.file;
    struct arena scratch = {0};
    struct str text = job->version.text;
    const char *problem;

    job->result = SCAN_DONE;
    if (!text.ptr && scanner_has_cleared(scanner, file)) {
        job->read = scanner_wants(scanner, file);
    } else if (!text.ptr && !file_read(scanner->tree, file, &scratch, &text, &job->err)) {
        /* Nothing says that a file with no ending is a source. */
        job->result =
            file->language == LANGUAGE_BY_CONTENT && !file->named ? SCAN_DONE : SCAN_FAILED;
    } else if (scanner_wants(scanner, file) && (problem = encoding_problem(text))) {
        error_set(&job->err, "cannot read %s: %s", file_label(scanner->tree, file), problem);
        job->result = file->language == LANGUAGE_TEXT ? SCAN_DONE : SCAN_FAILED;
    } else if (scanner_wants(scanner, file)) {
        job->read = true;
        job->result = scan_text(scanner, worker, job->version, text, &job->found, &job->err);
    }
    arena_release(&scratch);
}

void scan_until_settled(struct plan *plan, const struct scanner *scanner, scan_jobs *jobs)
{
    struct scanning scanning = {.scanner = scanner};
    struct arena scratch = {0};

    EACH (job, *jobs)
        PUSH(&scratch, scanning.waiting, job);
    while (scanning.waiting.count) {
        size_t left = 0;

        parallel_for(scanning.waiting.count, scan_one, &scanning);
        EACH (job, scanning.waiting)
            if ((*job)->result == SCAN_PENDING && !interrupted())
                scanning.waiting.items[left++] = *job;
        scanning.waiting.count = left;
        sema_answer(plan->sema);
    }
    EACH (job, *jobs)
        if (job->result == SCAN_FAILED)
            error_print(&job->err);
    arena_release(&scratch);
}

static bool is_on_wanted_line(const struct plan *plan, const struct finding *finding)
{
    const line_ranges *wanted = plan->lines ? map_get(plan->lines, file_key(finding->file)) : NULL;

    if (wanted)
        EACH (range, *wanted)
            if (finding->from.line <= range->last && finding->to.line >= range->first)
                return true;
    return !plan->lines;
}

static void find_all_findings(struct plan *plan, const struct scanner *scanner)
{
    struct arena scratch = {0};
    scan_jobs jobs = {0};

    EACH (file, plan->tree->targets)
        if (scanner_wants(scanner, *file))
            PUSH(&scratch, jobs, {.version = {.file = *file}});
    scan_until_settled(plan, scanner, &jobs);
    EACH (job, jobs) {
        plan->files_read += job->read;
        EACH (finding, job->found) {
            (*finding)->suppressed |= !is_on_wanted_line(plan, *finding);
            PUSH(lasting(), plan->findings, *finding);
        }
    }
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

/* The findings of a group share the fate of the one that is worst off. */
static void level_group(const struct plan *plan, const findings *group)
{
    const struct finding *worst = group->items[0];

    EACH (member, *group)
        if ((*member)->suppressed || (!worst->suppressed && (*member)->status > worst->status))
            worst = *member;
    const char *note = format(lasting(), "it can only be fixed together with %s:%u, which is %s",
                              file_label(plan->tree, worst->file), worst->from.line,
                              worst->suppressed ? "left out" : "manual");
    EACH (member, *group)
        if ((*member)->status != STATUS_MANUAL &&
            (worst->suppressed || worst->status == STATUS_MANUAL))
            finding_give_up(*member, note);
        else if ((*member)->status == STATUS_FIXABLE)
            (*member)->status = worst->status;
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

static void make_fixes(struct plan *plan)
{
    struct map groups = {0};
    size_t kept = 0;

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
    EACH (item, plan->findings)
        if (!(*item)->suppressed)
            plan->findings.items[kept++] = *item;
    plan->findings.count = kept;
}

static int compare_changes(const void *a, const void *b)
{
    return strcmp((*(struct change *const *)a)->file->path,
                  (*(struct change *const *)b)->file->path);
}

void plan_build(struct plan *plan)
{
    const struct scanner *scanner = scanner_open(plan->tree, plan->rules, plan->sema);

    find_all_findings(plan, scanner);
    make_fixes(plan);
    EACH (change, plan->changes)
        resolve_conflicts(*change);
    follow_chains(plan, scanner);
    add_blocks(plan);
    add_includes(plan);
    EACH (change, plan->changes)
        change_sort(*change);
    SORT(plan->changes, compare_changes);
}
