#include "fix/plan/render.h"
#include "fix/format/columns.h"
#include "fix/plan/stages.h"

struct rendering {
    struct arena *arena;
    const struct change *change;
    struct str text;
    const bool *selection;
};

static splices splices_within(const struct rendering *r, size_t first, size_t last,
                              struct range range, const struct edit *outer);

struct str apply_splices_in(struct arena *arena, struct str text, struct range part,
                            const splices *list)
{
    struct buf out = {.arena = arena};
    size_t size = part.end - part.start;

    EACH (splice, *list)
        size += splice->text.len;
    buf_reserve(&out, size);
    buf_resize(&out, 0);
    append_spliced(&out, text, part, list);
    return buf_str(&out);
}

struct str apply_splices(struct arena *arena, struct str text, const splices *list)
{
    return apply_splices_in(arena, text, (struct range){0, (uint32_t)text.len}, list);
}

static void append_shifted(struct buf *out, struct str text, const struct shift *shift)
{
    for (size_t at = 0, end; at < text.len; at = end) {
        struct str line = str_slice(text, at, end = line_after(text, at));

        if (at && str_trim(line).len && *line.ptr != '#' && line.len >= shift->from.len &&
            str_eq(str_slice(line, 0, shift->from.len), shift->from)) {
            buf_add(out, shift->to);
            line = str_from(line, shift->from.len);
        }
        buf_add(out, line);
    }
}

/* The edits from `first` to `last` are those nested in it. */
static struct str text_of_edit(const struct rendering *r, const struct edit *edit, size_t first,
                               size_t last)
{
    struct buf out = {.arena = r->arena};

    if (edit->pieces.count == 1 && !piece_is_copy(edit->pieces.items))
        return edit->pieces.items[0].text;
    EACH (piece, edit->pieces) {
        const struct range range = {piece->start, piece->end};
        const splices nested =
            piece_is_copy(piece) ? splices_within(r, first, last, range, edit) : (splices){0};
        struct buf moved = {.arena = r->arena};

        buf_add(&out, piece->text);
        append_spliced(piece->shift || piece->columns ? &moved : &out, r->text, range, &nested);
        if (piece->shift)
            append_shifted(&out, buf_str(&moved), piece->shift);
        else if (piece->columns)
            buf_add(&out, fit_to_columns(r->arena, buf_str(&moved), piece->columns,
                                         line_ending(r->text, piece->start)));
    }
    return buf_str(&out);
}

static bool is_selected(const struct edit *edit, const bool *selection)
{
    if (edit->kind == EDIT_CLAIM || edit->kind == EDIT_MOVE)
        return false;
    return !selection ||
           (selection[edit->fix->id] && !(edit->absorbed_by && selection[edit->absorbed_by->id]));
}

/* What one finding inserts at one place, as indexes of the change's edits. */
typedef LIST(struct range) insertion_runs;

static bool continues_run(const struct edit *first, const struct edit *edit)
{
    return edit->finding == first->finding && edit->start == first->start &&
           edit->end == edit->start;
}

/* Several findings may need the same insertion, such as a comma and a parameter on the next line.
 * Returns how many edits from `at` on repeat a run that is already made there. */
static size_t repeated_insertions(const struct rendering *r, size_t at, size_t last,
                                  insertion_runs *made)
{
    struct edit *const *all = r->change->edits.items;
    size_t count = 0;

    if (made->count && all[LAST(*made).start]->start != all[at]->start)
        made->count = 0;
    if (!all[at]->finding || !is_selected(all[at], r->selection) ||
        (made->count && at < LAST(*made).end))
        return 0;
    while (at + count < last && continues_run(all[at], all[at + count]))
        count++;
    EACH (run, *made) {
        bool equal = run->end - run->start == count;

        for (size_t i = 0; equal && i < count; i++)
            equal = edits_equal(all[run->start + i], all[at + i]);
        if (equal)
            return count;
    }
    if (count)
        PUSH(r->arena, *made, {(uint32_t)at, (uint32_t)(at + count)});
    return 0;
}

/* An added statement stands alone, whatever else its finding adds at that place. */
static bool repeats_statement(const struct rendering *r, size_t at)
{
    struct edit *const *all = r->change->edits.items;
    const struct edit *edit = all[at];

    if (!edit->finding || edit->end > edit->start || !edit->pieces.count ||
        !str_ends(str_trim(LAST(edit->pieces).text), ";"))
        return false;
    while (at-- && all[at]->start == edit->start)
        if (all[at]->finding != edit->finding && is_selected(all[at], r->selection) &&
            edits_equal(all[at], edit))
            return true;
    return false;
}

static splices splices_within(const struct rendering *r, size_t first, size_t last,
                              struct range range, const struct edit *outer)
{
    struct edit *const *all = r->change->edits.items;
    const struct edit *previous = outer;
    insertion_runs made = {0};
    splices list = {0};

    for (size_t i = first; i < last;) {
        const size_t repeated = repeated_insertions(r, i, last, &made);

        if (repeated) {
            i += repeated;
            continue;
        }
        const struct edit *edit = all[i++];
        const size_t nested = i;

        if (!is_selected(edit, r->selection) || edit->start < range.start ||
            edit->end > range.end || repeats_statement(r, i - 1) ||
            (previous && edit->finding && edits_equal(previous, edit)))
            continue;
        while (i < last && all[i]->start < edit->end)
            i++;
        PUSH(r->arena, list,
             {edit->start, edit->end, text_of_edit(r, edit, nested, i), edit->kind});
        previous = edit;
    }
    tidy_removals(&list, r->change->file->language, r->text, range);
    return list;
}

static splices edit_splices(struct arena *arena, const struct change *change, struct str text,
                            const bool *selection)
{
    const struct rendering r = {arena, change, text, selection};
    splices list =
        splices_within(&r, 0, change->edits.count, (struct range){0, (uint32_t)text.len}, NULL);
    size_t kept = 0;

    EACH (splice, list)
        if (!str_eq(splice->text, str_slice(text, splice->start, splice->end)))
            list.items[kept++] = *splice;
    list.count = kept;
    return change->formatting && kept ? reformatted(arena, change, text, list) : list;
}

static bool is_moved(const struct change *change, const bool *selection)
{
    return change && change->move && (!selection || selection[change->move->fix->id]);
}

struct file *change_moves_to(const struct change *change, const bool *selection)
{
    return is_moved(change, selection) && change == change->move->from ? change->move->to->file
                                                                       : NULL;
}

splices splices_of(struct arena *arena, const struct change *change, struct str text,
                   const bool *selection)
{
    const struct move *move = change->move;
    splices list = {0};

    if (!is_moved(change, selection))
        return edit_splices(arena, change, text, selection);
    if (change == move->from) {
        PUSH(arena, list, {0, text.len, S(""), EDIT_REPLACE});
    } else {
        const splices made = edit_splices(arena, move->from, move->text, selection);

        PUSH(arena, list, {0, 0, apply_splices(arena, move->text, &made), EDIT_REPLACE});
    }
    return list;
}

splices splices_of_finding(struct arena *arena, const struct finding *finding, struct str text)
{
    struct change change = {.file = finding->file};
    struct fix alone = {0};

    EACH (edit, finding->edits)
        if (edit->file == finding->file) {
            PUSH(arena, change.edits, arena_copy(arena, edit, sizeof *edit));
            LAST(change.edits)->fix = &alone;
        }
    change_sort(&change);
    const splices own = splices_of(arena, &change, text, NULL);
    return finding->formatted && own.count ? reformatted_alone(arena, finding, text, own) : own;
}

bool change_edits_text(const struct change *change, const bool *selection)
{
    EACH (edit, change->edits)
        if (is_selected(*edit, selection))
            return true;
    return false;
}

bool change_is_selected(const struct change *change, const bool *selection)
{
    return change_edits_text(change, selection) || is_moved(change, selection);
}

/* Takes the splices that start by `*end` off a list, and returns how much longer they make it. */
static ptrdiff_t take_touching(splices *list, size_t *end)
{
    ptrdiff_t growth = 0;

    for (; list->count && list->items->start <= *end; list->items++, list->count--) {
        growth +=
            (ptrdiff_t)list->items->text.len - (ptrdiff_t)(list->items->end - list->items->start);
        *end = MAX(*end, list->items->end);
    }
    return growth;
}

/* Two renderings of one text differ only where one of them has a splice. */
static void rebase(struct arena *arena, struct rewrite *rewrite, splices made)
{
    const struct str after = apply_splices(arena, rewrite->before, &rewrite->splices);
    splices wanted = rewrite->splices;
    ptrdiff_t old_shift = 0, new_shift = 0;

    rewrite->before = apply_splices(arena, rewrite->before, &made);
    rewrite->splices = (splices){0};
    while (made.count || wanted.count) {
        size_t start = MIN(made.count ? made.items->start : SIZE_MAX,
                           wanted.count ? wanted.items->start : SIZE_MAX),
               end = start;
        struct splice splice = {.start = start + (size_t)old_shift};
        const size_t new_start = start + (size_t)new_shift;

        for (size_t left = 0; left != made.count + wanted.count;) {
            left = made.count + wanted.count;
            old_shift += take_touching(&made, &end);
            new_shift += take_touching(&wanted, &end);
        }
        splice.end = end + (size_t)old_shift;
        splice.text = str_slice(after, new_start, end + (size_t)new_shift);
        if (!str_eq(splice.text, str_slice(rewrite->before, splice.start, splice.end)))
            PUSH(arena, rewrite->splices, splice);
    }
}

bool rewrite_of(struct arena *arena, const struct plan *plan, const struct change *change,
                const bool *from, const bool *to, struct rewrite *rewrite, struct error *err)
{
    *rewrite = (struct rewrite){change->file, S(""),
                                .creates = change->file->is_new &&
                                           !(from && change_is_selected(change, from))};
    if (!change_is_selected(change, to))
        return true;
    rewrite->removes = change_moves_to(change, to) && !(from && change_moves_to(change, from));
    if (rewrite->creates && change->move)
        rewrite->moved_from = change->move->from->file;
    if (!file_read(plan->tree, change->file, arena, &rewrite->before, err))
        return false;
    rewrite->splices = splices_of(arena, change, rewrite->before, to);
    if (from)
        rebase(arena, rewrite, splices_of(arena, change, rewrite->before, from));
    return true;
}
