/* Most tokens of C and Python are one word or one character, and masks find those with few
 * branches. */
#include "syntax/lex/c_text.h"
#include "syntax/lex/lexing.h"

#include <pthread.h>

/* What a token that starts with one byte may go on with, after its first word or character. */
enum { MORE_NAME = 1, MORE_NUMBER = 2, MORE_OPERATOR = 4, MORE_DOT = 8, ANYTHING = 16 };

struct byte_class {
    uint8_t kind, goes_on_with, continues;
};

static struct byte_class classes[UINT8_MAX + 1];

static struct byte_class class_of_start(char c)
{
    if (is_word(c))
        return is_digit(c) ? (struct byte_class){TOKEN_NUMBER, MORE_NUMBER, 0}
                           : (struct byte_class){TOKEN_NAME, MORE_NAME, 0};
    if (is_one_of(c, "([{)]}"))
        return (struct byte_class){is_one_of(c, "([{") ? TOKEN_OPEN : TOKEN_CLOSE, 0, 0};
    if (is_one_of(c, ",;?~."))
        return (struct byte_class){TOKEN_PUNCT, c == '.' ? MORE_DOT : 0, 0};
    return (struct byte_class){TOKEN_PUNCT, is_one_of(c, "<>=+-*&|:!%^") ? MORE_OPERATOR : ANYTHING,
                               0};
}

static void classify_bytes(void)
{
    for (unsigned i = 0; i < COUNT(classes); i++) {
        const char c = (char)i;

        classes[i] = class_of_start(c);
        classes[i].continues = ANYTHING |
                               (is_one_of(c, "\"'\\") || c_is_name_byte(c) ? MORE_NAME : 0) |
                               (is_one_of(c, ".'+-\\") ? MORE_NUMBER : 0) |
                               (is_one_of(c, "<>=+-&|:*\\") ? MORE_OPERATOR : 0) |
                               (is_one_of(c, ".*\\") || is_digit(c) ? MORE_DOT : 0);
    }
}

struct byte_classes {
    uint64_t words, spaces; /* a bit for each byte */
};

static struct byte_classes block_at(const char *bytes, bool minds_lines)
{
    const unsigned char line_end = minds_lines ? ' ' : '\n';
    struct byte_classes block = {.words = word_bytes(bytes)};

#pragma GCC unroll 4
    for (unsigned at = 0; at < BLOCK; at += sizeof(lanes)) {
        const lanes c = lanes_at(bytes + at);

        block.spaces |= lane_bits((lanes)((c == ' ') | (c == '\t') | (c == line_end))) << at;
    }
    return block;
}

size_t lex_simple_run(struct lexing *lexing, size_t base)
{
    const unsigned char *bytes = (const unsigned char *)lexing->text.ptr;
    const unsigned char opens_path = lexing->in_directive ? '<' : 0;
    const bool is_c = lexing->out->language == LANGUAGE_CUDA;
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, classify_bytes);
    for (size_t end = base;; base = MAX(base + BLOCK, end)) {
        const struct byte_classes block =
            block_at(lexing->text.ptr + base, lexing->in_directive || !is_c);

        for (uint64_t starts = ~block.spaces & ~(block.words & block.words << 1); starts;
             starts &= starts - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(starts);
            const uint64_t gaps = ~block.words >> bit;
            const size_t at = base + bit, word = gaps ? (size_t)__builtin_ctzll(gaps) : BLOCK - bit;
            const struct byte_class *class = &classes[bytes[at]];

            end = at + word + !word;
            while (!gaps && is_word((char)bytes[end]))
                end++;
            if (class->goes_on_with & classes[bytes[end]].continues || bytes[at] == opens_path) {
                if (!is_c || bytes[at] != ':' || bytes[end] != ':')
                    return at;
                starts &= ~(2ULL << bit);
                end++;
            }
            emit(lexing, class->kind, at, end);
        }
    }
}
