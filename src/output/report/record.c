#include "base/path.h"
#include "base/text.h"
#include "output/report/formats.h"
#include "validate/diagnostics.h"

static json_t *json_of_error(const struct report *report, const struct build_error *error)
{
    return json_pack(
        "{so so so so}", "path",
        json_text(*error->at.path ? path_label(lasting(), report->plan->tree, error->at.path)
                                  : NULL),
        "line", error->at.line ? json_count(error->at.line) : json_null(), "message",
        json_text(error->message), "missing", json_text(*error->missing ? error->missing : NULL));
}

static json_t *json_of_unit(const struct report *report, const struct unit_result *unit)
{
    json_t *object = json_object(), *errors = json_array();

    EACH (error, unit->errors)
        json_array_append_new(errors, json_of_error(report, error));
    set_exact(lasting(), object, "path", str_of(unit->label));
    json_object_update_new(object,
                           json_pack("{ss ss sb sb so so}", "verdict", verdict_name(unit->verdict),
                                     "remaining", verdict_name(unit->remaining), "compiled_before",
                                     unit->compiled_before, "compiles_after", unit->compiles_after,
                                     "reason", json_text(unit->reason), "errors", errors));
    return object;
}

static json_t *json_of_cause(const struct report *report, const struct cause *cause)
{
    json_t *object = json_of_error(report, &cause->first);

    json_object_set_new(object, "units", json_count(cause->units));
    json_object_set_new(object, "missing_dependency", json_boolean(*cause->first.missing));
    return object;
}

static json_t *json_of_comparison(const struct comparison_result *comparison)
{
    static const char *const outcomes[] = {"same", "different", "no-verdict"};

    return json_pack("{so ss so so so so}", "command", json_text(comparison->command), "outcome",
                     outcomes[comparison->outcome], "detail",
                     json_text(*comparison->detail ? comparison->detail : NULL), "compared",
                     json_count(comparison->compared), "set_aside",
                     json_count(comparison->set_aside), "held_back",
                     json_count(comparison->held_back));
}

static json_t *json_of_build(const struct build_result *build)
{
    json_t *causes = build->causes.count ? json_array() : NULL;

    EACH (cause, build->causes)
        json_array_append_new(causes, json_pack("{so so so}", "message", json_text(cause->message),
                                                "missing",
                                                json_text(*cause->missing ? cause->missing : NULL),
                                                "errors", json_count(cause->findings.count)));
    json_t *tests = !build->test_command
                        ? NULL
                        : json_pack("{so ss?}", "command", json_text(build->test_command), "after",
                                    build->tests == TESTS_PASS   ? "pass"
                                    : build->tests == TESTS_FAIL ? "fail"
                                                                 : NULL);
    json_t *reach =
        !build->reach.total
            ? NULL
            : json_pack("{so so so}", "compiled", json_count(build->reach.compiled), "total",
                        json_count(build->reach.total), "missed", json_texts(build->reach.missed));
    return json_pack("{so so* ss ss so* so* so* so*}", "command", json_text(build->command),
                     "commands", build->commands.count > 1 ? json_texts(build->commands) : NULL,
                     "before", build->finished_before ? "finishes" : "fails", "after",
                     build->finishes ? "finishes" : "fails", "reach", reach, "tests", tests,
                     "comparison", build->comparison ? json_of_comparison(build->comparison) : NULL,
                     "causes", causes);
}

static json_t *json_of_baseline(const struct baseline *baseline)
{
    const baseline_entries entries = baseline_gone(lasting(), baseline);
    json_t *gone = json_array();

    EACH (entry, entries)
        json_array_append_new(gone, json_pack("{so ss ss}", "path",
                                              json_text(baseline_label(baseline, entry)), "rule",
                                              entry->rule, "code", entry->code));
    return json_pack("{so so}", "known", json_count(baseline->known), "gone", gone);
}

static json_t *head_of(struct run_record *record)
{
    const struct report *report = record->report;
    const struct baseline *baseline = report->plan->filter.baseline;
    const struct verification *verification =
        report->verification ? report->verification : &(struct verification){0};
    const struct tally tally = tally_of(report);
    const struct repository_row row = row_of_report(report, &tally);
    json_t *units = json_array(), *causes = json_array();
    struct arena scratch = {0};

    EACH (unit, verification->units)
        json_array_append_new(units, json_of_unit(report, unit));
    EACH (cause, verification->causes)
        json_array_append_new(causes, json_of_cause(report, cause));
    json_t *run = json_pack(
        "{so ss so sb so* so* so so so so so so}", "repository", json_text(report->name), "command",
        mode_name(report->mode), "options", json_text(report->options ? report->options : ""),
        "verified", report->verification != NULL, "build",
        report->build ? json_of_build(report->build) : NULL, "baseline",
        baseline ? json_of_baseline(baseline) : NULL, "files_read",
        json_count(report->plan->files_read), "files_written", json_count(report->files_written),
        "not_compiled", json_count(verification->not_compiled), "compiler_runs",
        json_count(verification->compiler_runs), "cache_hits", json_count(verification->cache_hits),
        "display", json_of_display(record, &tally));
    const char *below = path_below(report->plan->tree->root, report->plan->tree->cwd);
    if (below && *below)
        json_object_set_new(run, "started_in", json_text(below));
    json_t *insertions = json_of_edits(&scratch, previews_of_insertions(&scratch, &record->viewer));
    arena_release(&scratch);
    return json_pack("{so so so so so}", "row", row_to_json(&row), "run", run, "insertions",
                     insertions, "units", units, "causes", causes);
}

void record_open(struct run_record *record, const struct report *report)
{
    *record = (struct run_record){report->name, report->plan->findings.count, .report = report,
                                  .viewer = {report->plan, .selection = report->selection},
                                  .worst = worst_units(lasting(), report)};
}

void record_open_saved(struct run_record *record, json_t *head)
{
    *record = (struct run_record){text_in(head, "row.name"),
                                  json_array_size(member(head, "findings")), .head = head};
}

void record_close(struct run_record *record)
{
    json_decref(record->head);
    arena_release(&record->viewer.arena);
}

json_t *record_head(struct run_record *record)
{
    return record->head ? record->head : (record->head = head_of(record));
}

json_t *record_finding(struct run_record *record, size_t index, unsigned parts)
{
    if (!record->report)
        return json_copy(json_array_get(member(record->head, "findings"), index));
    if (!index)
        record->fingerprints = (struct map){0};
    return json_of_finding(record, record->report->plan->findings.items[index], parts);
}

bool record_sets_apart(const struct run_record *record, size_t index)
{
    if (record->report)
        return main_figure(record->report->plan->findings.items[index]) == FIGURE_UNREAD;
    const json_t *finding = json_array_get(member(record->head, "findings"), index);
    return same(text_at(member(finding, "display.figures"), 0), figure_key(FIGURE_UNREAD));
}
