/* A report for a pull request, in GitHub's and GitLab's Markdown. */
#include "base/text.h"
#include "output/report/formats.h"

/* GitHub refuses a comment of more than 65,536 characters. */
enum { SIZE_LIMIT = 60000, CONCERNS_SHOWN = 10, DETAIL_LIMIT = 800, GAP_SHOWN = 4 };

void add_prose(struct buf *out, const char *bytes)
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

const char *markdown_fence(struct arena *arena, const char *text, size_t length)
{
    for (size_t run; (text = strchr(text, '`')); text += run) {
        run = strspn(text, "`");
        length = MAX(length, run + 1);
    }
    return memset(arena_alloc(arena, length + 1), '`', length);
}

const char *markdown_code(struct arena *arena, const char *text)
{
    const char *fence = markdown_fence(arena, text, 1), *pad = fence[1] ? " " : "";

    return format(arena, "%s%s%s%s%s", fence, pad, text, pad, fence);
}

static void add_code(struct buf *out, const char *bytes)
{
    buf_adds(out, markdown_code(out->arena, text_of(out->arena, str_of(bytes))));
}

const char *shortened(struct arena *arena, const char *bytes, size_t limit)
{
    const struct str text = str_trim(str_of(bytes));
    const size_t end = text_boundary(text, MIN(text.len, limit));

    return format(arena, "%.*s%s", (int)end, text.ptr, end < text.len ? "..." : "");
}

static void add_block(struct buf *out, const char *language, struct str bytes)
{
    const char *text = text_of_lines(out->arena, bytes),
               *fence = markdown_fence(out->arena, text, 3);

    if (*text)
        buf_printf(out, "%s%s\n%s%s%s\n\n", fence, language, text,
                   str_ends(bytes, "\n") ? "" : "\n", fence);
}

/* Where a count at the top leads. */
static const char *anchor(struct arena *arena, const char *key)
{
    return format(arena, "<a id=\"cushift-%s\"></a>", key);
}

/* Whether a count has a part of the report to itself. */
static bool has_anchor(const struct count *count, const concern_groups *groups)
{
    EACH (group, *groups)
        if (same(group->key, count->key) && !group->in_table)
            return true;
    return count->value && !str_among(str_of(count->key), "units not-compiled");
}

static void add_counts(struct buf *out, const counts *list, const concern_groups *groups)
{
    EACH (count, *list) {
        if (has_anchor(count, groups))
            buf_printf(out, "[%zu %s](#cushift-%s)", count->value, count->label, count->key);
        else
            buf_printf(out, "%zu %s", count->value, count->label);
        buf_adds(out, count == &LAST(*list) ? "" : ", ");
    }
}

static void add_top(struct buf *out, const struct report *report, const struct headline *head,
                    const concern_groups *groups)
{
    buf_adds(out, "## cushift: ");
    add_prose(out, report_title(report));
    buf_printf(out, "\n\n**%s** ", head->build);
    add_prose(out, head->evidence);
    buf_printf(out, "\n\n- **%s**%s%s\n", head->findings, head->units ? " " : "",
               head->units ? head->units : "");
    if (head->fixes.count) {
        buf_adds(out, "- **Fixes:** ");
        add_counts(out, &head->fixes, groups);
        buf_printf(out, "; %zu in all. Among them: ", counts_total(&head->fixes));
        add_counts(out, &head->among_fixes, groups);
        buf_adds(out, ".\n");
    }
    if (head->left.count) {
        buf_adds(out, "- **Left for a person:** ");
        add_counts(out, &head->left, groups);
        buf_adds(out, ".\n");
    }
    if (head->options) {
        buf_adds(out, "- **Options:** ");
        add_code(out, shortened(out->arena, head->options, DETAIL_LIMIT));
        buf_addc(out, '\n');
    }
    buf_addc(out, '\n');
}

static void add_rules(struct buf *out, const struct tally *tally)
{
    struct buf rule = {.arena = out->arena};

    if (tally->figures[FIGURE_NOT_REQUIRED])
        buf_printf(out, "%s\n\n", anchor(out->arena, figure_key(FIGURE_NOT_REQUIRED)));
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
        if (row->optional)
            buf_printf(out, " *(%snot required)*",
                       row->optional < row->count ? format(out->arena, "%zu ", row->optional) : "");
        for (size_t i = 0; i < STATUS_COUNT; i++)
            if (tally->statuses[status_order[i]])
                buf_printf(out, " | %.0zu", row->statuses[status_order[i]]);
        buf_adds(out, " |\n");
    }
    buf_addc(out, '\n');
}

static void add_concerns(struct buf *out, const struct concerns *group, bool anchored)
{
    struct buf lines = {.arena = out->arena};
    size_t shown = 0;

    buf_printf(out, "### %s%s (%zu)\n\n", anchored ? anchor(out->arena, group->key) : "",
               group->title, group->list.count);
    for (; shown < MIN(group->list.count, CONCERNS_SHOWN) && out->len + lines.len < SIZE_LIMIT / 2;
         shown++) {
        const struct concern *concern = &group->list.items[shown];

        buf_printf(&lines, "%s%s%s\n", text_of(out->arena, str_of(concern_heading(concern))),
                   *concern->detail ? ": " : "",
                   shortened(out->arena, concern->detail, DETAIL_LIMIT));
    }
    if (shown < group->list.count)
        buf_printf(&lines, "and %zu more\n", group->list.count - shown);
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

static void add_lines(struct buf *diff, char sign, strings lines)
{
    EACH (line, lines)
        buf_printf(diff, "%c%s\n", sign, *line);
}

/* A few unchanged lines between two hunks are shown, since an `else` among them tells much. */
static void add_diff(struct buf *diff, struct viewer *viewer, const struct preview *preview,
                     bool named)
{
    const hunks list = hunks_of(diff->arena, preview);

    EACH (hunk, list) {
        const size_t gap =
            hunk > list.items ? hunk->line - hunk[-1].line - hunk[-1].before.count : SIZE_MAX;

        if (gap <= GAP_SHOWN &&
            unchanged_around(viewer, preview->sheet, hunk->old).start <= hunk[-1].old.end)
            add_lines(diff, ' ',
                      lines_above(diff->arena, preview->sheet->text, hunk->old.start, gap));
        else if (named || list.count > 1)
            buf_printf(diff, "@@ %s:%zu @@\n", text_of(diff->arena, str_of(preview->sheet->label)),
                       hunk->line);
        add_lines(diff, '-', hunk->before);
        add_lines(diff, '+', hunk->after);
    }
}

/* `last` is the shared change of the finding before, or "". */
static void add_finding(struct buf *out, struct viewer *viewer, const struct finding *finding,
                        const char **last)
{
    const struct sheet *sheet = sheet_of(viewer, finding->file);
    const previews all = previews_as_written(out->arena, viewer, finding);
    const struct excerpt excerpt = excerpt_of(out->arena, sheet, finding);
    const strings notes = notes_on(out->arena, viewer->plan, finding);
    const char *change = shared_change(lasting(), viewer, finding, all);
    struct buf source = {.arena = out->arena};

    buf_adds(out, "At ");
    add_code(out, format(out->arena, "%s:%u", sheet->label, finding->from.line));
    buf_adds(out, ": ");
    add_prose(out, finding->message);
    buf_adds(out, " (");
    add_code(out, finding->rule->id);
    buf_adds(out, ")\n\n");
    if (change && same(change, *last))
        buf_adds(&source, "# the change above has this fix too\n");
    else
        EACH (preview, all)
            add_diff(&source, viewer, preview, preview->sheet != sheet);
    *last = change ? change : "";
    if (!source.len) {
        EACH (line, excerpt.lines)
            buf_printf(&source, " %s%s%s\n", line->before, line->mark, line->after);
        buf_adds(&source, excerpt.cut ? " ...\n" : "");
    }
    EACH (note, notes)
        for (struct str rest = str_of(*note), line; str_next(&rest, '\n', &line);)
            buf_printf(&source, "# %.*s\n", SPAN(line));
    add_block(out, "diff", buf_str(&source));
}

/* A folded section, which takes items while the report has room. */
struct fold {
    struct buf *out;
    size_t left_out;
};

static struct fold open_fold(struct buf *out, const char *key, const char *title, size_t count,
                             bool open)
{
    buf_printf(out, "<details%s>\n<summary>%s%s (%zu)</summary>\n\n", open ? " open" : "",
               key ? anchor(out->arena, key) : "", title, count);
    return (struct fold){.out = out};
}

static void fold_add(struct fold *fold, const struct buf *item)
{
    if (fold->out->len + item->len <= SIZE_LIMIT)
        buf_add(fold->out, buf_str(item));
    else
        fold->left_out++;
}

static size_t close_fold(const struct fold *fold)
{
    if (fold->left_out)
        buf_printf(fold->out, "%zu more did not fit.\n\n", fold->left_out);
    buf_adds(fold->out, "</details>\n\n");
    return fold->left_out;
}

/* This and the next return how many items they have no room for. */
static size_t add_findings(struct buf *out, struct viewer *viewer, const struct tally *tally,
                           enum figure figure, const char *title)
{
    enum { MISFITS_TRIED = 20 };

    if (!tally->figures[figure])
        return 0;
    const char *last = "";
    struct fold fold = open_fold(out, figure_key(figure), title, tally->figures[figure],
                                 figure == FIGURE_HELD_BACK);
    EACH (finding, viewer->plan->findings) {
        struct arena scratch = {0};
        struct buf item = {.arena = &scratch};

        if (main_figure(*finding) != figure)
            continue;
        if (fold.left_out >= MISFITS_TRIED) {
            fold.left_out++;
            continue;
        }
        viewer_trim(viewer);
        add_finding(&item, viewer, *finding, &last);
        fold_add(&fold, &item);
        arena_release(&scratch);
    }
    return close_fold(&fold);
}

static size_t add_insertions(struct buf *out, struct viewer *viewer)
{
    struct arena *arena = &viewer->arena;
    const previews all = previews_of_insertions(arena, viewer);

    if (!all.count)
        return 0;
    struct fold fold =
        open_fold(out, NULL, "Files with added includes or definitions", all.count, false);
    EACH (preview, all) {
        struct buf diff = {.arena = arena}, item = {.arena = arena};

        add_diff(&diff, viewer, preview, true);
        add_block(&item, "diff", buf_str(&diff));
        fold_add(&fold, &item);
    }
    return close_fold(&fold);
}

void print_markdown(const struct report *report, FILE *file)
{
    /* What needs a person comes first, and so is the last to be left out. */
    static const struct {
        enum figure figure;
        const char *title;
    } folds[] = {{FIGURE_HELD_BACK, "Held back"}, {FIGURE_BUILD_ERROR, "Build errors"},
                 {FIGURE_MANUAL, "Manual"},       {FIGURE_UNSAFE, "Unsafe fixes, to review"},
                 {FIGURE_SAFE, "Safe fixes"},     {FIGURE_UNREAD, "Outside the build"}};
    const struct tally tally = tally_of(report);
    const struct headline head = headline_of(report, &tally);
    const concern_groups groups = concerns_of(report, &tally);
    struct viewer viewer = {.plan = report->plan, .selection = report->selection};
    struct buf out = {.arena = lasting()};
    size_t left_out = 0;

    add_top(&out, report, &head, &groups);
    EACH (group, groups) {
        const bool starts_key =
            group == groups.items || group[-1].in_table || !same(group[-1].key, group->key);

        if (!group->in_table)
            add_concerns(&out, group,
                         starts_key && str_among(str_of(group->key), "units not-compiled"));
    }
    if (tally.rules.count)
        add_rules(&out, &tally);
    add_steps(&out, next_steps(report, &tally));
    for (size_t i = 0; i < COUNT(folds); i++)
        left_out += add_findings(&out, &viewer, &tally, folds[i].figure, folds[i].title);
    left_out += add_insertions(&out, &viewer);
    if (left_out)
        buf_adds(&out,
                 "This report is cut to fit a comment. `--report FILE.html` has all of it.\n");
    fwrite(out.ptr, 1, out.len, file);
    arena_release(&viewer.arena);
}
