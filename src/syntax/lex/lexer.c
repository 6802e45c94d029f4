#include "syntax/lex/c_text.h"
#include "syntax/lex/lexing.h"

/* A "}" closes its block past at most this many brackets that were left open. */
enum { UNCLOSED_REACH = 32 };

void lexing_problem(struct lexing *lexing, size_t at, const char *problem)
{
    if (!lexing->out->problem) {
        lexing->out->problem = problem;
        lexing->out->problem_at = (uint32_t)at;
    }
}

/* C may be unbalanced in a macro or a dead branch, so there a stray closer is passed over. */
static uint32_t find_opener(struct lexing *lexing, char closer)
{
    const struct token *tokens = lexing->out->items;
    const char opener = (char)(closer == ')' ? '(' : closer - 2);
    unsigned depth = lexing->depth;

    for (uint32_t open = lexing->open; depth && tokens[open].kind == TOKEN_OPEN;
         open = tokens[open].parent) {
        depth--;
        if (lexing->text.ptr[tokens[open].start] == opener) {
            lexing->depth = depth;
            return open;
        }
        if (closer != '}' || lexing->out->language != LANGUAGE_CUDA ||
            lexing->depth - depth > UNCLOSED_REACH)
            break;
    }
    return 0;
}

void pair_bracket(struct lexing *lexing)
{
    struct tokens *out = lexing->out;
    const uint32_t index = (uint32_t)out->count - 1, start = out->items[index].start;

    if (token_kind(out, index) == TOKEN_OPEN) {
        lexing->open = index;
        if (++lexing->depth > NESTING_LIMIT)
            lexing_problem(lexing, start, "brackets nest deeper than the limit of 2000");
        return;
    }
    const uint32_t opener = find_opener(lexing, lexing->text.ptr[start]);
    if (opener) {
        out->items[opener].partner = index;
        out->items[index].partner = opener;
        lexing->open = out->items[index].parent = out->items[opener].parent;
    } else if (out->language != LANGUAGE_CUDA) {
        lexing_problem(lexing, start, "this bracket closes nothing");
    }
}

void emit_comment(struct lexing *lexing, size_t start, size_t end)
{
    PUSH(lexing->arena, lexing->out->comments, {(uint32_t)start, (uint32_t)end});
}

/* Compilers end a line at a bare CR and git does not, so no edit could suit both. Inside a string
 * or a block comment it makes no difference. */
static void refuse_bare_cr(struct lexing *lexing)
{
    const struct tokens *out = lexing->out;
    const char *bytes = out->text.ptr;

    for (size_t at = 0; (at = c_next_bare_cr(out->text, at)) < out->text.len;
         at += strspn(bytes + at, "\r \t")) {
        const struct token *token = &out->items[token_at(out, at)];
        if (out->comments.items && ranges_hold(&out->comments, at)
                ? bytes[out->comments.items[range_at(&out->comments, at)].start + 1] != '*'
                : token->kind != TOKEN_STRING || token->start > at)
            lexing_problem(lexing, at, "a line ends in a bare CR; save the file with LF or CRLF");
    }
}

struct tokens lex(struct arena *arena, enum language language, struct str text)
{
    static void (*const lexers[LANGUAGE_BY_CONTENT + 1])(struct lexing *, size_t) = {
        [LANGUAGE_CUDA] = lex_c,
        [LANGUAGE_CMAKE] = lex_cmake,
        [LANGUAGE_STARLARK] = lex_starlark,
        [LANGUAGE_MAKE] = lex_make,
        [LANGUAGE_PYTHON] = lex_starlark,
        [LANGUAGE_MESON] = lex_starlark,
        [LANGUAGE_SHELL] = lex_shell,
        [LANGUAGE_MSBUILD] = lex_msbuild,
    };
    struct tokens out = {.language = language, .text = text};
    struct lexing lexing = {.arena = arena, .out = &out, .text = text};

    out.capacity = lexers[language] ? text.len / 5 + 8 : 2;
    out.items = arena_alloc_raw(arena, out.capacity * sizeof *out.items);
    emit(&lexing, TOKEN_EDGE, 0, 0);
    if (lexers[language])
        lexers[language](&lexing, bom_length(text));
    if (lexing.open && language != LANGUAGE_CUDA)
        lexing_problem(&lexing, out.items[lexing.open].start, "this bracket is never closed");
    lexing.open = 0;
    emit(&lexing, TOKEN_EDGE, text.len, text.len);
    if (language == LANGUAGE_CUDA)
        refuse_bare_cr(&lexing);
    return out;
}

struct str spliced_spelling(const struct tokens *tokens, uint32_t start)
{
    size_t index;

    FIRST_WHERE(index, tokens->spellings.count, tokens->spellings.items[index].start >= start);
    return tokens->spellings.items[index].text;
}

size_t token_at(const struct tokens *tokens, size_t offset)
{
    size_t index;

    FIRST_WHERE(index, tokens->count - 1, tokens->items[index].end > offset);
    return index;
}

size_t token_near(const struct tokens *tokens, size_t offset, size_t near)
{
    enum { REACH = 64 };
    size_t index;

    if (tokens->items[near].start > offset || near + REACH >= tokens->count ||
        tokens->items[near + REACH].end <= offset)
        return token_at(tokens, offset);
    FIRST_WHERE(index, REACH, tokens->items[near + index].end > offset);
    return near + index;
}

size_t no_break_space_in_name(const struct tokens *tokens)
{
    const struct str text = tokens->text;

    for (const char *at = text.ptr, *end = at + text.len;
         (at = memchr(at, '\xa0', (size_t)(end - at))); at++) {
        const size_t offset = (size_t)(at - text.ptr), token = token_at(tokens, offset);
        /* After any other high byte, this one ends a letter of UTF-8. */
        const bool is_no_break = !offset || at[-1] == '\xc2' || !(at[-1] & 0x80);

        if (is_no_break && token_kind(tokens, token) == TOKEN_NAME &&
            tokens->items[token].start <= offset)
            return offset;
    }
    return NOT_FOUND;
}

struct str string_content(struct str literal)
{
    while (literal.len && is_word(*literal.ptr))
        literal = str_from(literal, 1);
    size_t quotes = str_starts(literal, "\"\"\"") || str_starts(literal, "'''") ? 3 : 1;
    return literal.len >= 2 * quotes ? str_slice(literal, quotes, literal.len - quotes) : literal;
}
