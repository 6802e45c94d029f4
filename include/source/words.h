/* words.h - finds which of many words a text holds, in one pass and without lexing it. */
#pragma once

#include "base/map.h"

enum { WORD_FILTER_BITS = 15 };

/* The second letter tells little: so many names start with "__" or "cu". */
struct word_start {
    unsigned char first, third;
    unsigned char any_third; /* all ones for a word too short to have one */
};

/* A zeroed dictionary is empty. Its memory lasts until the program ends. */
struct dictionary {
    struct map numbers;
    unsigned char filter[1 << WORD_FILTER_BITS];
    /* While there are this few, only words that start like one of them are looked at. */
    struct word_start starts[4];
    unsigned start_count;
};

/* Words are numbered from 0 in the order they are first added. The text is borrowed. */
size_t dictionary_add(struct dictionary *dictionary, struct str word);
/* Sets seen[n] for each word n in `text`, which must be padded as by fs_read, and says whether
 * there was any. A word cut by a line splice could be any word, and so sets them all. */
bool dictionary_scan(const struct dictionary *dictionary, struct str text, bool *seen);
/* Takes the next run of letters, digits and underscores off `rest`. */
bool next_word(struct str *rest, struct str *word);
