/* simd.h - sixteen bytes that are worked on at once. A comparison gives all ones or zero. */
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef unsigned char lanes __attribute__((vector_size(16)));

/* So many bytes are told apart by the bits of one mask. */
enum { BLOCK = 64 };

static inline lanes lanes_at(const char *bytes)
{
    lanes loaded;

    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/* One bit for each lane of a comparison, the first lane lowest. */
static inline uint64_t lane_bits(lanes mask)
{
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)mask);
#else
    uint64_t bits = 0;

    for (unsigned i = 0; i < sizeof mask; i++)
        bits |= (uint64_t)(mask[i] & 1) << i;
    return bits;
#endif
}

/* The same for the four comparisons of a block, where most find nothing. */
static inline uint64_t block_bits(const lanes parts[BLOCK / sizeof(lanes)])
{
    if (!lane_bits(parts[0] | parts[1] | parts[2] | parts[3]))
        return 0;
    return lane_bits(parts[0]) | lane_bits(parts[1]) << 16 | lane_bits(parts[2]) << 32 |
           lane_bits(parts[3]) << 48;
}

/* As is_word. */
static inline lanes word_lanes(lanes c)
{
    return (lanes)(((c | 32) - 'a' < 26) | (c - '0' < 10) | (c == '_'));
}

/* A bit for each byte of a block that is_word holds for. */
static inline uint64_t word_bytes(const char *block)
{
    uint64_t bits = 0;

#pragma GCC unroll 4
    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes))
        bits |= lane_bits(word_lanes(lanes_at(block + at))) << at;
    return bits;
}
