/* macros.h - the #define and #undef lines of one file, read without lexing its code. */
#pragma once

#include "base/map.h"
#include "syntax/lex/lexer.h"

struct file;

struct macro {
    struct str name;
    struct str parameters; /* with their parentheses; empty for a macro without any */
    struct str body;       /* as written, with any comments and line splices */
    struct file *file;
    uint32_t offset; /* of the name */
    bool is_undef;
    const struct macro *earlier; /* of that name in the file, or NULL */
};

typedef LIST(const struct macro *) macro_list;

/* Gives each name's last `struct macro`. The text must be padded as by fs_read, and is copied. */
struct map macros_of_text(struct arena *arena, struct file *file, struct str text);
/* What the use at the token `at` stands for, one level deep and on one line; it is padded as by
 * fs_read. `end` gets the token after the use. Its `ptr` is NULL where the arguments do not fit. */
struct str macro_expand(struct arena *arena, const struct macro *macro, const struct tokens *tokens,
                        size_t at, size_t *end);

enum argument_fate { ARGUMENT_DROPPED, ARGUMENT_USED, ARGUMENT_PASTED };

/* What the body does with the token `inner` of an argument of the use at `at`. Where the arguments
 * do not fit, it counts as used. */
enum argument_fate macro_argument_fate(const struct macro *macro, const struct tokens *tokens,
                                       size_t at, size_t inner);
