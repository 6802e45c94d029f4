/* sieve.h - which files may have a match of a query. All threads share what is known of that. */
#pragma once

#include "project/tree.h"
#include "rules/condition.h"

struct sieves {
    pthread_mutex_t lock;
    struct map by_query;
    struct sieve *_Atomic running; /* the one that the tree is going through */
};

struct sieve;

/* The pack is the one whose assumptions rule out matches. */
struct sieve *sieve_for(struct sieves *sieves, struct tree *tree, const struct query *query,
                        const struct pack *pack);
/* Reads each file of the tree whose notes do not settle it, with all the threads that ask. */
void sift_tree(struct sieve *sieve);
bool sieve_passes(struct sieve *sieve, struct file *file);
/* For a file that has turned out to have no match. */
void sieve_strike_out(struct sieve *sieve, const struct file *file);
