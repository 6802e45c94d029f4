/* c_text.h - where C's comments, literals and line splices end. Shared by the lexer and the much
 * quicker directive scan, so that the two cannot disagree.
 *
 * `text` must be padded as by fs_read. Each function returns the offset after the thing that
 * starts at `at`, or `at` itself when no such thing starts there. */
#pragma once

#include "base/simd.h"
#include "base/str.h"

size_t c_skip_splices(struct str text, size_t at);
/* A line comment ends before its line end. */
size_t c_skip_comment(struct str text, size_t at);
/* White space, splices and comments. */
size_t c_skip_trivia(struct str text, size_t at);
/* With its digit separators and suffix. */
size_t c_skip_number(struct str text, size_t at);
/* `at` is the opening quote. One that is never closed ends with its line, as in compilers. */
size_t c_skip_literal(struct str text, size_t at);
/* The offset of the line end that closes the directive in which `at` lies. */
size_t c_directive_end(struct str text, size_t at);
/* The next CR that is no part of a line end, or the text's length. */
size_t c_next_bare_cr(struct str text, size_t from);

/* A walk from directive to directive. Start one with its text and arena. */
struct c_walk {
    struct str text;
    struct arena *arena;
    size_t at;
    ranges comments, literals; /* those that it has passed; see struct skim */
};

/* From the # to the line end. False after the last. */
bool c_next_directive(struct c_walk *walk, struct range *directive);

static inline bool c_is_name_byte(char c)
{
    return is_word(c) || c == '$' || (c & 0x80);
}

static inline size_t bom_length(struct str text)
{
    return str_starts(text, "\xef\xbb\xbf") ? 3 : 0;
}
