/* sources.h - whether anything in the tree builds a file of C, C++ or CUDA, or sets a switch.
 *
 * It goes by the text of the build files alone, and errs towards "built". */
#pragma once

#include "model/buildfile/model.h"
#include "project/tree.h"

/* What one thread has read and decided. Start one with its arena and tree. */
struct built_files {
    struct arena *arena;
    struct tree *tree;
    struct map texts, globs, verdicts, switches;
    int most_listed[DIALECT_CUDA + 1]; /* above 0 for yes, below for no */
};

/* A source is built if it has a command, if a build file has its stem or a glob for it, if any code
 * has its name, or if the build files do not account for most of its kind. A header is built if a
 * file that includes it is, or if none does and it is the project's own. A build file or a script
 * is, unless nothing that is built loads it. Comments name nothing. */
bool is_built(struct built_files *known, struct file *file);
/* Whether a build file, a template or a manual has the macro's name, with or without its prefix. */
bool is_offered(struct built_files *known, struct str macro);
/* Whether a file that the build fills in, such as config.h.in, has the variable's name. */
bool is_in_template(struct built_files *known, struct str variable);
/* Whether a CMake file expands the variable, tests it, passes its name, or computes names. */
bool may_read_variable(const struct build_file *file, struct str name);

/* For sources.c, loading.c and readers.c. */

bool is_build_file(struct tree *tree, struct file *file);
/* A build file, a template, a manual or a script: where a switch or a script would be named. */
bool may_instruct(struct tree *tree, struct file *file);
/* That of a build file has blanks for its comments. */
struct str text_kept(struct built_files *known, struct file *file);
/* Whether that has the word. A file that lacks it altogether is not lexed. */
bool kept_text_has(struct built_files *known, struct file *file, struct str word);
/* As is_built, for a file that is no source, and without its memory. */
bool is_loaded(struct built_files *known, struct file *file);
