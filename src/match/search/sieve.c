#include "match/search/sieve.h"
#include "match/search/mentions.h"

#include <sched.h>

enum verdict { UNTRIED, PASSED, STRUCK_OUT };

struct sieve {
    struct sieves *all;
    struct tree *tree;
    const struct finder *finder;
    atomic_uchar *verdicts; /* by a file's id; a file that is seen later has none */
    size_t count;
    atomic_size_t next, done;
};

static bool passes(struct tree *tree, struct file *file, const struct finder *finder)
{
    struct arena scratch = {0};
    struct str text;

    if (file->language == LANGUAGE_BY_CONTENT ? !finder_takes_name(finder, file)
                                              : !finder_applies(finder, file))
        return false;
    enum truth passed = noted_words_suit(tree, file, finder);
    if (passed == UNKNOWN && file_read(tree, file, &scratch, &text, &(struct error){0})) {
        /* A rule that looks at the whole tree is close to a finding, which will need the graph. */
        if (file->language == LANGUAGE_CUDA)
            file_includes(tree, file, &text);
        /* That may spare the scan from reading it again. */
        if (file->target)
            file_words(tree, file, &text);
        if (finder_applies(finder, file) &&
            holds_words_of(source_open(&scratch, tree, (struct version){.file = file}, text),
                           finder))
            passed = YES;
    }
    arena_release(&scratch);
    return passed == YES;
}

struct sieve *sieve_for(struct sieves *sieves, struct tree *tree, const struct query *query,
                        const struct pack *pack)
{
    const uint64_t parts[] = {query->identity, (uintptr_t)pack};
    const struct str key = {(const char *)parts, sizeof parts};

    tree_files(tree);
    pthread_mutex_lock(&sieves->lock);
    struct sieve *sieve = map_get(&sieves->by_query, key);
    if (!sieve) {
        map_put(lasting(), &sieves->by_query, str_copy(lasting(), key),
                sieve = NEW(lasting(), struct sieve));
        *sieve = (struct sieve){sieves, tree, &query->finder, .count = tree->file_count};
        sieve->verdicts = NEW_ARRAY(lasting(), atomic_uchar, sieve->count);
    }
    pthread_mutex_unlock(&sieves->lock);
    return sieve;
}

static void note(struct sieve *sieve, const struct file *file, enum verdict verdict)
{
    if (file->id < sieve->count)
        atomic_store_explicit(&sieve->verdicts[file->id], verdict, memory_order_relaxed);
}

static void take_turns(struct sieve *sieve)
{
    enum { FILES_PER_TURN = 16 };
    const files *all = tree_files(sieve->tree);

    for (size_t first; (first = atomic_fetch_add(&sieve->next, FILES_PER_TURN)) < all->count;
         sieve->done += FILES_PER_TURN)
        for (size_t at = first; at < MIN(first + FILES_PER_TURN, all->count); at++)
            note(sieve, all->items[at],
                 passes(sieve->tree, all->items[at], sieve->finder) ? PASSED : STRUCK_OUT);
    /* Each other thread has at most one turn left. */
    while (sieve->done < all->count)
        sched_yield();
}

/* Two sieves side by side would both read each file, so a thread first helps with the other. */
void sift_tree(struct sieve *sieve)
{
    while (sieve->done < tree_files(sieve->tree)->count) {
        struct sieve *running = NULL;

        if (atomic_compare_exchange_strong(&sieve->all->running, &running, sieve))
            running = sieve;
        take_turns(running);
        atomic_compare_exchange_strong(&sieve->all->running, &running, NULL);
    }
}

bool sieve_passes(struct sieve *sieve, struct file *file)
{
    const enum verdict verdict = file->id < sieve->count ? sieve->verdicts[file->id] : UNTRIED;

    if (verdict != UNTRIED)
        return verdict == PASSED;
    const bool passed = finder_applies(sieve->finder, file) &&
                        noted_words_suit(sieve->tree, file, sieve->finder) != NO;
    if (file->language != LANGUAGE_BY_CONTENT)
        note(sieve, file, passed ? PASSED : STRUCK_OUT);
    return passed;
}

void sieve_strike_out(struct sieve *sieve, const struct file *file)
{
    note(sieve, file, STRUCK_OUT);
}
