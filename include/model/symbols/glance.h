/* glance.h - what a text cannot declare, told from the bytes beside a name. Most files that hold a
 * name only use it, and this spares them the lexer and the summary. */
#pragma once

#include "base/str.h"

/* Whether the name at these bytes is surely not declared there. The summary obeys this too, so the
 * two cannot disagree. `text` must be padded as by fs_read. */
bool is_mere_use(struct str text, size_t start, size_t end);
/* It does not see a name that a line splice cuts. */
bool may_declare(struct str text, struct str name);
