#include "source/c_text.h"
#include "source/lexing.h"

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
            lexing->depth - depth > NESTING_LIMIT)
            break;
    }
    return 0;
}

void emit(struct lexing *lexing, enum token_kind kind, size_t start, size_t end)
{
    struct tokens *out = lexing->out;
    const uint32_t index = (uint32_t)out->count;

    PUSH(lexing->arena, *out,
         {(uint32_t)start, (uint32_t)end, 0, lexing->open, (uint8_t)kind, lexing->in_directive,
          false});
    if (kind == TOKEN_OPEN) {
        lexing->open = index;
        if (++lexing->depth > NESTING_LIMIT)
            lexing_problem(lexing, start, "brackets nest deeper than the limit of 2000");
    } else if (kind == TOKEN_CLOSE) {
        uint32_t opener = find_opener(lexing, lexing->text.ptr[start]);

        if (opener) {
            out->items[opener].partner = index;
            out->items[index].partner = opener;
            lexing->open = out->items[index].parent = out->items[opener].parent;
        } else if (out->language != LANGUAGE_CUDA) {
            lexing_problem(lexing, start, "this bracket closes nothing");
        }
    }
}

void emit_comment(struct lexing *lexing, size_t start, size_t end)
{
    PUSH(lexing->arena, lexing->out->comments, {(uint32_t)start, (uint32_t)end});
}

struct tokens lex(struct arena *arena, enum language language, struct str text)
{
    static void (*const lexers[])(struct lexing *, size_t) = {lex_c, lex_cmake, lex_starlark,
                                                              lex_make};
    struct tokens out = {.language = language, .text = text};
    struct lexing lexing = {.arena = arena, .out = &out, .text = text};

    out.capacity = language < COUNT(lexers) ? text.len / 8 + 8 : 2;
    out.items = arena_alloc_raw(arena, out.capacity * sizeof *out.items);
    emit(&lexing, TOKEN_EDGE, 0, 0);
    if (language < COUNT(lexers))
        lexers[language](&lexing, bom_length(text));
    if (lexing.open && language != LANGUAGE_CUDA)
        lexing_problem(&lexing, out.items[lexing.open].start, "this bracket is never closed");
    lexing.open = 0;
    emit(&lexing, TOKEN_EDGE, text.len, text.len);
    return out;
}

struct str spliced_spelling(const struct tokens *tokens, uint32_t start)
{
    size_t low = 0;

    for (size_t high = tokens->spellings.count; high - low > 1;) {
        size_t middle = (low + high) / 2;

        *(tokens->spellings.items[middle].start <= start ? &low : &high) = middle;
    }
    return tokens->spellings.items[low].text;
}

size_t token_at(const struct tokens *tokens, size_t offset)
{
    size_t high = tokens->count - 1;

    for (size_t low = 0; high - low > 1;) {
        size_t middle = (low + high) / 2;

        *(tokens->items[middle].end <= offset ? &low : &high) = middle;
    }
    return high;
}

size_t comment_at(const struct tokens *tokens, size_t offset)
{
    size_t low;

    FIRST_WHERE(low, tokens->comments.count, tokens->comments.items[low].end > offset);
    return low;
}

bool in_comment(const struct tokens *tokens, size_t offset)
{
    size_t index = comment_at(tokens, offset);

    return index < tokens->comments.count && tokens->comments.items[index].start <= offset;
}

struct str string_content(struct str literal)
{
    while (literal.len && is_word(*literal.ptr))
        literal = str_from(literal, 1);
    size_t quotes = str_starts(literal, "\"\"\"") || str_starts(literal, "'''") ? 3 : 1;
    return literal.len >= 2 * quotes ? str_slice(literal, quotes, literal.len - quotes) : literal;
}
