#include "syntax/lex/words.h"
#include "base/bits.h"
#include "syntax/lex/c_text.h"

#include <limits.h>

#define NO_NUMBER UINT32_MAX

enum { FIFTH = 4 };

struct entry {
    uint32_t numbers[WORD_PLACES];
};

struct word_signature {
    unsigned shift; /* from a hash to its part of the set */
    uint64_t set[];
};

struct scan {
    const struct dictionary *dictionary;
    struct str text;
    const ranges *comments;
    bool *seen;
    uint32_t *numbers, count;
    /* A copy of one filter's mixes, less those of the words found: keywords recur all the time. */
    const struct word_filter *main_filter;
    uint64_t *unseen;
    struct word_signature *signature; /* of the words that the main filter sees; or NULL */
};

static size_t filter_index(struct str word)
{
    return word_mix(word) >> (32 - WORD_FILTER_BITS);
}

/* Names differ near their ends, in their middle, or in their length. It has no branch, since a
 * wrong guess costs more than the rest. */
static inline uint64_t word_hash(struct str word)
{
    const unsigned char *bytes = (const unsigned char *)word.ptr;
    const size_t quarter = word.len / 4;

    return (word_mix(word) + (bytes[quarter] << 8 | bytes[word.len - 1 - quarter])) *
           0x9e3779b97f4a7c15U;
}

static struct word_signature *signature_for(struct arena *arena, size_t bytes)
{
    unsigned width = 9;

    while (((size_t)1 << width) < bytes / 2)
        width++;
    struct word_signature *bits = arena_alloc(arena, sizeof *bits + ((size_t)1 << width) / 8);
    bits->shift = 64 - (width - 6);
    return bits;
}

/* Two bits of one part mistake a fifth as many words as one bit does. */
static inline uint64_t bits_of(uint64_t hash)
{
    return 1ULL << (hash >> 20) % 64 | 1ULL << (hash >> 26) % 64;
}

static inline void sign(struct word_signature *bits, struct str word)
{
    const uint64_t hash = word_hash(word);

    bits->set[hash >> bits->shift] |= bits_of(hash);
}

/* Of three bytes, since so many words start with "__" or "cu". The text is padded. */
static size_t head_of(const char *word, char third)
{
    return (unsigned char)word[0] ^ (size_t)(unsigned char)word[1] << 8 ^
           (size_t)(unsigned char)third << 4;
}

uint64_t word_list_marks(struct word_list *list, size_t part)
{
    uint64_t marks[COUNT(list->marks)] = {0};

    for (struct str rest = list->text, word; str_next(&rest, ' ', &word);)
        if (word.len)
            set_bit(marks, word_mark(word));
    for (size_t i = 0; i < COUNT(marks); i++)
        list->marks[i] = marks[i] | 1;
    return marks[part] | 1;
}

bool fits_dictionary(struct str word)
{
    struct str rest = word, first;

    return next_word(&rest, &first) && first.ptr == word.ptr &&
           (!rest.len || (str_is(rest, "*") && first.len > 1));
}

static void add_to_filter(struct word_filter *filter, struct str word)
{
    const bool is_prefix = str_ends(word, "*");
    const size_t mix = filter_index(word);

    if (!is_prefix)
        set_bit(has_bit(filter->mixes, mix) ? filter->shared : filter->mixes, mix);
    for (unsigned third = 0; is_prefix && third <= UCHAR_MAX; third++)
        if (word.ptr[2] == '*' || word.ptr[2] == (char)third)
            set_bit(filter->prefix_heads, head_of(word.ptr, (char)third));
    word.len -= is_prefix;
    if (word.len <= FIFTH || filter->start_count > COUNT(filter->starts)) {
        filter->start_count = COUNT(filter->starts) + 1;
        return;
    }
    const struct word_start start = {(unsigned char)word.ptr[0], (unsigned char)word.ptr[FIFTH]};
    for (size_t i = 0; i < filter->start_count; i++)
        if (filter->starts[i].first == start.first && filter->starts[i].fifth == start.fifth)
            return;
    if (filter->start_count++ < COUNT(filter->starts))
        filter->starts[filter->start_count - 1] = start;
}

const uint32_t *dictionary_find(const struct dictionary *dictionary, enum word_place place,
                                struct str word)
{
    const struct entry *entry = map_get(&dictionary->entries, word);

    return entry && entry->numbers[place] != NO_NUMBER ? &entry->numbers[place] : NULL;
}

uint32_t dictionary_add(struct dictionary *dictionary, enum word_place place, struct str word)
{
    struct entry *entry = map_get(&dictionary->entries, word);

    if (!entry) {
        entry = NEW(lasting(), struct entry);
        *entry = (struct entry){{NO_NUMBER, NO_NUMBER}};
        map_put(lasting(), &dictionary->entries, word, entry);
        add_to_filter(&dictionary->either, word);
        if (str_ends(word, "*"))
            PUSH(lasting(), dictionary->prefixes, word);
    }
    if (entry->numbers[place] == NO_NUMBER) {
        entry->numbers[place] = dictionary->count++;
        add_to_filter(&dictionary->filters[place], word);
    }
    return entry->numbers[place];
}

static bool has_few_starts(const struct word_filter *filter)
{
    return filter->start_count <= COUNT(filter->starts);
}

bool dictionary_is_small(const struct dictionary *dictionary)
{
    return has_few_starts(&dictionary->either);
}

static uint64_t word_bytes(const char *block)
{
    uint64_t bits = 0;

#pragma GCC unroll 4
    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes))
        bits |= lane_bits(word_lanes(lanes_at(block + at))) << at;
    return bits;
}

static uint64_t possible_starts(const struct word_filter *filter, const lanes *firsts,
                                const lanes *fifths, const char *block)
{
    lanes fit[BLOCK / sizeof(lanes)] = {0};

    for (unsigned i = 0; i < filter->start_count; i++)
#pragma GCC unroll 4
        for (unsigned part = 0; part < COUNT(fit); part++) {
            const char *bytes = block + part * sizeof(lanes);

            fit[part] |= (lanes)(lanes_at(bytes) == firsts[i]) &
                         (lanes)(lanes_at(bytes + FIFTH) == fifths[i]);
        }
    return block_bits(fit);
}

/* Takes the next word that a line splice cuts, from `*from` on, and gives it whole. */
static bool next_cut_word(struct str text, size_t *from, struct buf *word)
{
    for (const char *at = text.ptr + *from, *end = text.ptr + text.len;
         (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        size_t i = (size_t)(at - text.ptr);

        if (!i || !is_word(at[-1]) || !is_word(text.ptr[c_skip_splices(text, i)]))
            continue;
        while (i && is_word(text.ptr[i - 1]))
            i--;
        for (word->len = 0; is_word(text.ptr[i = c_skip_splices(text, i)]); i++)
            buf_addc(word, text.ptr[i]);
        *from = i;
        return true;
    }
    return false;
}

/* Notes the entry `key` for a word at `at`. False if there is none. */
static bool look_up(struct scan *scan, struct str key, const char *at)
{
    const struct entry *entry = map_get(&scan->dictionary->entries, key);

    for (enum word_place place = 0; entry && place < WORD_PLACES; place++) {
        const uint32_t number = entry->numbers[place];

        if (number != NO_NUMBER && !scan->seen[number] &&
            (!scan->comments || ranges_hold(scan->comments, (size_t)(at - scan->text.ptr)) ==
                                    (place == IN_COMMENTS))) {
            scan->seen[number] = true;
            scan->numbers[scan->count++] = number;
        }
    }
    return entry;
}

static void look_up_prefixes(struct scan *scan, struct str word, const char *at)
{
    EACH (prefix, scan->dictionary->prefixes) {
        size_t shared = 2;

        if (memcmp(prefix->ptr, word.ptr, shared) != 0)
            continue;
        while (shared < word.len && word.ptr[shared] == prefix->ptr[shared])
            shared++;
        if (prefix->ptr[shared] == '*')
            look_up(scan, *prefix, at);
    }
}

/* The words that start in the bytes at `at` and before `to`, as far as they end in one block. */
struct block {
    const char *bytes;
    uint64_t starts, gaps;
    size_t step; /* to the word that this block would cut, or past one that fills it */
};

static inline struct block block_at(struct str text, size_t at, size_t to)
{
    struct block block = {text.ptr + at, .gaps = ~word_bytes(text.ptr + at), .step = BLOCK};

    if (block.gaps)
        block.step -= (size_t)__builtin_clzll(block.gaps);
    else
        while (is_word(block.bytes[block.step]))
            block.step++;
    block.starts = ~block.gaps & (block.gaps << 1 | !(at && is_word(block.bytes[-1]))) &
                   UINT64_MAX >> (BLOCK - MIN(MIN(block.step, to - at), BLOCK));
    return block;
}

static inline struct str take_word(struct block *block)
{
    const unsigned bit = (unsigned)__builtin_ctzll(block->starts);

    block->starts &= block->starts - 1;
    return (struct str){block->bytes + bit,
                        block->gaps ? (size_t)__builtin_ctzll(block->gaps >> bit) : block->step};
}

/* Looks at the words of a block that start at one of `starts`, and gives its step. */
static inline size_t scan_block(struct scan *scan, const struct word_filter *filter, size_t at,
                                size_t to, uint64_t starts)
{
    struct block block = block_at(scan->text, at, to);
    const bool is_main = filter == scan->main_filter;
    const uint64_t *mixes = is_main ? scan->unseen : filter->mixes;
    struct word_signature *signature = is_main ? scan->signature : NULL;

    for (block.starts &= starts; block.starts;) {
        const struct str word = take_word(&block);
        const size_t mix = filter_index(word);

        if (signature)
            sign(signature, word);
        if (has_bit(mixes, mix) && look_up(scan, word, word.ptr) && is_main &&
            !has_bit(scan->dictionary->either.shared, mix))
            clear_bit(scan->unseen, mix);
        if (has_bit(filter->prefix_heads, head_of(word.ptr, word.ptr[2])))
            look_up_prefixes(scan, word, word.ptr);
    }
    return block.step;
}

static void scan_part(struct scan *scan, const struct word_filter *filter, size_t from, size_t to)
{
    lanes firsts[COUNT(filter->starts)], fifths[COUNT(filter->starts)];
    const bool few = has_few_starts(filter);

    for (unsigned i = 0; few && i < filter->start_count; i++) {
        firsts[i] = (lanes){0} + filter->starts[i].first;
        fifths[i] = (lanes){0} + filter->starts[i].fifth;
    }
    for (size_t at = from; at < to;) {
        const uint64_t starts =
            few ? possible_starts(filter, firsts, fifths, scan->text.ptr + at) : UINT64_MAX;

        at += starts ? scan_block(scan, filter, at, to, starts) : BLOCK;
    }
}

/* Comments are half of a header, and few words are wanted in them. */
static void scan_apart(struct scan *scan)
{
    const struct word_filter *filters = scan->dictionary->filters;
    size_t from = 0;

    for (size_t next = 0; next < scan->comments->count;) {
        const struct range run = ranges_take_run(scan->comments, scan->text, &next);

        scan_part(scan, &filters[IN_CODE], from, run.start);
        scan_part(scan, &filters[IN_COMMENTS], run.start, run.end);
        from = run.end;
    }
    scan_part(scan, &filters[IN_CODE], from, scan->text.len);
}

static size_t bytes_of_code(struct str text, const ranges *comments)
{
    EACH (comment, *comments)
        text.len -= comment->end - comment->start;
    return text.len;
}

const struct word_set *dictionary_scan(struct arena *arena, const struct dictionary *dictionary,
                                       struct str text, const ranges *comments)
{
    static const struct word_set none;
    struct arena scratch = {0};
    struct scan scan = {dictionary, text, .comments = comments};
    struct buf cut = {.arena = &scratch};
    struct word_set *set = NULL;

    scan.seen = NEW_ARRAY(&scratch, bool, dictionary->count);
    scan.numbers = arena_alloc_raw(&scratch, dictionary->count * sizeof *scan.numbers);
    if (!dictionary_is_small(dictionary)) {
        scan.main_filter = comments ? &dictionary->filters[IN_CODE] : &dictionary->either;
        scan.unseen =
            arena_copy(&scratch, scan.main_filter->mixes, sizeof dictionary->either.mixes);
    }
    if (comments && scan.main_filter && dictionary->signs)
        scan.signature = signature_for(arena, bytes_of_code(text, comments));
    if (comments && scan.main_filter)
        scan_apart(&scan);
    else
        scan_part(&scan, &dictionary->either, 0, text.len);
    for (size_t at = 0; next_cut_word(text, &at, &cut);) {
        look_up(&scan, buf_str(&cut), text.ptr + at - 1);
        look_up_prefixes(&scan, buf_str(&cut), text.ptr + at - 1);
        if (scan.signature)
            sign(scan.signature, buf_str(&cut));
    }
    if (scan.count || cut.len || scan.signature) {
        set = arena_alloc(arena, sizeof *set + scan.count * sizeof *scan.numbers);
        set->signature = scan.signature;
        set->count = scan.count;
        set->spliced = cut.len;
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

const struct word_signature *signature_of_words(struct arena *arena, struct str text)
{
    struct arena scratch = {0};
    struct buf cut = {.arena = &scratch};
    struct word_signature *bits = signature_for(arena, text.len);

    for (size_t at = 0; at < text.len;) {
        struct block block = block_at(text, at, text.len);

        for (at += block.step; block.starts;)
            sign(bits, take_word(&block));
    }
    for (size_t at = 0; next_cut_word(text, &at, &cut);)
        sign(bits, buf_str(&cut));
    arena_release(&scratch);
    return bits;
}

bool signature_has_word(const struct word_signature *bits, struct str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (!is_word(word.ptr[i]))
            return true;
    if (!word.len)
        return false;
    const uint64_t hash = word_hash(word);
    return !(bits_of(hash) & ~bits->set[hash >> bits->shift]);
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

bool text_has_word(struct str text, struct str word)
{
    for (size_t from = 0, at; word.len && (at = str_find(str_from(text, from), word)) != NOT_FOUND;
         from += at + 1) {
        const size_t start = from + at, end = start + word.len;

        if ((!start || !is_word(text.ptr[start - 1])) &&
            (end == text.len || !is_word(text.ptr[end])))
            return true;
    }
    return false;
}
