/* A report for a pull request, in GitHub's and GitLab's Markdown. */
#include "base/text.h"
#include "report/formats.h"

/* GitHub refuses a comment of more than 65,536 characters. */
enum { SIZE_LIMIT = 60000, CONCERNS_SHOWN = 10, DETAIL_LIMIT = 800 };

static void add_prose(struct buf *out, const char *bytes)
{
    for (const char *c = text_of(out->arena, text_squeeze(out->arena, str_of(bytes))); *c; c++) {
        if (is_one_of(*c, "<>&"))
            buf_adds(out, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else if (is_one_of(*c, "\\`*_[]#|~$!") || (is_one_of(*c, ".:") && c[1] && c[1] != ' '))
            buf_printf(out, "\\%c", *c);
        else
            buf_addc(out, *c);
        /* A zero-width space keeps it from naming a person or an issue. */
        if (*c == '@' || (is_one_of(*c, "#!") && is_digit(c[1])))
            buf_adds(out, "&#8203;");
    }
}

/* More backticks than stand together anywhere in the text. */
static const char *fence_for(struct arena *arena, const char *text, size_t length)
{
    for (size_t run; (text = strchr(text, '`')); text += run) {
        run = strspn(text, "`");
        length = MAX(length, run + 1);
    }
    return memset(arena_alloc(arena, length + 1), '`', length);
}

static void add_code(struct buf *out, const char *bytes)
{
    const char *text = text_of(out->arena, str_of(bytes)), *fence = fence_for(out->arena, text, 1),
               *pad = fence[1] ? " " : "";

    buf_printf(out, "%s%s%s%s%s", fence, pad, text, pad, fence);
}

static void add_block(struct buf *out, const char *language, struct str bytes)
{
    const char *text = text_of_lines(out->arena, bytes), *fence = fence_for(out->arena, text, 3);

    if (*text)
        buf_printf(out, "%s%s\n%s%s%s\n\n", fence, language, text,
                   str_ends(bytes, "\n") ? "" : "\n", fence);
}

static void add_rules(struct buf *out, const struct tally *tally)
{
    struct buf rule = {.arena = out->arena};

    buf_adds(out, "| Rule | Reason |");
    for (size_t i = 0; i < STATUS_COUNT; i++)
        if (tally->statuses[status_order[i]]) {
            buf_printf(out, " %s |", status_name(status_order[i]));
            buf_adds(&rule, "--:|");
        }
    buf_printf(out, "\n|---|---|%s\n", rule.ptr);
    EACH (row, tally->rules) {
        buf_adds(out, "| ");
        add_prose(out, row->rule->id);
        buf_adds(out, " | ");
        add_prose(out, row->rule->summary ? row->rule->summary : "");
        for (size_t i = 0; i < STATUS_COUNT; i++)
            if (tally->statuses[status_order[i]])
                buf_printf(out, " | %.0zu", row->statuses[status_order[i]]);
        buf_adds(out, " |\n");
    }
    buf_addc(out, '\n');
}

static void add_concerns(struct buf *out, const struct concerns *group)
{
    struct buf lines = {.arena = out->arena};

    buf_printf(out, "### %s (%zu)\n\n", group->title, group->list.count);
    for (size_t i = 0; i < MIN(group->list.count, CONCERNS_SHOWN); i++) {
        const struct concern *concern = &group->list.items[i];
        const struct str detail = str_trim(str_of(concern->detail));
        const size_t end = text_boundary(detail, MIN(detail.len, DETAIL_LIMIT));

        buf_printf(&lines, "%s%s%.*s%s\n", text_of(out->arena, str_of(concern_heading(concern))),
                   end ? ": " : "", SPAN(str_slice(detail, 0, end)), end < detail.len ? "..." : "");
    }
    if (group->list.count > CONCERNS_SHOWN)
        buf_printf(&lines, "and %zu more\n", group->list.count - CONCERNS_SHOWN);
    add_block(out, "text", buf_str(&lines));
}

static void add_steps(struct buf *out, steps list)
{
    if (list.count)
        buf_adds(out, "### Next, with this run's paths and options\n\n");
    EACH (step, list) {
        buf_adds(out, "- ");
        add_code(out, step->command);
        buf_printf(out, " %s.\n%s", step->purpose, step == &LAST(list) ? "\n" : "");
    }
}

static void add_diff(struct buf *diff, const struct preview *preview, bool named)
{
    const hunks list = hunks_of(diff->arena, preview);

    EACH (hunk, list) {
        if (named || list.count > 1)
            buf_printf(diff, "@@ %s:%zu @@\n", text_of(diff->arena, str_of(preview->sheet->label)),
                       hunk->line);
        EACH (line, hunk->before)
            buf_printf(diff, "-%s\n", *line);
        EACH (line, hunk->after)
            buf_printf(diff, "+%s\n", *line);
    }
}

static void add_finding(struct buf *out, struct viewer *viewer, const struct finding *finding)
{
    const struct sheet *sheet = sheet_of(viewer, finding->file);
    const previews all = previews_of_finding(out->arena, viewer, finding);
    const struct excerpt excerpt = excerpt_of(out->arena, sheet, finding);
    const strings notes = notes_on(out->arena, viewer->tree, finding);
    struct buf source = {.arena = out->arena};

    buf_adds(out, "At ");
    add_code(out, format(out->arena, "%s:%u", sheet->label, finding->from.line));
    buf_adds(out, ": ");
    add_prose(out, finding->message);
    buf_adds(out, " (");
    add_code(out, finding->rule->id);
    buf_adds(out, ")\n\n");
    EACH (preview, all)
        add_diff(&source, preview, preview->sheet != sheet);
    if (!all.count)
        EACH (line, excerpt.lines)
            buf_printf(&source, " %s%s%s\n", line->before, line->mark, line->after);
    EACH (note, notes)
        for (struct str rest = str_of(*note), line; str_next(&rest, '\n', &line);)
            buf_printf(&source, "# %.*s\n", SPAN(line));
    add_block(out, "diff", buf_str(&source));
}

/* Adds a folded section, and returns how many of its items it has no room for. */
static size_t add_fold(struct buf *out, const char *title, bool open, const strings *items)
{
    size_t left_out = 0;

    if (!items->count)
        return 0;
    buf_printf(out, "<details%s>\n<summary>%s (%zu)</summary>\n\n", open ? " open" : "", title,
               items->count);
    EACH (item, *items)
        if (out->len + strlen(*item) <= SIZE_LIMIT)
            buf_adds(out, *item);
        else
            left_out++;
    if (left_out)
        buf_printf(out, "%zu more did not fit.\n\n", left_out);
    buf_adds(out, "</details>\n\n");
    return left_out;
}

static strings findings_with(const struct report *report, struct viewer *viewer, enum status status)
{
    strings items = {0};

    EACH (finding, report->plan->findings)
        if ((*finding)->status == status) {
            struct arena scratch = {0};
            struct buf item = {.arena = &scratch};

            add_finding(&item, viewer, *finding);
            PUSH(&viewer->arena, items, str_cstr(&viewer->arena, buf_str(&item)));
            arena_release(&scratch);
        }
    return items;
}

static strings insertions(const struct report *report, struct viewer *viewer)
{
    struct arena *arena = &viewer->arena;
    const previews all = previews_of_insertions(arena, viewer, report->plan, report->selection);
    strings items = {0};

    EACH (preview, all) {
        struct buf diff = {.arena = arena}, item = {.arena = arena};

        add_diff(&diff, preview, true);
        add_block(&item, "diff", buf_str(&diff));
        PUSH(arena, items, buf_str(&item).ptr);
    }
    return items;
}

void write_markdown(const struct report *report, struct buf *out)
{
    /* What needs a person comes first, and so is the last to be left out. */
    static const struct {
        enum status status;
        const char *title;
    } folds[] = {{STATUS_HELD_BACK, "Held back"},
                 {STATUS_MANUAL, "Manual"},
                 {STATUS_UNSAFE, "Unsafe, to review"},
                 {STATUS_FIXABLE, "Fixable"},
                 {STATUS_FIXED, "Fixed"}};
    const struct tally tally = tally_of(report);
    const concern_groups groups = concerns_of(report);
    struct viewer viewer = {.tree = report->plan->tree};
    size_t left_out = 0;

    buf_adds(out, "## cushift: ");
    add_prose(out, report_title(report));
    buf_printf(out, "\n\n**%s** %s\n\n", findings_sentence(report, &tally),
               units_sentence(report, &tally));
    if (tally.rules.count)
        add_rules(out, &tally);
    EACH (group, groups)
        add_concerns(out, group);
    add_steps(out, next_steps(report, &tally));
    for (size_t i = 0; i < COUNT(folds); i++) {
        const strings items = findings_with(report, &viewer, folds[i].status);

        left_out += add_fold(out, folds[i].title, folds[i].status == STATUS_HELD_BACK, &items);
    }
    const strings added = insertions(report, &viewer);
    left_out += add_fold(out, "Files with added includes or definitions", false, &added);
    if (left_out)
        buf_adds(out, "This report is cut to fit a comment. `--report FILE.html` has all of it.\n");
    arena_release(&viewer.arena);
}
