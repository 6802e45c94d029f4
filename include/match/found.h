/* found.h - the matches of a condition's own pattern, in one source or beyond it.
 *
 * They are looked for once, and leave out the branches that the pack rules out. */
#pragma once

#include "match/evaluate.h"

struct found {
    matches list;
    uint32_t longest;
    bool too_costly; /* the search passed a limit on backtracking, which each that asks is told */
};

/* The matches beyond one source, as far as they have been looked for. */
struct around {
    matches list;
    const files *others; /* NULL until the source's own matches are used up */
    struct sieve *sieve;
    size_t next;
    bool too_costly;
    struct str word;    /* a file without it is passed by; may be empty */
    struct map failing; /* bound texts, to how many of the first matches fail with them */
};

const struct found *found_in(struct evaluation *e, const struct query *query,
                             struct source *source);
/* At first it has only the matches of the source itself. */
struct around *around_of(struct evaluation *e, const struct query *query, struct source *source);
/* Adds the matches of the next file that has any. Most conditions are settled by the first. */
bool look_further(struct evaluation *e, const struct query *query, struct source *source,
                  struct around *around);
/* Whether the query names its files, and no inference can change their languages. */
bool looks_at_known_files(struct evaluation *e, const struct query *query, struct tree *tree);

/* Where the answer of a shared condition about the file or the tree is kept, which is UNKNOWN at
 * first. NULL for any other call. */
enum truth *kept_answer(struct evaluation *e, const struct test *call, struct source *source);

/* Another file as a lexed source, which stays until knowledge_trim; NULL if it cannot be read. */
struct source *other_source(struct evaluation *e, struct tree *tree, struct file *file);
