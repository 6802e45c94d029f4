/* flags.h - a compile command as a list of options. */
#pragma once

#include "base/error.h"
#include "project/nvcc_options.h"

struct flag {
    enum flag_role role;
    const char *clang; /* libclang's name for it, or NULL */
    const char *value; /* NULL when it takes none */
    strings words;     /* a slice of the command */
};

typedef LIST(struct flag) flags;

flags flags_read(struct arena *arena, const strings *args);
/* Replaces @file and --options-file by what the files hold. */
bool flags_expand(struct arena *arena, const strings *args, const char *folder, strings *out,
                  struct error *err);
/* A lasting copy, whose words are shared with all others. */
strings flags_keep(const strings *args);
/* The options for libclang, with absolute paths. Nothing that could load or run code passes. */
void flags_for_clang(const strings *args, const char *folder, bool is_nvcc, strings *out);
/* The include folders, absolute. */
void flags_folders(const strings *args, const char *folder, strings *out);
