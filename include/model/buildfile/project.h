/* project.h - a build file together with those that share its variables, and what follows from
 * them.
 *
 * Variables are followed by name, so "reaches" means "may reach". Answers are remembered, and one
 * project belongs to one thread. */
#pragma once

#include "model/buildfile/options.h"
#include "syntax/evaluator/condition.h"

typedef LIST(const struct build_file *) build_files;

struct project {
    struct arena *arena;
    build_files files;               /* the one that is asked about comes first */
    struct value toolkit;            /* a VALUE_VERSION */
    struct map values, flows, tools; /* by the address of a choice or a clause */
    struct map programs;             /* the tools that a variable names */
    struct map lists; /* what model/gpus has worked out, by the address of a word or clause */
    unsigned depth;
    bool may_lack_toolkit; /* the builds without CUDA count too */
};

static inline struct str address_key(struct arena *arena, const void *address)
{
    return (struct str){arena_copy(arena, &address, sizeof address), sizeof address};
}

/* Whether the toolkit takes `choice`, given that it has taken `given`. NULL is always taken. */
struct value choice_value(struct project *project, const struct choice *choice,
                          const struct choice *given);
/* The same for its own condition alone. A function's body is taken where one of its calls is. */
struct value own_value(struct project *project, const struct choice *choice);
/* Whether the build's tests of the version keep the toolkit out of it. */
bool is_dead(struct project *project, const struct choice *choice);
/* The value that a condition would have at this place of the first file. `test` may be NULL. */
struct value value_at(struct project *project, const struct choice *choice, uint32_t at,
                      struct str condition, struct version_test *test);
/* False for a word that is only printed or tested, that is superseded, or whose variable is read
 * only where the toolkit does not come. */
bool takes_effect(struct project *project, const struct clause *clause, const struct word *word);
/* Whether a later statement takes the word out again, or sets its variable anew for this toolkit.
 */
bool is_superseded(struct project *project, const struct clause *clause, const struct word *word);

enum tool { TOOL_NVCC, TOOL_C, TOOL_CXX, TOOL_LINK, TOOL_HIP, TOOL_FORTRAN };

#define TOOL_NAMES "nvcc c c++ link hip fortran"

/* Where the words of a clause go. */
struct flow {
    strings names; /* the variables, keywords and commands that get them as they are */
    strings forms; /* the words that they are put into, with @ for them, as in -arch=sm_@ */
    LIST(const struct use *) uses; /* where they are put into those */
    unsigned tools;                /* a bit for each that gets them in any form */
    bool is_probed;                /* a loop asks the compiler whether it takes each */
};

const struct flow *flow_from(struct project *project, const struct clause *clause);
/* The bits of the tools that a clause runs, or that its name is known to feed. */
unsigned tools_of(struct project *project, const struct clause *clause);
/* The same from a name's mere spelling, for a variable that nothing is seen to use. */
unsigned tools_by_spelling(struct str name);
/* The tools for whose options this word ends a good place to add one: a variable of their options,
 * or the end of a command that has none. Libraries always go last. Only in Make and scripts. */
unsigned tools_ending_at(struct project *project, const struct clause *clause,
                         const struct word *word);

struct sibling {
    struct item item;
    bool independent; /* it is passed without the one asked about too */
};

typedef LIST(struct sibling) siblings;

/* The items that surely go along whenever this one does, through appends and variables; in order,
 * and with that one. A use of a variable for which `is_item` holds, which may be NULL, is an item
 * itself. */
siblings siblings_of(struct project *project, struct arena *arena, const struct item *item,
                     bool (*is_item)(struct project *, struct str variable));
/* For the words of CMake's $<CONDITION:WORDS>: the word of the outer clause that they are in. */
const struct word *generator_around(const struct clause *clause);
/* The clause that holds the words of this one, if it is such an expression; else NULL. */
const struct clause *generator_in(const struct clause *clause, const struct word *word);

/* The folder that a text of this clause names, from the tree's root and with a final slash; "" is
 * the root. NULL when a variable in it has no one value, or it lies outside the tree. */
const char *folder_named(struct project *project, const struct clause *clause, struct str text);
/* Whether both are a CMakeLists.txt, and the other lies below this one, whose variables it sees. */
bool is_folder_above(const struct build_file *file, const struct build_file *other);
