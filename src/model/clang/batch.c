/* Shares the open questions out among units, and has each unit parsed. */
#include "base/parallel.h"
#include "base/process.h"
#include "base/shell.h"
#include "model/clang/answers.h"
#include "model/clang/preamble.h"
#include "syntax/lex/lines.h"

/* The questions that one unit answers. */
struct unit_questions {
    const struct unit *unit;
    questions open;
    bool forced; /* its next parse turns skipped branches on */
    struct preamble *preamble;
    const char *problem;
};

struct batch {
    struct sema *sema;
    LIST(struct unit_questions) jobs;
    bool from_cache_only;
};

static void note_named_types(struct sema *sema, struct wire *in)
{
    pthread_mutex_lock(&sema->lock);
    EACH (type, sema->named_types) {
        type->looked_for = true;
        type->declared |= wire_number(in);
        const char *hint = wire_get(in).ptr;
        type->hint = strcmp(hint, type->hint) > 0 ? hint : type->hint;
    }
    pthread_mutex_unlock(&sema->lock);
}

static void warn_of_named_types(struct sema *sema)
{
    EACH (type, sema->named_types)
        if (type->looked_for && !type->declared && !type->reported) {
            warning("%s:%u: no file that was parsed declares the type '%s'%s",
                    type->at.path ? type->at.path : "the rule", type->at.line, type->name,
                    type->hint);
            type->reported = true;
        }
}

static int compare_named_types(const void *a, const void *b)
{
    return strcmp(((const struct named_type *)a)->name, ((const struct named_type *)b)->name);
}

const char *request_run(const struct sema *sema, const struct request *request, struct arena *arena,
                        strings *reads, struct str *answers)
{
    const char *argv[] = {"/proc/self/exe", PARSE_COMMAND};
    const struct command command = {
        {argv, COUNT(argv), 0}, .input = request_encode(arena, request), .timeout = sema->timeout};
    const struct outcome outcome = process_run(arena, &command);
    const struct str said = str_trim(outcome.err);
    struct wire in = {.rest = outcome.out};

    *reads = wire_strings(arena, &in);
    *answers = in.rest;
    if (process_succeeded(&outcome) && !in.broken)
        return NULL;
    /* Before our child's one line, libclang may have dumped its own state. */
    return outcome.ending == ENDED_NORMALLY && said.len
               ? format(lasting(), "failed: %.*s", SPAN(str_from(said, line_start(said, said.len))))
               : process_describe(lasting(), &outcome);
}

static bool run_child(struct sema *sema, struct unit_questions *job, struct arena *scratch,
                      const struct request *request, struct str *answers)
{
    struct request started = *request;
    strings reads;

    if (sema->verbose)
        notice("parsing %s with libclang: %s", file_label(sema->build->tree, job->unit->file),
               shell_join(scratch, &request->args));
    if (job->preamble && preamble_use(sema, job->preamble, scratch, &started) &&
        !request_run(sema, &started, scratch, &reads, answers))
        strings_add_all(scratch, &reads, &job->preamble->reads);
    else if ((job->problem = request_run(sema, request, scratch, &reads, answers)))
        return false;
    EACH (file, job->unit->reads.list)
        PUSH(scratch, reads, (*file)->path);
    *answers = str_copy(lasting(), *answers);
    answers_put(sema, job->unit, request_encode(scratch, request), &reads, *answers);
    return true;
}

static void add_version(const struct version *version, struct arena *arena, struct request *request)
{
    if (!version || !version->text.ptr)
        return;
    struct virtual_file *known = request_file(request, version->file->path);
    if (known)
        known->text = version->text;
    else
        PUSH(arena, request->files, {version->file->path, version->text});
}

static void add_questions(const questions *asked, struct arena *arena, struct request *request)
{
    EACH (item, *asked) {
        PUSH(arena, request->sites,
             {(*item)->version->file->path, (*item)->start, (*item)->end, (*item)->topic});
        add_version((*item)->version, arena, request);
    }
}

static void take_answers(struct sema *sema, const questions *asked, struct str answers, bool forced,
                         questions *later)
{
    struct type_table table = {.arena = lasting()};
    struct wire in = {.rest = answers};

    EACH (question, *asked) {
        (*question)->facts = facts_get(&in, &table);
        if (!forced && !(*question)->facts.reached)
            PUSH(lasting(), *later, *question);
    }
    note_named_types(sema, &in);
}

/* One parse, of the unit as it is or with the branches of as many questions as agree. */
static bool parse_once(const struct batch *batch, struct unit_questions *job)
{
    struct sema *sema = batch->sema;
    struct arena scratch = {0};
    struct forcing forcing = {&scratch, sema->build->tree, &sema->edited, {0}};
    questions asked = {0}, later = {0};
    struct request request;
    struct str answers;

    EACH (question, job->open)
        if (!job->forced || forcing_add(&forcing, job->unit, *question) ||
            question == job->open.items)
            PUSH(&scratch, asked, *question);
        else
            PUSH(lasting(), later, *question);
    request_prepare(sema, job->unit, &scratch, &request);
    EACH (file, job->unit->reads.list)
        add_version(map_get(&sema->edited, file_key(*file)), &scratch, &request);
    add_questions(&asked, &scratch, &request);
    forcing_apply(&forcing, &request);
    EACH (type, sema->named_types)
        PUSH(&scratch, request.type_names, type->name);
    const bool pointless = job->forced && !forcing.branches.count;
    const bool answered =
        !pointless &&
        (answers_get(sema, job->unit, request_encode(&scratch, &request), &answers) ||
         (!batch->from_cache_only && run_child(sema, job, &scratch, &request, &answers)));
    if (answered)
        take_answers(sema, &asked, answers, job->forced, &later);
    if (answered || pointless)
        job->open = later;
    job->forced |= answered;
    arena_release(&scratch);
    return answered || pointless;
}

static void run_job(void *context, size_t index, unsigned worker)
{
    struct batch *batch = context;
    struct unit_questions *job = &batch->jobs.items[index];

    (void)worker;
    for (bool going = true; going && job->open.count;)
        going = parse_once(batch, job);
}

/* Only the units that the cache has no answer for count towards a preamble. */
static void run_jobs(struct batch *batch)
{
    preamble_choices choices = {0};

    batch->from_cache_only = true;
    parallel_for(batch->jobs.count, run_job, batch);
    EACH (job, batch->jobs)
        if (job->open.count)
            PUSH(lasting(), choices, {job->unit, &job->preamble});
    if (!choices.count)
        return;
    answers_prune(batch->sema);
    preambles_choose(batch->sema, &choices);
    batch->from_cache_only = false;
    parallel_for(batch->jobs.count, run_job, batch);
}

static int compare_questions(const void *a, const void *b)
{
    const struct question *x = *(struct question *const *)a, *y = *(struct question *const *)b;
    int by_path = strcmp(x->version->file->path, y->version->file->path);

    return by_path                ? by_path
           : x->start != y->start ? ORDER(x->start, y->start)
           : x->end != y->end     ? ORDER(x->end, y->end)
                                  : ORDER(x->topic, y->topic);
}

/* Lower is better: the file's own unit, then one of the language that is wanted. */
static int rank_of(const struct sema *sema, const struct unit *unit, const struct file *file)
{
    if (unit->file == file)
        return 0;
    return 1 + (unit->dialect != DIALECT_CUDA && map_get(&sema->for_device, file_key(file)));
}

/* Among units of the best rank, one that is parsed anyway, or else the smallest. */
static size_t job_for(struct batch *batch, struct file *file)
{
    const units readers = units_reading(batch->sema->build, file);
    const struct unit *best = NULL;
    int best_rank = 0;

    EACH (unit, readers) {
        const int rank = rank_of(batch->sema, *unit, file);

        if (!best || rank < best_rank ||
            (rank == best_rank && (*unit)->reads.list.count < best->reads.list.count)) {
            best = *unit;
            best_rank = rank;
        }
    }
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const struct unit *unit = batch->jobs.items[i].unit;

        if (unit == best || (best_rank && rank_of(batch->sema, unit, file) == best_rank &&
                             file_set_has(&unit->reads, file)))
            return i;
    }
    PUSH(lasting(), batch->jobs, {.unit = best});
    return batch->jobs.count - 1;
}

static void plan_jobs(struct batch *batch, const questions *open)
{
    /* Source files first, so that headers can join their parses. */
    for (int headers = 0; headers < 2; headers++) {
        const struct file *file = NULL;
        size_t job = 0;

        EACH (question, *open) {
            struct file *next = (*question)->version->file;

            if ((graph_includers(batch->sema->build->tree, next)->count > 0) != headers)
                continue;
            job = batch->jobs.items && next == file ? job : job_for(batch, next);
            file = next;
            PUSH(lasting(), batch->jobs.items[job].open, *question);
        }
    }
}

void sema_answer(struct sema *sema)
{
    const toolkits *found = &sema->build->toolkits;
    struct batch batch = {.sema = sema};
    struct error err;

    if (sema->open.count && !sema->install.library && !sema->failed) {
        sema->failed =
            !clang_find(found->count ? found->items[0].version : 0, &sema->install, &err);
        if (sema->failed)
            error_print(&err);
        else
            answers_open(sema);
    }
    SORT(sema->open, compare_questions);
    SORT(sema->named_types, compare_named_types);
    if (!sema->failed)
        plan_jobs(&batch, &sema->open);
    run_jobs(&batch);
    EACH (job, batch.jobs)
        if (job->problem && !interrupted())
            complain("%s: libclang %s; its type questions are left open",
                     file_label(sema->build->tree, job->unit->file), job->problem);
    warn_of_named_types(sema);
    EACH (question, sema->open)
        (*question)->settled = true;
    sema->open.count = 0;
}
