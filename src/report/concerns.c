#include "base/path.h"
#include "base/text.h"
#include "report/tally.h"

const char *error_label(const struct report *report, const struct compile_error *error)
{
    return *error->path == '/' ? path_relative(lasting(), report->plan->tree->cwd, error->path)
                               : error->path;
}

static const char *place_of(const char *label, unsigned line)
{
    return *label && line ? format(lasting(), "%s:%u", label, line) : label;
}

const char *unit_problem(const struct report *report, const struct unit_result *unit)
{
    const struct compile_error *error = unit->errors.items;

    if (unit->verdict < VERDICT_STILL_FAILING)
        return NULL;
    if (unit->reason || !unit->errors.count)
        return unit->reason ? unit->reason : "it does not compile";
    return format(lasting(), "%s%s%s", place_of(error_label(report, error), error->line),
                  *error->path ? ": " : "", error->message);
}

const char *concern_heading(const struct concern *concern)
{
    if (!*concern->lead)
        return concern->place;
    return format(lasting(), "%s%s(%s)", concern->place, *concern->place ? " " : "", concern->lead);
}

static void add_concern(concern_groups *groups, const char *title, struct concern concern)
{
    if (!groups->count || !same(LAST(*groups).title, title))
        PUSH(lasting(), *groups, {.title = title});
    PUSH(lasting(), LAST(*groups).list, concern);
}

static void add_finding(const struct report *report, concern_groups *groups, const char *title,
                        const struct finding *finding, const char *detail)
{
    add_concern(groups, title,
                (struct concern){
                    finding->rule->id,
                    place_of(file_label(report->plan->tree, finding->file), finding->from.line),
                    detail ? detail : ""});
}

static void add_units(const struct verification *verification, concern_groups *groups,
                      const char *title, enum verdict verdict)
{
    EACH (unit, verification->units)
        if (unit->verdict == verdict)
            add_concern(groups, title,
                        (struct concern){verdict == VERDICT_REGRESSED
                                             ? format(lasting(), "%s without the edits at fault",
                                                      verdict_name(unit->remaining))
                                             : "",
                                         unit->label, unit->reason ? unit->reason : ""});
}

static void add_causes(const struct report *report, concern_groups *groups, const char *title,
                       bool missing_dependency)
{
    EACH (cause, report->verification->causes)
        if (cause->missing_dependency == missing_dependency)
            add_concern(
                groups, title,
                (struct concern){
                    format(lasting(), "blocks %zu unit%s", cause->units, plural(cause->units)),
                    place_of(error_label(report, &cause->first), cause->first.line),
                    cause->first.message});
}

concern_groups concerns_of(const struct report *report)
{
    concern_groups groups = {0};

    EACH (finding, report->plan->findings)
        if ((*finding)->status == STATUS_HELD_BACK)
            add_finding(report, &groups, "Edits held back", *finding, (*finding)->note);
    if (!report->verification)
        return groups;
    add_units(report->verification, &groups, "Regressed units", VERDICT_REGRESSED);
    add_causes(report, &groups, "Errors left in the code", false);
    add_causes(report, &groups, "Missing dependencies", true);
    add_units(report->verification, &groups, "Unverified units", VERDICT_UNVERIFIED);
    EACH (finding, report->plan->findings)
        if ((*finding)->not_compiled && is_made(report, *finding))
            add_finding(report, &groups, "Edits that no configuration compiled", *finding, NULL);
    return groups;
}
