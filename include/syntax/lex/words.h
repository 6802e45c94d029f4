/* words.h - finds which of many words a text holds, in one pass and without lexing it. */
#pragma once

#include "base/map.h"

enum { WORD_FILTER_BITS = 16 };

/* A word is looked for in each of these apart, and has a number for each. */
enum word_place { IN_CODE, IN_COMMENTS, WORD_PLACES };

/* The letters between tell little: so many names start with "__" or "cuda". */
struct word_start {
    unsigned char first, fifth;
};

/* Rules out most words of a text before they are looked up. */
struct word_filter {
    uint64_t hashes[(1 << WORD_FILTER_BITS) / 64]; /* a set, by word_hash */
    uint64_t prefix_heads[(1 << 16) / 64];         /* a set, by the first three bytes */
    /* While there are this few, only words that start like one of them are looked at. */
    struct word_start starts[4];
    unsigned start_count;
};

/* A zeroed dictionary is empty. Its memory is the current lifetime's. */
struct dictionary {
    struct map entries;
    struct word_filter filters[WORD_PLACES + 1]; /* the last is for both places */
    LIST(struct str) prefixes;                   /* the entries that end in a star */
    uint32_t count;
    bool signs; /* a scan that passes each word of the code notes its signature too */
};

/* All words of a text, as a set that may answer yes for a word that it lacks. */
struct word_signature;

struct word_set {
    const struct word_signature *signature; /* or NULL */
    uint32_t count;
    bool everything; /* the text cannot be read */
    bool spliced;    /* a line splice cuts a word, which a search of the bytes would miss */
    uint32_t numbers[];
};

/* A hash that is quicker than it is good, to be shifted right. The word is not empty. */
static inline uint32_t word_mix(struct str word)
{
    const unsigned char *bytes = (const unsigned char *)word.ptr;

    return (bytes[0] | bytes[word.len / 2] << 8 | bytes[word.len - 1] << 16 |
            (uint32_t)word.len << 24) *
           2654435761U;
}

/* Space-separated words that are asked about often. */
struct word_list {
    struct str text;
    /* A set: the words of one byte by that byte, then the others by word_mix. Each part is 0 until
     * it is first needed, and then has its lowest bit set. */
    _Atomic uint64_t marks[8];
};

uint64_t word_list_marks(struct word_list *list, size_t part);

static inline uint32_t word_mark(struct str word)
{
    return word.len == 1 ? (unsigned char)*word.ptr : 256 + (word_mix(word) >> 24);
}

static inline bool word_list_has(struct word_list *list, struct str word)
{
    if (!word.len)
        return false;
    const uint32_t mark = word_mark(word);
    const uint64_t known = list->marks[mark / 64];
    return (known ? known : word_list_marks(list, mark / 64)) >> mark % 64 & 1 &&
           ((word.len == 1 && mark % 64) || str_listed(word, list->text));
}

/* Of a literal. Each use keeps its own. */
#define WORD_LIST(words)                                                                           \
    ({                                                                                             \
        static struct word_list listed = {.text = {"" words, sizeof(words) - 1}};                  \
        &listed;                                                                                   \
    })
/* As str_among, and quicker. */
#define word_among(word, words) word_list_has(WORD_LIST(words), word)

/* Whether it is a word, or two or more bytes of one and a star. */
bool fits_dictionary(struct str word);
/* Words are numbered from 0 in the order they are first added. The text is borrowed. One that
 * ends in a star stands for all that start so. */
uint32_t dictionary_add(struct dictionary *dictionary, enum word_place place, struct str word);
const uint32_t *dictionary_find(const struct dictionary *dictionary, enum word_place place,
                                struct str word); /* or NULL */
/* Whether scanning a whole text takes less time than finding its comments would. */
bool dictionary_is_small(const struct dictionary *dictionary);
/* `text` must be padded as by fs_read. Without `comments`, every word counts for both places. */
const struct word_set *dictionary_scan(struct arena *arena, const struct dictionary *dictionary,
                                       struct str text, const ranges *comments);
bool word_set_has(const struct word_set *set, uint32_t number);
/* Also true for a word that is not in the dictionary, and when `set` is NULL. */
bool may_be_in_code(const struct dictionary *dictionary, const struct word_set *set,
                    struct str word);

/* `text` must be padded as by fs_read. */
const struct word_signature *signature_of_words(struct arena *arena, struct str text);
bool signature_has_word(const struct word_signature *bits, struct str word);

/* Takes the next run of letters, digits and underscores off `rest`. */
bool next_word(struct str *rest, struct str *word);
/* Whether it is there, and no part of a longer word. It may be several, as in `prop.major`. */
bool text_has_word(struct str text, struct str word);
