/* shell.h - command lines as a POSIX shell splits them. Nothing is expanded or run. */
#pragma once

#include "base/str.h"

/* Appends the words of `line`. False when a quote is left open. */
bool shell_split(struct arena *arena, struct str line, strings *words);
/* A line that splits back into `words`. */
const char *shell_join(struct arena *arena, const strings *words);
const char *shell_quote(struct arena *arena, const char *word);
