/* prospect.h - rules out rules for a file before they search it. */
#pragma once

#include "match/scan.h"

/* What the words of a text leave of a rule's patterns. */
struct prospect {
    bool any, tokens_expected;
    bool announced; /* something other than a regex without words */
};

/* Clears those of the candidate's `possible` that cannot match. */
struct prospect narrow_patterns(struct source *source, const struct candidate *candidate);
/* Whether a shared condition about the file or the tree fails, as far as asking first pays. */
bool fails_file_test(const struct scanner *scanner, struct knowledge *knowledge,
                     struct source *source, const struct rule *rule);
/* Takes a source's notes, and does what needs no other file's while its text is at hand. Gives
 * `settled` for scan_further, or NULL when no rule is left. */
const bool *take_first_look(struct arena *arena, const struct scanner *scanner, unsigned worker,
                            struct file *file, struct str text);
/* Whether the file has been read already, and no rule is left for it. */
bool is_cleared(const struct scanner *scanner, const struct file *file);
