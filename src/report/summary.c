/* What closes a run on the terminal. */
#include "base/text.h"
#include "report/formats.h"
#include "report/terminal.h"

enum { CONCERNS_SHOWN = 10, COLUMN = 11 };

static void say_rules(struct terminal *terminal, const struct tally *tally)
{
    int width = (int)strlen("rule");

    EACH (row, tally->rules)
        width = MAX(width, (int)strlen(row->rule->id));
    say(terminal, STYLE_DIM, "%-*s", width, "rule");
    for (size_t i = 0; i < STATUS_COUNT; i++)
        if (tally->statuses[status_order[i]])
            say(terminal, STYLE_DIM, "%*s", COLUMN, status_name(status_order[i]));
    fputc('\n', terminal->out);
    EACH (row, tally->rules) {
        say(terminal, NULL, "%-*s", width, row->rule->id);
        for (size_t i = 0; i < STATUS_COUNT; i++) {
            const enum status status = status_order[i];

            if (row->statuses[status])
                say(terminal, status_style(status), "%*zu", COLUMN, row->statuses[status]);
            else if (tally->statuses[status])
                say(terminal, STYLE_DIM, "%*s", COLUMN, "-");
        }
        fputc('\n', terminal->out);
    }
    fputc('\n', terminal->out);
}

static void say_line(struct terminal *terminal, const char *style, const char *text)
{
    say(terminal, style, "%s", text);
    fputc('\n', terminal->out);
}

/* No line starts with a user's text, which a CI runner might take for a command. */
static void say_concerns(struct terminal *terminal, const struct concerns *group)
{
    say(terminal, STYLE_BOLD, "%s (%zu):", group->title, group->list.count);
    fputc('\n', terminal->out);
    for (size_t i = 0; i < MIN(group->list.count, CONCERNS_SHOWN); i++) {
        const struct concern *concern = &group->list.items[i];

        say(terminal, NULL, "  - %s%s", concern_heading(concern), *concern->detail ? ": " : "");
        say_lines(terminal, "    | ", concern->detail);
    }
    if (group->list.count > CONCERNS_SHOWN)
        fprintf(terminal->out, "  and %zu more, which --report FILE.html lists\n",
                group->list.count - CONCERNS_SHOWN);
    fputc('\n', terminal->out);
}

static void say_steps(struct terminal *terminal, const steps *list)
{
    int width = 0;

    EACH (step, *list)
        width = MAX(width, (int)strlen(step->command));
    if (list->count)
        fputs("\nNext (keep this run's paths and options):\n", terminal->out);
    EACH (step, *list) {
        say(terminal, STYLE_BOLD, "  %-*s  ", width, step->command);
        say_line(terminal, NULL, step->purpose);
    }
}

void report_summary(const struct report *report, bool color, FILE *out)
{
    struct terminal terminal = {.out = out, .color = color};
    const struct tally tally = tally_of(report);
    const concern_groups groups = concerns_of(report);
    const steps next = next_steps(report, &tally);

    if (tally.rules.count)
        say_rules(&terminal, &tally);
    EACH (group, groups)
        say_concerns(&terminal, group);
    say_line(&terminal, STYLE_BOLD, findings_sentence(report, &tally));
    if (report->verification && report->verification->units.count)
        say_line(&terminal, verification_is_clean(report->verification) ? STYLE_GREEN : STYLE_RED,
                 units_sentence(report, &tally));
    else if (tally.made && (report->verification || report->mode == MODE_APPLY))
        say_line(&terminal, NULL, units_sentence(report, &tally));
    say_steps(&terminal, &next);
    arena_release(&terminal.arena);
}
