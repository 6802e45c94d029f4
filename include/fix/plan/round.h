/* round.h - a file before and after its fixes, and the way back from a place in the new text. */
#pragma once

#include "fix/plan/render.h"

struct round {
    struct arena arena;
    const struct change *change;
    struct str before, after;
    splices splices;
    size_t *new_starts; /* of each splice in `after` */
    findings *known;    /* of the file, in order */
};

/* A range of the new text, widened to whole splices, and the old range that it came from. */
struct stretch {
    struct range now, was;
    bool touched;
};

/* False when the file cannot be read. The caller releases the round's arena either way. */
bool round_open(struct round *round, const struct plan *plan, const struct change *change,
                const bool *selection, findings *known);
struct stretch region_of(const struct round *round, struct range now);
