/* One check as a runner for blame: it compiles the unit, or tests a rule's promise on it. */
#include "validate/compiler/compile.h"
#include "validate/proof/proof.h"

struct check_runner {
    struct runner runner;
    struct run *run;
    const struct check *check;
    unsigned worker;
};

static const struct state *state_for(const struct check_runner *self, const bool *made)
{
    const struct run *run = self->run;

    return state_completed(run->plan, run->after, made, run->spare[self->worker]);
}

static bool run_device_pass(struct runner *runner, const bool *made, build_errors *errors)
{
    const struct check_runner *self = (struct check_runner *)runner;
    struct compilation compiled = {0};
    const bool ran = compile(self->run, self->check, state_for(self, made), DEPTH_PROBE, &compiled);

    *errors = compiled.errors;
    return ran;
}

static bool run_check(struct runner *runner, const bool *made, bool confirms, struct arena *arena,
                      struct trial *trial)
{
    const struct check_runner *self = (struct check_runner *)runner;
    struct run *run = self->run;
    const struct state *state = state_for(self, made);
    struct compilation compiled = {0};
    enum proof proof;

    (void)arena;
    if (self->check->difference.count)
        return prove(run, self->check, run->unproven, state, self->worker, &proof, &trial->errors);
    const bool ran =
        compile(run, self->check, state, confirms ? DEPTH_AGAIN : DEPTH_FULL, &compiled);
    trial->errors = compiled.errors;
    return ran;
}

static bool alters_command(const struct check *check, struct fix *fix)
{
    EACH (rule, check->flag_rules)
        EACH (other, rule->fixes)
            if (*other == fix)
                return true;
    return false;
}

bool blame_check(struct run *run, struct check *check, const struct suspect *all, unsigned worker,
                 culprits *found)
{
    const fixes relevant = fixes_for(run, check, run->after->selection);
    const bool proves = check->difference.count;
    struct check_runner runner = {
        {run_check, .run_device_pass = run_device_pass}, run, check, worker};
    struct inquiry inquiry = {&runner.runner, run->after->selection,
                              .fix_count = run->plan->fixes.count};

    EACH (fix, relevant)
        if (!proves || run->preserving[(*fix)->id]) {
            PUSH(lasting(), inquiry.suspects, all[(*fix)->id]);
            LAST(inquiry.suspects).alters_command = alters_command(check, *fix);
        }
    if (!proves)
        diagnostics_add(lasting(), &inquiry.known, &check->known);
    if (!blame(lasting(), &inquiry, found))
        return false;
    if (!proves)
        check->known = inquiry.known;
    check->is_unsteady = inquiry.is_unsteady;
    return true;
}

const char *culprit_note(const struct run *run, const struct check *check,
                         const struct build_error *error)
{
    return format(lasting(), "%s %s%s%s: %s",
                  check->difference.count ? "against its rule's promise, it changes" : "it breaks",
                  same(error->at.path, check->unit->file->path) ? "the unit" : check->label,
                  run->build->toolkits.count > 1 ? " under " : "",
                  run->build->toolkits.count > 1 ? check->toolkit->nvcc : "",
                  diagnostic_text(lasting(), error, run->plan->tree));
}
