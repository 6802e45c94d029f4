#include "base/text.h"
#include "output/report/headline.h"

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
        if (*cause->first.missing)
            return true;
    return false;
}

static const struct rule *most_manual(const struct tally *tally)
{
    const struct rule_tally *most = tally->rules.items;

    EACH (row, tally->rules)
        if (row->figures[FIGURE_MANUAL] > most->figures[FIGURE_MANUAL])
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
    if (tally->figures[FIGURE_MANUAL])
        PUSH(lasting(), list,
             {format(lasting(), "cushift rules %s", most_manual(tally)->id),
              "says what to do by hand"});
    if (!report->build && report->verification && lacks_dependency(report->verification))
        PUSH(lasting(), list,
             {"cushift check --verify --extra-arg=-IDIR", "finds missing headers in DIR"});
    add_step(&list, "cushift undo", "takes back the changes to", report->files_written, "file",
             "s");
    return list;
}
