/* directive.h - the conditions of #if, and the branches that assumptions about macros rule out. */
#pragma once

#include "syntax/evaluator/value.h"
#include "syntax/lex/outline.h"

/* What the macros of a condition are. Embed it in whatever knows. */
struct macro_oracle {
    struct arena *arena;
    struct value (*is_defined)(struct macro_oracle *oracle, struct str name);
    /* Of the macro at the token `at`, with any arguments. */
    struct value (*value)(struct macro_oracle *oracle, const struct tokens *tokens, size_t at);
};

/* `condition` must be padded as by fs_read. */
struct value directive_value(struct macro_oracle *oracle, struct str condition);
/* That of the branch's own condition; true for an #else. */
struct value branch_value(struct macro_oracle *oracle, struct str text,
                          const struct branch *branch);

const struct assumption *assumption_about(const assumptions *assumed,
                                          struct str macro); /* or NULL */
/* The other pass is that in which the macros that are `undefined_in_a_pass` are so. */
struct value assumed_defined(const struct assumption *macro, bool other_pass);
struct value assumed_value(const struct assumption *macro, bool other_pass);

/* Whether the assumptions alone rule out the branch at `offset`, which needs no other file. A
 * condition that names none of the assumed macros, `#if 0` included, rules out nothing. */
bool ruled_out(const struct outline *outline, struct str text, size_t offset,
               const assumptions *assumed);
