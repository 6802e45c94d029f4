/* Rounds: examine every check, blame where one is worse off, withdraw, and again until none is. */
#include "base/parallel.h"
#include "base/path.h"
#include "base/sink.h"
#include "validate/compiler/compile.h"
#include "validate/compiler/examine.h"
#include "validate/compiler/results.h"
#include "validate/proof/configurations.h"
#include "validate/suspects.h"

enum { ATTEMPTS = 3 };

struct verify_round {
    struct run *run;
    struct scratch_tree *after, *unproven;
    checks suspicious;
    const struct suspect *suspects;
    culprits *found;  /* for each of those */
    unsigned repeats; /* of rounds whose errors did not come again */
    bool *needed;     /* for each check */
};

typedef void step_function(struct verify_round *round, size_t index, unsigned worker);

struct phase {
    struct verify_round *round;
    const char *activity;
    step_function *step;
    size_t total;
    atomic_size_t done;
};

static void run_step(void *context, size_t index, unsigned worker)
{
    struct phase *phase = context;

    phase->step(phase->round, index, worker);
    show_progress(phase->activity, ++phase->done, phase->total);
}

static void run_phase(struct verify_round *round, const char *activity, size_t total,
                      step_function *step)
{
    if (total)
        show_progress(activity, 0, total);
    parallel_for(total, run_step, &(struct phase){round, activity, step, .total = total});
}

static void settle_one(struct verify_round *round, size_t index, unsigned worker)
{
    (void)worker;
    settle_tentative(round->run, round->run->checks.items[index], &round->needed[index]);
}

static void drop_needless_checks(struct verify_round *round)
{
    checks *all = &round->run->checks;
    size_t kept = 0;

    round->needed = NEW_ARRAY(lasting(), bool, all->count);
    run_phase(round, "finding units", all->count, settle_one);
    for (size_t i = 0; i < all->count; i++)
        if (round->needed[i])
            all->items[kept++] = all->items[i];
    all->count = kept;
}

static void examine_one(struct verify_round *round, size_t index, unsigned worker)
{
    if (!round->run->faulty)
        examine(round->run, round->run->checks.items[index], worker);
}

static void blame_one(struct verify_round *round, size_t index, unsigned worker)
{
    blame_check(round->run, round->suspicious.items[index], round->suspects, worker,
                &round->found[index]);
}

/* A fix that another builds on cannot be taken out alone, as its proof would need. */
static const bool *find_preserving(const struct plan *plan)
{
    bool *preserving = NEW_ARRAY(lasting(), bool, plan->fixes.count);

    EACH (fix, plan->fixes) {
        preserving[(*fix)->id] = (*fix)->findings.count;
        EACH (finding, (*fix)->findings)
            preserving[(*fix)->id] &= (*finding)->rule->preserves;
    }
    for (size_t id = plan->fixes.count; id--;)
        if (!preserving[id] && plan->fixes.items[id]->findings.count)
            EACH (needed, plan->fixes.items[id]->needs)
                preserving[(*needed)->id] = false;
    return preserving;
}

static void choose_states(struct verify_round *round)
{
    struct run *run = round->run;
    const size_t count = run->plan->fixes.count;
    bool *unproven = plan_selection(run->plan, lasting());

    run->after = state_derive(run->after, plan_selection(run->plan, lasting()), round->after);
    for (size_t id = 0; id < count; id++)
        unproven[id] &= !run->preserving[id];
    plan_complete(run->plan, unproven);
    run->unproven = memchr(unproven, true, count)
                        ? state_derive(run->after, unproven, round->unproven)
                        : &run->before;
}

static const struct build_error *complaint_of(const struct check *check)
{
    return check->difference.count ? check->difference.items
           : check->added.count    ? check->added.items
                                   : NULL;
}

/* Of the checks that one broken header surely made worse, the first finds the fault for all. */
static checks choose_suspicious(const struct run *run)
{
    struct map seen = {0};
    checks list = {0};

    EACH (check, run->checks) {
        const struct build_error *complaint = complaint_of(*check);

        if (complaint && (map_add(lasting(), &seen,
                                  str_of(diagnostic_text(lasting(), complaint, run->plan->tree))) ||
                          !((*check)->compiled_before || (*check)->difference.count)))
            PUSH(lasting(), list, *check);
    }
    return list;
}

static bool withdraw_culprits(struct verify_round *round)
{
    struct run *run = round->run;
    bool any = false, is_unsteady = false;

    for (size_t i = 0; i < round->suspicious.count; i++)
        EACH (culprit, round->found[i]) {
            struct fix *fix = run->plan->fixes.items[culprit->id];

            if (!fix->withdrawn)
                plan_withdraw(run->plan, fix,
                              culprit_note(run, round->suspicious.items[i], &culprit->error));
            any = true;
        }
    EACH (check, round->suspicious)
        is_unsteady |= (*check)->is_unsteady;
    if (!any && is_unsteady && round->repeats++ < ATTEMPTS)
        return true;
    EACH (item, run->checks) {
        struct check *check = *item;

        check->added = diagnostics_beyond(lasting(), &check->added, &check->known);
        if (!complaint_of(check))
            continue;
        if (!check->blamed)
            check->blamed = diagnostic_text(lasting(), complaint_of(check), run->plan->tree);
        if (!any)
            run_fault(run, "%s has an error that no edit explains: %s", check->label,
                      check->blamed);
    }
    return any;
}

static void run_rounds(struct run *run)
{
    struct verify_round round = {run, scratch_new(&run->layout, run_temporary(run, "")),
                                 .unproven = scratch_new(&run->layout, run_temporary(run, ""))};

    drop_needless_checks(&round);
    choose_states(&round);
    spare_other_configurations(run);
    for (bool again = true; again && !run->faulty && !interrupted();) {
        choose_states(&round);
        run->reached = (struct map){0};
        run_phase(&round, "compiling", run->checks.count, examine_one);
        round.suspicious = choose_suspicious(run);
        if (round.suspicious.count)
            round.suspects = suspects_of(lasting(), run->plan, run->after);
        round.found = NEW_ARRAY(lasting(), culprits, round.suspicious.count);
        run_phase(&round, "narrowing down", round.suspicious.count, blame_one);
        again = !run->faulty && !interrupted() && withdraw_culprits(&round);
    }
    show_progress(NULL, 0, 0);
}

static bool prepare(struct run *run, struct error *err)
{
    struct file_set read = {.arena = lasting()};

    EACH (check, run->checks)
        EACH (file, (*check)->files.list)
            file_set_add(&read, *file);
    lay_out_for_checks(run, &read.list);
    if (!state_original(run->plan, &read.list, &run->before, err))
        return false;
    run->before.scratch = scratch_new(&run->layout, run_temporary(run, ""));
    run->after = &run->before;
    run->preserving = find_preserving(run->plan);
    run->spare = NEW_ARRAY(lasting(), struct scratch_tree *, parallel_jobs());
    for (unsigned worker = 0; worker < parallel_jobs(); worker++)
        run->spare[worker] = scratch_new(&run->layout, run_temporary(run, ""));
    return true;
}

static bool attempt(struct run *run, struct error *err)
{
    struct temporary_folder folder;

    cache_reread(run->settings->cache);
    gather_checks(run);
    if (!run->checks.count)
        return true;
    const bool opened = temporary_folder_open(lasting(), run->plan->tree->root, &folder, err);
    run->folder = folder.path;
    if (!opened || !prepare(run, err))
        run_fault(run, "%s", err->message);
    else if (identify_compilers(run))
        run_rounds(run);
    temporary_folder_close(&folder);
    return (!run->faulty && !interrupted()) ||
           fail(err, "%s", interrupted() ? "interrupted" : run->fault.message);
}

bool verify(struct plan *plan, struct build *build, const struct verify_settings *options,
            struct verification *result, struct error *err)
{
    *result = (struct verification){0};
    for (unsigned left = ATTEMPTS;;) {
        struct run run = {plan, build, .settings = options, .lock = PTHREAD_MUTEX_INITIALIZER};

        if (!attempt(&run, err))
            return false;
        const char *changed = changed_meanwhile(&run);
        if (!changed) {
            gather_results(&run, result);
            return true;
        }
        changed = path_label(lasting(), plan->tree, changed);
        if (!--left)
            return fail(err, "%s keeps changing while it is compiled", changed);
        notice("%s changed while it was compiled; verifying again", changed);
    }
}
