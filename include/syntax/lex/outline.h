/* outline.h - the includes, #if branches and comments of a C text, found without lexing its code.
 */
#pragma once

#include "base/str.h"

enum { NO_BRANCH = -1 };

enum branch_kind { BRANCH_IF, BRANCH_IFDEF, BRANCH_IFNDEF, BRANCH_ELSE };

struct branch {
    enum branch_kind kind;
    uint32_t start;              /* of the directive that opens it */
    uint32_t keyword, condition; /* where these parts of that directive start */
    uint32_t body, end;          /* from that directive's line end to the next one's # */
    int32_t parent, previous;    /* previous: the branch before it in the same #if */
    bool stops;                  /* its first directive is #error */
};

/* The words before a header's path that a skim takes no note of. */
#define INCLUDES_BEYOND_SKIM "__has_include include_next"

struct include {
    const char *path;    /* as written */
    uint32_t start, end; /* the directive, without its line end */
    uint32_t reach;      /* the end of its branch; UINT32_MAX in none but the include guard */
    int32_t branch : 31;
    bool angled : 1;
};

typedef LIST(struct include) include_list;

struct outline {
    LIST(struct branch) branches;
    include_list includes;
    int32_t guard;     /* the branch that is the include guard, or NO_BRANCH */
    uint32_t once_end; /* the end of `#pragma once` or of the guard's #define, or 0 */
};

/* Whether what stands in this branch is under no #if but the include guard. */
static inline bool is_unconditional(const struct outline *outline, int32_t branch)
{
    return branch == NO_BRANCH || branch == outline->guard;
}

/* The `reach` of an include in this branch. */
static inline uint32_t reach_of_branch(const struct outline *outline, int32_t branch)
{
    return is_unconditional(outline, branch) ? UINT32_MAX : outline->branches.items[branch].end;
}

/* A #define or #undef. */
struct macro_line {
    struct range rest; /* after that word */
    bool is_undef;
};

typedef LIST(struct macro_line) macro_lines;

struct skim {
    struct outline outline;
    ranges comments; /* as the lexer would find them */
    ranges literals; /* each string of the lexer lies in one, but for its prefix */
    macro_lines definitions;
};

/* In one of a skim's, or in a prefix such as u8R before it. */
bool may_be_in_literal(const ranges *literals, size_t offset);
/* For both, `text` must be padded as by fs_read, and the result does not refer to it. */
struct skim skim_text(struct arena *arena, struct str text);
/* Leaves nothing in the arena but the outline. */
struct outline *outline_of(struct arena *arena, struct str text);
struct outline outline_copy(struct arena *arena, const struct outline *outline);
/* The innermost branch whose body holds `offset`. */
int32_t branch_at(const struct outline *outline, size_t offset);
/* The next one of the same #if, or NO_BRANCH. */
int32_t branch_after(const struct outline *outline, int32_t branch);
/* Whether the compiler has been through `branch` whenever it reaches `offset`. */
bool branch_covers(const struct outline *outline, int32_t branch, size_t offset);

/* What a pack takes for granted about a macro: its value lies in this range. */
struct assumption {
    const char *macro;
    long low, high;
    bool always_defined;
    bool undefined_in_a_pass; /* the same code is also compiled without it */
    bool settled, absent;     /* the user has said that it is always defined, or that it never is */
};

typedef LIST(struct assumption) assumptions;
