/* written.h - what the tokens say about a name, for when libclang is not needed or cannot tell. */
#pragma once

#include "match/evaluate.h"

/* What the files compiled together with a source declare under one name. */
struct declared {
    bool macro, conditional_macro, alias, other;
    const char *type; /* as written before the name; NULL when there is none, or they differ */
};

struct declared find_declared(struct evaluation *e, struct source *source, struct str name);
/* Whether the name is the project's own: declared, defined or reached as a member. */
enum truth is_own(struct evaluation *e, const struct capture *place);
/* These give NULL where the tokens leave room for doubt. */
const struct type_facts *written_type(struct evaluation *e, const struct capture *place);
const struct type_facts *written_return_type(struct evaluation *e, const struct capture *place);
const char *written_space(const struct capture *place);
/* Whether `value` and the function around `place` are declared with one type name, to which the
 * project gives no meaning of its own. */
bool written_as_return_type(struct evaluation *e, const struct capture *value,
                            const struct capture *place);
