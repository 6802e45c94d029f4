/* verify.h - compiles what a plan would write, and withdraws the fixes that make things worse.
 *
 * All compiling happens in scratch copies of the tree. docs/verification.md has the method. */
#pragma once

#include "fix/plan/plan.h"

/* From best to worst. */
enum verdict {
    VERDICT_IDENTICAL,
    VERDICT_COMPILES,
    VERDICT_FIXED,
    VERDICT_STILL_FAILING,
    VERDICT_UNVERIFIED,
    VERDICT_REGRESSED,
};

enum { VERDICT_COUNT = VERDICT_REGRESSED + 1 };

/* One source file, over all its commands and toolkits; or a real build's command. */
struct unit_result {
    const char *label;       /* its path as printed, or the command */
    const struct unit *unit; /* NULL for the command */
    enum verdict verdict;
    enum verdict remaining; /* of what is left once the fixes at fault are withdrawn */
    bool compiled_before, compiles_after;
    const char *reason;  /* for unverified and regressed; otherwise NULL */
    build_errors errors; /* those that are left */
    bool is_leftover;    /* see leftovers.h */
};

/* The errors left that say the same. */
struct cause {
    struct build_error first;
    size_t units;
};

struct verification {
    LIST(struct unit_result) units; /* by label */
    LIST(struct cause) causes;      /* those that block most units first */
    size_t not_compiled;            /* findings to be fixed that no configuration compiled */
    size_t compiler_runs, cache_hits;
};

/* What a real build has shown of a unit, with the first toolkit. */
struct shown_unit {
    bool left_out; /* the build does not compile it, so it gets no verdict */
    bool compiled_before;
    build_errors errors; /* with the plan's fixes */
    strings reads;       /* real, absolute paths; with none, the include graph stands in */
};

struct verify_settings {
    struct cache *cache;
    strings launcher;
    unsigned timeout;
    unsigned shard, shards; /* from 1; 0 shards for all units */
    bool verbose;
    /* May be NULL, and may give NULL. A unit that has been shown is not compiled again, and its
     * errors are blamed on no fix; only the promises of rules are still tested. */
    const struct shown_unit *(*shown)(void *context, const struct unit *unit);
    void *shown_context;
};

/* False after a fault (no nvcc, a crash, a timeout, a full disk, an interrupt): there is no
 * verdict then, and nothing may be written. */
bool verify(struct plan *plan, struct build *build, const struct verify_settings *options,
            struct verification *result, struct error *err);

const char *verdict_name(enum verdict verdict);
/* Whether every unit compiles, and none had a fix withdrawn. */
bool verification_is_clean(const struct verification *result);
