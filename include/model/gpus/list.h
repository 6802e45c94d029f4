/* list.h - what becomes of a list of architectures under the project's toolkit.
 *
 * A refused entry goes, unless a GPU that the toolkit supports would be left without code: then it
 * becomes the oldest architecture that the toolkit takes. Where no entry is left, that one is
 * picked, with PTX, so that later GPUs run it too. */
#pragma once

#include "model/gpus/entries.h"

struct member {
    struct entry entry;
    const struct arch_list *list;
    bool independent; /* it is also passed without the others, and decided with its own list */
    bool refused;
    bool changes;
    codes kept; /* none for one that goes */
};

struct arch_list {
    LIST(struct member) members;
    unsigned oldest;                /* that an entry names, independent ones apart */
    unsigned newest;                /* of the architectures that its code is compiled from */
    const struct member *lacks_ptx; /* the one that was picked, if it cannot spell PTX; or NULL */
};

/* For the entry that this word is part of, or NULL. */
const struct member *member_at(struct project *project, const struct clause *clause,
                               const struct word *word);
/* Whether the statement gives `last`, the release before the toolkit, newer GPUs than any other
 * gives the toolkit, as under a test for 12.9 alone. */
bool is_left_out(struct project *project, struct project *last, const struct clause *clause);
/* Whether some file of the build has nvcc write a cubin or PTX, for which it takes one code only.
 */
bool can_add_ptx(const struct project *project);
