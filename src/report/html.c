/* One page with no outside references. The run is JSON in it, and page.js shows that as text. */
#include "report/formats.h"
#include "report/json.h"

/* Global, because link-time optimisation may put the users in another object. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name                    \
            ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                                      \
    __attribute__((visibility("hidden"))) extern const char name[]

EMBED(page_html, "src/report/page.html");
EMBED(page_css, "src/report/page.css");
EMBED(page_js, "src/report/page.js");

enum { CONTEXT_LINES = 2 };

static json_t *json_of_strings(strings list)
{
    json_t *array = json_array();

    EACH (item, list)
        json_array_append_new(array, json_text(*item));
    return array;
}

/* The lines around it, less those that the hunks beside it show. */
static json_t *json_of_hunk(struct arena *arena, const struct sheet *sheet, const hunks *all,
                            const struct hunk *hunk)
{
    const struct str text = sheet->text;
    const size_t gap_above = hunk > all->items ? hunk->line - hunk[-1].line - hunk[-1].before.count
                                               : SIZE_MAX,
                 gap_below =
                     hunk < &LAST(*all) ? hunk[1].line - hunk->line - hunk->before.count : SIZE_MAX;
    const size_t above = MIN(CONTEXT_LINES, gap_above - MIN(gap_above, CONTEXT_LINES));

    return json_pack(
        "{so so so so so so}", "path", json_text(sheet->label), "line", json_count(hunk->line),
        "above", json_of_strings(lines_above(arena, text, hunk->old.start, above)), "before",
        json_of_strings(hunk->before), "after", json_of_strings(hunk->after), "below",
        json_of_strings(lines_below(arena, text, hunk->old.end, MIN(CONTEXT_LINES, gap_below))));
}

static json_t *json_of_hunks(struct arena *arena, previews all)
{
    json_t *array = json_array();

    EACH (preview, all) {
        const hunks list = hunks_of(arena, preview);

        EACH (hunk, list)
            json_array_append_new(array, json_of_hunk(arena, preview->sheet, &list, hunk));
    }
    return array;
}

static json_t *json_of_excerpt(struct arena *arena, const struct sheet *sheet,
                               const struct finding *finding)
{
    const struct excerpt excerpt = excerpt_of(arena, sheet, finding);
    json_t *lines = json_array();

    EACH (line, excerpt.lines)
        json_array_append_new(lines, json_pack("[sss]", line->before, line->mark, line->after));
    return lines;
}

static void add_source(struct viewer *viewer, const struct finding *finding, json_t *object)
{
    struct arena scratch = {0};
    const previews all = previews_of_finding(&scratch, viewer, finding);

    json_object_del(object, "edits");
    json_object_del(object, "note");
    json_object_set_new(object, "notes",
                        json_of_strings(notes_on(&scratch, viewer->tree, finding)));
    if (all.count)
        json_object_set_new(object, "hunks", json_of_hunks(&scratch, all));
    else
        json_object_set_new(object, "excerpt",
                            json_of_excerpt(&scratch, sheet_of(viewer, finding->file), finding));
    arena_release(&scratch);
}

static json_t *json_of_rules(const struct tally *tally)
{
    json_t *array = json_array();

    EACH (row, tally->rules)
        json_array_append_new(array, json_pack("{so so so}", "id", json_text(row->rule->id),
                                               "summary", json_text(row->rule->summary), "doc",
                                               json_text(row->rule->doc)));
    return array;
}

static json_t *json_of_concerns(concern_groups groups)
{
    json_t *array = json_array();

    EACH (group, groups) {
        json_t *list = json_array();

        EACH (concern, group->list)
            json_array_append_new(list, json_pack("{so so so}", "lead", json_text(concern->lead),
                                                  "place", json_text(concern->place), "detail",
                                                  json_text(concern->detail)));
        json_array_append_new(array, json_pack("{ss so}", "title", group->title, "list", list));
    }
    return array;
}

static json_t *json_of_steps(steps list)
{
    json_t *array = json_array();

    EACH (step, list)
        json_array_append_new(array, json_pack("{so ss}", "command", json_text(step->command),
                                               "purpose", step->purpose));
    return array;
}

static json_t *page_data(const struct report *report, const struct tally *tally)
{
    struct viewer viewer = {.tree = report->plan->tree};
    json_t *data = json_of_report(report, &viewer);
    const json_t *found = json_object_get(data, "findings");
    const previews insertions =
        previews_of_insertions(&viewer.arena, &viewer, report->plan, report->selection);

    for (size_t i = 0; i < report->plan->findings.count; i++)
        add_source(&viewer, report->plan->findings.items[i], json_array_get(found, i));
    json_object_update_new(data,
                           json_pack("{so so so so so}", "title", json_text(report_title(report)),
                                     "rules", json_of_rules(tally), "insertions",
                                     json_of_hunks(&viewer.arena, insertions), "concerns",
                                     json_of_concerns(concerns_of(report)), "steps",
                                     json_of_steps(next_steps(report, tally))));
    arena_release(&viewer.arena);
    return data;
}

/* Without a "<", nothing in the data can end its element. */
static int add_data(const char *bytes, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++)
        buf_add(out, bytes[i] == '<' ? S("\\u003c") : (struct str){bytes + i, 1});
    return 0;
}

void write_html(const struct report *report, struct buf *out)
{
    const struct tally tally = tally_of(report);
    json_t *data = page_data(report, &tally);
    struct buf json = {.arena = out->arena};
    struct str rest = str_of(page_html);

    json_dump_callback(data, add_data, &json, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(data);
    /* In the order of their places in page.html. */
    const struct {
        struct str name;
        const char *text;
    } slots[] = {{S("{{style}}"), page_css},
                 {S("{{findings}}"), findings_sentence(report, &tally)},
                 {S("{{units}}"), units_sentence(report, &tally)},
                 {S("{{version}}"), CUSHIFT_VERSION},
                 {S("{{data}}"), json.ptr},
                 {S("{{script}}"), page_js}};
    for (size_t i = 0; i < COUNT(slots); i++) {
        const size_t at = str_find(rest, slots[i].name);

        buf_add(out, str_slice(rest, 0, at));
        buf_adds(out, slots[i].text);
        rest = str_from(rest, at + slots[i].name.len);
    }
    buf_add(out, rest);
}
