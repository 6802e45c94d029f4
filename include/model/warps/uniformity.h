/* uniformity.h - whether a value, or the way taken, can differ between the lanes of a warp.
 *
 * "Uniform" means equal in all the lanes that are at a place together. It is only said where it is
 * shown: whatever is loaded, comes from code that is not in sight, or is assigned where only some
 * lanes get, may differ. So may threadIdx, but for what the launches' blocks make the same in a
 * whole warp. A function is summed up once, in terms of its parameters;
 * its callers are looked at only when an answer hangs on one of those. */
#pragma once

#include "model/functions/calls.h"

enum shape {
    SHAPE_ALIGNED = 1,     /* a warp lies in one row, and starts at a multiple of 32 in it */
    SHAPE_WHOLE_WARPS = 2, /* blockDim.x is a multiple of 32 */
};

/* What makes something differ. A zeroed one is uniform. */
struct lane_spread {
    bool differs;
    uint64_t parameters; /* it also differs if one of these does */
    unsigned shape;      /* and in blocks of which one of these does not hold */
};

enum leaving { LEAVES_BY_BREAK, LEAVES_BY_CONTINUE, LEAVES_BY_RETURN, LEAVES_BY_GOTO, LEAVINGS };

struct statement_spread {
    struct lane_spread decides; /* which child a lane takes, or how many turns of a loop */
    struct lane_spread before;  /* which lanes have jumped away earlier in its block */
    /* Whether it holds a jump out of it, and which lanes take that. Lanes that return from a kernel
     * have exited, and no longer count once they are out of its switches, and of the loops whose
     * lanes may part in another way. */
    bool jumps[LEAVINGS];
    struct lane_spread leaves[LEAVINGS];
    bool counts_returns; /* it is such a loop */
};

struct function_spread {
    bool is_kernel;
    struct statement_spread *statements; /* by index, as are the variables */
    struct lane_spread *variables;
    struct lane_spread result;
    uint64_t asked, differing; /* parameters, as far as the callers have been looked at */
    bool complete;
};

const struct function_spread *spread_of(struct routine routine);
struct lane_spread expression_spread(struct routine routine, struct range span);
/* The same without arithmetic, for which all of threadIdx differs; `refines` is for arguments. */
struct lane_spread spread_by_names(struct routine routine, struct range span, bool refines);
/* Settles it by what the callers pass, and by the launches. */
bool differs(struct routine routine, struct lane_spread spread);
/* Which lanes jump out of the statement, in any way. */
struct lane_spread leaving_spread(const struct statement_spread *statement);
/* Whether it is a block after a macro that stands for the head of one loop. */
bool is_macro_loop(struct routine routine, const struct statement *statement);

static inline struct lane_spread spread_join(struct lane_spread a, struct lane_spread b)
{
    return (struct lane_spread){a.differs || b.differs, a.parameters | b.parameters,
                                a.shape | b.shape};
}

static const struct lane_spread DIFFERS = {.differs = true};

enum { PARAMETER_LIMIT = 64 };
