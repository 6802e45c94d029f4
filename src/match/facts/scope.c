/* Facts about what lies around a place. */
#include "match/facts/clang.h"
#include "match/reach.h"
#include "match/suppress.h"
#include "syntax/lex/lines.h"

static const struct subject_kind variable_subject = {"a variable", false};

/* The branch that the directive at `hash` opens or ends; or NO_BRANCH. */
static int32_t branch_beside(const struct outline *outline, const struct tokens *tokens,
                             size_t hash)
{
    const uint32_t start = tokens->items[hash].start;
    size_t at;

    if (token_is(tokens, hash + 1, "endif"))
        return start ? branch_at(outline, start - 1) : NO_BRANCH;
    FIRST_WHERE(at, outline->branches.count, outline->branches.items[at].start >= start);
    return at < outline->branches.count && outline->branches.items[at].start == start ? (int32_t)at
                                                                                      : NO_BRANCH;
}

/* The # of the directive that holds the place, or that stands before it on its line; or 0. */
static size_t directive_at(const struct tokens *tokens, size_t offset)
{
    size_t at = token_at(tokens, line_start(tokens->text, offset));

    if (tokens->items[at].start > offset)
        return 0;
    while (at && tokens->items[at].in_directive && token_kind(tokens, at) != TOKEN_DIRECTIVE)
        at = tokens->items[at].parent;
    return token_kind(tokens, at) == TOKEN_DIRECTIVE ? at : 0;
}

static enum truth conditional(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;
    const size_t hash = directive_at(&source->tokens, of->place.start);
    const struct outline *outline = hash ? source_outline(source) : NULL;
    int32_t first = hash ? branch_beside(outline, &source->tokens, hash) : NO_BRANCH;

    if (first == NO_BRANCH)
        return NO;
    const struct branch *branches = outline->branches.items;
    size_t end = branches[first].end, next;
    for (;; end = branches[next].end) {
        FIRST_WHERE(next, outline->branches.count, branches[next].start >= end);
        if (next == outline->branches.count || branches[next].start != end)
            break;
    }
    while (branches[first].previous != NO_BRANCH)
        first = branches[first].previous;
    return yield_place(
        e, out, source,
        (struct range){branches[first].start,
                       (uint32_t)line_end(source->text, MIN(end, source->text.len))});
}

static bool starts_statement(const struct tokens *tokens, size_t at)
{
    return !tokens->items[at].parent && token_kind(tokens, at) != TOKEN_END &&
           (at == 1 || token_kind(tokens, at - 1) == TOKEN_END);
}

static size_t indent_of(const struct tokens *tokens, size_t at)
{
    return line_indent(tokens->text, tokens->items[at].start).len;
}

/* Yields the compound statements around the place, innermost first: all, or the first that starts
 * with `keyword`. */
static enum truth yield_suites(struct evaluation *e, const struct subject *of, const char *keyword,
                               subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    size_t head = has_python_syntax(tokens->language) ? subject_tokens(of).start : 0;

    for (size_t least = SIZE_MAX, end = head + 1; head && least; head--) {
        if (!starts_statement(tokens, head) || indent_of(tokens, head) >= least)
            continue;
        least = indent_of(tokens, head);
        if (keyword ? !token_is(tokens, head, keyword)
                    : !str_among(token_text(tokens, head),
                                 "async class def elif else except finally for if try while with"))
            continue;
        while (token_kind(tokens, end) != TOKEN_EDGE &&
               !(starts_statement(tokens, end) && indent_of(tokens, end) <= least))
            end++;
        yield_tokens(e, out, of->place.source, (struct range){(uint32_t)head, (uint32_t)end});
        if (keyword)
            break;
    }
    return YES;
}

static enum truth def(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_suites(e, of, "def", out);
}

static enum truth suite(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_suites(e, of, NULL, out);
}

static enum truth suppressed(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_any_of(e, out, ids_suppressed_at(e->arena, of->place.source, of->place.start));
}

static enum truth in_scope(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct facts *facts = facts_on_topic(e, &of->place, TOPIC_SCOPE);

    if (!facts)
        return doubt(e, "libclang has not answered");
    if (!*facts->function)
        return unresolved(e, facts, "libclang found no function around this place");
    EACH (variable, facts->variables)
        yield(e, out,
              (struct subject){.place = {.text = str_of(variable->name)}, .type = variable->type});
    return YES;
}

static enum truth variable_type(struct evaluation *e, const struct subject *of, subjects *out)
{
    return of->type ? yield_type(e, out, of->type)
                    : doubt(e, "the type of '%.*s' could not be determined", SPAN(of->place.text));
}

const struct fact scope_facts[] = {
    {"in-scope", in_scope, .gives = &variable_subject, .only_one = true, FROM_LIBCLANG,
     .doc = "The name of the one variable, parameter or member that is visible here and passes the "
            "tests under it, as in `in-scope: {type: T, as: V}`. With several, it is unknown."},
    {"type", variable_type, .of = &variable_subject, .gives = &type_subject, .doc = "Its type."},
    {"conditional", conditional, .gives = &place_subject, .only_in_c = true,
     .doc = "On an `#if`, `#elif`, `#else` or `#endif` line: all from that `#if` to its `#endif`, "
            "as a place."},
    {"def", def, .gives = &place_subject,
     .doc = "The innermost function of Starlark or Python around it, as a place."},
    {"suite", suite, .gives = &place_subject,
     .doc = "Each compound statement of Python around it, such as a `class`, `try` or `else`, "
            "innermost first, as a place."},
    {"suppressed", suppressed,
     .doc = "Each rule or pack that a comment silences where the subject starts."},
    {0},
};
