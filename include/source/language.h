/* language.h - what kind of file a name, or failing that its first lines, stands for. */
#pragma once

#include "base/str.h"

/* In the order of the enum. */
#define LANGUAGE_NAMES "cuda cmake starlark make text"

enum language {
    LANGUAGE_CUDA, /* and C and C++ */
    LANGUAGE_CMAKE,
    LANGUAGE_STARLARK, /* and setup.py */
    LANGUAGE_MAKE,
    LANGUAGE_TEXT,       /* anything else */
    LANGUAGE_BY_CONTENT, /* a name with no ending */
};

/* How a compiler takes a file of LANGUAGE_CUDA. */
enum dialect { DIALECT_HEADER, DIALECT_C, DIALECT_CXX, DIALECT_CUDA };

enum language language_of_name(const char *name);
enum dialect dialect_of_name(const char *name);
/* For LANGUAGE_BY_CONTENT. `text` must be padded as by fs_read. */
enum language language_of_content(struct str text);
/* Why these bytes cannot be read as source code, or NULL. */
const char *encoding_problem(struct str text);

static inline unsigned language_bit(enum language language)
{
    return 1U << language;
}
