/* evaluate.h - decides a rule's conditions for one match, in three-valued logic.
 *
 * A question that libclang has not answered yet makes a condition unknown and the evaluation
 * pending; the caller has the questions answered, and evaluates again. */
#pragma once

#include "match/search/mentions.h"
#include "match/search/sieve.h"
#include "rules/rule.h"

/* What one thread has learnt about other files. */
struct knowledge {
    struct sema *sema;
    struct sieves *sieves; /* shared by all threads */
    struct map matching, answers;
    struct tree_evidence evidence;
    /* Other files' tokens and matches, which knowledge_trim may drop. */
    struct arena arena;
    struct map sources, found;
    struct buildfile_knowledge *buildfile; /* made on demand in `arena` */
    LIST(struct arena *) source_arenas;
    size_t kept_bytes, bytes_at_trim, largest_step;
};

struct open_question {
    struct version version;
    struct range place;
    enum topic topic;
};

struct evaluation {
    struct arena *arena;
    struct knowledge *knowledge;
    const struct pack *pack;
    const struct match *match;  /* that of the rule */
    captures captures;          /* MATCH is the match at hand */
    const char *doubt;          /* why something was unknown */
    const char *missing_header; /* that may be to blame for it; or NULL */
    struct trace *trace;        /* see trace.h; or NULL */
    /* What libclang must answer first. A test that is decided without its questions drops them. */
    LIST(struct open_question) questions;
    bool too_costly; /* a limit on backtracking was passed */
    /* While the tree is still being read, a test that needs its notes ends the evaluation, and all
     * is unknown. To pass that test by would leave its captures unbound. */
    bool stays_near, has_given_up;
};

struct subject {
    struct capture place; /* its text, and where that lies if it has a source */
    strings others;       /* further texts that a test may fit, such as a type's other names */
    bool several;         /* only `others` count, however few */
    bool is_type;
    bool unbound; /* a capture that took nothing: an empty text, at no place */
    /* What the facts under it read; its kind says which. Each family defines its own. */
    union {
        const struct type_facts *type;
        const struct code_value *value;
        const struct bound_parameter *parameter;
        const struct macro_use *macro;
        const struct flow_subject *flow;
        const struct buildfile_subject *buildfile;
    };
};

struct evaluation evaluation_start(struct arena *arena, struct knowledge *knowledge,
                                   const struct pack *pack, const struct match *match);
/* Tests the capture MATCH. A NULL test holds. */
enum truth evaluate(struct evaluation *e, const struct test *test);
/* A capture that was never bound gives no text. */
struct str expand_template(const struct evaluation *e, const struct template *template,
                           size_t start, size_t end);
struct str expand_whole(const struct evaluation *e, const struct template *template);
struct capture capture_of_match(const struct match *match);
/* Notes the reason, and is UNKNOWN. */
PRINTF(2) enum truth doubt(struct evaluation *e, const char *form, ...);
/* See `stays_near`. It is UNKNOWN. */
enum truth give_up(struct evaluation *e);

enum truth evaluate_query(struct evaluation *e, const struct query *query,
                          const struct subject *subject);
/* Whether the match is on every path to `place`, with the stable captures unchanged since. */
bool flows_to(const struct evaluation *e, const struct query *query, const struct match *match,
              const struct capture *place);
/* Keeps memory flat over a large tree. Call it between files, when no match is in use. */
void knowledge_trim(struct knowledge *knowledge);
void knowledge_release(struct knowledge *knowledge);
