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
