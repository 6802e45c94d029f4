#include "fix/plan/stages.h"
#include "syntax/lex/c_text.h"

/* The first byte from `from` on that is neither trivia nor part of a directive. */
static size_t code_start(struct str text, size_t from)
{
    while (text.ptr[from = c_skip_trivia(text, from)] == '#')
        from = c_directive_end(text, from + 1);
    return from;
}

/* The start of the line of `at`, or of the comments that stand right above it, looking no further
 * back than `from`. A comment that opens the file belongs to the file. */
static size_t with_its_comments(struct str text, size_t from, size_t at)
{
    size_t attached = NOT_FOUND;

    for (size_t next; from < at; from = next) {
        const size_t gap = from;

        while (is_space(text.ptr[from]))
            from++;
        if (str_count(str_slice(text, gap, from), '\n') > 1)
            attached = NOT_FOUND;
        next = from < at ? c_skip_comment(text, from) : from;
        if (next > from && attached == NOT_FOUND && first_on_line(text, from))
            attached = from;
        if (next == from && from < at) {
            next = text.ptr[from] == '#' ? c_directive_end(text, from + 1) : at;
            attached = NOT_FOUND;
        }
    }
    at = attached != NOT_FOUND && attached > bom_length(text) ? attached : at;
    return first_on_line(text, at) ? line_start(text, at) : at;
}

static size_t outermost_directive(const struct outline *outline, size_t at)
{
    const struct branch *branches = outline->branches.items;

    for (int32_t i = branch_at(outline, at); !is_unconditional(outline, i);
         i = branches[i].previous != NO_BRANCH ? branches[i].previous : branches[i].parent)
        at = branches[i].start;
    return at;
}

size_t position_before(struct str text, const struct outline *outline, size_t use)
{
    size_t at = bom_length(text);

    /* Stops at the directive that holds the use, or at the first code. */
    while (text.ptr[at = c_skip_trivia(text, at)] == '#' && c_directive_end(text, at + 1) < use)
        at = c_directive_end(text, at + 1);
    return with_its_comments(text, bom_length(text), outermost_directive(outline, at));
}

static size_t skip_word(struct str text, size_t at)
{
    while (is_word(text.ptr[at]))
        at++;
    return at;
}

/* An #include, or a #define that switches something in headers: NOMINMAX, _XOPEN_SOURCE 700. */
static bool must_come_first(struct str text, size_t hash, size_t end)
{
    const size_t keyword = c_skip_trivia(text, hash + 1), after = skip_word(text, keyword);
    const size_t name = c_skip_trivia(text, after);
    const struct str word = str_slice(text, keyword, after);

    return str_is(word, "include") ||
           (str_is(word, "define") && ((text.ptr[name] == '_' && text.ptr[name + 1] != '_') ||
                                       c_skip_trivia(text, skip_word(text, name)) >= end));
}

/* The end of the last such directive from `from` on, with its #if, if that is before `limit`. */
static size_t end_of_prologue(struct str text, const struct outline *outline, size_t from,
                              size_t limit)
{
    size_t prologue = from;
    bool wanted = false;

    for (size_t at = from, end; text.ptr[at = c_skip_trivia(text, at)] == '#' &&
                                (end = c_directive_end(text, at + 1)) < limit;
         at = end) {
        const int32_t branch = branch_at(outline, end);

        wanted |= must_come_first(text, at, end);
        if (wanted && is_unconditional(outline, branch)) {
            prologue = end;
            wanted = false;
        }
    }
    return prologue;
}

struct insertion include_position(struct str text, const struct outline *outline, int32_t branch,
                                  size_t use)
{
    const bool at_top = is_unconditional(outline, branch);
    const size_t from = at_top ? bom_length(text) : outline->branches.items[branch].body;
    const size_t limit = MIN(code_start(text, from), use);
    struct insertion insertion = {0};

    EACH (include, outline->includes)
        if (include->start >= from && include->end < limit &&
            (at_top ? is_unconditional(outline, include->branch) : include->branch == branch))
            insertion = (struct insertion){line_after(text, include->end), true};
    if (insertion.after_include)
        return insertion;
    if (!at_top)
        return (struct insertion){line_after(text, from), true};
    const size_t start = end_of_prologue(
        text, outline, outline->once_end && outline->once_end < limit ? outline->once_end : from,
        limit);
    return (struct insertion){with_its_comments(text, start, c_skip_trivia(text, start)), false};
}
