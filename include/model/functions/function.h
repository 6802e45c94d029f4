/* function.h - the model of one function: its statements, and its variables with each mention.
 *
 * It is made from tokens alone, so it covers every #if branch and code that does not compile.
 * Places are token indexes, and an "end" is one past the last token. A lambda and the body of a
 * #define are functions of their own; what lies outside all functions is modelled as one more.
 * A model is built once, when it is first asked for, in time that grows with the function. */
#pragma once

#include "base/map.h"
#include "syntax/phrase/scope.h"

struct program_file;

typedef LIST(uint32_t) token_places;

enum statement_kind {
    STATEMENT_SIMPLE, /* an expression, a declaration, or a macro that needs no ";" */
    STATEMENT_JUMP,   /* return, break, continue or goto */
    STATEMENT_LABEL,  /* case, default or a name; what it marks is the next statement */
    STATEMENT_BLOCK,  /* also an #if branch, and a lone body with its labels */
    STATEMENT_IF,     /* its children are the two arms */
    STATEMENT_LOOP,   /* for, while or do; its child is the body */
    STATEMENT_SWITCH, /* its child is the body, which holds the labels */
    STATEMENT_HEADED, /* what a macro controls, or a block after something else, such as try */
    STATEMENT_ALTERNATIVES, /* #if to #endif around whole statements; a child for each branch */
};

struct statement {
    enum statement_kind kind;
    uint32_t start, end;
    uint32_t lead;     /* the start of the pragmas that belong to it, or else its own */
    struct range head; /* its own expression: within the parentheses, after the word, or all */
    struct range test; /* the part of the head that decides; empty in `for (;;)` */
    bool declares;     /* the head decides by a declaration, as a range-for does */
    bool cut;          /* an #if starts or ends inside it, or its brackets do not pair */
    bool
        has_rival; /* cut so that another #if branch gives it another head, or its head is unread */
    uint32_t index; /* in function.statements */
    struct statement *parent, *child, *previous, *next;
};

/* What a mention does to its variable, or to a part of it. */
enum access_kind {
    ACCESS_READ,
    ACCESS_DECLARE,
    ACCESS_ASSIGN,  /* = to the whole */
    ACCESS_UPDATE,  /* +=, ++, or = to a member or an element */
    ACCESS_PASS,    /* a whole argument, which the callee may take by reference */
    ACCESS_METHOD,  /* a member function is called */
    ACCESS_ADDRESS, /* its address is an argument */
    ACCESS_ALIAS,   /* its address goes elsewhere, or a reference is bound to it */
};

struct c_mention {
    uint32_t at, end;   /* the name, and the end of the members and subscripts after it */
    struct range value; /* what is assigned, if anything */
    enum access_kind access;
    bool in_lambda; /* in one inside this function, so that it may run at any time */
};

struct c_variable {
    struct str name;
    uint32_t index;                    /* in function.variables */
    uint32_t declared_at;              /* 0 when the function does not declare it */
    const struct statement *scope;     /* NULL unless the body declares it */
    const struct c_variable *namesake; /* the next that is declared with this name, or NULL */
    int parameter;                     /* its position, or -1 */
    bool is_pointer, is_reference, is_array, is_const, is_volatile;
    bool is_static; /* or __shared__: other calls and other threads reach it too */
    bool escapes;   /* it has an alias, or a lambda may change it */
    LIST(struct c_mention) mentions, changes; /* the second without those that only read */
};

enum function_kind { FUNCTION_NAMED, FUNCTION_LAMBDA, FUNCTION_MACRO, FUNCTION_OUTSIDE };

struct function {
    const struct tokens *tokens;
    enum function_kind kind;
    struct function_tokens head; /* a macro has no `body`, and `parameters` only if it takes any */
    struct statement *body;
    LIST(struct statement *) statements; /* in order of their starts, parents first */
    LIST(struct c_variable *) variables; /* one for each name that it mentions, in each scope */
    struct map outer;                    /* those that it does not declare, by name */
    uint32_t first, end;                 /* all its tokens */
    uint32_t *variable_at;               /* for each of them, a variable's index + 1, or 0 */
    token_places choices;                /* each ?, && and || */
    ranges labels;                       /* of goto */
    struct program_file *file;
    bool too_deep; /* statements nest so deep that some were left unread */
};

/* The models of one file; see program_add. */
struct functions {
    struct arena *arena;
    const struct tokens *tokens;
    struct map by_start;
    struct program_file *file; /* through which its macros are found */
};

/* The function whose body holds the token; never NULL. */
const struct function *function_at(struct functions *all, size_t at);
/* Whether the name at `at` defines a function or macro there. */
bool starts_definition(const struct tokens *tokens, size_t at);
/* The function or macro that the name at `at` defines there, or NULL. */
const struct function *function_defined_at(struct functions *all, size_t at);
/* The innermost statement that holds the token; the body when none does. */
const struct statement *statement_at(const struct function *function, size_t at);
/* What the name at `at` stands for; NULL for a keyword, a member or a qualified name. */
const struct c_variable *variable_at(const struct function *function, size_t at);
/* For the name in a #define: the "(" of its parameters, or 0; and what it stands for. */
size_t macro_opener(const struct tokens *tokens, size_t name);
struct range macro_body(const struct tokens *tokens, size_t name);
/* The items between a bracket and its partner, parted at commas outside brackets. */
ranges bracket_items(struct arena *arena, const struct tokens *tokens, size_t opener);
/* Which of those items, from 0, holds a token whose parent is that bracket. */
size_t position_in_list(const struct tokens *tokens, size_t at);
/* Whether this is a keyword that a type, a cast or a literal is spelled with. */
bool is_type_word(const struct tokens *tokens, size_t at);
/* The name in one parameter's tokens, or 0. A macro's parameters are `untyped`. */
size_t parameter_name(const struct tokens *tokens, struct range item, bool untyped);
/* The "(" of the call that the name at `at` starts, past any template arguments; or 0. */
size_t call_opener(const struct tokens *tokens, size_t at);
/* The name that this "(" calls, or 0. */
size_t callee_of(const struct tokens *tokens, size_t opener);
/* The bytes of these tokens; the second, with the comment that ends their last line. */
struct range bytes_of(const struct tokens *tokens, struct range span);
struct range bytes_with_comment(const struct tokens *tokens, struct range span);

static inline bool statement_holds(const struct statement *statement, size_t at)
{
    return statement->start <= at && at < statement->end;
}

static inline bool range_holds(struct range range, size_t at)
{
    return range.start <= at && at < range.end;
}

static inline struct range range_of(size_t start, size_t end)
{
    return (struct range){(uint32_t)start, (uint32_t)end};
}

/* The two steps of building a model, for function.c. */
void read_statements(struct arena *arena, struct function *function, struct range body);
void read_variables(struct arena *arena, struct function *function);
