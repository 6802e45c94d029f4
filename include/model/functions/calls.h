/* calls.h - the index's functions and macros with their models, and who calls them.
 *
 * Names are matched by spelling, in every #if branch, so one meaning holds all overloads and all
 * members of that name. A file is lexed only once it declares or may use a name that is asked for.
 */
#pragma once

#include "model/configurations/reach.h"
#include "model/functions/heads.h"
#include "syntax/lex/token_index.h"

/* Start one with its arena. */
struct program {
    struct arena *arena;
    struct map files;
    struct program_file *origin; /* the first, whose text may have been edited */
    struct reach_view *reach;    /* the origin's, or NULL while every branch counts */
    struct program_file *alone;  /* see file_alone */
    bool is_partial;             /* it is the program of such a file */
    /* What the analyses have worked out for each function; see their headers. */
    struct map spreads, entries, paths, launches, races, macro_changes;
    unsigned depth;
    size_t effort; /* one for each file that is asked about a name, or for a few bytes lexed */
};

enum { CALL_DEPTH_LIMIT = 100, EFFORT_LIMIT = 2000000 };

/* Whether an analysis has followed calls as far as it may, and must assume the worst. Once a
 * program has cost much, that is any further than the function that it was asked about. */
static inline bool is_out_of_reach(const struct program *program)
{
    return program->depth > (program->effort > EFFORT_LIMIT ? 1 : CALL_DEPTH_LIMIT);
}

struct program_file {
    struct program *program;
    struct file *file;
    struct index_view *index;
    struct functions functions;                   /* its `tokens` are the file's */
    struct map places, macros, meanings, symbols; /* by name */
    struct map outside;                           /* see declares_outside */
    struct map callees;                           /* by place */
    const struct outline *outline;                /* these are made on demand */
    const struct token_index *tags;
    struct reach_view *reach;
};

/* A function or a macro, with the file that it lies in. */
struct routine {
    struct program_file *file;
    const struct function *function;
};

enum space { SPACE_HOST, SPACE_UNKNOWN, SPACE_DEVICE, SPACE_KERNEL };

struct declaration {
    struct program_file *file;
    uint32_t name, opener; /* opener: the "(" of its parameters; 0 for a plain macro */
    bool is_defined;       /* it is no mere prototype */
    bool is_macro;
    struct str owner; /* the name of its class; empty if it is no member */
    struct c_signature signature;
};

/* NULL for a prototype. It is modelled on first use, since most overloads are never entered. */
const struct function *declared_function(const struct declaration *declaration);

static inline bool is_definition_of(const struct declaration *declaration,
                                    const struct function *function)
{
    return declaration->is_defined && declaration->file == function->file &&
           declaration->name == function->head.name;
}

struct call_site {
    struct program_file *file;
    uint32_t name, opener; /* opener: 0 for a use of a macro that takes no arguments */
};

typedef LIST(struct call_site) call_sites;

struct meaning {
    LIST(struct declaration) declarations;
    symbol_list values; /* its variables, fields and enumerators */
    files apart;        /* those that are related only through a prototype */
    bool is_macro, is_class;
    bool is_imported; /* by a using-declaration */
    bool is_variable; /* or a member that is no constant */
    bool is_constant; /* it is declared outside functions, and only ever as a constant */
};

/* The uses of a name. */
struct symbol {
    call_sites calls;
    call_sites launches; /* their opener is the "<<<" */
    bool is_referred_to; /* other than by a call in a function, as when its address is taken */
    bool is_addressed;   /* as in &Class::name, the one way to refer to a member */
};

/* Adds the file that questions start from. The view must be lexed, and outlast the program. */
struct program_file *program_add(struct program *program, struct index_view *index);
/* The first file, in a program that sees no other. A search that runs on much code tries that one
 * first, and takes what it cannot see there for the worst; most files then need no include graph.
 */
struct program_file *file_alone(struct program *program);
/* Neither is NULL, and each is worked out once for a file and a name. The second lexes every file
 * that holds the name. */
const struct meaning *meaning_of(struct program_file *from, struct str name);
const struct symbol *symbol_named(struct program_file *from, struct str name);
/* The name that the index has at this offset. */
struct call_site site_at(struct program_file *from, struct file *file, uint32_t offset);
/* Where the function runs whose name, or for a lambda whose "[", is at `at`, by its markers and
 * the macros that stand for them. SPACE_UNKNOWN when a macro in its head is not in sight. */
enum space space_of(struct program_file *file, size_t at);
/* Whether it is marked for the device alone, so that no host compiler reads its body. */
bool runs_only_on_device(struct program_file *file, size_t at);
/* Each token of the file that spells the name. */
const token_places *places_of(struct program_file *file, struct str name);
/* The name in each #define of it. This builds no model of a function. */
const call_sites *macros_named(struct program_file *from, struct str name);
/* Whether one of the words stands before its name; "template" only counts as `template <>`. */
bool head_has(const struct declaration *declaration, const char *words);
/* The function, or one around a lambda, that declares the name at `at`; or NULL. */
const struct function *declaring_function(struct program_file *file, size_t at);
/* Where it does; or 0. */
size_t local_declaration(struct program_file *file, size_t at);
/* The file's last declaration of the name outside functions, or NULL. */
const struct index_symbol *outer_declaration(struct program_file *file, struct str name);
/* Whether the token lies under `#if 0`. */
bool is_switched_off(struct program_file *file, size_t at);
/* Whether the target's compiler may read the token for the device. */
bool is_read_for_device(struct program_file *file, size_t at);

static inline struct routine routine_at(struct program_file *file, size_t at)
{
    return (struct routine){file, function_at(&file->functions, at)};
}

static inline struct str function_name(const struct function *function)
{
    return token_text(function->tokens, function->head.name);
}

/* What space_of wants. */
static inline size_t head_of(const struct function *function)
{
    return function->head.name ? function->head.name : function->head.start;
}

/* A key for maps of functions. */
static inline struct str function_key(const struct function *function)
{
    return (struct str){(const char *)&function->body, sizeof function->body};
}
