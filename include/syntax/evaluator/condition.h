/* condition.h - conditions and expressions of build files, for a toolkit of a given release.
 *
 * Nothing is run. `nvcc --version` gives the version whatever text tools it is piped through, and
 * test, expr and bc compare it. The conditions of #if share the parser: see ruled_out. */
#pragma once

#include "syntax/evaluator/value.h"

/* The texts of a comparison between the toolkit's version and a release. */
struct version_test {
    struct str version, sign, release;
};

struct environment {
    struct arena *arena;
    struct value toolkit; /* a VALUE_VERSION */
    /* In Python the name may have dots, or be that of a function. */
    struct value (*variable)(const struct environment *environment, struct str name);
    const void *context;
    bool may_lack_toolkit;     /* the builds without CUDA count too */
    unsigned depth;            /* of nested evaluations, which is limited */
    struct version_test *test; /* takes the first that is met; or NULL */
};

/* Make's condition starts with its keyword, and a shell's is a list of commands. */
struct value condition_value(const struct environment *environment, enum language language,
                             struct str condition);
/* What is assigned to a variable. */
struct value expression_value(const struct environment *environment, enum language language,
                              struct str expression);
/* What a shell command prints. `language` is that of the variables in it. */
struct value output_value(const struct environment *environment, enum language language,
                          struct str command);
/* The version, if the text has nvcc asked for it; doubtful if nvcc is asked what it supports. */
struct value answer_of_nvcc(const struct environment *environment, struct str command);
/* What a variable's name alone tells. One that says no more than "the toolkit's version", as
 * CUDA_VERSION and nvcc_major do, is that. MY_CUDA_VERSION and HAVE_CUDA_11 are doubtful. */
struct value value_of_name(const struct environment *environment, struct str name);
