/* language_inference.h - gives a file the language of what reads it, whatever its name ends in.
 *
 * What a source includes is a source. What a Makefile or CMake file includes is one of those. What
 * they hand to a compiler under `-x cu` or `LANGUAGE CUDA` is a source if it looks like one. */
#pragma once

#include "project/tree.h"

/* Whether it is one by its name, which no inference overrules. */
bool is_surely_source(const struct file *file);
/* Whether infer_languages would leave it as it is. */
bool has_final_language(const struct file *file);
/* Call it before the targets are scanned. With the tree's dictionary set, the read that finds a
 * file's includes notes its words too. */
void infer_languages(struct tree *tree);
