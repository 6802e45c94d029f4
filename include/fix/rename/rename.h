/* rename.h - renames that know what each name means.
 *
 * Both steps change the plan's findings, and run before those become fixes. */
#pragma once

#include "fix/plan/plan.h"

/* The rules of rules/rename.yaml. The first finds the old name in code, and plan_renames decides
 * each of its findings. */
#define RENAME_PACK "rename"
#define RENAME_SYMBOL_ID RENAME_PACK "/symbol"
#define RENAME_COMMENT_ID RENAME_PACK "/comment"
#define RENAME_STRING_ID RENAME_PACK "/string"

struct renaming {
    const char *symbol;     /* the old name with its qualifier, without a leading "::" */
    const char *old, *new;  /* without */
    const char *parameters; /* of the one overload that is meant, as in "(int) const"; or "" */
};

/* Reads OLD=NEW. */
bool renaming_parse(struct arena *arena, const char *text, struct renaming *renaming,
                    struct error *err);
/* All of plan->renames become one fix, or none if a name would then find something else. */
void plan_renames(struct plan *plan);
/* Gives up the fixes of users' rules that would rename only some of the methods that override each
 * other, and ties together those that rename all. */
void keep_overrides_together(struct plan *plan);
