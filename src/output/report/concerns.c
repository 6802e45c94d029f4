#include "base/path.h"
#include "base/text.h"
#include "output/report/formats.h"
#include "validate/diagnostics.h"

struct gathering {
    const struct report *report;
    const struct tally *tally;
    concern_groups groups;
};

static const char *place_of(const char *label, unsigned line)
{
    return *label && line ? format(lasting(), "%s:%u", label, line) : label;
}

static const char *error_place(const struct report *report, const struct build_error *error)
{
    return place_of(path_label(lasting(), report->plan->tree, error->at.path), error->at.line);
}

const char *unit_problem(const struct report *report, const struct unit_result *unit)
{
    const struct build_error *error = unit->errors.items;

    if (unit->verdict < VERDICT_STILL_FAILING)
        return NULL;
    if (unit->reason || !unit->errors.count)
        return unit->reason ? unit->reason : "it does not compile";
    return format(lasting(), "%s%s%s", error_place(report, error), *error->at.path ? ": " : "",
                  error->message);
}

const char *concern_heading(const struct concern *concern)
{
    if (!*concern->lead)
        return concern->place;
    return format(lasting(), "%s%s(%s)", concern->place, *concern->place ? " " : "", concern->lead);
}

/* Adds to the last group, which gives way to the next if it stays empty. */
static void add(struct gathering *g, struct concern concern)
{
    PUSH(lasting(), LAST(g->groups).list, concern);
}

static void drop_empty_group(struct gathering *g)
{
    g->groups.count -= g->groups.count && !LAST(g->groups).list.count;
}

static void start_group(struct gathering *g, const char *title, const char *key, bool in_table)
{
    drop_empty_group(g);
    PUSH(lasting(), g->groups, {title, key, .in_table = in_table});
}

static const char *finding_place(const struct gathering *g, const struct finding *finding)
{
    return place_of(file_label(g->report->plan->tree, finding->file), finding->from.line);
}

static void add_finding(struct gathering *g, const struct finding *finding, const char *detail)
{
    const char *place = finding_place(g, finding);

    add(g, (struct concern){finding->rule->id, place, detail ? detail : "", finding->rule->id,
                            .path = format(lasting(), "%s:", place)});
}

static const char *and_more(size_t count)
{
    return count > 1 ? format(lasting(), " and %zu more", count - 1) : "";
}

static void add_build_causes(struct gathering *g, const char *title, bool missing)
{
    start_group(g, title, figure_key(FIGURE_BUILD_ERROR), false);
    EACH (cause, g->report->build->causes) {
        const struct finding *first = cause->findings.count ? cause->findings.items[0] : NULL;

        if ((*cause->missing != '\0') != missing)
            continue;
        add(g, (struct concern){!strstr(cause->message, cause->missing)
                                    ? format(lasting(), "needs %s", cause->missing)
                                    : "",
                                first ? format(lasting(), "%s%s", finding_place(g, first),
                                               and_more(cause->findings.count))
                                      : "",
                                cause->message, .message = cause->message});
    }
}

/* The message may describe a fix that is not made; the note then says why. */
static const char *message_and_note(const struct finding *finding)
{
    return finding->note ? format(lasting(), "%s\n%s", finding->message, finding->note)
                         : finding->message;
}

static void add_rules(struct gathering *g, const char *title, enum figure figure, bool in_table)
{
    start_group(g, title, figure_key(figure), in_table);
    EACH (row, g->tally->rules)
        if (row->figures[figure])
            add(g, (struct concern){row->rule->id,
                                    format(lasting(), "%s%s", finding_place(g, row->first[figure]),
                                           and_more(row->figures[figure])),
                                    message_and_note(row->first[figure]), .rule = row->rule->id});
}

static void add_units(struct gathering *g, const char *title, enum verdict verdict)
{
    start_group(g, title, "units", false);
    EACH (unit, g->report->verification->units)
        if (unit->verdict == verdict)
            add(g, (struct concern){verdict == VERDICT_REGRESSED
                                        ? format(lasting(), "%s without the edits at fault",
                                                 verdict_name(unit->remaining))
                                        : "",
                                    unit->label, .detail = unit->reason ? unit->reason : ""});
}

/* The terminal names the causes, which are fewer. */
static void add_failing_units(struct gathering *g)
{
    start_group(g, "Units that do not pass", "units", true);
    EACH (unit, g->report->verification->units)
        if (!unit->compiles_after) {
            const char *problem = unit_problem(g->report, unit);

            add(g, (struct concern){verdict_name(unit->remaining), unit->label,
                                    .detail = problem ? problem : ""});
        }
}

static void add_missed_units(struct gathering *g)
{
    start_group(g, "CUDA units that the build did not compile", "reach", false);
    if (g->report->build->finishes)
        EACH (path, g->report->build->reach.missed)
            add(g, (struct concern){"", *path, .detail = ""});
}

static void add_gone_entries(struct gathering *g, const struct baseline *baseline)
{
    const baseline_entries gone = baseline_gone(lasting(), baseline);

    start_group(g, "Entries of the baseline that are gone", "baseline", false);
    EACH (entry, gone)
        add(g,
            (struct concern){entry->rule, baseline_label(baseline, entry), .detail = entry->code});
}

static bool build_has_said(const struct build_result *build, const char *message)
{
    if (build)
        EACH (cause, build->causes)
            if (strstr(cause->message, message))
                return true;
    return false;
}

static void add_causes(struct gathering *g, const char *title, bool missing_dependency)
{
    start_group(g, title, "units", false);
    EACH (cause, g->report->verification->causes)
        if ((*cause->first.missing != '\0') == missing_dependency &&
            !build_has_said(g->report->build, cause->first.message))
            add(g, (struct concern){
                       format(lasting(), "blocks %zu unit%s", cause->units, plural(cause->units)),
                       error_place(g->report, &cause->first), .detail = cause->first.message});
}

static void add_unread_files(struct gathering *g)
{
    const findings *all = &g->report->plan->findings;

    start_group(g, "Files that the build did not read", figure_key(FIGURE_UNREAD), false);
    for (size_t i = 0; i < all->count;) {
        const struct file *file = all->items[i]->file;
        size_t count = 0;

        for (; i < all->count && all->items[i]->file == file; i++)
            count += main_figure(all->items[i]) == FIGURE_UNREAD;
        const char *label = count ? file_label(g->report->plan->tree, file) : NULL;
        if (label)
            add(g, (struct concern){format(lasting(), "%zu finding%s", count, plural(count)), label,
                                    "", .path = label});
    }
}

concern_groups concerns_of(const struct report *report, const struct tally *tally)
{
    struct gathering g = {report, .tally = tally};

    if (report->build) {
        add_build_causes(&g, "Dependencies that the build lacks", true);
        add_build_causes(&g, "Errors left in the build", false);
    }
    start_group(&g, "Edits held back", figure_key(FIGURE_HELD_BACK), false);
    EACH (finding, report->plan->findings)
        if ((*finding)->status == STATUS_HELD_BACK)
            add_finding(&g, *finding, (*finding)->note);
    if (report->verification) {
        add_failing_units(&g);
        add_units(&g, "Regressed units", VERDICT_REGRESSED);
        add_causes(&g, "Errors left in the code", false);
        add_causes(&g, "Missing dependencies", true);
        add_units(&g, "Unverified units", VERDICT_UNVERIFIED);
    }
    add_rules(&g, "Rules with manual findings", FIGURE_MANUAL, true);
    add_rules(&g, "Rules with unsafe fixes", FIGURE_UNSAFE, !report->plan->unsafe_fixes);
    start_group(&g, "Edits that no configuration compiled", figure_key(FIGURE_NOT_COMPILED), false);
    EACH (finding, report->plan->findings)
        if (((*finding)->not_compiled || (*finding)->unread) && is_made(report, *finding))
            add_finding(&g, *finding, why_not_compiled(*finding));
    add_unread_files(&g);
    if (report->build)
        add_missed_units(&g);
    if (report->plan->filter.baseline)
        add_gone_entries(&g, report->plan->filter.baseline);
    drop_empty_group(&g);
    return g.groups;
}
