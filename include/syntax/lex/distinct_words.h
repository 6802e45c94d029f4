/* distinct_words.h - the words of a text, without most of their repeats. */
#pragma once

#include "base/str.h"

struct hashed_word {
    uint64_t hash;
    struct range bytes;
};

typedef LIST(struct hashed_word) hashed_words;

/* Words that are alike in their length, ends and middle have one hash. */
uint64_t word_hash(struct str word);
/* Each word that lies in one of the parts is there at least once, unless all 64 bits of two hashes
 * are alike by chance. `text` must be padded as by fs_read. */
hashed_words distinct_words(struct arena *arena, struct str text, const ranges *parts);
