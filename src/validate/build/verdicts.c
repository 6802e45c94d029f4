/* Verdicts for units: from the build for those that it compiles, and from verifying for the rest.
 */
#include "validate/build/attempt.h"

struct showing {
    const struct builder *builder;
    const struct plan *plan;
};

static bool has_unread_edit(const struct showing *showing, const struct unit *unit)
{
    EACH (file, unit->reads.list)
        if (plan_change(showing->plan, *file) && is_left_unread(showing->builder->after, *file))
            return true;
    return false;
}

/* A build that shows no compiler at work leaves every unit to be verified. */
static const struct shown_unit *shown(void *context, const struct unit *unit)
{
    const struct showing *showing = context;
    const struct builder *builder = showing->builder;
    const struct build_step *now = step_for(builder->after, unit->file->path),
                            *old = step_for(builder->before, unit->file->path);
    struct shown_unit *result = NEW(lasting(), struct shown_unit);

    if (builder->judges_with_other_toolkit ||
        (builder->after->finishes && !builder->after->step_of.count) ||
        (!now && !is_vendored_file(unit->file) && has_unread_edit(showing, unit)))
        return NULL;
    result->left_out = !now;
    if (now) {
        result->compiled_before = step_compiles(old);
        result->errors = diagnostics_before_link(lasting(), &now->errors);
        result->reads = now->call.reads;
    }
    return result;
}

static bool is_reached(const struct verification *verification, const struct file *file,
                       const char **obstacle)
{
    EACH (unit, verification->units)
        if (unit->unit && file_set_has(&unit->unit->reads, file)) {
            if (unit->remaining != VERDICT_UNVERIFIED)
                return true;
            *obstacle = unit->reason;
        }
    return !*obstacle;
}

static void leave_to_a_person(struct plan *plan, struct fix *fix, const char *reason)
{
    plan_withdraw(plan, fix, reason);
    EACH (finding, fix->findings)
        (*finding)->status = STATUS_MANUAL;
}

/* A vendored library's own tests and examples can cost many builds to compile, and serve none. */
static void withdraw_unused_vendored(const struct builder *builder, struct plan *plan)
{
    EACH (item, plan->fixes) {
        struct fix *fix = *item;
        bool is_unused = fix->findings.count;

        EACH (finding, fix->findings)
            is_unused = is_unused && is_left_unread(builder->after, (*finding)->file) &&
                        is_vendored_file((*finding)->file);
        if (is_unused)
            leave_to_a_person(plan, fix, "the build does not read this file, which is vendored");
    }
}

/* Such a file may well belong to another platform, where the fix would be wrong. */
static void withdraw_guesses(const struct builder *builder, struct plan *plan,
                             const struct verification *verification)
{
    EACH (item, plan->fixes) {
        struct fix *fix = *item;
        const char *obstacle = NULL;
        bool is_guess = fix->findings.count && !fix->withdrawn;

        EACH (finding, fix->findings)
            is_guess = is_guess && is_left_unread(builder->after, (*finding)->file) &&
                       !is_reached(verification, (*finding)->file, &obstacle);
        if (is_guess)
            leave_to_a_person(
                plan, fix,
                format(lasting(),
                       "the build does not read this file, and it cannot be compiled alone: %s",
                       obstacle));
    }
}

/* A command that the user names has a verdict of its own. */
static void add_command(const struct builder *builder, const struct plan *plan,
                        struct verification *result)
{
    const struct attempt *before = builder->before, *after = builder->after;
    const enum verdict verdict = !after->finishes   ? VERDICT_STILL_FAILING
                                 : before->finishes ? VERDICT_COMPILES
                                                    : VERDICT_FIXED;
    struct unit_result command = {strings_join(lasting(), &builder->settings.commands, "; "),
                                  NULL,
                                  verdict,
                                  verdict,
                                  before->finishes,
                                  after->finishes,
                                  .errors = after->errors};

    EACH (finding, plan->findings)
        if ((*finding)->status == STATUS_HELD_BACK && builder->has_held_back) {
            command.verdict = VERDICT_REGRESSED;
            command.reason = (*finding)->note;
        }
    PUSH(lasting(), result->units, command);
}

bool builder_verify(struct builder *builder, struct plan *plan, const struct build *inferred,
                    const struct verify_settings *settings, struct verification *result,
                    struct error *err)
{
    struct build_settings *learnt = arena_copy(lasting(), inferred->settings, sizeof *learnt);
    struct build *real = NEW(lasting(), struct build);
    struct verify_settings informed = *settings;
    struct showing showing = {builder, plan};

    learnt->learnt = builder->evidence.commands.count ? &builder->evidence.commands : NULL;
    *real = (struct build){plan->tree, learnt, inferred->toolkits,
                           .dependencies = inferred->dependencies};
    informed.shown = shown;
    informed.shown_context = &showing;
    withdraw_unused_vendored(builder, plan);
    if (!build_open(real, err) || !verify(plan, real, &informed, result, err))
        return false;
    withdraw_guesses(builder, plan, result);
    if (builder->settings.commands.count)
        add_command(builder, plan, result);
    return true;
}
