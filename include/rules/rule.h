/* rule.h - compiled rules, and the choice among them. */
#pragma once

#include "rules/awaited_error.h"
#include "rules/condition.h"
#include "rules/pack.h"

#include <stdatomic.h>

/* What an example may say of its findings, in the order of enum status. */
#define EXAMPLE_STATUSES "fixable unsafe manual"

enum safety { SAFETY_SAFE, SAFETY_UNSAFE };

enum action_kind {
    ACTION_REPLACE,
    ACTION_REMOVE,
    ACTION_ADD_AFTER,
    ACTION_ADD_BEFORE,
    ACTION_ADD_INTO,
    ACTION_INSERT_BEFORE,
    ACTION_INSERT_AFTER,
    ACTION_BRANCH
};

/* One entry of `edits`. */
struct action {
    enum action_kind kind;
    const char *capture;
    const struct template *text;
    bool each; /* at every place that a fact bound to the capture, however few */
};

/* Text that goes once into the pack's header, or into the file itself if the pack has none. */
struct block {
    const struct template *text;
    size_t rank;     /* blocks that land together stand in this order */
    strings between; /* none, or the texts that open and close a section which blocks share */
    /* Where captures choose among blocks: it is wanted when `chooser` expands to `choice`. */
    const struct template *chooser;
    const char *choice;
};

/* What to do about a match. */
struct remedy {
    struct location at;
    const struct test *where;
    const struct template *message, *fix, *group;
    const char *place; /* the capture at which the finding is shown; NULL for the match */
    LIST(struct action) actions;
    LIST(const struct template *) includes;
    LIST(struct block) blocks;
    enum safety safety;
    bool once;         /* it is not made again where it has been made, even if that would end */
    bool required;     /* without it, the code no longer builds or runs as it did */
    long braces;       /* the column past which a lone statement gets braces, or 0 */
    atomic_bool taken; /* it has decided a match */
};

/* A change that the rule's fix makes to the commands that its build files produce. */
struct flag_change {
    struct substitution substitution;
    struct regex *reaching; /* only for units that include a path like this; or NULL */
};

struct rule {
    const char *id, *summary, *doc;
    const struct pack *pack;
    const struct node *examples; /* or NULL */
    struct finder finder;
    const struct awaited_error *awaits; /* or NULL */
    LIST(struct remedy) remedies;       /* the first whose `where` holds; the last has none */
    file_tests file_tests;
    LIST(struct flag_change) flag_changes;
    bool preserves;     /* promises not to change what the compiler sees */
    bool pasted;        /* its fix is meant for an argument that a macro pastes */
    atomic_uint traits; /* see rule_has_trait */
    bool shipped;
    bool required; /* a case may say otherwise */
    size_t order;
    const struct rule_source *_Atomic unfinished; /* see rule_sketch */
    struct lifetime *lifetime;                    /* in which a sketch is finished */
};

struct rule_choice {
    strings select, ignore;
    settings given;
    const char *root;
    bool everything; /* for listing: also opt-in packs and those that lack a parameter */
    bool strict;     /* checks shipped rules as thoroughly as users' */
    bool lazy;       /* only sketches shipped rules */
};

struct ruleset {
    const struct catalog *catalog;
    LIST(const struct pack *) packs;
    LIST(const struct rule *) rules;
};

bool rule_compile(const struct rule_source *source, const struct pack *pack, bool trusted,
                  struct rule *rule, struct error *err);
/* Compiles only what a trusted rule looks for, and its words for people. Most runs need no more of
 * most rules; any thread may call rule_finish for the rest once there is a match. */
bool rule_sketch(const struct rule_source *source, const struct pack *pack, struct rule *rule,
                 struct error *err);
bool rule_finish(const struct rule *rule, struct error *err);
bool ruleset_choose(const struct catalog *catalog, const struct rule_choice *choice,
                    struct ruleset *set, struct error *err);

static inline bool remedy_fixes(const struct remedy *remedy)
{
    return remedy->fix || remedy->actions.count || remedy->includes.count || remedy->blocks.count;
}

/* Whether one of its conditions has it. */
bool rule_has_trait(const struct rule *rule, enum test_trait trait);
/* "safe", "unsafe", "safe or unsafe" or "manual". */
const char *rule_fix_kind(const struct rule *rule);
