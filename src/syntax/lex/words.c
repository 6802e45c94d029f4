#include "syntax/lex/words.h"
#include "base/bits.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/distinct_words.h"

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
};

static size_t filter_index(uint64_t hash)
{
    return hash >> (64 - WORD_FILTER_BITS);
}

/* Two bits of one part mistake a fifth as many words as one bit does. */
static inline uint64_t bits_of(uint64_t hash)
{
    return 1ULL << (hash >> 34) % 64 | 1ULL << (hash >> 40) % 64;
}

static const struct word_signature *signature_for(struct arena *arena, const hashed_words *words)
{
    enum { BITS_PER_WORD = 12 };
    unsigned width = 9;

    while (((size_t)1 << width) < BITS_PER_WORD * words->count)
        width++;
    struct word_signature *bits = arena_alloc(arena, sizeof *bits + ((size_t)1 << width) / 8);
    bits->shift = 64 - (width - 6);
    EACH (word, *words)
        bits->set[word->hash >> bits->shift] |= bits_of(word->hash);
    return bits;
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

    if (!is_prefix)
        set_bit(filter->hashes, filter_index(word_hash(word)));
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
        add_to_filter(&dictionary->filters[WORD_PLACES], word);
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
    return has_few_starts(&dictionary->filters[WORD_PLACES]);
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

/* Notes the entry `key` for a word at `at`. WORD_PLACES says that its place is not known yet. */
static void look_up(struct scan *scan, struct str key, size_t at, enum word_place found_in)
{
    const struct entry *entry = map_get(&scan->dictionary->entries, key);

    if (entry && found_in == WORD_PLACES && scan->comments)
        found_in = ranges_hold(scan->comments, at) ? IN_COMMENTS : IN_CODE;
    for (enum word_place place = 0; entry && place < WORD_PLACES; place++) {
        const uint32_t number = entry->numbers[place];

        if (number != NO_NUMBER && !scan->seen[number] &&
            (found_in == place || found_in == WORD_PLACES)) {
            scan->seen[number] = true;
            scan->numbers[scan->count++] = number;
        }
    }
}

static void look_up_prefixes(struct scan *scan, struct str word, size_t at, enum word_place place)
{
    EACH (prefix, scan->dictionary->prefixes)
        if (!memcmp(prefix->ptr, word.ptr, 2) && prefix->len - 1 <= word.len &&
            prefix->ptr[prefix->len - 2] == word.ptr[prefix->len - 2] &&
            !memcmp(prefix->ptr, word.ptr, prefix->len - 1))
            look_up(scan, *prefix, at, place);
}

static inline void note_word(struct scan *scan, enum word_place place, struct hashed_word hashed)
{
    const struct word_filter *filter = &scan->dictionary->filters[place];
    const struct str word = str_slice(scan->text, hashed.bytes.start, hashed.bytes.end);

    if (has_bit(filter->hashes, filter_index(hashed.hash)))
        look_up(scan, word, hashed.bytes.start, place);
    if (has_bit(filter->prefix_heads, head_of(word.ptr, word.ptr[2])))
        look_up_prefixes(scan, word, hashed.bytes.start, place);
}

static void note_word_at(struct scan *scan, enum word_place place, size_t start)
{
    const char *text = scan->text.ptr;
    size_t end = start;

    if (start && is_word(text[start - 1]))
        return;
    while (is_word(text[end]))
        end++;
    note_word(scan, place,
              (struct hashed_word){word_hash(str_slice(scan->text, start, end)),
                                   {(uint32_t)start, (uint32_t)end}});
}

static void scan_by_starts(struct scan *scan, enum word_place place, const ranges *parts)
{
    const struct word_filter *filter = &scan->dictionary->filters[place];
    lanes firsts[COUNT(filter->starts)], fifths[COUNT(filter->starts)];

    for (unsigned i = 0; i < filter->start_count; i++) {
        firsts[i] = (lanes){0} + filter->starts[i].first;
        fifths[i] = (lanes){0} + filter->starts[i].fifth;
    }
    EACH (part, *parts)
        for (size_t at = part->start; at < part->end; at += BLOCK)
            for (uint64_t starts = possible_starts(filter, firsts, fifths, scan->text.ptr + at);
                 starts; starts &= starts - 1) {
                const size_t start = at + (size_t)__builtin_ctzll(starts);

                if (start < part->end)
                    note_word_at(scan, place, start);
            }
}

/* Gives the words of the parts, unless the dictionary has so few that it passed most by. */
static hashed_words scan_parts(struct scan *scan, struct arena *scratch, enum word_place place,
                               const ranges *parts, bool needs_all)
{
    if (!needs_all && has_few_starts(&scan->dictionary->filters[place])) {
        scan_by_starts(scan, place, parts);
        return (hashed_words){0};
    }
    const hashed_words words = distinct_words(scratch, scan->text, parts);
    EACH (word, words)
        note_word(scan, place, *word);
    return words;
}

/* Comments are a third of a header, and few words are wanted in them. */
static hashed_words scan_apart(struct scan *scan, struct arena *scratch)
{
    const size_t most = scan->comments->count + 1;
    ranges code = {arena_alloc_raw(scratch, most * sizeof *code.items), 0, most},
           runs = {arena_alloc_raw(scratch, most * sizeof *runs.items), 0, most};
    uint32_t from = 0;

    for (size_t next = 0; next < scan->comments->count; from = LAST(runs).end) {
        PUSH(scratch, runs, ranges_take_run(scan->comments, scan->text, &next));
        PUSH(scratch, code, {from, LAST(runs).start});
    }
    PUSH(scratch, code, {from, (uint32_t)scan->text.len});
    scan_parts(scan, scratch, IN_COMMENTS, &runs, false);
    return scan_parts(scan, scratch, IN_CODE, &code, scan->dictionary->signs);
}

const struct word_set *dictionary_scan(struct arena *arena, const struct dictionary *dictionary,
                                       struct str text, const ranges *comments)
{
    static const struct word_set none;
    const bool apart = comments && !dictionary_is_small(dictionary),
               signs = apart && dictionary->signs;
    struct arena scratch = {0};
    struct scan scan = {dictionary, text, .comments = comments};
    struct buf cut = {.arena = &scratch};
    struct word_set *set = NULL;

    scan.seen = NEW_ARRAY(&scratch, bool, dictionary->count);
    scan.numbers = arena_alloc_raw(&scratch, dictionary->count * sizeof *scan.numbers);
    hashed_words words =
        apart ? scan_apart(&scan, &scratch)
              : scan_parts(&scan, &scratch, WORD_PLACES,
                           &(ranges){&(struct range){0, (uint32_t)text.len}, 1, 1}, false);
    for (size_t at = 0; next_cut_word(text, &at, &cut);) {
        look_up(&scan, buf_str(&cut), at - 1, WORD_PLACES);
        look_up_prefixes(&scan, buf_str(&cut), at - 1, WORD_PLACES);
        PUSH(&scratch, words, {.hash = word_hash(buf_str(&cut))});
    }
    if (scan.count || cut.len || signs) {
        set = arena_alloc(arena, sizeof *set + scan.count * sizeof *scan.numbers);
        set->signature = signs ? signature_for(arena, &words) : NULL;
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
    hashed_words words =
        distinct_words(&scratch, text, &(ranges){&(struct range){0, (uint32_t)text.len}, 1, 1});

    for (size_t at = 0; next_cut_word(text, &at, &cut);)
        PUSH(&scratch, words, {.hash = word_hash(buf_str(&cut))});
    const struct word_signature *bits = signature_for(arena, &words);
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
