/* Each finding with its source lines, a caret, its fix and its notes. */
#include "base/text.h"
#include "report/formats.h"
#include "report/terminal.h"

enum { GUTTER = 5, EXCERPT_LINES = 6 };

/* Line 0 has no number. */
static void say_gutter(struct terminal *terminal, size_t line, const char *style, char sign)
{
    say(terminal, STYLE_DIM, "%*.0zu ", GUTTER, line);
    say(terminal, style, "%c", sign);
}

static void say_row(struct terminal *terminal, size_t line, const char *style, char sign,
                    const char *text)
{
    say_gutter(terminal, line, style, sign);
    say(terminal, style, "%s%s", *text ? " " : "", text);
    fputc('\n', terminal->out);
}

static void say_marked(struct terminal *terminal, size_t number, struct marked_line line,
                       const char *style, bool first)
{
    const size_t lead = text_width(str_of(line.before)),
                 width = MAX(text_width(str_of(line.mark)), (size_t)first);

    say_gutter(terminal, number, STYLE_DIM, '|');
    say(terminal, NULL, " %s", line.before);
    say(terminal, STYLE_BOLD, "%s", line.mark);
    say(terminal, NULL, "%s", line.after);
    fputc('\n', terminal->out);
    if (!width)
        return;
    say_gutter(terminal, 0, STYLE_DIM, '|');
    say(terminal, style, " %*s%s", (int)lead, "",
        (char *)memset(arena_alloc(&terminal->arena, width + 1), '^', width));
    fputc('\n', terminal->out);
}

/* Returns the bytes of the lines that it showed. */
static struct range say_excerpt(struct terminal *terminal, struct str text,
                                const struct finding *finding)
{
    size_t at = finding->start, count = 0;

    do {
        const size_t start = count ? at + line_indent(text, at).len : at;

        say_marked(terminal, finding->from.line + count,
                   marked_line_at(&terminal->arena, text, start, finding->end),
                   status_style(finding->status), !count);
        at = line_after(text, at);
    } while (++count < EXCERPT_LINES && at < finding->end);
    if (at < finding->end)
        say_row(terminal, 0, STYLE_DIM, '|', "...");
    return (struct range){(uint32_t)line_start(text, finding->start), (uint32_t)at};
}

static void say_note(struct terminal *terminal, const char *kind, const char *text)
{
    say_gutter(terminal, 0, STYLE_DIM, '=');
    say(terminal, STYLE_BOLD, " %s: ", kind);
    say_lines(terminal, format(&terminal->arena, "%*s |   ", GUTTER, ""), text);
}

static void say_fix(struct terminal *terminal, struct viewer *viewer, const struct finding *finding,
                    struct range excerpt)
{
    const previews all = previews_of_finding(&terminal->arena, viewer, finding);

    EACH (preview, all) {
        const bool here = preview->sheet == sheet_of(viewer, finding->file);
        const hunks list = hunks_of(&terminal->arena, preview);

        if (!here)
            say_note(terminal, "in", preview->sheet->label);
        EACH (hunk, list) {
            /* What replaces exactly the lines above needs no second copy of them. */
            const bool above = here && list.count == 1 && hunk->after.count &&
                               hunk->old.start == excerpt.start && hunk->old.end == excerpt.end;

            for (size_t i = 0; !above && i < hunk->before.count; i++)
                say_row(terminal, hunk->line + i, STYLE_RED, '-', hunk->before.items[i]);
            for (size_t i = 0; i < hunk->after.count; i++)
                say_row(terminal, i ? 0 : hunk->line, STYLE_GREEN, '+', hunk->after.items[i]);
        }
    }
}

static void say_needs(struct terminal *terminal, const struct finding *finding)
{
    const size_t others = finding->fix ? finding->fix->findings.count - 1 : 0;
    strings needs = {0};

    if (needs_insertion(finding)) {
        EACH (name, finding->includes)
            PUSH(&terminal->arena, needs, format(&terminal->arena, "an include of %s", *name));
        if (finding->blocks.count)
            PUSH(&terminal->arena, needs, "the rule's definitions");
        say_note(terminal, "adds where missing", strings_join(&terminal->arena, &needs, ", "));
    }
    if (others)
        say_note(terminal, "note",
                 format(&terminal->arena, "one fix covers this and %zu other finding%s", others,
                        plural(others)));
}

static void print_finding(struct viewer *viewer, const struct finding *finding, bool color,
                          FILE *out)
{
    struct terminal terminal = {.out = out, .color = color};
    const struct sheet *sheet = sheet_of(viewer, finding->file);

    say_headline(&terminal, sheet->label, finding, finding->message);
    if (sheet->readable && !in_huge_line(sheet->text, finding->start))
        say_fix(&terminal, viewer, finding, say_excerpt(&terminal, sheet->text, finding));
    say_needs(&terminal, finding);
    if (finding->note)
        say_note(&terminal, "note", finding->note);
    if (finding->not_compiled)
        say_note(&terminal, "note", NOT_COMPILED_NOTE);
    arena_release(&terminal.arena);
}

void report_finding(const struct plan *plan, const struct finding *finding, bool color, FILE *out)
{
    struct viewer viewer = {.tree = plan->tree};

    print_finding(&viewer, finding, color, out);
    arena_release(&viewer.arena);
}

void print_full(const struct report *report, bool color, FILE *out)
{
    struct viewer viewer = {.tree = report->plan->tree};

    EACH (finding, report->plan->findings) {
        print_finding(&viewer, *finding, color, out);
        fputc('\n', out);
    }
    arena_release(&viewer.arena);
}
