/* The builder's runners for blame: one call of a compiler, the whole build, and the tests. */
#include "match/matching_errors.h"
#include "validate/build/attempt.h"
#include "validate/comparison/comparison.h"

/* More of one kind than this are not tried one by one. */
enum { PRUNED_FIXES = 8 };

struct build_runner {
    struct runner runner;
    const struct build_inquiry *q;
    const struct build_step *step; /* for run_call */
};

const struct state *completed_state(const struct build_inquiry *q, const bool *selection)
{
    return state_completed(q->plan, q->state, selection, NULL);
}

/* The link in the same call is a matter for the whole build. */
static bool run_call(struct runner *runner, const bool *selection, bool confirms,
                     struct arena *arena, struct trial *trial)
{
    const struct build_runner *self = (struct build_runner *)runner;
    struct builder *builder = self->q->builder;
    const build_errors errors =
        repeat_call(builder, completed_state(self->q, selection), &self->step->call, confirms);

    trial->errors = diagnostics_before_link(arena, &errors);
    return !builder->fault;
}

static bool run_device_pass(struct runner *runner, const bool *selection, build_errors *errors)
{
    const struct build_runner *self = (struct build_runner *)runner;
    struct compiler_call call = self->step->call;

    call.spelled = call_for_device_pass(lasting(), &call.spelled);
    *errors = repeat_call(self->q->builder, completed_state(self->q, selection), &call, false);
    return !self->q->builder->fault;
}

static bool run_build(struct runner *runner, const bool *selection, bool confirms,
                      struct arena *arena, struct trial *trial)
{
    const struct build_inquiry *q = ((struct build_runner *)runner)->q;
    const struct attempt *attempt = attempt_of(q->builder, completed_state(q, selection), confirms);

    (void)arena;
    *trial = (struct trial){attempt->errors, .compiled = attempt->compiled};
    return !q->builder->fault;
}

static bool run_tests(struct runner *runner, const bool *selection, bool confirms,
                      struct arena *arena, struct trial *trial)
{
    const struct build_inquiry *q = ((struct build_runner *)runner)->q;
    const struct attempt *attempt =
        tested_attempt_of(q->builder, completed_state(q, selection), confirms);

    trial->is_void = !attempt->finishes;
    if (attempt->tests == TESTS_FAIL)
        PUSH(arena, trial->errors, build_error_saying("the tests fail", ""));
    return !q->builder->fault;
}

static struct inquiry inquiry_for(const struct build_inquiry *q, struct runner *runner)
{
    return (struct inquiry){runner, plan_selection(q->plan, lasting()),
                            .fix_count = q->plan->fixes.count};
}

static bool is_made(const struct inquiry *inquiry, const struct fix *fix)
{
    return fix->findings.count && inquiry->selection[fix->id];
}

/* Without a note, each culprit gets one from its error. */
static size_t convict(const struct build_inquiry *q, struct inquiry *inquiry, const char *note)
{
    culprits found = {0};

    if (!inquiry->suspects.count || !blame(lasting(), inquiry, &found))
        return 0;
    EACH (culprit, found) {
        struct fix *fix = q->plan->fixes.items[culprit->id];

        culprit->error.at.line = culprit->error.at.first_line;
        if (!fix->withdrawn)
            plan_withdraw(q->plan, fix,
                          note
                              ? note
                              : format(lasting(), "the build fails with it: %s",
                                       diagnostic_text(lasting(), &culprit->error, q->plan->tree)));
        q->builder->has_held_back = true;
    }
    return found.count;
}

size_t hold_back_for(const struct build_inquiry *q, struct runner *runner, const char *note)
{
    struct inquiry inquiry = inquiry_for(q, runner);

    EACH (fix, q->plan->fixes)
        if (is_made(&inquiry, *fix))
            PUSH(lasting(), inquiry.suspects, q->suspects[(*fix)->id]);
    return convict(q, &inquiry, note);
}

static bool edits_one_of(const struct fix *fix, const struct map *paths)
{
    EACH (file, fix->files)
        if (map_get(paths, str_of((*file)->path)))
            return true;
    EACH (needed, fix->needs)
        if (!(*needed)->findings.count && edits_one_of(*needed, paths))
            return true;
    return false;
}

static build_errors new_among(const struct builder *builder, const build_errors *errors)
{
    const build_errors added = diagnostics_beyond(lasting(), errors, &builder->before->errors);

    return diagnostics_beyond(lasting(), &added, &builder->uncovered);
}

/* Whatever the call says without the fixes in the files that it reads is none of their fault. */
static bool blame_step(const struct build_inquiry *q, const struct build_step *step)
{
    struct build_runner runner = {{run_call, .run_device_pass = run_device_pass}, q, step};
    struct builder *builder = q->builder;

    if (step_compiles(step) || !new_among(builder, &step->errors).count)
        return false;
    struct inquiry inquiry = inquiry_for(q, &runner.runner);
    bool *without = arena_copy(lasting(), inquiry.selection, inquiry.fix_count);
    struct trial old = {0};
    struct map reads = {0};
    EACH (path, step->call.reads)
        map_add(lasting(), &reads, str_of(*path));
    EACH (fix, q->plan->fixes)
        if (is_made(&inquiry, *fix) && edits_one_of(*fix, &reads)) {
            PUSH(lasting(), inquiry.suspects, q->suspects[(*fix)->id]);
            without[(*fix)->id] = false;
        }
    if (!inquiry.suspects.count)
        return false;
    hold_products(builder, q->state, step->build);
    if (!run_call(&runner.runner, without, false, lasting(), &old))
        return false;
    inquiry.known = old.errors;
    if (convict(q, &inquiry, NULL))
        return true;
    if (!step_compiles(step->entries.count ? step_for(builder->before, step->entries.items[0].file)
                                           : NULL))
        diagnostics_add(builder->arena, &builder->uncovered, &step->errors);
    return false;
}

static bool edits_a_build_file(const struct build_inquiry *q, const struct fix *fix)
{
    EACH (file, fix->files)
        if ((*file)->language != LANGUAGE_CUDA && was_read(q->attempt, *file))
            return true;
    return false;
}

/* The fixes that a new error of a build which failed before may be due to. A compiler's error in a
 * unit that did not compile then has been looked into with its call. */
static bool may_cause(const struct build_inquiry *q, const struct fix *fix,
                      const struct build_error *error)
{
    const struct suspect *suspect = &q->suspects[fix->id];

    if (error->from == FROM_LINKER)
        return is_named_by(suspect, error);
    if (error->from != FROM_COMPILER)
        return edits_a_build_file(q, fix) && (!*error->missing || is_on_lines_of(suspect, error));
    if (!*error->command)
        return is_on_lines_of(suspect, error);
    return edits_a_build_file(q, fix) &&
           (is_named_by(suspect, error) ||
            (error->sources.count &&
             map_get(&q->builder->before->compiled, str_of(error->sources.items[0]))));
}

static bool blame_build(const struct build_inquiry *q)
{
    struct build_runner runner = {{run_build, .is_costly = true}, .q = q};
    struct inquiry inquiry = inquiry_for(q, &runner.runner);
    const build_errors news =
        diagnostics_beyond(lasting(), &q->attempt->errors, &q->builder->before->errors);
    bool *is_symptom = NEW_ARRAY(lasting(), bool, news.count + 1);

    if (q->builder->before->finishes)
        return hold_back_for(q, &runner.runner, NULL);
    EACH (fix, q->plan->fixes) {
        bool is_suspect = false;

        for (size_t i = 0; is_made(&inquiry, *fix) && i < news.count && !interrupted(); i++)
            if ((!is_suspect || !is_symptom[i]) && may_cause(q, *fix, &news.items[i]))
                is_suspect = is_symptom[i] = true;
        if (is_suspect)
            PUSH(lasting(), inquiry.suspects, q->suspects[(*fix)->id]);
    }
    for (size_t i = 0; i < news.count; i++)
        if (is_symptom[i])
            PUSH(lasting(), inquiry.symptoms, news.items[i]);
    diagnostics_add(lasting(), &inquiry.known, &q->builder->before->errors);
    return convict(q, &inquiry, NULL);
}

static const struct rule *rule_of(const struct fix *fix)
{
    return fix->findings.items[0]->rule;
}

static bool is_no_worse_without(const struct build_inquiry *q, const fixes *some)
{
    bool *selection = plan_selection(q->plan, lasting());

    EACH (fix, *some)
        selection[(*fix)->id] = false;
    const struct attempt *other = attempt_of(q->builder, completed_state(q, selection), false);
    return !q->builder->fault && other->cuda.count >= q->attempt->cuda.count &&
           !diagnostics_beyond(lasting(), &other->errors, &q->attempt->errors).count;
}

/* Those of a rule that waited for an error. NULL takes any such rule. */
static fixes awaited_fixes(const struct build_inquiry *q, const struct rule *rule)
{
    const bool *selection = plan_selection(q->plan, lasting());
    fixes list = {0};

    EACH (fix, q->plan->fixes)
        if ((*fix)->findings.count && selection[(*fix)->id] && rule_of(*fix)->awaits &&
            (!rule || rule_of(*fix) == rule))
            PUSH(lasting(), list, *fix);
    return list;
}

/* A fix that an error called for has no other reason to be. */
static bool withdraw_useless(const struct build_inquiry *q)
{
    EACH (rule, q->plan->rules->rules) {
        const fixes made = (*rule)->awaits ? awaited_fixes(q, *rule) : (fixes){0};

        if (!made.count || !rule_is_awake(*rule, &q->attempt->errors) ||
            !is_no_worse_without(q, &made))
            continue;
        EACH (fix, made)
            plan_withdraw(q->plan, *fix, "the build's error stays with it");
        return q->builder->has_held_back = true;
    }
    return false;
}

/* A rule cannot tell which of a build file's commands its error came from, so it fixes them all.
 * The commands without its fix have been run before, which makes these builds quick. */
static bool drop_needless(const struct build_inquiry *q)
{
    const fixes made = awaited_fixes(q, NULL);

    EACH (fix, made) {
        size_t alike = 0, kept = 0;

        if (rule_of(*fix)->awaits->place != AT_BUILD_FILE || !edits_a_build_file(q, *fix))
            continue;
        EACH (other, made)
            alike += rule_of(*other) == rule_of(*fix) &&
                     same((*other)->findings.items[0]->message, (*fix)->findings.items[0]->message);
        if (alike < 2 || alike > PRUNED_FIXES || !is_no_worse_without(q, &(fixes){fix, 1, 1}))
            continue;
        plan_withdraw(q->plan, *fix, NULL);
        EACH (finding, q->plan->findings)
            if ((*finding)->fix != *fix)
                q->plan->findings.items[kept++] = *finding;
        q->plan->findings.count = kept;
        return true;
    }
    return false;
}

static bool blame_tests(const struct build_inquiry *q)
{
    struct build_runner runner = {{run_tests, .is_costly = true}, .q = q};

    return q->attempt->tests == TESTS_FAIL &&
           hold_back_for(q, &runner.runner,
                         format(lasting(), "the tests fail with it: %s", q->attempt->test_problem));
}

bool hold_back_culprits(struct builder *builder, struct plan *plan, const struct attempt *attempt)
{
    struct build_inquiry q = {builder, plan, attempt,
                              .state = state_of(builder, plan, plan_selection(plan, lasting()))};
    bool any = false;

    if (!q.state)
        return false;
    q.suspects = suspects_of(lasting(), plan, q.state);
    if (attempt->finishes)
        return drop_needless(&q) || blame_tests(&q) ||
               (builder->settings.compare_command && compare_with_old(&q));
    EACH (step, attempt->steps)
        any |= blame_step(&q, *step);
    /* A failure that did not come again has left another attempt in the place of this one. */
    return any || blame_build(&q) || attempt_of(builder, q.state, false) != attempt ||
           withdraw_useless(&q) || drop_needless(&q);
}
