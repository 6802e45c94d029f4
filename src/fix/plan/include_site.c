/* Puts an added include under the conditions of its uses, so that no other build meets it. */
#include "fix/plan/stages.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/words.h"

enum { MOST_ALTERNATIVES = 3 };

struct reading {
    struct arena *arena;
    struct str text;
    const struct outline *outline;
    ranges directives;
};

static struct reading read_file(struct arena *arena, struct tree *tree, struct file *file)
{
    struct reading r = {arena, .outline = file_outline(tree, file, NULL)};
    struct range directive;

    if (!r.outline->branches.count || !file_read(tree, file, arena, &r.text, &(struct error){0}))
        return (struct reading){arena, .outline = NULL};
    for (struct c_walk walk = {r.text, .arena = arena}; c_next_directive(&walk, &directive);)
        PUSH(arena, r.directives, directive);
    return r;
}

/* On one line, and without comments. */
static const char *written_between(const struct reading *r, size_t at, size_t end)
{
    struct buf out = {.arena = r->arena};

    for (size_t next; (next = c_skip_trivia(r->text, at)) < end; at = next + 1) {
        buf_adds(&out, next > at && out.len ? " " : "");
        buf_addc(&out, r->text.ptr[next]);
    }
    return buf_str(&out).ptr;
}

static bool is_one_operand(const char *test)
{
    test += str_starts(str_of(test), "defined") ? strlen("defined") : 0;
    for (size_t i = strspn(test, "( "); test[i]; i++)
        if (!is_word(test[i]))
            return !test[i + strspn(test + i, ") ")];
    return true;
}

static const char *negated(struct arena *arena, const char *test)
{
    return *test == '!' && is_one_operand(test + 1)
               ? test + 1
               : format(arena, is_one_operand(test) ? "!%s" : "!(%s)", test);
}

static const char *test_of(const struct reading *r, const struct branch *branch)
{
    const char *written = written_between(r, branch->condition, branch->body);

    return branch->kind == BRANCH_IF ? written
                                     : format(r->arena, "%sdefined(%s)",
                                              branch->kind == BRANCH_IFNDEF ? "!" : "", written);
}

/* What holds in a branch, outermost first. */
static strings tests_of(const struct reading *r, int32_t branch)
{
    const struct branch *branches = r->outline->branches.items;

    if (is_unconditional(r->outline, branch))
        return (strings){0};
    strings tests = tests_of(r, branches[branch].parent);
    if (branches[branch].kind != BRANCH_ELSE)
        strings_add_new(r->arena, &tests, test_of(r, &branches[branch]));
    for (int32_t i = branches[branch].previous; i != NO_BRANCH; i = branches[i].previous)
        strings_add_new(r->arena, &tests, negated(r->arena, test_of(r, &branches[i])));
    return tests;
}

/* The word after `at`, which is moved past it. */
static struct str take_word(const struct reading *r, size_t *at)
{
    const size_t start = c_skip_trivia(r->text, *at);

    for (*at = start; is_word(r->text.ptr[*at]);)
        ++*at;
    return str_slice(r->text, start, *at);
}

/* The tests around the use that have the same outcome at `from`: the file sets none of their
 * macros in between. */
static strings tests_settled_at(const struct reading *r, size_t from, size_t use)
{
    strings tests = tests_of(r, branch_at(r->outline, use));

    for (size_t i = range_at(&r->directives, from);
         tests.count && i < r->directives.count && r->directives.items[i].end < use; i++) {
        size_t at = r->directives.items[i].start + 1, kept = 0;

        if (!str_among(take_word(r, &at), "define undef"))
            continue;
        const struct str macro = take_word(r, &at);
        EACH (test, tests)
            if (!text_has_word(str_of(*test), macro))
                tests.items[kept++] = *test;
        tests.count = kept;
    }
    return tests;
}

/* The operands of its outermost ||, or else the test itself. */
static strings alternatives_of(struct arena *arena, const char *test)
{
    const struct str text = str_of(test);
    strings operands = {0};
    size_t from = 0, depth = 0;

    for (size_t at = 0; at < text.len && !str_has(text, '?'); at++) {
        depth += (size_t)((test[at] == '(') - (test[at] == ')'));
        if (!depth && str_starts(str_from(text, at), "||")) {
            PUSH(arena, operands, str_cstr(arena, str_trim(str_slice(text, from, at))));
            from = ++at + 1;
        }
    }
    PUSH(arena, operands, str_cstr(arena, str_trim(str_from(text, from))));
    return operands;
}

static bool follows_from(struct arena *arena, const strings *known, const char *test)
{
    const strings operands = alternatives_of(arena, test);

    EACH (operand, operands)
        if (strings_have(known, *operand))
            return true;
    return strings_have(known, test);
}

static bool holds_all(struct arena *arena, const strings *known, const strings *tests)
{
    EACH (test, *tests)
        if (!follows_from(arena, known, *test))
            return false;
    return true;
}

static bool is_taken_for(const struct reading *r, int32_t branch, size_t use)
{
    const strings tests = tests_of(r, branch),
                  known = tests_settled_at(r, r->outline->branches.items[branch].start, use);

    return holds_all(r->arena, &known, &tests);
}

bool is_read_before(struct tree *tree, struct file *file, const struct include *include, size_t use)
{
    struct arena scratch = {0};
    const struct reading r = read_file(&scratch, tree, file);
    const bool is_read = r.outline && include->end <= use && include->branch != NO_BRANCH &&
                         is_taken_for(&r, include->branch, use);

    arena_release(&scratch);
    return is_read;
}

static bool serves_all(const struct reading *r, int32_t branch, const ranges *uses)
{
    EACH (use, *uses)
        if (!branch_covers(r->outline, branch, use->start) && !is_taken_for(r, branch, use->start))
            return false;
    return true;
}

/* Of the #ifs at file level that hold the first use, or an include before it, the one with the
 * most conditions that is taken for all uses. */
static int32_t best_branch(const struct reading *r, struct nesting *nesting, struct file *file,
                           const ranges *uses, size_t first)
{
    const struct branch *branches = r->outline->branches.items;
    LIST(int32_t) candidates = {0};
    int32_t best = NO_BRANCH;
    size_t most = 0;

    for (int32_t i = branch_at(r->outline, first); i != NO_BRANCH; i = branches[i].parent)
        PUSH(r->arena, candidates, i);
    EACH (include, r->outline->includes)
        if (include->end < first && include->branch != NO_BRANCH)
            PUSH(r->arena, candidates, include->branch);
    EACH (branch, candidates) {
        const size_t count = tests_of(r, *branch).count;

        if (count > most && serves_all(r, *branch, uses) &&
            !is_nested(nesting, file, branches[*branch].start)) {
            best = *branch;
            most = count;
        }
    }
    return best;
}

static const char *joined(struct arena *arena, const strings *tests, const char *between)
{
    strings operands = {0};

    EACH (test, *tests)
        PUSH(arena, operands,
             tests->count > 1 && strpbrk(*test, "|?") ? format(arena, "(%s)", *test) : *test);
    return strings_join(arena, &operands, between);
}

static const char *directive_for(struct arena *arena, const char *test)
{
    const bool negative = *test == '!';
    const struct str rest = str_of(test + negative);

    if (!str_starts(rest, "defined(") || !is_one_operand(rest.ptr))
        return format(arena, "#if %s", test);
    return format(arena, "#if%sdef %.*s", negative ? "n" : "",
                  SPAN(str_slice(rest, strlen("defined("), rest.len - 1)));
}

static bool has_opposites(struct arena *arena, const strings *tests)
{
    EACH (test, *tests)
        if (strings_have(tests, negated(arena, *test)))
            return true;
    return false;
}

/* Beyond those of `branch`: the tests that all uses share, or else one of each. NULL when a use
 * has none. */
static const char *condition_of(const struct reading *r, int32_t branch, size_t from,
                                const ranges *uses)
{
    const strings known = tests_of(r, branch);
    strings shared = {0}, outermost = {0}, alternatives = {0};

    EACH (use, *uses) {
        const strings settled = tests_settled_at(r, from, use->start);
        strings around = {0}, tests = {0};

        EACH (test, settled)
            if (!follows_from(r->arena, &known, *test))
                PUSH(r->arena, around, *test);
        EACH (test, around)
            if (use == uses->items || strings_have(&shared, *test))
                PUSH(r->arena, tests, *test);
        shared = tests;
        if (!around.count)
            return NULL;
        if (alternatives.count > MOST_ALTERNATIVES)
            continue;
        strings_add_new(r->arena, &outermost, around.items[0]);
        const strings operands = alternatives_of(r->arena, around.items[0]);
        EACH (operand, operands)
            strings_add_new(r->arena, &alternatives, *operand);
    }
    if (shared.count)
        return directive_for(r->arena, joined(r->arena, &shared, " && "));
    return alternatives.count > MOST_ALTERNATIVES || has_opposites(r->arena, &outermost) ||
                   has_opposites(r->arena, &alternatives)
               ? NULL
               : directive_for(r->arena, joined(r->arena, &alternatives, " || "));
}

/* The end of the first #include or #endif from `at` on after which no #if below `level` is open. */
static size_t end_at_level(const struct reading *r, int32_t level, size_t at)
{
    for (size_t i = range_at(&r->directives, at); i < r->directives.count; i++) {
        const struct range directive = r->directives.items[i];
        const int32_t branch = branch_at(r->outline, directive.start);

        if ((is_unconditional(r->outline, branch) || branch == level) &&
            str_among(take_word(r, &(size_t){directive.start + 1}), "include endif"))
            return line_after(r->text, directive.end);
    }
    return r->text.len;
}

/* In `branch`, under what else the uses need, and after each include that may define that. */
static struct include_site site_in(const struct reading *r, struct nesting *nesting,
                                   struct file *file, int32_t branch, const ranges *uses,
                                   size_t first)
{
    struct include_site site = {.branch = branch};
    const struct include *last = NULL;

    EACH (include, r->outline->includes)
        if (include->start < first && end_at_level(r, branch, include->start) <= first &&
            (branch == NO_BRANCH || branch_covers(r->outline, branch, include->start)))
            last = include;
    if (last && is_nested(nesting, file, last->start))
        return site;
    const size_t from = last ? end_at_level(r, branch, last->start)
                             : include_position(r->text, r->outline, branch, first).at;
    site.condition = condition_of(r, branch, from, uses);
    site.not_before = site.condition && last ? (uint32_t)from : 0;
    return site;
}

struct include_site site_for_uses(struct arena *arena, struct nesting *nesting, struct file *file,
                                  const ranges *uses)
{
    const struct reading r = read_file(arena, nesting->tree, file);
    size_t first = UINT32_MAX;

    if (!r.outline)
        return (struct include_site){.branch = NO_BRANCH};
    EACH (use, *uses)
        first = MIN(first, use->start);
    const int32_t branch = best_branch(&r, nesting, file, uses, first);
    const struct include_site site = site_in(&r, nesting, file, branch, uses, first);
    /* What follows a branch that has ended may define what a further condition tests. */
    return site.condition && branch != NO_BRANCH && !branch_covers(r.outline, branch, first)
               ? site_in(&r, nesting, file, NO_BRANCH, uses, first)
               : site;
}
