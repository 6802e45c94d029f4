/* check, diff and apply: one plan, and three things to do with it. */
#include "cli/migrate.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/in_effect.h"
#include "cli/repositories.h"
#include "cli/settle.h"
#include "output/report/patch.h"
#include "output/write/write.h"

/* An editor gets its buffer back, with the fixes that need no other file. */
static void print_fixed_input(struct job *job)
{
    struct plan *plan = &job->plan;
    const struct file *input = job->input;

    EACH (change, plan->changes)
        if ((*change)->file != input)
            plan_withdraw_file(plan, (*change)->file,
                               format(lasting(), "the fix also changes %s",
                                      file_label(plan->tree, (*change)->file)));
    const struct change *change = plan_change(plan, input);
    const splices made =
        change ? splices_of(lasting(), change, input->overlay, plan_selection(plan, lasting()))
               : (splices){0};
    const struct str text = apply_splices(lasting(), input->overlay, &made);
    fwrite(text.ptr, 1, text.len, stdout);
}

static void mark_fixed(const struct report *report)
{
    EACH (finding, report->plan->findings)
        if (is_made(report, *finding))
            (*finding)->status = STATUS_FIXED;
}

static bool makes_fix_that_counts(const struct report *report)
{
    EACH (finding, report->plan->findings)
        if (is_made(report, *finding) && !(*finding)->warning)
            return true;
    return false;
}

/* Where the build has judged, only the files that it read count against an apply. */
static bool counts_against(const struct report *report, const struct finding *finding)
{
    const struct baseline *baseline = report->plan->filter.baseline;

    if (baseline && baseline->records)
        return is_build_error(finding);
    return finding->status != STATUS_FIXED && !finding->warning &&
           !(finding->unread && finding->status != STATUS_HELD_BACK && report->mode == MODE_APPLY);
}

static bool has_work_left(const struct report *report)
{
    EACH (finding, report->plan->findings)
        if (counts_against(report, *finding))
            return true;
    return !(report->build && report->build->stands_for_units) && report->verification &&
           !verification_is_clean(report->verification);
}

/* It only asks for includes and blocks that are there, so no report has it. */
static bool is_idle(const struct finding *finding)
{
    return finding->fix && !finding->fix->files.count && !finding->fix->needs.count;
}

static bool write_baseline(const struct job *job, struct error *err)
{
    const char *path = job->options->write_baseline;
    size_t count;

    if (error_count())
        return fail(err, "%s is not written, since the run had errors", path);
    if (!baseline_write(job->plan.filter.baseline, is_idle, path, &count, err))
        return false;
    if (!job->options->quiet)
        notice("%s records %zu finding%s", path, count, plural(count));
    return true;
}

static bool print_patch(struct job *job, struct report *report, struct error *err)
{
    const struct options *options = job->options;
    size_t patches = 0;

    if (options->split && !write_split(job, &patches, err))
        return false;
    report->fails = (options->split ? patches > 0
                                    : patch_print(&job->plan, report->selection,
                                                  wants_color(options, stdout), stdout)) &&
                    makes_fix_that_counts(report);
    return true;
}

/* Carries the command out, and says in the report whether something is left for status 1. */
static bool act(struct job *job, struct report *report, struct error *err)
{
    const struct options *options = job->options;

    if (report->mode == MODE_APPLY && options->stdin_filename)
        print_fixed_input(job);
    else if (report->mode == MODE_APPLY &&
             !write_plan(&job->plan, state_folder_in(options->home), &report->files_written, err))
        return false;
    report->selection = plan_selection(&job->plan, lasting());
    if (report->mode == MODE_DIFF)
        return print_patch(job, report, err);
    if (report->mode == MODE_APPLY)
        mark_fixed(report);
    report->fails =
        has_work_left(report) || (report->mode == MODE_APPLY && options->exit_nonzero_on_fix &&
                                  makes_fix_that_counts(report));
    return !options->write_baseline || write_baseline(job, err);
}

static void tell(struct migration *migration, const struct report *report)
{
    const struct options *options = migration->options;
    FILE *out = report->mode == MODE_APPLY && options->stdin_filename ? stderr : stdout;
    struct run_record record;
    struct error err;

    if (migration->overview) {
        record_open(&record, report);
        overview_add(migration->overview, &record);
        record_close(&record);
        migration->has_row = true;
    } else if (report->mode != MODE_DIFF) {
        report_findings(report, (enum output_format)options->format, wants_color(options, out),
                        out);
    }
    fflush(stdout);
    EACH (path, options->reports)
        if (!report_write(report, *path, &err))
            error_print(&err);
    if (!options->quiet && !migration->overview)
        report_summary(report, wants_color(options, stderr), stderr);
}

static enum exit_status conclude(struct migration *migration, const struct settlement *settled)
{
    struct job *job = settled->job;
    const struct options *options = job->options;
    struct report report = {&job->plan,
                            .verification = settled->verification,
                            .build = settled->build,
                            .mode = (enum run_mode)options->command,
                            .options = options_in_effect(options),
                            .concise = options->format == FORMAT_CONCISE,
                            .in_hook = options->in_hook,
                            .name = migration->name
                                        ? migration->name
                                        : repository_name(options->cwd, job->plan.tree->root)};
    struct error err;

    if (!act(job, &report, &err))
        return exit_with(&err);
    report.fails |= report.build && report.build->causes.count;
    strings_add_all(lasting(), &report.errors, &migration->log->errors);
    migration->files_written = report.files_written;
    tell(migration, &report);
    return report.fails && !options->exit_zero ? EXIT_FINDINGS : EXIT_CLEAN;
}

enum exit_status migrate(struct migration *migration)
{
    const struct options *options = migration->options;
    struct settlement settled;
    struct error err;
    struct workspace *workspace = workspace_open(options, migration->rules, &err);

    if (!workspace)
        return exit_with(&err);
    const enum exit_status status =
        settle(workspace, &settled, &err) ? conclude(migration, &settled) : exit_with(&err);
    if (settled.job)
        job_release(settled.job);
    state_unlock();
    workspace_close(workspace);
    return status;
}
