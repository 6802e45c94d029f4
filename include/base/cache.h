/* cache.h - results of slow work, kept with the content hash of every file that the work read.
 *
 * An entry is one file, named by the hash of its key and written atomically, so runs can share a
 * cache and two caches merge by copying. Paths inside the tree are stored relative to it. */
#pragma once

#include "base/map.h"

#include <pthread.h>

struct cache {
    const char *state_folder; /* NULL keeps entries in memory only */
    const char *root;
    bool read_only;
    pthread_mutex_t lock;
    struct map entries, hashes;
};

struct cache *cache_open(const char *state_folder, const char *root, bool read_only);
/* `reads` are absolute paths; one that does not exist must stay absent for the entry to hold.
 * `stand_ins` maps a path to the `uint64_t` hash of the content used in place of the disk's. */
void cache_put(struct cache *cache, struct str key, const strings *reads,
               const struct map *stand_ins, struct str value);
/* The value lasts until the program ends. */
bool cache_get(struct cache *cache, struct str key, const struct map *stand_ins, struct str *value);
/* Forgets the hashes taken from disk so far. */
void cache_reread(struct cache *cache);

/* Creates the state folder, which ignores itself in git. False leaves the cause in errno. */
bool state_folder_create(const char *folder);
