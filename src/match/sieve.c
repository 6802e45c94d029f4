#include "match/sieve.h"
#include "match/source.h"

#include <sched.h>

struct sieve {
    bool *passed;
    atomic_size_t next, done;
};

/* strstr is several times as fast as memmem on a short word, but stops at each NUL. */
static bool holds(struct str text, struct str word)
{
    const char *needle = intern(word), *at = text.ptr, *end = text.ptr + text.len;

    while (at < end && !strstr(at, needle))
        at += strlen(at) + 1;
    return at < end;
}

bool holds_words_of(const struct finder *finder, struct str text)
{
    enum { WORTH_SEARCHING = 12 };

    EACH (pattern, finder->patterns) {
        bool possible = true;

        EACH (choice, pattern->words) {
            bool present = choice->count > WORTH_SEARCHING;

            EACH (word, *choice)
                present = present || !possible || holds(text, *word);
            possible &= present;
        }
        if (possible)
            return true;
    }
    return false;
}

static bool passes(const struct sieves *sieves, struct tree *tree, struct file *file,
                   const struct finder *finder)
{
    struct arena scratch = {0};
    struct str text;
    const bool read = (file->language == LANGUAGE_BY_CONTENT || finder_applies(finder, file)) &&
                      file_read(tree, file, &scratch, &text, &(struct error){0});
    const bool passed = read && finder_applies(finder, file) && holds_words_of(finder, text);

    if (read)
        sieves->on_read(sieves->context, file, text);
    arena_release(&scratch);
    return passed;
}

const bool *sift_tree(struct sieves *sieves, struct tree *tree, const struct finder *finder)
{
    const files *all = tree_files(tree);
    const struct str key = str_of(format(lasting(), "%p", (const void *)finder));

    pthread_mutex_lock(&sieves->lock);
    struct sieve *sieve = map_get(&sieves->by_finder, key);
    if (!sieve) {
        map_put(lasting(), &sieves->by_finder, key, sieve = NEW(lasting(), struct sieve));
        sieve->passed = NEW_ARRAY(lasting(), bool, all->count);
    }
    pthread_mutex_unlock(&sieves->lock);
    for (size_t at; (at = sieve->next++) < all->count; sieve->done++)
        sieve->passed[at] = passes(sieves, tree, all->items[at], finder);
    /* Each other thread has at most one file left. */
    while (sieve->done < all->count)
        sched_yield();
    return sieve->passed;
}
