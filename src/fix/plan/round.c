#include "fix/plan/round.h"

bool round_open(struct round *round, const struct plan *plan, const struct change *change,
                const bool *selection, findings *known)
{
    size_t shift = 0;

    *round = (struct round){.change = change, .known = known};
    if (!file_read(plan->tree, change->file, &round->arena, &round->before, &(struct error){0}))
        return false;
    round->splices = splices_of(&round->arena, change, round->before, selection);
    round->after = apply_splices(&round->arena, round->before, &round->splices);
    round->new_starts = NEW_ARRAY(&round->arena, size_t, round->splices.count);
    for (size_t i = 0; i < round->splices.count; i++) {
        const struct splice *splice = &round->splices.items[i];

        round->new_starts[i] = splice->start + shift;
        shift += splice->text.len - (splice->end - splice->start);
    }
    return true;
}

/* The number of splices that start before `offset` of the new text, or with `inclusive` at it. */
static size_t splices_before(const struct round *round, size_t offset, bool inclusive)
{
    size_t low;

    FIRST_WHERE(low, round->splices.count, round->new_starts[low] >= offset + inclusive);
    return low;
}

/* The old text cannot tell an insertion at an edge from one inside, so all count as inside. */
static struct stretch with_edge_insertions(const struct round *round, struct stretch region)
{
    const struct splice *all = round->splices.items;
    size_t first, past;

    FIRST_WHERE(first, round->splices.count, all[first].start >= region.was.start);
    FIRST_WHERE(past, round->splices.count, all[past].end > region.was.end);
    if (first < past) {
        region.now.start = (uint32_t)MIN(region.now.start, round->new_starts[first]);
        region.now.end =
            (uint32_t)MAX(region.now.end, round->new_starts[past - 1] + all[past - 1].text.len);
    }
    return region;
}

struct stretch region_of(const struct round *round, struct range now)
{
    const size_t at_start = splices_before(round, now.start, true),
                 at_end = splices_before(round, now.end, false);
    struct stretch region = {now, now, at_end > at_start};

    for (int side = 0; side < 2; side++) {
        const size_t count = side ? at_end : at_start;
        uint32_t *new_edge = side ? &region.now.end : &region.now.start,
                 *old_edge = side ? &region.was.end : &region.was.start;

        if (!count)
            continue;
        const struct splice *splice = &round->splices.items[count - 1];
        const size_t start = round->new_starts[count - 1], end = start + splice->text.len;
        if (*new_edge >= end + side) {
            *old_edge = (uint32_t)(splice->end + *new_edge - end);
        } else {
            *new_edge = (uint32_t)(side ? end : start);
            *old_edge = (uint32_t)(side ? splice->end : splice->start);
            region.touched = true;
        }
    }
    return with_edge_insertions(round, region);
}
