/* sieve.h - which files of the whole tree hold the words that a finder needs.
 *
 * The tree is read once for each finder, by all the threads that want the answer. */
#pragma once

#include "rules/finder.h"
#include "source/tree.h"

struct sieves {
    pthread_mutex_t lock;
    struct map by_finder;
    /* Gets each text that is read, so that others need not read it again. */
    void (*on_read)(const void *context, struct file *file, struct str text);
    const void *context;
};

/* `text` must be padded as by fs_read. */
bool holds_words_of(const struct finder *finder, struct str text);
/* One flag for each of tree_files. It lasts until the program ends. */
const bool *sift_tree(struct sieves *sieves, struct tree *tree, const struct finder *finder);
