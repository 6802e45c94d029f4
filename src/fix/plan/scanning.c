/* Runs the scanner over many files, on all threads. */
#include "fix/plan/scanning.h"
#include "base/parallel.h"
#include "base/process.h"
#include "match/prospect.h"
#include "project/units/language_inference.h"

struct first_look {
    bool is_done;
    const bool *settled;
};

struct first_round {
    const struct scanner *scanner;
    const struct scan_job **telling; /* for each target; NULL when it has nothing to tell */
    struct first_look *looks;        /* for each target */
    struct arena *arenas;            /* one for each worker */
    atomic_size_t files_read;
};

struct later_round {
    const struct scanner *scanner;
    LIST(struct scan_job *) waiting;
};

/* Says whether the rules got to see the file. */
static bool run_job(const struct scanner *scanner, struct scan_job *job, unsigned worker)
{
    struct file *file = job->version.file;
    struct arena scratch = {0};
    struct str text = job->version.text;
    const char *problem;
    bool seen = false;

    job->result = SCAN_DONE;
    if (!text.ptr && !file_read(scanner->tree, file, &scratch, &text, &job->err)) {
        /* Nothing says that a file with no ending is a source. */
        job->result =
            file->language == LANGUAGE_BY_CONTENT && !file->named ? SCAN_DONE : SCAN_FAILED;
    } else if (scanner_wants(scanner, file) && (problem = encoding_problem(text))) {
        error_set(&job->err, "cannot read %s: %s", file_label(scanner->tree, file), problem);
        job->result = is_side_language(file->language) ? SCAN_DONE : SCAN_FAILED;
        if (job->result == SCAN_DONE && file->language != LANGUAGE_TEXT)
            notice("%s", job->err.message);
    } else if (scanner_wants(scanner, file)) {
        seen = true;
        job->result = scan_further(scanner, worker, job->version, text, &job->found, &job->settled,
                                   &job->err);
    }
    arena_release(&scratch);
    return seen;
}

/* Most sources are read only here. One that cannot be is left to the scan, which says why. */
static void look_at_target(void *context, size_t index, unsigned worker)
{
    const struct first_round *round = context;
    const struct scanner *scanner = round->scanner;
    struct file *file = scanner->tree->targets.items[index];
    struct first_look *look = &round->looks[index];
    struct arena scratch = {0};
    struct str text;

    if (is_surely_source(file) && scanner_wants(scanner, file) &&
        file_read(scanner->tree, file, &scratch, &text, &(struct error){0})) {
        look->settled = take_first_look(&round->arenas[worker], scanner, worker, file, text);
        look->is_done = !look->settled;
    }
    arena_release(&scratch);
}

static void scan_target(void *context, size_t index, unsigned worker)
{
    struct first_round *round = context;
    const struct scanner *scanner = round->scanner;
    struct scan_job job = {.version = {.file = scanner->tree->targets.items[index]},
                           .result = SCAN_DONE,
                           .settled = round->looks[index].settled};

    if (!scanner_wants(scanner, job.version.file))
        return;
    if (round->looks[index].is_done || (!job.settled && is_cleared(scanner, job.version.file)) ||
        run_job(scanner, &job, worker))
        round->files_read++;
    if (job.found.count || job.result != SCAN_DONE)
        round->telling[index] = arena_copy(&round->arenas[worker], &job, sizeof job);
}

scan_jobs scan_targets(struct arena *arena, struct plan *plan, const struct scanner *scanner)
{
    const size_t count = plan->tree->targets.count;
    struct first_round round = {scanner, NEW_ARRAY(arena, const struct scan_job *, count),
                                NEW_ARRAY(arena, struct first_look, count),
                                NEW_ARRAY(arena, struct arena, parallel_jobs()), 0};
    scan_jobs jobs = {0};

    if (count >= MANY_FILES)
        parallel_for(count, look_at_target, &round);
    infer_languages(plan->tree);
    parallel_for(count, scan_target, &round);
    for (size_t i = 0; i < count; i++)
        if (round.telling[i])
            PUSH(arena, jobs, *round.telling[i]);
    for (unsigned worker = 0; worker < parallel_jobs(); worker++)
        arena_release(&round.arenas[worker]);
    plan->files_read = round.files_read;
    return jobs;
}

static void scan_again(void *context, size_t index, unsigned worker)
{
    const struct later_round *round = context;

    run_job(round->scanner, round->waiting.items[index], worker);
}

void scan_pending(struct plan *plan, const struct scanner *scanner, scan_jobs *jobs)
{
    struct later_round round = {.scanner = scanner};
    struct arena scratch = {0};

    do {
        round.waiting.count = 0;
        EACH (job, *jobs)
            if (job->result == SCAN_PENDING && !interrupted())
                PUSH(&scratch, round.waiting, job);
        sema_answer(plan->sema);
        parallel_for(round.waiting.count, scan_again, &round);
    } while (round.waiting.count);
    EACH (job, *jobs)
        if (job->result != SCAN_DONE)
            job->found.count = 0;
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

void scan_until_settled(struct plan *plan, const struct scanner *scanner, scan_jobs *jobs)
{
    struct arena scratch = {0};
    findings wanted = {0}; /* of those in a text as it was read */

    scan_pending(plan, scanner, jobs);
    EACH (job, *jobs) {
        if (job->result == SCAN_FAILED)
            error_print(&job->err);
        EACH (finding, job->found) {
            filter_by_rule(&plan->filter, *finding);
            if (!job->version.text.ptr && !(*finding)->suppressed)
                PUSH(&scratch, wanted, *finding);
        }
    }
    if (wanted.count && plan->filter.baseline)
        baseline_match(plan->filter.baseline, &wanted);
    EACH (finding, wanted)
        (*finding)->suppressed |= !is_on_wanted_line(plan, *finding);
    if (plan->filter.excluded)
        keep_changes_whole(plan, scanner, &wanted);
    arena_release(&scratch);
}
