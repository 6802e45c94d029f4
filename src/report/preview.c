#include "report/preview.h"
#include "base/text.h"

#include <inttypes.h>

/* The bytes of a line that are shown on each side of the place that matters. */
enum { REACH = 240 };
enum { EXCERPT_LINES = 6 };

struct sheet *sheet_of(struct viewer *viewer, struct file *file)
{
    struct sheet *sheet = map_get(&viewer->sheets, file_key(file));

    if (sheet)
        return sheet;
    sheet = NEW(&viewer->arena, struct sheet);
    sheet->label = file_label(viewer->tree, file);
    sheet->readable =
        file_read(viewer->tree, file, &viewer->arena, &sheet->text, &(struct error){0});
    sheet->lines.text = sheet->text;
    map_put(&viewer->arena, &viewer->sheets, file_key(file), sheet);
    return sheet;
}

struct position character_position(struct sheet *sheet, size_t offset, struct position bytes)
{
    const size_t start = offset + 1 - bytes.column;

    if (!sheet->readable)
        return bytes;
    if (sheet->counted.line_start != start)
        sheet->counted = (__typeof__(sheet->counted)){start, start, 0};
    const size_t from = sheet->counted.offset,
                 passed = text_length(str_slice(sheet->text, MIN(from, offset), MAX(from, offset)));
    sheet->counted.characters += offset < from ? -passed : passed;
    sheet->counted.offset = offset;
    return (struct position){bytes.line, 1 + (unsigned)sheet->counted.characters};
}

static void add_preview(struct arena *arena, struct viewer *viewer, struct finding finding,
                        struct file *file, previews *list)
{
    struct sheet *sheet = sheet_of(viewer, file);

    EACH (known, *list)
        if (known->sheet == sheet)
            return;
    finding.file = file;
    const splices made =
        sheet->readable ? splices_of_finding(arena, &finding, sheet->text) : (splices){0};
    if (made.count)
        PUSH(arena, *list, {sheet, made});
}

previews previews_of_finding(struct arena *arena, struct viewer *viewer,
                             const struct finding *finding)
{
    previews list = {0};

    add_preview(arena, viewer, *finding, finding->file, &list);
    EACH (edit, finding->edits)
        add_preview(arena, viewer, *finding, edit->file, &list);
    return list;
}

previews previews_of_insertions(struct arena *arena, struct viewer *viewer, const struct plan *plan,
                                const bool *selection)
{
    bool *shared = NEW_ARRAY(arena, bool, plan->fixes.count);
    previews list = {0};

    EACH (fix, plan->fixes)
        shared[(*fix)->id] = selection[(*fix)->id] && !(*fix)->findings.count;
    EACH (change, plan->changes) {
        struct sheet *sheet =
            change_is_selected(*change, shared) ? sheet_of(viewer, (*change)->file) : NULL;

        if (sheet && sheet->readable)
            PUSH(arena, list, {sheet, splices_of(arena, *change, sheet->text, shared)});
    }
    return list;
}

bool needs_insertion(const struct finding *finding)
{
    if (!finding->includes.count && !finding->blocks.count)
        return false;
    return !finding->fix || finding->fix->needs.count;
}

bool stands_alone(const struct finding *finding)
{
    if (finding->fix)
        return finding->fix->findings.count == 1 && !finding->fix->needs.count;
    return finding->edits.count && !finding->group && !needs_insertion(finding);
}

static const char *shown(struct arena *arena, const char *prefix, struct str bytes,
                         const char *suffix)
{
    struct buf out = {.arena = arena};

    buf_adds(&out, prefix);
    for (const char *c = text_of(arena, bytes); *c; c++)
        buf_add(&out, *c == '\t' ? S("    ") : (struct str){c, 1});
    buf_adds(&out, suffix);
    return buf_str(&out).ptr;
}

static const char *shown_head(struct arena *arena, struct str bytes)
{
    const size_t end = text_boundary(bytes, MIN(bytes.len, REACH));

    return shown(arena, "", str_slice(bytes, 0, end), end < bytes.len ? "..." : "");
}

static const char *shown_tail(struct arena *arena, struct str bytes)
{
    const size_t start = bytes.len > REACH ? text_boundary(bytes, bytes.len - REACH) : 0;

    return shown(arena, start ? "..." : "", str_from(bytes, start), "");
}

/* The line that holds `start`, marked from there to `end` or to its own end. */
static struct marked_line marked_line_at(struct arena *arena, struct str text, size_t start,
                                         size_t end)
{
    /* Only a little of a huge line is shown, so its ends need not be found. */
    const size_t near = start - MIN(start, 2 * (size_t)REACH),
                 first = near + line_start(str_from(text, near), start - near),
                 last = line_end(str_slice(text, 0, MIN(text.len, end + 2 * (size_t)REACH)), first);

    start = MIN(start, last);
    end = MAX(start, MIN(end, last));
    return (struct marked_line){shown_tail(arena, str_slice(text, first, start)),
                                shown_head(arena, str_slice(text, start, end)),
                                shown_head(arena, str_slice(text, end, last))};
}

struct excerpt excerpt_of(struct arena *arena, const struct sheet *sheet,
                          const struct finding *finding)
{
    const struct str text = sheet->text;
    struct excerpt excerpt = {0};
    size_t at = finding->start;

    if (!sheet->readable || in_huge_line(text, at))
        return excerpt;
    do {
        const size_t start = excerpt.lines.count ? at + line_indent(text, at).len : at;

        PUSH(arena, excerpt.lines, marked_line_at(arena, text, start, finding->end));
        at = line_after(text, at);
    } while (excerpt.lines.count < EXCERPT_LINES && at < finding->end);
    excerpt.bytes = (struct range){(uint32_t)line_start(text, finding->start), (uint32_t)at};
    excerpt.cut = at < finding->end;
    return excerpt;
}

/* `focus` is the offset in the first line that must stay in view. */
static strings shown_lines(struct arena *arena, struct str text, size_t focus)
{
    strings lines = {0};

    for (size_t at = 0; at < text.len; at = line_after(text, at), focus = 0) {
        const struct marked_line line = marked_line_at(arena, text, at + focus, text.len);

        PUSH(arena, lines, format(arena, "%s%s", line.before, line.mark));
    }
    return lines;
}

static size_t first_difference(struct str a, struct str b)
{
    size_t at = 0;

    while (at < a.len && at < b.len && a.ptr[at] == b.ptr[at] && a.ptr[at] != '\n')
        at++;
    return text_boundary(a, at);
}

hunks hunks_of(struct arena *arena, const struct preview *preview)
{
    const struct str text = preview->sheet->text;
    hunks list = {0};

    if (!preview->splices.count || in_huge_line(text, preview->splices.items->start))
        return list;
    /* Only the lines concerned are compared, or each finding would cost as much as its file. */
    const size_t start = line_start(text, preview->splices.items->start),
                 line = position_of(&preview->sheet->lines, start).line;
    struct rewrite part = {
        .before = str_slice(text, start, line_after(text, LAST(preview->splices).end))};
    EACH (splice, preview->splices)
        PUSH(arena, part.splices,
             {splice->start - start, splice->end - start, splice->text, splice->kind});
    const line_changes changes = line_changes_of(arena, &part);
    EACH (change, changes) {
        const uint32_t at = (uint32_t)(start + change->offset);
        const size_t focus = first_difference(change->before, change->after);
        const strings before = shown_lines(arena, change->before, focus),
                      after = shown_lines(arena, change->after, focus);

        if (!list.count || LAST(list).old.end != at)
            PUSH(arena, list, {.line = line + change->old_line - 1, .old = {at, at}});
        LAST(list).old.end += (uint32_t)change->before.len;
        strings_add_all(arena, &LAST(list).before, &before);
        strings_add_all(arena, &LAST(list).after, &after);
    }
    return list;
}

strings lines_above(struct arena *arena, struct str text, size_t at, size_t count)
{
    size_t start = at;

    while (count-- && start && text.ptr[start - 1] == '\n')
        start = line_start(text, start - 1);
    return shown_lines(arena, str_slice(text, start, at), 0);
}

strings lines_below(struct arena *arena, struct str text, size_t at, size_t count)
{
    size_t end = at;

    while (count--)
        end = line_after(text, end);
    return shown_lines(arena, str_slice(text, at, end), 0);
}

const char *fingerprint_of(struct viewer *viewer, struct map *seen, const struct finding *finding)
{
    struct arena scratch = {0};
    const struct sheet *sheet = sheet_of(viewer, finding->file);
    const struct marked_line line =
        sheet->readable ? marked_line_at(&scratch, sheet->text, finding->start, finding->end)
                        : (struct marked_line){"", "", ""};
    const char *source = format(&scratch, "%s%s%s", line.before, line.mark, line.after);
    const char *identity = format(&scratch, "%s\n%s\n%s", finding->rule->id, finding->file->name,
                                  text_squeeze(&scratch, str_of(source)).ptr);
    const struct str hash =
        str_of(format(&viewer->arena, "%016" PRIx64, str_hash(str_of(identity))));
    size_t *count = map_get(seen, hash);

    arena_release(&scratch);
    if (!count)
        map_put(&viewer->arena, seen, hash, count = NEW(&viewer->arena, size_t));
    return format(&viewer->arena, "%s:%zu", hash.ptr, ++*count);
}
