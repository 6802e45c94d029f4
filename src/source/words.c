#include "source/words.h"
#include "base/lanes.h"
#include "source/c_text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A block's bytes are told apart by the bits of a mask. */
enum { BLOCK = 64 };

/* A word_start in every lane. */
struct start_lanes {
    lanes first, third, any_third;
};

static size_t filter_index(const char *word, size_t len)
{
    const unsigned char *bytes = (const unsigned char *)word;
    uint32_t mix = bytes[0] | bytes[len / 2] << 8 | bytes[len - 1] << 16 | (uint32_t)len << 24;

    return mix * 2654435761U >> (32 - WORD_FILTER_BITS);
}

static void add_start(struct dictionary *dictionary, struct str word)
{
    const unsigned char *bytes = (const unsigned char *)word.ptr;
    const struct word_start start = {bytes[0], word.len > 2 ? bytes[2] : 0,
                                     word.len > 2 ? 0 : UINT8_MAX};

    for (size_t i = 0; i < COUNT(dictionary->starts); i++)
        if (dictionary->starts[i].first == start.first &&
            dictionary->starts[i].third == start.third)
            return;
    if (dictionary->start_count++ < COUNT(dictionary->starts))
        dictionary->starts[dictionary->start_count - 1] = start;
}

size_t dictionary_add(struct dictionary *dictionary, struct str word)
{
    size_t *number = map_get(&dictionary->numbers, word);

    if (number)
        return *number;
    number = NEW(lasting(), size_t);
    *number = dictionary->numbers.count;
    map_put(lasting(), &dictionary->numbers, word, number);
    dictionary->filter[filter_index(word.ptr, word.len)] = 1;
    add_start(dictionary, word);
    return *number;
}

static uint64_t lane_bits(lanes mask)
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

static uint64_t word_bytes(const char *block)
{
    uint64_t bits = 0;

    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes)) {
        const lanes c = lanes_at(block + at);

        bits |= lane_bits((lanes)(((c | 32) - 'a' < 26) | (c - '0' < 10) | (c == '_'))) << at;
    }
    return bits;
}

static uint64_t backslash_bytes(const char *block)
{
    uint64_t bits = 0;

    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes))
        bits |= lane_bits((lanes)(lanes_at(block + at) == '\\')) << at;
    return bits;
}

static uint64_t possible_starts(const struct start_lanes *starts, unsigned count, const char *block)
{
    uint64_t bits = 0;

    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes)) {
        const lanes first = lanes_at(block + at), third = lanes_at(block + at + 2);
        lanes fit = {0};

        for (unsigned i = 0; i < count; i++)
            fit |= (lanes)(first == starts[i].first) &
                   ((lanes)(third == starts[i].third) | starts[i].any_third);
        bits |= lane_bits(fit) << at;
    }
    return bits;
}

static bool cuts_a_word(struct str text, size_t block, uint64_t backslashes)
{
    for (; backslashes; backslashes &= backslashes - 1) {
        size_t at = block + (size_t)__builtin_ctzll(backslashes), next = c_skip_splices(text, at);

        if (next > at && is_word(text.ptr[next]))
            return true;
    }
    return false;
}

bool dictionary_scan(const struct dictionary *dictionary, struct str text, bool *seen)
{
    struct start_lanes wanted[COUNT(dictionary->starts)];
    const bool few = dictionary->start_count <= COUNT(wanted);
    bool any = false;

    for (size_t i = 0; i < COUNT(wanted); i++) {
        const struct word_start *start = &dictionary->starts[i];

        wanted[i] = (struct start_lanes){(lanes){0} + start->first, (lanes){0} + start->third,
                                         (lanes){0} + start->any_third};
    }
    for (size_t block = 0; block < text.len; block += BLOCK) {
        const char *bytes = text.ptr + block;
        const uint64_t backslashes = backslash_bytes(bytes),
                       possible = few ? possible_starts(wanted, dictionary->start_count, bytes)
                                      : UINT64_MAX;

        if (!backslashes && !possible)
            continue;
        const uint64_t in_word = word_bytes(bytes),
                       after_word = in_word << 1 | (block && is_word(bytes[-1]));

        if (cuts_a_word(text, block, backslashes & after_word)) {
            memset(seen, true, dictionary->numbers.count);
            return true;
        }
        for (uint64_t starts = in_word & ~after_word & possible; starts; starts &= starts - 1) {
            const size_t bit = (size_t)__builtin_ctzll(starts);
            const uint64_t gaps = ~in_word >> bit;
            const char *word = bytes + bit;
            size_t len = gaps ? (size_t)__builtin_ctzll(gaps) : BLOCK - bit;
            const size_t *number;

            while (!gaps && is_word(word[len]))
                len++;
            if (dictionary->filter[filter_index(word, len)] &&
                (number = map_get(&dictionary->numbers, (struct str){word, len})))
                any = seen[*number] = true;
        }
    }
    return any;
}

bool next_word(struct str *rest, struct str *word)
{
    size_t start = 0, end;

    while (start < rest->len && !is_word(rest->ptr[start]))
        start++;
    for (end = start; end < rest->len && is_word(rest->ptr[end]);)
        end++;
    *word = str_slice(*rest, start, end);
    *rest = str_from(*rest, end);
    return word->len;
}
