/* model.h - a build file of any language as clauses, words and uses of variables.
 *
 * A clause is a run of words that go to one place: the value of an assignment, the items of a loop,
 * a command. Clauses nest, as the list in Make's $(foreach) lies in a word of an assignment. Words
 * are split as the compiler will get them, also inside a string that holds several. Ranges are
 * bytes of the file. Nothing is run, and a text that is not understood merely has fewer clauses. */
#pragma once

#include "base/map.h"
#include "syntax/lex/lexer.h"

enum role {
    ROLE_PART,    /* its words go to the clause around it */
    ROLE_KEYWORD, /* the same, under a name: a property, a keyword argument, -DNAME= */
    ROLE_CALL,    /* the same, to a command of CMake or a function of Python */
    ROLE_RUN,     /* a shell command */
    ROLE_SET,     /* from here to ROLE_FILTER, `name` is a variable */
    ROLE_DEFAULT, /* set, unless the user has */
    ROLE_APPEND,
    ROLE_LOOP,       /* it takes each word in turn, within `reach` */
    ROLE_REMOVE,     /* these words are taken out of it */
    ROLE_FILTER,     /* and those that fit this regex */
    ROLE_PARAMETERS, /* of the CMake function `name`, within `reach` */
    ROLE_PROBE,      /* the compiler is asked whether it takes them */
    ROLE_INERT,      /* only printed or tested */
};

/* How an assignment's value comes from its text. */
enum source_of_value { VALUE_WRITTEN, VALUE_PRINTED, VALUE_COMPUTED };

struct choice {
    struct str condition; /* for condition_value; none for an else */
    struct str function;  /* for the body of one: the variable whose uses are its calls */
    uint32_t start;
    /* For a branch of an if that is a statement: what opens it, and what ends it. That is the next
     * head, an endif, or the empty place after a block of Python. */
    struct range head, tail;
    bool is_rest;              /* it is what follows an if that returns */
    bool is_else, in_function; /* with neither a condition nor else, it may or may not be run */
    const struct choice *parent, *previous, *next; /* the last two: branches of the same if */
    const struct build_file *file;
};

struct word {
    struct range text;
    struct str variable; /* when the word is nothing but a use of it */
    bool fixed;          /* the syntax needs it, so it cannot be removed */
    struct range tuple;  /* of Python, around it, if that can be removed as a whole */
};

struct clause {
    enum role role;
    enum source_of_value source;
    struct str name, command, target;
    struct str form; /* for a nested one: the word that its words end up in, with @ for them */
    struct range text, statement, reach;
    LIST(struct word) words;
    bool extends;      /* it sets a variable to words that include the old ones */
    bool alters;       /* the clause around it gets something else than its words */
    bool removable;    /* the whole statement can go */
    bool stands_alone; /* an if could be put around the statement */
    size_t order;
    struct clause *parent;
    const struct choice *choice; /* NULL outside any condition */
    const struct build_file *file;
};

struct use {
    struct str name, form;
    uint32_t at;
    const struct clause *clause;
};

typedef LIST(const struct clause *) clauses;

struct variable {
    clauses changes; /* in order */
    LIST(struct use) uses;
    unsigned indexed; /* how often an item other than its first or last is taken by its position */
};

struct statement_start {
    uint32_t at;
    const struct choice *choice;
};

struct build_file {
    const char *name;
    enum language language;
    struct str text; /* with blanks for its comments */
    clauses clauses; /* by start, the outer one first */
    LIST(struct statement_start) statements;
    LIST(const struct choice *) choices; /* in order */
    struct map variables;
    LIST(struct str) includes; /* as written */
};

/* A padded copy of the text, with blanks for its comments. */
struct str without_comments(struct arena *arena, const struct tokens *tokens);
/* The tokens need not outlive the model. */
const struct build_file *build_file_read(struct arena *arena, const char *name,
                                         const struct tokens *tokens);
/* The innermost clause around an offset, or NULL. */
const struct clause *clause_at(const struct build_file *file, size_t offset);
const struct word *word_at(const struct clause *clause, size_t offset); /* or NULL */
const struct variable *variable_named(const struct build_file *file, struct str name);
/* The innermost branch around an offset, or NULL. */
const struct choice *choice_at(const struct build_file *file, size_t offset);
/* Whether `inner` is `outer` or lies in it. NULL is around everything. */
bool choice_within(const struct choice *inner, const struct choice *outer);
/* Whether this clause or one around it is only printed, tested or filtered out. */
bool is_inert(const struct clause *clause);
/* Whether the value goes on from there: the use is not inert, and not in the variable itself. */
bool passes_on(const struct use *use, struct str variable);

static inline struct str text_in(const struct build_file *file, struct range range)
{
    return str_slice(file->text, range.start, range.end);
}

static inline bool assigns(const struct clause *clause)
{
    return clause->role >= ROLE_SET && clause->role <= ROLE_APPEND;
}

/* Whether the variable loses what it held. */
static inline bool resets(const struct clause *clause)
{
    return clause->role == ROLE_SET && !clause->extends;
}
