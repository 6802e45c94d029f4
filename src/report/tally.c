#include "report/tally.h"
#include "base/text.h"

const enum status status_order[STATUS_COUNT] = {STATUS_FIXED, STATUS_FIXABLE, STATUS_UNSAFE,
                                                STATUS_HELD_BACK, STATUS_MANUAL};

bool is_made(const struct report *report, const struct finding *finding)
{
    return finding->fix && report->selection[finding->fix->id];
}

static struct rule_tally *row_of(struct tally *tally, const struct rule *rule)
{
    EACH (row, tally->rules)
        if (row->rule == rule)
            return row;
    PUSH(lasting(), tally->rules, {.rule = rule});
    return &LAST(tally->rules);
}

static int compare_rows(const void *a, const void *b)
{
    const struct rule_tally *x = a, *y = b;

    return strcmp(x->rule->id, y->rule->id);
}

struct tally tally_of(const struct report *report)
{
    struct tally tally = {0};
    struct map seen = {0};

    EACH (item, report->plan->findings) {
        const struct finding *finding = *item;

        row_of(&tally, finding->rule)->statuses[finding->status]++;
        tally.statuses[finding->status]++;
        tally.files += map_add(lasting(), &seen, file_key(finding->file));
        tally.made += is_made(report, finding);
    }
    SORT(tally.rules, compare_rows);
    if (report->verification)
        EACH (unit, report->verification->units) {
            tally.verdicts[unit->verdict]++;
            tally.compiled_before += unit->compiled_before;
            tally.compile_after += unit->compiles_after;
        }
    return tally;
}

static void add_count(strings *parts, size_t count, const char *name)
{
    if (count)
        PUSH(lasting(), *parts, format(lasting(), "%zu %s", count, name));
}

const char *findings_sentence(const struct report *report, const struct tally *tally)
{
    const size_t count = report->plan->findings.count,
                 read = MAX(report->plan->files_read, tally->files);
    strings parts = {0};

    if (!count)
        return format(lasting(), "No findings in %zu file%s.", read, plural(read));
    for (size_t i = 0; i < STATUS_COUNT; i++)
        add_count(&parts, tally->statuses[status_order[i]], status_name(status_order[i]));
    return format(lasting(), "%zu finding%s in %zu of %zu file%s: %s.%s", count, plural(count),
                  tally->files, read, plural(read), strings_join(lasting(), &parts, ", "),
                  report->files_written
                      ? format(lasting(), " Wrote %zu file%s.", report->files_written,
                               plural(report->files_written))
                      : "");
}

const char *units_sentence(const struct report *report, const struct tally *tally)
{
    const size_t count = report->verification ? report->verification->units.count : 0;
    strings parts = {0};

    if (!count)
        return "Nothing was compiled.";
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        add_count(&parts, tally->verdicts[verdict], verdict_name((enum verdict)verdict));
    return format(lasting(), "%zu unit%s checked: %s. %zu compiled before, %zu after.", count,
                  plural(count), strings_join(lasting(), &parts, ", "), tally->compiled_before,
                  tally->compile_after);
}

static void add_step(steps *list, const char *command, const char *verb, size_t count,
                     const char *noun, const char *ending)
{
    if (count)
        PUSH(lasting(), *list,
             {command,
              format(lasting(), "%s %zu %s%s", verb, count, noun, count == 1 ? "" : ending)});
}

static bool lacks_dependency(const struct verification *verification)
{
    EACH (cause, verification->causes)
        if (cause->missing_dependency)
            return true;
    return false;
}

static const struct rule *most_manual(const struct tally *tally)
{
    const struct rule_tally *most = tally->rules.items;

    EACH (row, tally->rules)
        if (row->statuses[STATUS_MANUAL] > most->statuses[STATUS_MANUAL])
            most = row;
    return most->rule;
}

steps next_steps(const struct report *report, const struct tally *tally)
{
    const size_t *statuses = tally->statuses;
    steps list = {0};

    if (report->mode == MODE_CHECK)
        add_step(&list, "cushift diff", "shows the patch for", statuses[STATUS_FIXABLE], "fix",
                 "es");
    add_step(&list, "cushift apply", "verifies and writes", statuses[STATUS_FIXABLE], "fix", "es");
    add_step(&list, "cushift diff --unsafe-fixes", "also shows", statuses[STATUS_UNSAFE],
             "unsafe fix", "es");
    if (report->mode == MODE_DIFF)
        add_step(&list, "cushift check", "lists the findings, with", statuses[STATUS_MANUAL],
                 "manual one", "s");
    if (statuses[STATUS_MANUAL])
        PUSH(lasting(), list,
             {format(lasting(), "cushift rules %s", most_manual(tally)->id),
              "says what to do by hand"});
    if (report->verification && lacks_dependency(report->verification))
        PUSH(lasting(), list,
             {"cushift check --verify --extra-arg=-IDIR", "finds missing headers in DIR"});
    add_step(&list, "cushift undo", "takes back the changes to", report->files_written, "file",
             "s");
    return list;
}
