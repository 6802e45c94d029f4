/* bits.h - a set of small numbers, as an array of 64-bit parts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool has_bit(const uint64_t *set, size_t index)
{
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_bit(uint64_t *set, size_t index)
{
    set[index / 64] |= 1ULL << index % 64;
}

static inline void clear_bit(uint64_t *set, size_t index)
{
    set[index / 64] &= ~(1ULL << index % 64);
}

/* The first member from `index` on; or `limit`, which all members are below. */
static inline size_t next_bit(const uint64_t *set, size_t index, size_t limit)
{
    for (; index < limit; index = (index / 64 + 1) * 64)
        if (set[index / 64] >> index % 64)
            return index + (size_t)__builtin_ctzll(set[index / 64] >> index % 64);
    return limit;
}

#define EACH_BIT(it, set, limit)                                                                   \
    for (size_t it = 0; ((it) = next_bit(set, it, limit)) < (limit); (it)++)
