#include "source/words.h"
#include "source/c_text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef unsigned char lanes __attribute__((vector_size(16)));

enum { BLOCK = 64 };

/* One bit a byte. */
struct block_masks {
    uint64_t word, backslash, initial;
};

static size_t filter_index(const char *word, size_t len)
{
    const unsigned char *bytes = (const unsigned char *)word;
    uint32_t mix = bytes[0] | bytes[len / 2] << 8 | bytes[len - 1] << 16 | (uint32_t)len << 24;

    return mix * 2654435761U >> (32 - WORD_FILTER_BITS);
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
    if (!memchr(dictionary->initials, *word.ptr, sizeof dictionary->initials) &&
        dictionary->initial_count++ < sizeof dictionary->initials)
        dictionary->initials[dictionary->initial_count - 1] = *word.ptr;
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

static struct block_masks classify(const struct dictionary *dictionary, const char *block)
{
    const bool few = dictionary->initial_count <= sizeof dictionary->initials;
    const unsigned char *initials = (const unsigned char *)dictionary->initials;
    struct block_masks masks = {.initial = few ? 0 : UINT64_MAX};

    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes)) {
        lanes c;

        memcpy(&c, block + at, sizeof c);
        masks.word |= lane_bits((lanes)(((c | 32) - 'a' < 26) | (c - '0' < 10) | (c == '_'))) << at;
        masks.backslash |= lane_bits((lanes)(c == '\\')) << at;
        if (few)
            masks.initial |= lane_bits((lanes)((c == initials[0]) | (c == initials[1]) |
                                               (c == initials[2]) | (c == initials[3])))
                             << at;
    }
    return masks;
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
    uint64_t carry = 0;
    bool any = false;

    for (size_t block = 0; block < text.len; block += BLOCK) {
        const struct block_masks masks = classify(dictionary, text.ptr + block);
        const uint64_t after_word = masks.word << 1 | carry;

        if (cuts_a_word(text, block, masks.backslash & after_word)) {
            memset(seen, true, dictionary->numbers.count);
            return true;
        }
        for (uint64_t starts = masks.word & ~after_word & masks.initial; starts;
             starts &= starts - 1) {
            const size_t bit = (size_t)__builtin_ctzll(starts);
            const uint64_t gaps = ~masks.word >> bit;
            const char *word = text.ptr + block + bit;
            size_t len = gaps ? (size_t)__builtin_ctzll(gaps) : BLOCK - bit;
            const size_t *number;

            while (!gaps && is_word(word[len]))
                len++;
            if (dictionary->filter[filter_index(word, len)] &&
                (number = map_get(&dictionary->numbers, (struct str){word, len})))
                any = seen[*number] = true;
        }
        carry = masks.word >> (BLOCK - 1);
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
