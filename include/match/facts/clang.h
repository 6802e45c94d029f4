/* clang.h - libclang's answers, for the families of facts that build on them. */
#pragma once

#include "match/facts/family.h"

/* For a row of a table. */
#define FROM_LIBCLANG .looks_beyond = true, .only_in_c = true

/* NULL, and a question of the evaluation, until libclang has answered. The last notes that doubt.
 */
const struct facts *facts_on_topic(struct evaluation *e, const struct capture *place,
                                   enum topic topic);
const struct facts *facts_about(struct evaluation *e, const struct capture *place);
const struct facts *answer_about(struct evaluation *e, const struct subject *subject);
/* As `doubt`, for what the answer leaves open. It also notes a header that the parse lacked. */
PRINTF(3)
enum truth unresolved(struct evaluation *e, const struct facts *facts, const char *form, ...);
enum truth yield_type(struct evaluation *e, subjects *out, const struct type_facts *type);
/* The doubt about a type that is only known in part. */
enum truth partly_known(struct evaluation *e, const struct type_facts *type);

/* The facts `type`, `returns`, `space` and `function`. */
enum truth type_of(struct evaluation *e, const struct subject *of, subjects *out);
enum truth return_type(struct evaluation *e, const struct subject *of, subjects *out);
enum truth enclosing_space(struct evaluation *e, const struct subject *of, subjects *out);
enum truth enclosing_function(struct evaluation *e, const struct subject *of, subjects *out);
