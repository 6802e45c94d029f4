/* compile.h - compiles one check in one state, through the cache. False stands for a fault. */
#pragma once

#include "verify/check.h"

enum depth {
    DEPTH_FULL,  /* host pass, device pass and ptxas, as the build does it */
    DEPTH_PROBE, /* only tells whether old code compiled: no host pass for CUDA, no code for C++ */
};

struct compilation {
    diagnostics errors; /* none when it compiles */
    strings reads;      /* the files of the tree that it read */
    const char *bypassed;
};

/* Asks the compilers of every check for their versions. */
bool identify_compilers(struct run *run);
bool compile(struct run *run, const struct check *check, const struct state *state,
             enum depth depth, struct compilation *result);
/* The --verify-cmd, in a full copy of the tree. */
bool run_build_command(struct run *run, const struct check *check, const struct state *state,
                       struct compilation *result);

/* With links resolved. */
const char *working_folder(const struct unit *unit);
/* The compiler, its options and the source, to be run in the state's shadow. Enters that. */
bool unit_command(struct run *run, const struct check *check, const struct state *state,
                  struct command *command);
/* What a result depends on, apart from the content of the files that it turns out to read. */
struct str cache_key(const struct run *run, const struct check *check, const struct state *state,
                     const char *work);
bool cache_lookup(struct run *run, struct str key, const struct state *state, struct wire *value);
