/* finder.h - what a rule or a condition looks for: token patterns, regexes, include paths or
 * files. */
#pragma once

#include "base/map.h"
#include "base/regex.h"
#include "base/yaml.h"
#include "syntax/lex/token_index.h"

#define FINDER_KEYS "pattern regex include file unless members language paths region where"

enum { PATTERN_ELEMENT_LIMIT = 500 };

enum element_kind { ELEMENT_LITERAL, ELEMENT_ONE, ELEMENT_MANY };

/* What a single capture takes. The first five are in the order of the words, as in $T:type. */
#define CAPTURE_KINDS "expression type name statement declarator"
enum capture_kind {
    CAPTURE_ANY,
    CAPTURE_EXPRESSION,
    CAPTURE_TYPE,
    CAPTURE_NAME,
    CAPTURE_STATEMENT,
    CAPTURE_DECLARATOR,
    CAPTURE_DECLARED, /* the second of `$T $N`: a declarator that leaves its * to the type */
    CAPTURE_ACCESS,   /* ?. takes . or -> */
};

typedef LIST(uint16_t) tag_list;

struct element {
    enum element_kind kind;
    struct str text; /* a literal's text, or a capture's name; "_" binds nothing */
    enum token_kind token;
    bool in_angles;
    const struct map *names; /* a capture that can only be one of these names, or NULL */
    tag_list tags;           /* of the tokens that can fit; empty for all */
    enum capture_kind takes;
    bool inferred; /* `takes` follows from its neighbours, and was not written */
    bool lenient;  /* failing that, any tokens will do, since the fix writes them back unchanged */
};

enum pattern_kind { PATTERN_TOKENS, PATTERN_REGEX, PATTERN_INCLUDE, PATTERN_FILE };

/* With a * at an end it may be any text, and part of a longer word on that side. */
typedef LIST(struct str) word_choice;

struct pattern {
    enum pattern_kind kind;
    LIST(struct element) elements;
    size_t anchor;           /* the first literal or named element; the count when there is none */
    struct regex *regex;     /* over the text, or over an include's or the file's path */
    bool is_cast;            /* it starts as ($T)$X does */
    bool members;            /* its first name may follow ., -> or :: */
    bool no_members;         /* a lone name, which stands for no member of that name */
    LIST(word_choice) words; /* a text that matches holds one word of each choice */
};

/* Where a regex may start to match; in the order of the words in `region:`. */
enum region { REGION_CODE, REGION_STRINGS, REGION_COMMENTS, REGION_UNCOMMENTED, REGION_ANYWHERE };

struct finder {
    LIST(struct pattern) patterns; /* alternatives: the first that fits a place takes it */
    unsigned languages;            /* of language_bit */
    enum language language;        /* the first named, in which patterns and fixes are lexed */
    strings paths;
    LIST(uint64_t) endings; /* of each of them; see path_endings */
    enum region region;
    const struct finder *unless; /* what migrated code looks like, or NULL */
    const struct test *where;    /* or NULL */
};

/* Compiles all but `where`, and adds the names of the captures to `bound`. `outer` gives the
 * default language, and may be NULL. */
bool finder_compile(const struct node *node, const struct finder *outer, bool trusted,
                    strings *bound, struct finder *finder, struct error *err);
/* Fails unless each $ of the text, which is to replace the regex's matches, names a group. */
bool substitution_check(struct regex *regex, const struct node *with, struct error *err);
/* Compiles a regex at once unless it is trusted to be right. Its named groups join `bound`. */
bool regex_from_node(const struct node *node, bool trusted, strings *bound, struct regex **out,
                     struct error *err);
