#include "output/report/headline.h"
#include "base/text.h"

static const char *outcome_words(const struct build_result *build)
{
    static const char *const comparisons[] = {", and the results are the same as before",
                                              ", but the results differ from before",
                                              ", but the results could not be compared"};

    if (build->finishes && build_misses_cuda(build))
        return ", but compiles none of the CUDA";
    if (build->tests == TESTS_FAIL)
        return ", but the tests fail";
    return format(lasting(), "%s%s", build->tests == TESTS_PASS ? ", and the tests pass" : "",
                  build->finishes && build->comparison ? comparisons[build->comparison->outcome]
                                                       : "");
}

static void add_comparison(struct buf *text, const struct comparison_result *comparison)
{
    /* The finding has the whole of it. */
    struct str detail = {comparison->detail, strcspn(comparison->detail, "\n")};

    while (str_ends(detail, ".") || str_ends(detail, ":"))
        detail.len--;
    if (comparison->outcome == COMPARISON_NO_VERDICT) {
        buf_printf(text, " '%s' gave no verdict: %.*s.", comparison->command, SPAN(detail));
        return;
    }
    buf_printf(text, " Compared %zu word%s from '%s'", comparison->compared,
               plural(comparison->compared), comparison->command);
    if (comparison->set_aside)
        buf_printf(text, ", and set aside %zu that vary from run to run", comparison->set_aside);
    buf_printf(text, "%s%.*s.", detail.len ? ": " : "", SPAN(detail));
    if (comparison->held_back)
        buf_printf(text, " Held back %zu fix%s that changed the results.", comparison->held_back,
                   comparison->held_back == 1 ? "" : "es");
}

static const char *reach_sentence(const struct build_reach *reach)
{
    return reach->total ? format(lasting(), " It compiled %zu of %zu CUDA unit%s.", reach->compiled,
                                 reach->total, plural(reach->total))
                        : " The tree has no CUDA unit.";
}

static const char *evidence_of(const struct build_result *build, bool has_fixes)
{
    struct buf text = {.arena = lasting()};

    buf_printf(&text, "Ran '%s'", strings_join(lasting(), &build->commands, "' and '"));
    if (has_fixes)
        buf_printf(&text, ", which %s without them",
                   build->finished_before ? "finished" : "failed");
    if (build->tests != TESTS_NOT_RUN)
        buf_printf(&text, ", and '%s'", build->test_command);
    buf_printf(&text, ".%s", reach_sentence(&build->reach));
    if (build->finishes && build->comparison)
        add_comparison(&text, build->comparison);
    return buf_str(&text).ptr;
}

/* It finishes, compiles CUDA, and passes its tests and its comparison. */
static bool build_succeeds(const struct build_result *build)
{
    return build->finishes && !build_misses_cuda(build) && build->tests != TESTS_FAIL &&
           (!build->comparison || build->comparison->outcome == COMPARISON_SAME);
}

static void judge_build(const struct report *report, const struct tally *tally,
                        struct headline *head)
{
    const struct build_result *build = report->build;

    if (!build) {
        head->build = "The build was not run.";
        head->evidence = "--build runs it in a scratch copy.";
        return;
    }
    const char *when = !tally->made                 ? ""
                       : report->mode == MODE_APPLY ? " after the fixes"
                                                    : " with the fixes";

    head->standing = build_succeeds(build) ? BUILD_GOOD : BUILD_BAD;
    head->build = format(lasting(), "The build %s%s%s.", build->finishes ? "finishes" : "fails",
                         when, outcome_words(build));
    head->evidence = evidence_of(build, tally->made);
    head->verdict = format(lasting(), "%s%s", head->build, reach_sentence(&build->reach));
}

static void add_count(counts *list, size_t value, const char *label, const char *key)
{
    if (value)
        PUSH(lasting(), *list, {value, label, key});
}

const char *counts_text(const counts *list)
{
    strings parts = {0};

    EACH (count, *list)
        PUSH(lasting(), parts, format(lasting(), "%zu %s", count->value, count->label));
    return strings_join(lasting(), &parts, ", ");
}

static const char *findings_sentence(const struct report *report, const struct tally *tally)
{
    const struct baseline *baseline = report->plan->filter.baseline;
    const size_t count = report->plan->findings.count,
                 read = MAX(report->plan->files_read, tally->files);
    struct buf text = {.arena = lasting()};
    counts parts = {0};

    for (size_t i = 0; i < STATUS_COUNT; i++)
        add_count(&parts, tally->statuses[status_order[i]], status_name(status_order[i]), NULL);
    if (count)
        buf_printf(&text, "%zu finding%s in %zu of %zu file%s: %s.", count, plural(count),
                   tally->files, read, plural(read), counts_text(&parts));
    else
        buf_printf(&text, "No findings in %zu file%s.", read, plural(read));
    if (tally->warnings)
        buf_printf(&text, " %zu %s.", tally->warnings,
                   tally->warnings == 1 ? "is a warning" : "are warnings");
    if (baseline && baseline->known)
        buf_printf(&text, " The baseline leaves out %zu.", baseline->known);
    if (report->files_written)
        buf_printf(&text, " Wrote %zu file%s.", report->files_written,
                   plural(report->files_written));
    return buf_str(&text).ptr;
}

static const char *units_sentence(const struct report *report, const struct tally *tally)
{
    counts parts = {0};

    if (!tally->units)
        return report->build ? NULL : "Nothing was compiled.";
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        add_count(&parts, tally->verdicts[verdict], verdict_name((enum verdict)verdict), NULL);
    return format(lasting(), "%zu unit%s checked: %s. %zu compiled before, %zu after.",
                  tally->units, plural(tally->units), counts_text(&parts), tally->compiled_before,
                  tally->compile_after);
}

static void add_figure(counts *list, const struct tally *tally, enum figure figure,
                       const char *label)
{
    PUSH(lasting(), *list, {tally->figures[figure], label, figure_key(figure)});
}

static void count_fixes(const struct report *report, const struct tally *tally,
                        struct headline *head)
{
    const size_t *figures = tally->figures;

    if (!figures[FIGURE_SAFE] && !figures[FIGURE_UNSAFE] && !figures[FIGURE_HELD_BACK])
        return;
    add_figure(&head->fixes, tally, FIGURE_SAFE, "safe");
    add_figure(&head->fixes, tally, FIGURE_UNSAFE,
               figures[FIGURE_UNSAFE] && !report->plan->unsafe_fixes ? "unsafe (left out)"
                                                                     : "unsafe");
    add_figure(&head->fixes, tally, FIGURE_HELD_BACK, "held back");
    add_figure(&head->among_fixes, tally, FIGURE_NOT_REQUIRED, "not required");
    /* A build that fails does not tell which edits it reached. */
    if (!report->build || report->build->finishes || tally->units)
        add_figure(&head->among_fixes, tally, FIGURE_NOT_COMPILED, "not compiled");
}

size_t counts_total(const counts *list)
{
    size_t total = 0;

    EACH (count, *list)
        total += count->value;
    return total;
}

const char *fixes_sentence(const struct headline *head)
{
    if (!head->fixes.count)
        return NULL;
    return format(lasting(), "Fixes: %s; %zu in all. Among them: %s.", counts_text(&head->fixes),
                  counts_total(&head->fixes), counts_text(&head->among_fixes));
}

static counts count_left(const struct report *report, const struct tally *tally)
{
    static const struct {
        enum figure figure;
        const char *one, *many;
    } rows[] = {{FIGURE_BUILD_ERROR, "build error", "build errors"},
                {FIGURE_HELD_BACK, "fix held back", "fixes held back"},
                {FIGURE_MANUAL, "manual finding", "manual findings"},
                {FIGURE_UNSAFE, "unsafe fix", "unsafe fixes"},
                {FIGURE_UNREAD, "finding outside the build", "findings outside the build"}};
    const size_t failing = tally->units - tally->compile_after;
    counts list = {0};

    for (size_t i = 0; i < COUNT(rows); i++) {
        const size_t value = tally->figures[rows[i].figure];

        add_count(&list, value, value == 1 ? rows[i].one : rows[i].many,
                  figure_key(rows[i].figure));
    }
    /* Where nothing was compiled, the headline says so of all of them. */
    const size_t unseen = tally->units || (report->build && report->build->finishes)
                              ? tally->figures[FIGURE_NOT_COMPILED]
                              : 0;
    add_count(&list, unseen,
              unseen == 1 ? "edit that was not compiled" : "edits that were not compiled",
              figure_key(FIGURE_NOT_COMPILED));
    add_count(&list, failing, failing == 1 ? "unit that does not pass" : "units that do not pass",
              "units");
    return list;
}

struct headline headline_of(const struct report *report, const struct tally *tally)
{
    struct headline head = {.findings = findings_sentence(report, tally),
                            .units = units_sentence(report, tally),
                            .left = count_left(report, tally),
                            .options =
                                report->options && *report->options ? report->options : NULL};

    count_fixes(report, tally, &head);
    judge_build(report, tally, &head);
    return head;
}
