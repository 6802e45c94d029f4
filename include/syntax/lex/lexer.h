/* lexer.h - lossless tokens: byte ranges in an unchanged buffer.
 *
 * Between tokens there are only white space, line splices and comments. Every #if branch is
 * lexed. Token 0 and the last token are TOKEN_EDGE, so neighbours need no bounds check and 0 can
 * mean "none". ">>" and ">>>" are single ">" tokens, since they may close templates. */
#pragma once

#include "syntax/lex/language.h"
#include "syntax/lex/words.h"

enum { NESTING_LIMIT = 2000 };

enum token_kind {
    TOKEN_EDGE,
    TOKEN_NAME, /* also a keyword, and a word in CMake, Make or a script */
    TOKEN_NUMBER,
    TOKEN_STRING, /* also a character, and the text of an #error */
    TOKEN_HEADER, /* an include's path, with its quotes or angle brackets */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_PUNCT,
    TOKEN_DIRECTIVE, /* the # that starts one; its partner is the TOKEN_END */
    TOKEN_END,       /* empty: ends a directive, or a logical line of Python, Make or a script */
};

struct token {
    uint32_t start, end;
    uint32_t partner; /* the matching bracket, or 0 */
    uint32_t parent;  /* the enclosing opener or TOKEN_DIRECTIVE, or 0 */
    uint8_t kind;
    bool in_directive, spliced;
};

struct spelling {
    uint32_t start;
    struct str text;
};

struct tokens {
    enum language language;
    struct str text;
    struct token *items;
    size_t count, capacity;
    ranges comments;
    LIST(struct spelling) spellings; /* of the tokens with a line splice inside */
    const char *problem;             /* why the tokens cannot be trusted, or NULL */
    uint32_t problem_at;
};

/* `text` must be padded as by fs_read, and outlive the tokens. */
struct tokens lex(struct arena *arena, enum language language, struct str text);
/* The comments that lex() finds in a language with Python's syntax, several times as fast. */
ranges python_comments(struct arena *arena, enum language language, struct str text);

struct str spliced_spelling(const struct tokens *tokens, uint32_t start);

/* As the compiler reads it, without line splices. */
static inline struct str token_text(const struct tokens *tokens, size_t index)
{
    const struct token *token = &tokens->items[index];

    return token->spliced ? spliced_spelling(tokens, token->start)
                          : str_slice(tokens->text, token->start, token->end);
}

static inline enum token_kind token_kind(const struct tokens *tokens, size_t index)
{
    return (enum token_kind)tokens->items[index].kind;
}

static inline bool token_is(const struct tokens *tokens, size_t index, const char *text)
{
    return str_is(token_text(tokens, index), text);
}

static inline bool token_listed(const struct tokens *tokens, size_t index, const char *words)
{
    return str_among(token_text(tokens, index), words);
}

/* The same for a literal, and quicker: each call keeps a filter of its words. */
#define token_among(tokens, index, words) word_among(token_text(tokens, index), words)

/* The first token that ends after `offset`; the last edge when there is none. */
size_t token_at(const struct tokens *tokens, size_t offset);
/* The same, and quicker when it lies shortly after the token `near`. */
size_t token_near(const struct tokens *tokens, size_t offset, size_t near);
/* The offset of the first no-break space that was taken as part of a name, or NOT_FOUND. */
size_t no_break_space_in_name(const struct tokens *tokens);
/* A string token's text without its prefix and quotes. */
struct str string_content(struct str literal);
