/* source.h - a file's text, and the places in it where a finder matches.
 *
 * It is lexed when the tokens are first needed, and always before it has a match. */
#pragma once

#include "match/search/uncommented.h"
#include "model/clang/sema.h"
#include "rules/finder.h"

struct source {
    struct arena *arena; /* owns everything here, and the matches */
    struct tree *tree;
    struct version version;
    struct str text;
    struct tokens tokens; /* only the language and text until source_lex */
    /* These are made on demand. */
    const struct skim *skim;
    const ranges *comments;
    const struct word_set *words;
    struct uncommented uncommented;
    const assumptions *assumed;  /* what `branch_fates` follow from */
    unsigned char *branch_fates; /* NULL when the text names none of those macros */
    const struct token_index *index;
    struct map holds[2];                      /* the answers of holds_word */
    struct map searched[REGION_ANYWHERE + 1]; /* a regex's text to its matches, for each region */
    /* What conditions have worked out, also on demand and in `arena`. */
    struct flow_model *flow;
    struct buildfile_model *buildfile;
    struct subject *guards;     /* for each branch, after one for none */
    struct index_view *symbols; /* these two: see match/reach.h */
    struct map reach;
    struct map found, around;     /* a query to its `struct found` and `struct around` */
    struct map answers;           /* see kept_answer */
    struct map installed_without; /* a generated header's name to what says so, or to "" */
    struct map waypoints;         /* a name to its `struct waypoint` */
    struct map operands;          /* a range to its `struct operand` */
};

struct capture {
    struct str name, text;
    struct source *source; /* NULL for text that a condition computed */
    uint32_t start, end;
    bool many;
    bool through_arrow; /* it stands before a ?. of the pattern that met a -> */
    bool with_comments; /* an edit of it writes the comments in it too */
};

typedef LIST(struct capture) captures;

struct match {
    struct source *source;
    const struct pattern *pattern;
    uint32_t start, end;
    captures captures;
    struct range *spans;       /* for a token pattern: the tokens that each element took */
    bool crosses_directive;    /* a single capture holds an #if, so its parts are alternatives */
    struct range counted_pack; /* the bytes of a list in which a single capture took a pack */
};

typedef LIST(struct match) matches;

struct source *source_open(struct arena *arena, struct tree *tree, struct version version,
                           struct str text);
const struct tokens *source_lex(struct source *source);
const struct skim *source_skim(struct source *source);
const struct outline *source_outline(struct source *source);
const ranges *source_comments(struct source *source);
/* Those of the tree's dictionary. */
const struct word_set *source_words(struct source *source);
/* As ruled_out; it remembers the answer for each branch. */
bool source_rules_out(struct source *source, size_t offset, const assumptions *assumed);
/* As declaration_of, in constant time for each of many uses in a row. The source is lexed. */
size_t source_declaration_of(struct source *source, size_t at);
/* The tokens that lie in a range of bytes. */
struct range source_tokens(const struct source *source, uint32_t start, uint32_t end);
const struct capture *capture_named(const captures *list, struct str name); /* or NULL */

bool finder_applies(const struct finder *finder, const struct file *file);
/* The part of that which the file's language does not enter. */
bool finder_takes_name(const struct finder *finder, const struct file *file);
bool finder_sees_comments(const struct finder *finder);
/* Appends the matches of one pattern in order. False when a limit on backtracking is passed. For a
 * pattern that is one capture, `first` may be the word with which they must start. */
bool find_tokens(struct source *source, const struct pattern *pattern, struct str first,
                 matches *found);
/* All matches by start; `possible` says which patterns to try, and may be NULL. */
bool find_all(struct source *source, const struct finder *finder, const bool *possible,
              matches *found);
/* The same, but a regex that need not tell code from strings leaves the source unlexed. */
bool find_lazily(struct source *source, const struct finder *finder, const bool *possible,
                 matches *found);
/* Only until there is one that the assumptions do not rule out. It takes no note of `unless`. */
bool find_any(struct source *source, const struct finder *finder, const assumptions *assumed,
              matches *found);
