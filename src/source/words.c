#include "source/words.h"
#include "source/c_text.h"

/* A word_start in every lane. */
struct start_lanes {
    lanes first, third, any_third;
};

struct scan {
    const struct word_table *table;
    struct start_lanes starts[4];
    struct str text;
    bool *seen;
    uint32_t *numbers, count;
};

static size_t filter_index(const char *word, size_t len)
{
    return word_mix((struct str){word, len}) >> (32 - WORD_FILTER_BITS);
}

static void add_start(struct word_table *table, struct str word)
{
    const unsigned char *bytes = (const unsigned char *)word.ptr;
    const struct word_start start = {bytes[0], word.len > 2 ? bytes[2] : 0,
                                     word.len > 2 ? 0 : UINT8_MAX};

    for (size_t i = 0; i < COUNT(table->starts); i++)
        if (table->starts[i].first == start.first && table->starts[i].third == start.third)
            return;
    if (table->start_count++ < COUNT(table->starts))
        table->starts[table->start_count - 1] = start;
}

const uint32_t *dictionary_find(const struct dictionary *dictionary, enum word_place place,
                                struct str word)
{
    return map_get(&dictionary->tables[place].numbers, word);
}

uint32_t dictionary_add(struct dictionary *dictionary, enum word_place place, struct str word)
{
    struct word_table *table = &dictionary->tables[place];
    const uint32_t *known = dictionary_find(dictionary, place, word);
    const size_t index = filter_index(word.ptr, word.len);

    if (known)
        return *known;
    map_put(lasting(), &table->numbers, word,
            arena_copy(lasting(), &dictionary->count, sizeof dictionary->count));
    table->filter[index / 64] |= 1ULL << index % 64;
    add_start(table, word);
    return dictionary->count++;
}

static bool has_few_starts(const struct word_table *table)
{
    return table->start_count <= COUNT(table->starts);
}

bool dictionary_is_small(const struct dictionary *dictionary)
{
    return has_few_starts(&dictionary->tables[IN_CODE]) &&
           has_few_starts(&dictionary->tables[IN_COMMENTS]);
}

static uint64_t word_bytes(const char *block)
{
    uint64_t bits = 0;

#pragma GCC unroll 4
    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes))
        bits |= lane_bits(word_lanes(lanes_at(block + at))) << at;
    return bits;
}

static uint64_t possible_starts(const struct scan *scan, const char *block)
{
    uint64_t bits = 0;

    for (unsigned i = 0; i < scan->table->start_count; i++) {
        const struct start_lanes *start = &scan->starts[i];

#pragma GCC unroll 4
        for (unsigned at = 0; at < BLOCK; at += sizeof(lanes))
            bits |=
                lane_bits((lanes)(lanes_at(block + at) == start->first) &
                          ((lanes)(lanes_at(block + at + 2) == start->third) | start->any_third))
                << at;
    }
    return bits;
}

static bool cuts_a_word(struct str text)
{
    for (const char *at = text.ptr, *end = at + text.len;
         (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        const size_t offset = (size_t)(at - text.ptr);

        if (offset && is_word(at[-1]) && is_word(text.ptr[c_skip_splices(text, offset)]))
            return true;
    }
    return false;
}

static void look_up(struct scan *scan, struct str word)
{
    const uint32_t *number = map_get(&scan->table->numbers, word);

    if (number && !scan->seen[*number]) {
        scan->seen[*number] = true;
        scan->numbers[scan->count++] = *number;
    }
}

/* No word crosses either end of the part. */
static void scan_part(struct scan *scan, size_t from, size_t to)
{
    const uint64_t *filter = scan->table->filter;
    const bool few = has_few_starts(scan->table);

    for (size_t block = from; block < to; block += BLOCK) {
        const char *bytes = scan->text.ptr + block;
        uint64_t starts = few ? possible_starts(scan, bytes) : UINT64_MAX;

        if (!starts)
            continue;
        const uint64_t in_word = word_bytes(bytes);
        starts &= in_word & ~(in_word << 1 | (block && is_word(bytes[-1])));
        starts &= to - block < BLOCK ? (1ULL << (to - block)) - 1 : UINT64_MAX;
        for (; starts; starts &= starts - 1) {
            const size_t bit = (size_t)__builtin_ctzll(starts);
            const uint64_t gaps = ~in_word >> bit;
            const char *word = bytes + bit;
            size_t len = gaps ? (size_t)__builtin_ctzll(gaps) : BLOCK - bit;

            while (!gaps && is_word(word[len]))
                len++;
            const size_t index = filter_index(word, len);
            if (filter[index / 64] >> index % 64 & 1)
                look_up(scan, (struct str){word, len});
        }
    }
}

static void scan_place(struct scan *scan, const struct word_table *table, enum word_place place,
                       const ranges *comments)
{
    size_t from = 0;

    scan->table = table;
    for (size_t i = 0; i < COUNT(table->starts); i++)
        scan->starts[i] = (struct start_lanes){(lanes){0} + table->starts[i].first,
                                               (lanes){0} + table->starts[i].third,
                                               (lanes){0} + table->starts[i].any_third};
    if (!table->start_count)
        return;
    if (comments)
        EACH (comment, *comments) {
            if (place == IN_COMMENTS)
                scan_part(scan, comment->start, comment->end);
            else if (comment->start > from + 1 || is_word(scan->text.ptr[from]))
                scan_part(scan, from, comment->start);
            from = comment->end;
        }
    if (!comments || place == IN_CODE)
        scan_part(scan, from, scan->text.len);
}

const struct word_set *dictionary_scan(struct arena *arena, const struct dictionary *dictionary,
                                       struct str text, const ranges *comments)
{
    static const struct word_set none, everything = {.everything = true};
    struct arena scratch = {0};
    struct scan scan = {.text = text};
    struct word_set *set = NULL;

    if (cuts_a_word(text))
        return &everything;
    scan.seen = NEW_ARRAY(&scratch, bool, dictionary->count);
    scan.numbers = arena_alloc_raw(&scratch, dictionary->count * sizeof *scan.numbers);
    for (enum word_place place = 0; place < WORD_PLACES; place++)
        scan_place(&scan, &dictionary->tables[place], place, comments);
    if (scan.count) {
        set = arena_alloc(arena, sizeof *set + scan.count * sizeof *scan.numbers);
        set->count = scan.count;
        memcpy(set->numbers, scan.numbers, scan.count * sizeof *scan.numbers);
    }
    arena_release(&scratch);
    return set ? set : &none;
}

bool word_set_has(const struct word_set *set, uint32_t number)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->numbers[i] == number)
            return true;
    return set->everything;
}

bool may_be_in_code(const struct dictionary *dictionary, const struct word_set *set,
                    struct str word)
{
    const uint32_t *number = set ? dictionary_find(dictionary, IN_CODE, word) : NULL;

    return !number || word_set_has(set, *number);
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
