#include "base/map.h"

struct map_slot {
    struct str key;
    const void *value;
};

static struct map_slot *find(const struct map *map, struct str key)
{
    size_t mask = map->capacity - 1, i = str_hash(key) & mask;

    while (map->slots[i].key.ptr && !str_eq(map->slots[i].key, key))
        i = (i + 1) & mask;
    return &map->slots[i];
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;

    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->slots = NEW_ARRAY(arena, struct map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.ptr)
            *find(map, old.slots[i].key) = old.slots[i];
    arena_discard(old.slots, old.capacity * sizeof *old.slots);
}

void *map_get(const struct map *map, struct str key)
{
    return map->count ? (void *)find(map, key)->value : NULL;
}

void map_put(struct arena *arena, struct map *map, struct str key, const void *value)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    struct map_slot *slot = find(map, key);
    map->count += !slot->key.ptr;
    *slot = (struct map_slot){key.ptr ? key : S(""), value};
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
