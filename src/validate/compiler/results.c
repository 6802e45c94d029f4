#include "validate/compiler/results.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"identical",     "compiles",   "fixed",
                                                     "still-failing", "unverified", "regressed"};

    return names[verdict];
}

bool verification_is_clean(const struct verification *result)
{
    EACH (unit, result->units)
        if (unit->verdict > VERDICT_FIXED && !unit->is_leftover)
            return false;
    return true;
}

/* Why the compiler may not have reached the edits, or NULL. */
static const char *obstacle(const struct run *run, const struct check *check)
{
    if (check->bypassed)
        return format(lasting(), "it reads %s by a path that leads past the edited copy",
                      check->bypassed);
    if (check->unproved && check->compiled_before && !check->errors.count)
        return "it could not be preprocessed, so nothing shows that its code stays the same";
    EACH (error, check->errors) {
        const struct dependency *absent = absent_dependency(run->build, error->missing);

        if (*error->missing && absent)
            return format(lasting(), "%s, which has the header %s, was not found", absent->name,
                          error->missing);
        if (*error->missing)
            return format(lasting(), "the header %s was not found", error->missing);
        if (error->stage == STAGE_OPTIONS)
            return format(lasting(), "the compiler refused its options: %s", error->message);
    }
    if (check->errors.count && check->unit->origin == UNIT_LONE_HEADER)
        return format(lasting(), "no unit includes it, and it does not compile alone: %s",
                      diagnostic_text(lasting(), check->errors.items, run->plan->tree));
    return NULL;
}

static void merge(const struct run *run, const struct check *check, struct map *told,
                  struct unit_result *unit)
{
    const char *reason = obstacle(run, check);
    const enum verdict remaining = reason                    ? VERDICT_UNVERIFIED
                                   : check->errors.count     ? VERDICT_STILL_FAILING
                                   : !check->compiled_before ? VERDICT_FIXED
                                   : check->identical        ? VERDICT_IDENTICAL
                                                             : VERDICT_COMPILES;
    const enum verdict verdict = check->blamed ? VERDICT_REGRESSED : remaining;

    if (verdict > unit->verdict)
        unit->reason = check->blamed ? check->blamed : reason;
    unit->verdict = MAX(unit->verdict, verdict);
    unit->remaining = MAX(unit->remaining, remaining);
    unit->compiled_before &= check->compiled_before;
    unit->compiles_after &= !check->errors.count;
    EACH (error, check->errors)
        if (map_add(lasting(), told,
                    str_of(format(lasting(), "%s:%s:%u:%s", unit->label, error->at.path,
                                  error->at.line, error->message))))
            PUSH(lasting(), unit->errors, *error);
}

static int compare_causes(const void *a, const void *b)
{
    const struct cause *x = a, *y = b;

    return x->units != y->units ? ORDER(y->units, x->units)
                                : strcmp(x->first.message, y->first.message);
}

static void gather_causes(struct verification *result)
{
    struct tally {
        size_t index;
        const struct unit_result *last;
    };
    struct map tallies = {0};

    EACH (unit, result->units)
        EACH (error, unit->errors) {
            struct tally *tally = map_get(&tallies, str_of(error->message));

            if (!tally) {
                map_put(lasting(), &tallies, str_of(error->message),
                        tally = NEW(lasting(), struct tally));
                tally->index = result->causes.count;
                PUSH(lasting(), result->causes, {*error, 0});
            }
            result->causes.items[tally->index].units += tally->last != unit;
            tally->last = unit;
        }
    SORT(result->causes, compare_causes);
}

static void give_reason(const findings *list, const char *reason)
{
    EACH (finding, *list)
        (*finding)->why_not_compiled = reason;
}

/* For each file that a unit reads, why its compiler did not get to the edits there. */
static struct map obstacles_by_file(const struct run *run)
{
    struct map obstacles = {0};

    EACH (item, run->checks) {
        const struct check *check = *item;
        const char *reason = obstacle(run, check);

        if (!reason && !check->errors.count)
            continue;
        reason = format(lasting(), "the compiler did not get to it in %s: %s", check->label,
                        reason ? reason : check->errors.items[0].message);
        EACH (file, check->files.list)
            map_put(lasting(), &obstacles, file_key(*file), reason);
    }
    return obstacles;
}

/* Later reasons overrule earlier ones, since the compiler came nearer to the edit. */
static size_t mark_not_compiled(const struct run *run)
{
    const bool *selection = plan_selection(run->plan, lasting());
    const struct map obstacles = obstacles_by_file(run);
    size_t count = 0;

    EACH (item, run->plan->findings) {
        struct finding *finding = *item;
        const char *reason = map_get(&obstacles, file_key(finding->file));

        finding->why_not_compiled = !finding->fix || !selection[finding->fix->id] ||
                                            finding->file->language != LANGUAGE_CUDA ||
                                            !finding->edits.count
                                        ? NULL
                                    : reason ? reason
                                             : "no unit that was compiled reads this file";
        finding->not_compiled = finding->why_not_compiled;
    }
    EACH (check, run->checks)
        give_reason(&(*check)->in_skipped_branch, "no unit that was compiled takes its #if branch");
    EACH (check, run->checks)
        give_reason(&(*check)->in_unused_definition,
                    "it lies in a macro or template that no compiled code uses");
    EACH (check, run->checks)
        give_reason(&(*check)->compiled, NULL);
    EACH (item, run->plan->findings) {
        struct finding *finding = *item;

        finding->not_compiled = finding->not_compiled && finding->why_not_compiled;
        finding->why_not_compiled = finding->not_compiled ? finding->why_not_compiled : NULL;
        count += finding->not_compiled;
    }
    return count;
}

/* A header that only a macro includes seems to stand alone until a compiler has read it. A source
 * that another includes may never be built alone, so only harm to it is told. */
static bool is_superfluous(const struct run *run, const struct check *lone)
{
    if (lone->unit->origin == UNIT_INCLUDED)
        return !lone->blamed;
    if (lone->unit->origin == UNIT_LONE_HEADER && lone->errors.count && !lone->blamed)
        EACH (check, run->checks)
            if ((*check)->unit->origin != UNIT_LONE_HEADER &&
                file_set_has(&(*check)->files, lone->unit->file))
                return true;
    return false;
}

void gather_results(const struct run *run, struct verification *result)
{
    struct map told = {0};

    *result =
        (struct verification){.compiler_runs = run->compiler_runs, .cache_hits = run->cache_hits};
    EACH (item, run->checks) {
        const struct check *check = *item;

        if (is_superfluous(run, check))
            continue;
        for (size_t i = 0; i < check->files.list.count; i++)
            if (!check->files.list.items[i]->is_new)
                unit_add_read(run->build, check->unit, check->files.list.items[i]);
        if (!result->units.count || !same(LAST(result->units).label, check->label))
            PUSH(lasting(), result->units,
                 {check->label, check->unit, .compiled_before = true, .compiles_after = true});
        merge(run, check, &told, &LAST(result->units));
    }
    gather_causes(result);
    /* One shard cannot know what the others compile. */
    if (run->settings->shards <= 1)
        result->not_compiled = mark_not_compiled(run);
}
