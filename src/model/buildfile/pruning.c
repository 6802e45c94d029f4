/* What can go from an if of CMake or Make, once the toolkit is known to be in a range. */
#include "base/truth.h"
#include "model/buildfile/toolkit.h"
#include "syntax/lex/lines.h"

/* The body of a branch that no longer needs its if. */
struct dedent {
    struct range lines;
    size_t width;
};

struct pruning {
    struct project *project;
    const struct build_file *file;
    splices edits;
    LIST(struct dedent) dedents;
};

/* Only the toolkit decides: the user can set any other switch. */
static enum truth verdict_of(struct value value)
{
    return !value.assumed ? UNKNOWN : is_true(value) ? YES : is_false(value) ? NO : UNKNOWN;
}

static struct range lines_of(const struct build_file *file, size_t start, size_t end)
{
    return (struct range){(uint32_t)line_start(file->text, start),
                          (uint32_t)line_after(file->text, end)};
}

static void edit(struct pruning *p, size_t start, size_t end, struct str text)
{
    PUSH(p->project->arena, p->edits, {start, end, text, EDIT_REPLACE});
}

static void drop(struct pruning *p, struct range range)
{
    edit(p, range.start, range.end, S(""));
}

static bool has_own_lines(const struct build_file *file, struct range range)
{
    return range.end && first_on_line(file->text, range.start) &&
           last_on_line(file->text, range.end);
}

/* A branch that stops the build is how users learn that their toolkit is too old. CMake's old
 * endif(CONDITION) would no longer fit a changed if. */
static bool must_stay(const struct choice *first)
{
    const struct build_file *file = first->file;

    for (const struct choice *choice = first; choice; choice = choice->next) {
        const struct str body = text_in(file, body_of(choice));

        if (!has_own_lines(file, choice->head) || !has_own_lines(file, choice->tail) ||
            str_find(body, S("FATAL_ERROR")) != NOT_FOUND ||
            str_find(body, S("SEND_ERROR")) != NOT_FOUND ||
            str_find(body, S("$(error")) != NOT_FOUND)
            return true;
    }
    return false;
}

/* The operands of a CMake condition that has only AND, or only OR, outside its parentheses. */
static ranges operands_of(struct arena *arena, const struct choice *choice, bool *is_and)
{
    const struct str text = choice->file->text;
    const uint32_t end = (uint32_t)(choice->condition.ptr - text.ptr + (long)choice->condition.len);
    uint32_t start = end - (uint32_t)choice->condition.len;
    ranges operands = {0};
    bool quoted = false;
    int depth = 0;

    for (uint32_t at = start; at < end; at++) {
        const struct str rest = str_slice(text, at, end);
        const uint32_t length = str_starts(rest, "AND") ? 3 : str_starts(rest, "OR") ? 2 : 0;

        quoted ^= *rest.ptr == '"' && rest.ptr[-1] != '\\';
        depth += quoted ? 0 : (*rest.ptr == '(') - (*rest.ptr == ')');
        if (quoted || depth || !length || !is_space(rest.ptr[-1]) || !is_space(rest.ptr[length]))
            continue;
        if (operands.count && *is_and != (length == 3))
            return (ranges){0};
        *is_and = length == 3;
        PUSH(arena, operands, trimmed(choice->file, (struct range){start, at}));
        start = at + length;
    }
    PUSH(arena, operands, trimmed(choice->file, (struct range){start, end}));
    return operands;
}

/* The condition is open, so at least one operand stays. */
static void simplify(struct pruning *p, const struct choice *choice)
{
    bool is_and = false, any_kept = false;
    const ranges operands = operands_of(p->project->arena, choice, &is_and);

    for (size_t i = 0; operands.count > 1 && i < operands.count; i++) {
        const struct range *operand = &operands.items[i];
        const bool needless =
            verdict_of(value_at(p->project, choice->parent, choice->start,
                                text_in(p->file, *operand), NULL)) == (is_and ? YES : NO);

        if (needless && any_kept)
            drop(p, (struct range){operand[-1].end, operand->end});
        else if (needless && i + 1 < operands.count)
            drop(p, (struct range){operand->start, operand[1].start});
        any_kept |= !needless;
    }
}

static void prune_chain(struct pruning *p, const struct choice *first);

static void prune_within(struct pruning *p, const struct choice *outer)
{
    EACH (choice, p->file->choices)
        if ((*choice)->head.end && !(*choice)->previous && (*choice)->start > outer->start) {
            const struct choice *around = (*choice)->parent;

            while (around && !around->head.end)
                around = around->parent;
            if (around == outer)
                prune_chain(p, *choice);
        }
}

static void unwrap(struct pruning *p, const struct choice *choice)
{
    const struct str text = p->file->text, outer = line_indent(text, choice->head.start),
                     inner = line_indent(text, body_of(choice).start);
    const struct range head = lines_of(p->file, choice->head.start, choice->head.end);

    drop(p, head);
    if (inner.len > outer.len && !(p->file->language == LANGUAGE_MAKE && str_has(inner, '\t')))
        PUSH(p->project->arena, p->dedents,
             {{head.end, (uint32_t)line_start(text, choice->tail.start)}, inner.len - outer.len});
}

/* The head of a branch that stays, as the first of its if, or as the one that is always taken. */
static void reword(struct pruning *p, const struct choice *choice, bool is_first, bool is_sure)
{
    const struct str head = text_in(p->file, choice->head);
    const bool is_cmake = p->file->language == LANGUAGE_CMAKE;
    const size_t rest = choice->head.start + strlen("else");

    if (is_sure && !choice->is_else)
        edit(p, rest, choice->head.end,
             !is_cmake                              ? S("")
             : is_blank(head.ptr[strlen("elseif")]) ? S(" ()")
                                                    : S("()"));
    else if (is_first && choice->previous)
        edit(p, choice->head.start,
             trimmed(p->file, (struct range){(uint32_t)rest, choice->head.end}).start, S(""));
    if (!is_sure && is_cmake)
        simplify(p, choice);
}

static void prune_chain(struct pruning *p, const struct choice *first)
{
    const struct str text = p->file->text;
    const bool stays = must_stay(first);
    const size_t known = p->edits.count;
    bool is_open = false, is_done = false;

    for (const struct choice *choice = first; choice; choice = choice->next) {
        const enum truth taken = stays             ? UNKNOWN
                                 : is_done         ? NO
                                 : choice->is_else ? YES
                                                   : verdict_of(own_value(p->project, choice));

        if (taken == NO)
            drop(p, (struct range){(uint32_t)line_start(text, choice->head.start),
                                   (uint32_t)line_start(text, choice->tail.start)});
        else if (taken == YES && !is_open)
            unwrap(p, choice);
        else if (!stays)
            reword(p, choice, !is_open, taken == YES);
        if (taken != NO)
            prune_within(p, choice);
        is_open |= taken == UNKNOWN;
        is_done |= taken == YES;
        if (choice->next)
            continue;
        const struct str tail = text_in(p->file, choice->tail);
        if (!is_open)
            drop(p, lines_of(p->file, choice->tail.start, choice->tail.end));
        else if (!stays && p->edits.count > known && str_has(tail, '(') && !str_ends(tail, "()"))
            edit(p, choice->tail.start + str_find(tail, S("(")) + 1, choice->tail.end - 1, S(""));
    }
}

static bool is_dropped(const struct pruning *p, size_t edit_count, size_t at)
{
    for (size_t i = 0; i < edit_count; i++)
        if (p->edits.items[i].start <= at && at < p->edits.items[i].end)
            return true;
    return false;
}

/* A tab starts a recipe of Make, and a line may lie in a string of CMake. */
static void dedent_lines(struct pruning *p, struct range all)
{
    const struct str text = p->file->text;
    const size_t edit_count = p->edits.count;
    bool in_string = false;

    for (size_t at = all.start; p->dedents.count && at < all.end; at = line_after(text, at)) {
        const struct str line = str_slice(text, at, line_end(text, at));
        size_t width = 0, blanks = 0;

        EACH (dedent, p->dedents)
            width += dedent->lines.start <= at && at < dedent->lines.end ? dedent->width : 0;
        while (blanks < MIN(width, line.len) &&
               (line.ptr[blanks] == ' ' ||
                (line.ptr[blanks] == '\t' && p->file->language != LANGUAGE_MAKE)))
            blanks++;
        if (blanks && !in_string && !is_dropped(p, edit_count, at))
            edit(p, at, at + blanks, S(""));
        in_string ^= p->file->language == LANGUAGE_CMAKE && str_count(line, '"') % 2;
    }
}

static struct pruning pruning_of(struct project *project, const struct choice *first)
{
    struct pruning p = {project, .file = first->file};

    prune_chain(&p, first);
    return p;
}

/* Whether it changes anything but the ifs within it. */
static bool changes_itself(struct project *project, const struct choice *first)
{
    const struct pruning p = pruning_of(project, first);

    EACH (change, p.edits)
        for (const struct choice *choice = first; choice; choice = choice->next)
            if (change->start < choice->head.end && change->end > choice->head.start)
                return true;
    return false;
}

splices prune_if(struct project *project, const struct choice *first)
{
    const struct choice *last = first;

    project->may_lack_toolkit = true;
    if ((first->file->language != LANGUAGE_CMAKE && first->file->language != LANGUAGE_MAKE) ||
        !changes_itself(project, first))
        return (splices){0};
    for (const struct choice *around = first->parent; around; around = around->parent) {
        while (around->previous)
            around = around->previous;
        if (around->head.end && changes_itself(project, around))
            return (splices){0};
    }
    while (last->next)
        last = last->next;
    struct pruning p = pruning_of(project, first);
    dedent_lines(&p, (struct range){(uint32_t)line_start(p.file->text, first->head.start),
                                    last->tail.start});
    return p.edits;
}
