/* token_index.h - where the tokens with each tag are, so that a search visits only those. */
#pragma once

#include "syntax/lex/lexer.h"

enum { TAG_BITS = 11 };

/* A quick hash of a token's text, which is not empty. */
static inline uint16_t tag_of(struct str text)
{
    return (uint16_t)(word_mix(text) >> (32 - TAG_BITS));
}

struct token_index {
    uint32_t first[1 << TAG_BITS]; /* token with each tag, or 0 */
    uint32_t *next;                /* token with the same tag, or 0 */
};

const struct token_index *token_index_of(struct arena *arena, const struct tokens *tokens);

#define EACH_TAGGED(at, index, tag)                                                                \
    for (uint32_t at = (index)->first[tag]; (at); (at) = (index)->next[at])
