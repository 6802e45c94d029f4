/* lexing.h - what the lexer of each language builds its tokens with. */
#pragma once

#include "syntax/lex/lexer.h"

struct lexing {
    struct arena *arena;
    struct tokens *out;
    struct str text;
    uint32_t open; /* the innermost bracket or directive that is still open */
    unsigned depth;
    bool in_directive;
};

void pair_bracket(struct lexing *lexing); /* the last token */

/* Appends a token, and pairs it when it is a bracket. */
static inline void emit(struct lexing *lexing, enum token_kind kind, size_t start, size_t end)
{
    struct tokens *out = lexing->out;

    if (out->count == out->capacity)
        out->items = list_grow(lexing->arena, out->items, &out->capacity, sizeof *out->items);
    out->items[out->count++] =
        (struct token){(uint32_t)start, (uint32_t)end,        0,    lexing->open,
                       (uint8_t)kind,   lexing->in_directive, false};
    if (kind == TOKEN_OPEN || kind == TOKEN_CLOSE)
        pair_bracket(lexing);
}

void emit_comment(struct lexing *lexing, size_t start, size_t end);
void end_logical_line(struct lexing *lexing);
/* Keeps the first problem. */
void lexing_problem(struct lexing *lexing, size_t at, const char *problem);

void lex_c(struct lexing *lexing, size_t at);
/* Takes spaces and simple tokens, and gives the offset of the first thing that is neither. A < in a
 * directive is not simple, since it may open a path. */
size_t lex_simple_run(struct lexing *lexing, size_t base);
void lex_cmake(struct lexing *lexing, size_t at);
void lex_starlark(struct lexing *lexing, size_t at); /* and Python */
void lex_make(struct lexing *lexing, size_t at);
void lex_shell(struct lexing *lexing, size_t at);
void lex_msbuild(struct lexing *lexing, size_t at);
