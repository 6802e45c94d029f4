#include "syntax/lex/token_index.h"

const struct token_index *token_index_of(struct arena *arena, const struct tokens *tokens)
{
    struct token_index *index = NEW(arena, struct token_index);
    uint32_t *next = arena_alloc_raw(arena, tokens->count * sizeof *next);

    index->next = next;
    for (uint32_t at = (uint32_t)tokens->count; at-- > 1;) {
        const struct str text = token_text(tokens, at);

        if (text.len) {
            uint32_t *first = &index->first[tag_of(text)];

            next[at] = *first;
            *first = at;
        }
    }
    return index;
}
