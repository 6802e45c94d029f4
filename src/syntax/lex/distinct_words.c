/* One loop finds where words start and end, and a second hashes them. Neither has a branch that
 * depends on a word, since a wrong guess costs more than all the rest. */
#include "syntax/lex/distinct_words.h"
#include "base/simd.h"

#include <limits.h>
#include <pthread.h>

enum { PIECE = sizeof(uint64_t), HASHED_BYTES = 3 * PIECE, RECENT_BITS = 10, BATCH = 1024 };

struct word_walk {
    struct arena *arena;
    const char *text;
    uint32_t edges[BATCH + 2 * BLOCK]; /* starts and ends in turn */
    uint64_t recent[1 << RECENT_BITS]; /* hashes */
    hashed_words words;
};

static inline uint64_t piece_at(const char *bytes)
{
    uint64_t piece;

    memcpy(&piece, bytes, sizeof piece);
    return piece;
}

/* Both halves of the product, so that each bit of a factor reaches all of the result. */
static inline uint64_t fold(uint64_t a, uint64_t b)
{
    const unsigned __int128 product = (unsigned __int128)a * b;

    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* It reads a whole piece even of a shorter word. */
static inline uint64_t hash_in_place(const char *word, size_t len)
{
    static const char masks[2 * PIECE] = "\xff\xff\xff\xff\xff\xff\xff\xff";
    const size_t taken = MIN(len, PIECE), rest = len - taken;
    const uint64_t mask = piece_at(masks + PIECE - taken);

    return fold((piece_at(word) & mask) ^ 0x9e3779b97f4a7c15U,
                (piece_at(word + rest / 2) & mask) ^ 0x965667b19e3779f9U) +
           fold((piece_at(word + rest) & mask) ^ 0xc2b2ae3d27d4eb4fU, len ^ 0x85ebca77c2b2ae63U);
}

uint64_t word_hash(struct str word)
{
    char padded[PIECE] = {0};

    return hash_in_place(word.len < PIECE ? memcpy(padded, word.ptr, word.len) : word.ptr,
                         word.len);
}

/* Takes so many edges, and gives the place for the next. */
static uint32_t *take_words(struct word_walk *walk, size_t count)
{
    hashed_words *words = &walk->words;
    const uint32_t *edge = walk->edges, *past = edge + count / 2 * 2;

    while (words->count + count / 2 >= words->capacity)
        words->items = list_grow(walk->arena, words->items, &words->capacity, sizeof *words->items);
    struct hashed_word *next = words->items + words->count;
    for (const char *text = walk->text; edge < past; edge += 2) {
        const size_t len = edge[1] - edge[0];
        const uint64_t hash = hash_in_place(text + edge[0], len);
        uint64_t *recent = &walk->recent[hash >> (64 - RECENT_BITS)];

        *next = (struct hashed_word){hash, {edge[0], edge[1]}};
        next += (*recent != hash) | (len > HASHED_BYTES);
        *recent = hash;
    }
    words->count = (size_t)(next - words->items);
    if (count % 2)
        walk->edges[0] = *past;
    return walk->edges + count % 2;
}

typedef uint32_t offsets __attribute__((vector_size(4 * sizeof(uint32_t))));

/* For each byte: where its set bits are, and how many. */
static offsets bit_places[UINT8_MAX + 1][2];
static uint8_t bit_counts[UINT8_MAX + 1];

static void fill_tables(void)
{
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        for (unsigned bit = 0; bit < CHAR_BIT; bit++)
            if (byte >> bit & 1) {
                const unsigned place = bit_counts[byte]++;

                bit_places[byte][place / 4][place % 4] = bit;
            }
}

/* Writes eight for each byte of the mask, and keeps those that are there. */
static inline uint32_t *add_edges(uint32_t *edge, size_t base, uint64_t bits)
{
    offsets bases = (offsets){0} + (uint32_t)base;

#pragma GCC unroll 8
    for (unsigned part = 0; part < sizeof bits; part++, bits >>= CHAR_BIT, bases += CHAR_BIT) {
        const offsets places[] = {bit_places[(uint8_t)bits][0] + bases,
                                  bit_places[(uint8_t)bits][1] + bases};

        memcpy(edge, &places[0], sizeof *places);
        memcpy(edge + 4, &places[1], sizeof *places);
        edge += bit_counts[(uint8_t)bits];
    }
    return edge;
}

hashed_words distinct_words(struct arena *arena, struct str text, const ranges *parts)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct word_walk walk;
    uint32_t *edge = walk.edges;

    pthread_once(&once, fill_tables);
    walk.arena = arena;
    walk.text = text.ptr;
    memset(walk.recent, 0, sizeof walk.recent);
    walk.words = (hashed_words){arena_alloc_raw(arena, 1000 * sizeof *walk.words.items), 0, 1000};
    EACH (part, *parts) {
        uint64_t carry = 0;

        for (size_t at = part->start; at <= part->end; at += BLOCK) {
            const uint64_t inside =
                               part->end - at < BLOCK ? (1ULL << (part->end - at)) - 1 : UINT64_MAX,
                           bytes = word_bytes(text.ptr + at) & inside;

            edge = add_edges(edge, at, bytes ^ (bytes << 1 | carry));
            carry = bytes >> (BLOCK - 1);
            if (edge >= walk.edges + BATCH)
                edge = take_words(&walk, (size_t)(edge - walk.edges));
        }
    }
    take_words(&walk, (size_t)(edge - walk.edges));
    return walk.words;
}
