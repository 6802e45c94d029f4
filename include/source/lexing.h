/* lexing.h - what the lexer of each language builds its tokens with. */
#pragma once

#include "source/lexer.h"

struct lexing {
    struct arena *arena;
    struct tokens *out;
    struct str text;
    uint32_t open; /* the innermost bracket or directive that is still open */
    unsigned depth;
    bool in_directive;
};

/* Appends a token, and pairs it when it is a bracket. */
void emit(struct lexing *lexing, enum token_kind kind, size_t start, size_t end);
void emit_comment(struct lexing *lexing, size_t start, size_t end);
/* Keeps the first problem. */
void lexing_problem(struct lexing *lexing, size_t at, const char *problem);

void lex_c(struct lexing *lexing, size_t at);
void lex_cmake(struct lexing *lexing, size_t at);
void lex_starlark(struct lexing *lexing, size_t at);
void lex_make(struct lexing *lexing, size_t at);
