/* result.h - what the project's own builds said of a plan. */
#pragma once

#include "validate/compiler/verify.h"

#define BUILD_ERROR_RULE "cushift/build-error"

enum test_outcome { TESTS_NOT_RUN, TESTS_PASS, TESTS_FAIL };

/* The errors left that say the same. Each is also a finding of BUILD_ERROR_RULE. */
struct build_cause {
    const char *message;
    const char *missing; /* the dependency that was not found, or "" */
    findings findings;
};

/* How much of the tree's CUDA the builds compiled. */
struct build_reach {
    size_t compiled, total;
    strings missed; /* the other units, as their paths are printed */
};

enum comparison_outcome { COMPARISON_SAME, COMPARISON_DIFFERENT, COMPARISON_NO_VERDICT };

/* The migrated program against the old one, without the fixes that were held back. */
struct comparison_result {
    const char *command;
    enum comparison_outcome outcome;
    const char *detail;         /* the first difference, or why there is no verdict; else "" */
    size_t compared, set_aside; /* words of output and files; those set aside vary by themselves */
    size_t held_back;           /* fixes that changed the results */
};

struct build_result {
    const char *command; /* all of `commands`, with "; " between them */
    bool finished_before, finishes;
    bool stands_for_units;    /* it was seen to compile them with the toolkit that judges */
    const char *test_command; /* or NULL */
    enum test_outcome tests;
    LIST(struct build_cause) causes; /* those with most findings first */
    strings commands;
    struct build_reach reach;
    const struct comparison_result *comparison; /* NULL unless one was asked for */
};

/* A build that finishes so is no success. It has a cause, as has a comparison that is not SAME. */
static inline bool build_misses_cuda(const struct build_result *result)
{
    return result->reach.total && !result->reach.compiled;
}
