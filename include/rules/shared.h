/* shared.h - conditions that a pack's rules share, under its key `conditions`.
 *
 * One takes arguments and gives captures, as a function does. Its body sees the arguments, MATCH
 * and the subject of the call, and nothing else; only what it declares under `binds` comes out.
 * The body is compiled for its call, since that settles its subject and its language. */
#pragma once

#include "rules/condition.h"

struct shared_condition {
    const char *name;
    const struct pack *pack;
    strings arguments, captures; /* each argument's name, and the capture that it is in the body */
    strings binds;
    const struct node *where;
    struct location at;
    bool shipped;
    LIST(const struct postponed *) compiled; /* calls whose body a like one may take */
};

/* Checks one entry of `conditions`, and adds it to the pack. */
bool shared_declare(struct pack *pack, const struct node *key, bool shipped, struct error *err);
/* What this key calls, or NULL. A condition hides a fact of its name, except in its own body. */
const struct shared_condition *shared_named(const struct test_compiler *c, const char *key);
bool compile_call(struct test_compiler *c, const struct shared_condition *condition,
                  const struct node *key, struct about subject, struct test *test);
