/* condition.h - the conditions of a `where`, as a tree.
 *
 * Every test has a subject, at first the whole match. A capture's name, `param` or a fact makes
 * a new subject for the tests under it. docs/conditions.md says what each one means. */
#pragma once

#include "rules/fact.h"
#include "rules/finder.h"
#include "rules/pack.h"
#include "rules/template.h"

enum test_kind {
    TEST_ALL,
    TEST_ANY,
    TEST_NOT,
    TEST_CAPTURE, /* these three make a new subject */
    TEST_CONSTANT,
    TEST_FACT,
    TEST_REGEX,
    TEST_IN,
    TEST_IS,
    TEST_HAS_WORD,
    TEST_BELOW,
    TEST_AT_LEAST,
    TEST_REPLACE,
    TEST_AS,
    TEST_SAME_TYPE,
    TEST_QUERY,
    TEST_CALL, /* of a shared condition */
};

/* In the order of their keys. */
#define RELATION_KEYS "has inside contains follows precedes reached-by"
#define TEST_KEYS                                                                                  \
    "all any not param regex in is has-word below at-least replace as same-as " RELATION_KEYS

enum relation {
    RELATION_HAS,
    RELATION_INSIDE,
    RELATION_CONTAINS,
    RELATION_FOLLOWS,
    RELATION_PRECEDES,
    RELATION_REACHED_BY
};

#define SCOPE_NAMES "file before after function includes unit folder tree"
enum scope {
    SCOPE_FILE,
    SCOPE_BEFORE,
    SCOPE_AFTER,
    SCOPE_FUNCTION,
    SCOPE_INCLUDES,
    SCOPE_UNIT,
    SCOPE_FOLDER,
    SCOPE_TREE
};

struct query {
    enum relation relation;
    enum scope scope;
    struct finder finder;
    uint64_t identity;      /* alike for those that are written alike, which share their matches */
    bool any_will_do;       /* it asks only whether a file has a match */
    strings stable;         /* captures whose variables must not change on the way */
    struct regex *by_value; /* callees that cannot change their arguments, or NULL */
};

struct substitution {
    struct regex *regex;
    struct str with;
};

struct test {
    enum test_kind kind;
    const struct node *key; /* as written, with its value after it; NULL for a mere group */
    LIST(struct test) children;
    const char *text; /* a capture's name, or the constant */
    const struct fact *fact;
    bool minds_configurations; /* the fact asks which builds read a place */
    strings type_names;        /* those that a user's tests under the fact ask for */
    strings gathered;          /* the captures under the fact that an edit wants for each subject */
    struct regex *regex;
    struct map rows; /* TEST_IN: each allowed text, without white space, to a list of nodes */
    strings binds;   /* the captures that it adds */
    const struct template *template;
    long number;
    LIST(struct substitution) substitutions;
    struct query *query;
    struct call *call;
};

struct argument {
    const char *name;            /* of the capture in the body */
    const struct template *text; /* or NULL, and it is the caller's capture `from` */
    const char *from;
};

/* What a test's answer depends on. */
enum test_extent { ABOUT_MATCH, ABOUT_FILE, ABOUT_TREE, EXTENT_UNSETTLED };

struct call {
    LIST(struct argument) arguments;
    struct test body; /* see call_body */
    strings results;  /* the body's captures, which the caller's `binds` name in order */
    struct postponed *_Atomic postponed;
    _Atomic enum test_extent extent; /* see call_extent */
};

/* What the tests under a key are about. */
struct about {
    const struct subject_kind *kind; /* NULL for a mere text */
    const char *values;              /* as in `struct fact` */
    strings *type_names;             /* where to note them; or NULL */
    bool is_match;
};

struct test_compiler {
    const struct pack *pack;
    const struct finder *finder;
    strings *bound;
    bool trusted;
    struct error *err;
    const struct shared_condition *within; /* whose body is being compiled; or NULL */
    unsigned depth, calls;
};

struct test_compiler test_compiler_start(const struct pack *pack, const struct finder *finder,
                                         strings *bound, bool trusted, struct error *err);
/* Leaves `out` alone when `node` is NULL. */
bool test_compile(struct test_compiler *c, const struct node *node, const struct test **out);
/* Most calls are never reached, so a trusted body is compiled when it is first asked for, by any
 * thread. NULL if that fails. */
struct test *call_body(struct call *call, struct error *err);

enum test_trait {
    LOOKS_BEYOND = 1,         /* it asks libclang or other files */
    MINDS_CONFIGURATIONS = 2, /* it asks which builds read the match */
};

unsigned test_traits(const struct test *test); /* which may be NULL */
/* A NULL capture stands for any that has a name. */
bool test_may_bind(const struct test *test, const char *capture);
/* Has each fact above a binding of the capture keep it for all its subjects. Says whether the test
 * may bind it. */
bool test_gather(struct test *test, const char *capture);

/* ABOUT_MATCH also for a call that takes arguments. */
enum test_extent call_extent(const struct test *call);

struct file_test {
    const struct test *test;
    enum test_extent extent;
};

typedef LIST(struct file_test) file_tests;
/* The shared conditions that the finder's `where` demands and that look only at the file and its
 * relatives, so that they can be asked before there is a match. */
file_tests file_tests_of(const struct finder *finder);
bool is_first_test(const struct test *where, const struct test *test);
/* Texts are compared without their white space, except for one space between two words. */
struct str comparable(struct arena *arena, struct str text);

/* These are for the parts of the compiler. */
bool test_compile_about(struct test_compiler *c, const struct node *node, struct about subject,
                        struct test *test);
/* Fails on a child of `all` that no subject can pass. */
bool test_can_hold(const struct test_compiler *c, const struct test *all, struct about subject);
bool capture_names(const struct node *node, strings *names, struct error *err);
bool compile_binds(struct test_compiler *c, const struct node *node, struct test *test);
bool expect_bound(struct test_compiler *c, const struct node *node, const char *name);
