#include "syntax/lex/outline.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/words.h"

struct scan {
    struct arena *scratch;
    struct str text;
    struct outline outline;
    int32_t current;
    bool just_opened; /* the directive before this one opened the current branch */
    int32_t guard_candidate;
    uint32_t guard_define_end;
    macro_lines definitions;
};

struct directive {
    uint32_t start, keyword, rest, end;
    char name[16]; /* without line splices; cut short when it is longer than any that matters */
};

static struct directive read_directive(struct str text, struct range whole)
{
    const uint32_t keyword = (uint32_t)MIN(c_skip_trivia(text, whole.start + 1), whole.end);
    struct directive directive = {whole.start, keyword, keyword, whole.end, ""};

    for (size_t at = keyword, len = 0; is_word(text.ptr[at]); at = c_skip_splices(text, at + 1)) {
        if (len + 1 < sizeof directive.name)
            directive.name[len++] = text.ptr[at];
        directive.rest = (uint32_t)at + 1;
    }
    return directive;
}

static void add_include(struct scan *scan, const struct directive *directive)
{
    size_t at = c_skip_trivia(scan->text, directive->rest);
    const char *open = scan->text.ptr + at;

    if (at >= directive->end || (*open != '"' && *open != '<'))
        return;
    struct str path = {open + 1, strcspn(open + 1, *open == '<' ? ">\r\n" : "\"\r\n")};
    PUSH(scan->scratch, scan->outline.includes,
         {intern(path), directive->start, directive->end, .branch = scan->current,
          .angled = *open == '<'});
}

static void close_branch(struct scan *scan, size_t end)
{
    struct branch *branch = &scan->outline.branches.items[scan->current];

    branch->end = (uint32_t)end;
    scan->current = branch->parent;
}

static void open_branch(struct scan *scan, const struct directive *directive, int32_t previous)
{
    const struct str name = str_of(directive->name);
    enum branch_kind kind = str_is(name, "else")     ? BRANCH_ELSE
                            : str_ends(name, "ndef") ? BRANCH_IFNDEF
                            : str_ends(name, "def")  ? BRANCH_IFDEF
                                                     : BRANCH_IF;

    PUSH(scan->scratch, scan->outline.branches,
         {kind, directive->start, directive->keyword, directive->rest, directive->end,
          (uint32_t)scan->text.len + 1, scan->current, previous, .stops = false});
    scan->current = (int32_t)scan->outline.branches.count - 1;
}

/* Whether the current branch tests that the macro being defined is not defined yet. */
static bool defines_guard(const struct scan *scan, const struct directive *define)
{
    const struct branch *branch = &scan->outline.branches.items[scan->current];
    struct str condition = str_slice(scan->text, branch->condition, branch->body);
    struct str body = str_slice(scan->text, define->rest, define->end), tested, defined;

    if (branch->kind == BRANCH_IF) {
        if (!str_starts(str_trim(condition), "!") || str_has(condition, '&') ||
            str_has(condition, '|') || !next_word(&condition, &tested) ||
            !str_is(tested, "defined"))
            return false;
    } else if (branch->kind != BRANCH_IFNDEF) {
        return false;
    }
    return branch->parent == NO_BRANCH && branch->previous == NO_BRANCH &&
           next_word(&condition, &tested) && next_word(&body, &defined) && str_eq(tested, defined);
}

static void take(struct scan *scan, const struct directive *directive)
{
    const struct str name = str_of(directive->name);
    const int32_t current = scan->current;
    const bool just_opened = scan->just_opened;

    scan->just_opened = false;
    if (str_is(name, "define") || str_is(name, "undef")) {
        PUSH(scan->scratch, scan->definitions,
             {{directive->rest, directive->end}, *name.ptr == 'u'});
        if (just_opened && *name.ptr == 'd' && defines_guard(scan, directive)) {
            scan->guard_candidate = current;
            scan->guard_define_end = directive->end;
        }
    } else if (str_is(name, "include") || str_is(name, "import")) {
        add_include(scan, directive);
    } else if (just_opened && str_is(name, "error")) {
        scan->outline.branches.items[current].stops = true;
    } else if (str_starts(name, "if")) {
        open_branch(scan, directive, NO_BRANCH);
        scan->just_opened = true;
    } else if (current != NO_BRANCH && str_starts(name, "el")) {
        close_branch(scan, directive->start);
        open_branch(scan, directive, current);
    } else if (current != NO_BRANCH && str_is(name, "endif")) {
        close_branch(scan, directive->start);
        if (current == scan->guard_candidate &&
            c_skip_trivia(scan->text, directive->end) == scan->text.len) {
            scan->outline.guard = current;
            scan->outline.once_end = MAX(scan->outline.once_end, scan->guard_define_end);
        }
    } else if (str_is(name, "pragma") &&
               str_starts(str_trim(str_slice(scan->text, directive->rest, directive->end)),
                          "once") &&
               (current == NO_BRANCH || current == scan->guard_candidate)) {
        scan->outline.once_end = directive->end;
    }
}

struct skim skim_text(struct arena *arena, struct str text)
{
    struct scan scan = {arena, text, {.guard = NO_BRANCH}, NO_BRANCH, .guard_candidate = NO_BRANCH};
    struct c_walk walk = {.text = text, .arena = arena};

    for (struct range whole; c_next_directive(&walk, &whole);) {
        const struct directive directive = read_directive(text, whole);

        take(&scan, &directive);
    }
    EACH (include, scan.outline.includes)
        include->reach = reach_of_branch(&scan.outline, include->branch);
    return (struct skim){scan.outline, walk.comments, walk.literals, scan.definitions};
}

bool may_be_in_literal(const ranges *literals, size_t offset)
{
    const size_t next = range_at(literals, offset);

    return next < literals->count && literals->items[next].start <= offset + strlen("u8R");
}

struct outline outline_copy(struct arena *arena, const struct outline *outline)
{
    return (struct outline){LIST_COPY(arena, outline->branches),
                            LIST_COPY(arena, outline->includes), outline->guard, outline->once_end};
}

struct outline *outline_of(struct arena *arena, struct str text)
{
    struct arena scratch = {0};
    struct outline *outline = NEW(arena, struct outline);
    const struct skim skim = skim_text(&scratch, text);

    *outline = outline_copy(arena, &skim.outline);
    arena_release(&scratch);
    return outline;
}

int32_t branch_at(const struct outline *outline, size_t offset)
{
    const struct branch *branches = outline->branches.items;
    int32_t low = NO_BRANCH;

    for (int32_t high = (int32_t)outline->branches.count; high - low > 1;) {
        int32_t middle = low + (high - low) / 2;

        *(branches[middle].body <= offset ? &low : &high) = middle;
    }
    while (low != NO_BRANCH && branches[low].end <= offset)
        low = branches[low].parent;
    return low;
}

bool branch_covers(const struct outline *outline, int32_t branch, size_t offset)
{
    if (is_unconditional(outline, branch))
        return true;
    const struct branch *range = &outline->branches.items[branch];
    return range->body <= offset && offset < range->end;
}

int32_t branch_after(const struct outline *outline, int32_t branch)
{
    const struct branch *branches = outline->branches.items;
    size_t next;

    FIRST_WHERE(next, outline->branches.count, branches[next].start >= branches[branch].end);
    return next < outline->branches.count && branches[next].previous == branch ? (int32_t)next
                                                                               : NO_BRANCH;
}
