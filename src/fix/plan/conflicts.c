#include "fix/plan/stages.h"

/* Nested fixes that each repeat a capture multiply what lies inside them. */
enum { COPY_LIMIT = 1000 };

struct open_edit {
    const struct edit *edit;
    size_t copies; /* how often the edits around it repeat it */
};

static size_t finding_length(const struct edit *edit)
{
    return edit->finding ? edit->finding->end - edit->finding->start : 0;
}

static int compare_edits(const void *a, const void *b)
{
    const struct edit *x = *(struct edit *const *)a, *y = *(struct edit *const *)b;

    if (x->start != y->start)
        return ORDER(x->start, y->start);
    /* An insertion goes before what starts at its place; otherwise the outer edit comes first. */
    if (x->end != y->end)
        return x->end == x->start ? -1 : y->end == y->start ? 1 : ORDER(y->end, x->end);
    if (x->rank != y->rank)
        return ORDER(x->rank, y->rank);
    if (x->end > x->start && finding_length(x) != finding_length(y))
        return ORDER(finding_length(y), finding_length(x));
    return x->fix != y->fix ? ORDER(x->fix->id, y->fix->id)
           : x->finding != y->finding && x->finding && y->finding
               ? ORDER(x->finding->start, y->finding->start)
               : ORDER(x, y);
}

void change_sort(struct change *change)
{
    SORT(change->edits, compare_edits);
}

size_t first_edit_at(const struct change *change, size_t offset)
{
    size_t index;

    FIRST_WHERE(index, change->edits.count, change->edits.items[index]->start >= offset);
    return index;
}

bool edits_equal(const struct edit *a, const struct edit *b)
{
    if (a->start != b->start || a->end != b->end || a->kind != b->kind ||
        a->pieces.count != b->pieces.count)
        return false;
    for (size_t i = 0; i < a->pieces.count; i++) {
        const struct piece *x = &a->pieces.items[i], *y = &b->pieces.items[i];

        if (x->start != y->start || x->end != y->end || !str_eq(x->text, y->text))
            return false;
    }
    return true;
}

static bool same_edits(const struct finding *a, const struct finding *b)
{
    bool equal = a->edits.count == b->edits.count;

    for (size_t i = 0; equal && i < a->edits.count; i++)
        equal = edits_equal(&a->edits.items[i], &b->edits.items[i]);
    return equal;
}

static bool can_nest(const struct edit *outer, const struct edit *inner)
{
    const struct finding *around = outer->finding, *within = inner->finding;
    const bool same_match = around->file == within->file && around->start == within->start &&
                            around->end == within->end;

    if (around == within ||
        (edits_equal(outer, inner) && (outer->kind != EDIT_CLAIM || same_edits(around, within))))
        return true;
    if (inner->end > outer->end || same_match)
        return false;
    EACH (piece, outer->pieces)
        if (piece_is_copy(piece) && piece->start <= inner->start && inner->end <= piece->end)
            return true;
    /* A match that goes away with the text around it needs no fix of its own. */
    EACH (piece, outer->pieces)
        if (piece_is_copy(piece) && piece->start < within->end && within->start < piece->end)
            return false;
    return outer->kind != EDIT_CLAIM && within->file == outer->file &&
           within->start >= outer->start && within->end <= outer->end &&
           within->end - within->start < outer->end - outer->start;
}

static void lose(const struct edit *loser, const struct edit *winner)
{
    const struct finding *other = winner->finding;
    struct finding *own = loser->finding;

    EACH (finding, loser->fix->findings)
        (*finding)->overlapped = true;
    /* Two of a rule's patterns, as f($X) and CHECK(f($X)), have found one site. Should anything be
     * left of the inner match, the next pass finds it. */
    own->suppressed |= own->rule == other->rule && loser->fix->findings.count == 1 &&
                       own->rule->finder.patterns.count > 1 &&
                       !rule_has_trait(own->rule, LOOKS_BEYOND) && !own->recurring &&
                       own->file == other->file && own->start > other->start &&
                       own->end <= other->end;
    fix_give_up(loser->fix, format(lasting(), "its fix overlaps that of %s at line %u",
                                   other->rule->id, other->from.line));
}

static size_t copies_within(const struct open_edit *outer, const struct edit *inner)
{
    size_t count = 0;

    EACH (piece, outer->edit->pieces)
        count += piece_is_copy(piece) && piece->start <= inner->start && inner->end <= piece->end;
    return MAX(count, 1) * outer->copies;
}

void resolve_conflicts(struct change *change)
{
    struct arena scratch = {0};
    LIST(struct open_edit) open = {0};

    change_sort(change);
    EACH (item, change->edits) {
        const struct edit *edit = *item;

        while (open.count &&
               (LAST(open).edit->end <= edit->start || LAST(open).edit->fix->withdrawn))
            open.count--;
        for (size_t i = open.count; i-- && !edit->fix->withdrawn;) {
            const struct edit *outer = open.items[i].edit;

            if (outer->fix->withdrawn || outer->end <= edit->start)
                continue;
            if (!can_nest(outer, edit))
                outer->fix->id <= edit->fix->id ? lose(edit, outer) : lose(outer, edit);
            else if (outer->finding != edit->finding)
                break;
        }
        const size_t copies = open.count ? copies_within(&LAST(open), edit) : 1;
        PUSH(&scratch, open, {edit, copies});
        if (copies > COPY_LIMIT && !edit->fix->withdrawn)
            EACH (nested, open)
                fix_give_up(nested->edit->fix, "nested fixes would repeat code over 1000 times");
    }
    arena_release(&scratch);
}
