/* map.h - a hash table from byte strings to pointers. Keys are borrowed. A zeroed map is empty. */
#pragma once

#include "base/str.h"

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

void *map_get(const struct map *map, struct str key); /* or NULL */
void map_put(struct arena *arena, struct map *map, struct str key, const void *value);
/* For sets: adds the key and says whether it was new. */
bool map_add(struct arena *arena, struct map *map, struct str key);
/* A lasting copy that ends in a NUL, shared by all equal texts of the thread. */
const char *intern(struct str text);
