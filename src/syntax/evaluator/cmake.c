/* The arguments of CMake's if(). */
#include "base/fs.h"
#include "syntax/evaluator/languages.h"
#include "syntax/lex/words.h"

static bool is_among_nocase(struct str word, const char *words)
{
    for (struct str rest = str_of(words), one; str_next(&rest, ' ', &one);)
        if (str_eq_nocase(word, one))
            return true;
    return false;
}

static struct value with_constants(struct value value)
{
    const bool yes = is_among_nocase(value.text, "on yes true y"),
               no = is_among_nocase(value.text, "off no false n ignore notfound 0");

    if (value.kind != VALUE_TEXT || (!yes && !no))
        return value;
    return value_resting(value_truth(yes, no), value.assumed);
}

static struct value operand(const struct environment *environment, const struct tokens *tokens,
                            size_t at)
{
    const struct str text = token_text(tokens, at);

    if (token_is(tokens, at - 1, "MATCHES"))
        return value_text(text);
    const struct value value = with_constants(expand(environment, LANGUAGE_CMAKE, text));
    if (value.kind != VALUE_TEXT || value.assumed || token_kind(tokens, at) == TOKEN_STRING ||
        is_digit(*text.ptr))
        return value;
    return with_constants(environment->variable(environment, value.text));
}

/* In `DEFINED X AND X VERSION_GREATER 12`, the compiler's version is there whenever it runs. */
static bool guards_version(const struct environment *environment, const struct tokens *tokens,
                           size_t at)
{
    return !environment->may_lack_toolkit && token_is(tokens, at - 1, "DEFINED") &&
           !token_is(tokens, at - 2, "NOT") &&
           token_is(tokens, at, "CMAKE_CUDA_COMPILER_VERSION") && token_is(tokens, at + 1, "AND") &&
           at + 3 < tokens->count &&
           text_has_word(token_text(tokens, at + 2), token_text(tokens, at)) &&
           str_starts(token_text(tokens, at + 3), "VERSION_");
}

struct value cmake_condition(const struct environment *environment, struct str text)
{
    const struct tokens tokens =
        lex(environment->arena, LANGUAGE_CMAKE, fs_padded(environment->arena, text));
    terms row = {0};

    for (size_t at = 1; at + 1 < tokens.count; at++) {
        struct term term = term_of(token_text(&tokens, at));

        if (token_among(
                &tokens, at,
                "DEFINED EXISTS TARGET COMMAND POLICY TEST IS_DIRECTORY IS_ABSOLUTE IS_SYMLINK")) {
            at += at + 2 < tokens.count;
            term.value = guards_version(environment, &tokens, at) ? value_truth(true, false)
                                                                  : value_open(false);
        } else if (term.operation == OP_NONE) {
            term.value = operand(environment, &tokens, at);
            if (str_starts(token_text(&tokens, at - 1), "STR") ||
                str_starts(token_text(&tokens, at + 1), "STR"))
                term.value.order = ORDER_AS_TEXT;
        }
        term.text = str_slice(text, tokens.items[at].start, tokens.items[at].end);
        PUSH(environment->arena, row, term);
    }
    return row_value(environment, &row);
}
