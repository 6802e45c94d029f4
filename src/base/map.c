#include "base/map.h"

/* With the hash at hand, passing a slot or moving it does not read its key. */
struct map_slot {
    const char *key; /* NULL in a free slot */
    uint32_t len, hash;
    const void *value;
};

static struct map_slot *find(const struct map *map, struct str key, uint32_t hash)
{
    for (size_t mask = map->capacity - 1, i = hash & mask;; i = (i + 1) & mask) {
        struct map_slot *slot = &map->slots[i];

        if (!slot->key || (slot->hash == hash && str_eq((struct str){slot->key, slot->len}, key)))
            return slot;
    }
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;

    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->slots = NEW_ARRAY(arena, struct map_slot, map->capacity);
    for (const struct map_slot *slot = old.slots; slot && slot < old.slots + old.capacity; slot++)
        if (slot->key)
            *find(map, (struct str){slot->key, slot->len}, slot->hash) = *slot;
    arena_discard(old.slots, old.capacity * sizeof *old.slots);
}

void *map_get(const struct map *map, struct str key)
{
    return map->count ? (void *)find(map, key, (uint32_t)str_hash(key))->value : NULL;
}

void map_put(struct arena *arena, struct map *map, struct str key, const void *value)
{
    const uint32_t hash = (uint32_t)str_hash(key);

    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    struct map_slot *slot = find(map, key, hash);
    map->count += !slot->key;
    *slot = (struct map_slot){key.ptr ? key.ptr : "", (uint32_t)key.len, hash, value};
}

bool map_add(struct arena *arena, struct map *map, struct str key)
{
    if (map_get(map, key))
        return false;
    map_put(arena, map, key, "");
    return true;
}

const char *intern(struct str text)
{
    struct arena *arena = lasting();

    if (!arena->interned)
        arena->interned = NEW(arena, struct map);
    const char *copy = map_get(arena->interned, text);
    if (!copy) {
        copy = str_cstr(arena, text);
        map_put(arena, arena->interned, (struct str){copy, text.len}, copy);
    }
    return copy;
}
