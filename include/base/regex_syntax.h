/* regex_syntax.h - what the text of a regex says that PCRE2 does not tell. */
#pragma once

#include "base/str.h"

/* A name that two groups share although both can take part in one match; empty for none. The
 * pattern must be one that PCRE2 accepts. */
struct str ambiguous_group_name(const char *pattern);
/* Whether it has a \r that is neither optional nor in a class, and so tells CRLF from LF. */
bool demands_carriage_return(const char *pattern);
/* Whether the one group of this name is written \b(?<NAME>\w++). */
bool group_takes_whole_word(const char *pattern, struct str name);
/* Past a character, an escape, a class, a quoted run or a comment. */
const char *skip_regex_item(const char *at, bool extended);
