/* Matches a token pattern: finds its anchor, works out where it starts, then backtracks forward. */
#include "base/bits.h"
#include "match/search/bounds.h"
#include "match/search/kinds.h"
#include "match/search/source.h"
#include "rules/condition.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

/* Steps allowed for one pattern in one file. */
enum { BASE_STEPS = 2000000, STEPS_PER_TOKEN = 20 };

struct token_match {
    struct source *source;
    const struct tokens *tokens;
    const struct element *elements;
    size_t count, anchor, anchor_at;
    struct range *spans;
    long steps_left;
};

static bool step(struct token_match *a, size_t e, size_t at);

static bool literal_fits(const struct tokens *tokens, const struct element *element, size_t at)
{
    const struct token *token = &tokens->items[at];

    if (token->kind != element->token)
        return false;
    if (has_python_syntax(tokens->language) && token->kind == TOKEN_STRING)
        return str_eq(string_content(token_text(tokens, at)), string_content(element->text));
    if (tokens->language == LANGUAGE_CMAKE && !token->parent)
        return str_eq_nocase(token_text(tokens, at), element->text);
    return str_eq(token_text(tokens, at), element->text);
}

/* For a literal, or a capture that can only be one of some names. */
static bool token_fits(const struct tokens *tokens, const struct element *element, size_t at)
{
    return element->names
               ? token_kind(tokens, at) && map_get(element->names, token_text(tokens, at))
               : literal_fits(tokens, element, at);
}

static bool is_literal(const struct token_match *a, size_t e, const char *text)
{
    return e < a->count && a->elements[e].kind == ELEMENT_LITERAL &&
           str_is(a->elements[e].text, text);
}

static bool is_closer(const struct token_match *a, size_t e)
{
    return e < a->count && (a->elements[e].token == TOKEN_CLOSE ||
                            (a->elements[e].in_angles && is_literal(a, e, ">")));
}

static bool same_tokens(const struct tokens *tokens, struct range a, struct range b)
{
    if (a.end - a.start != b.end - b.start)
        return false;
    for (size_t i = 0; i < a.end - a.start; i++)
        if (!str_eq(token_text(tokens, a.start + i), token_text(tokens, b.start + i)))
            return false;
    return true;
}

static bool take(struct token_match *a, size_t e, size_t start, size_t end)
{
    const struct element *element = &a->elements[e];

    a->spans[e] = (struct range){(uint32_t)start, (uint32_t)end};
    for (size_t i = 0; element->kind != ELEMENT_LITERAL && !str_is(element->text, "_") && i < e;
         i++)
        if (a->elements[i].kind != ELEMENT_LITERAL && str_eq(a->elements[i].text, element->text) &&
            !same_tokens(a->tokens, a->spans[i], a->spans[e]))
            return false;
    return step(a, e + 1, end);
}

static bool is_subexpression(struct token_match *a, size_t start, size_t end)
{
    if (!has_expressions(a->tokens) || end - start < 2)
        return true;
    a->steps_left -= (long)MIN(end - start, 50);
    return !needs_parentheses(a->tokens, start, end, loosest_operator(a->tokens, start, end));
}

static bool stops_capture(const struct token_match *a, const struct element *element, size_t at)
{
    const enum token_kind kind = token_kind(a->tokens, at);

    if (kind == TOKEN_EDGE || kind == TOKEN_CLOSE || kind == TOKEN_END)
        return true;
    if (kind != TOKEN_PUNCT)
        return kind == TOKEN_OPEN && !a->tokens->items[at].partner;
    if (element->in_angles && token_among(a->tokens, at, "> ;"))
        return true;
    return element->kind == ELEMENT_ONE && token_among(a->tokens, at, ", ;");
}

/* Nothing follows it in the pattern, so it takes all that belongs to it. */
static size_t trailing_end(const struct token_match *a, size_t e, size_t at)
{
    if (a->elements[e].kind == ELEMENT_MANY)
        return statement_end(a->tokens, at);
    if (stops_capture(a, &a->elements[e], at))
        return at;
    if (!e || !has_expressions(a->tokens))
        return at + (e || token_kind(a->tokens, at) == TOKEN_NAME);
    return operand_end(a->tokens, at);
}

/* Whether its kind alone says where it ends. */
static bool has_extent(const struct element *element)
{
    return !element->names && element->takes && element->takes != CAPTURE_EXPRESSION;
}

static bool fits_kind(const struct token_match *a, const struct element *element, size_t start,
                      size_t end)
{
    return element->takes != CAPTURE_EXPRESSION ||
           (is_expression(a->tokens, start, end) &&
            !(end == start + 1 && token_is(a->tokens, end, "=") &&
              is_declared_at(a->tokens, start)));
}

static bool step_capture(struct token_match *a, size_t e, size_t at)
{
    const struct element *element = &a->elements[e];
    const bool many = element->kind == ELEMENT_MANY;

    if (element->names)
        return token_fits(a->tokens, element, at) && take(a, e, at, at + 1);
    if (has_extent(element)) {
        const size_t end = kind_end(a->tokens, element, e + 1 < a->count ? element + 1 : NULL, at);

        a->steps_left -= (long)MIN(end - at, 50);
        if (end > at && take(a, e, at, end))
            return true;
        if (!element->lenient)
            return false;
    }
    if (e + 1 == a->count) {
        size_t end = trailing_end(a, e, at);

        return (many || end > at) && fits_kind(a, element, at, end) && take(a, e, at, end);
    }
    if (many && take(a, e, at, at))
        return true;
    for (size_t end = at; a->steps_left > 0 && !stops_capture(a, element, end);) {
        /* The rest is tried first, since it fails sooner than precedence is worked out. */
        end = unit_end(a->tokens, end);
        if (take(a, e, at, end) && (many || is_subexpression(a, at, end)) &&
            fits_kind(a, element, at, end))
            return true;
        if (!many && !has_expressions(a->tokens))
            break;
    }
    return false;
}

/* A comma beside a $$$ that took nothing need not be there. */
static bool comma_is_optional(const struct token_match *a, size_t e, size_t at)
{
    if (e + 1 < a->count && a->elements[e + 1].kind == ELEMENT_MANY &&
        (token_kind(a->tokens, at) == TOKEN_CLOSE ||
         (a->elements[e].in_angles && token_is(a->tokens, at, ">"))))
        return true;
    return e && a->elements[e - 1].kind == ELEMENT_MANY &&
           a->spans[e - 1].start == a->spans[e - 1].end;
}

static bool step(struct token_match *a, size_t e, size_t at)
{
    if (e == a->count)
        return true;
    if (--a->steps_left < 0 || (e == a->anchor && at != a->anchor_at))
        return false;
    if (a->elements[e].kind != ELEMENT_LITERAL)
        return step_capture(a, e, at);
    if (literal_fits(a->tokens, &a->elements[e], at) && take(a, e, at, at + 1))
        return true;
    if (is_literal(a, e, ","))
        return comma_is_optional(a, e, at) && take(a, e, at, at);
    /* Starlark's lists may end in a comma. */
    return has_python_syntax(a->tokens->language) && is_closer(a, e) &&
           token_is(a->tokens, at, ",") && step(a, e, at + 1);
}

static size_t run_start(const struct tokens *tokens, size_t at)
{
    const size_t parent = tokens->items[at].parent;

    if (token_kind(tokens, parent) == TOKEN_OPEN &&
        (tokens->language != LANGUAGE_CUDA || !token_is(tokens, parent, "{")))
        return parent + 1;
    return statement_start(tokens, at);
}

static size_t pattern_start(const struct token_match *a)
{
    const struct tokens *tokens = a->tokens;
    const enum precedence op =
        a->anchor ? binary_at(tokens, a->anchor_at).precedence : PRECEDENCE_NONE;
    size_t start = a->anchor_at;

    for (size_t e = a->anchor < a->count ? a->anchor : 0; e--;) {
        if (a->elements[e].kind == ELEMENT_MANY)
            return run_start(tokens, a->anchor_at);
        if (has_extent(&a->elements[e]) && kind_start(tokens, &a->elements[e], start) < start)
            start = kind_start(tokens, &a->elements[e], start);
        else if (!has_expressions(tokens))
            start -= start > 1;
        else if (a->anchor > 1 || !op)
            start = expression_start(tokens, start, PRECEDENCE_POSTFIX);
        else
            start = expression_start(tokens, start, op <= PRECEDENCE_CONDITIONAL ? op : op - 1);
    }
    return start;
}

/* A $$$ may hold a whole #if. With only part of one, the match goes on in another branch. */
static bool crosses_directive(const struct tokens *tokens, struct range span, bool many)
{
    size_t depth = 0;

    for (size_t at = span.start; at < span.end; at = unit_end(tokens, at)) {
        if (token_kind(tokens, at) != TOKEN_DIRECTIVE)
            continue;
        const struct str keyword = token_text(tokens, at + 1);
        if (!many || (!depth && (str_starts(keyword, "el") || str_is(keyword, "endif"))))
            return true;
        depth += str_starts(keyword, "if");
        depth -= str_is(keyword, "endif");
    }
    return depth > 0;
}

static struct match record(const struct token_match *a, const struct pattern *pattern)
{
    struct source *source = a->source;
    const struct token *tokens = a->tokens->items;
    struct match match = {source, pattern, tokens[a->spans[0].start].start,
                          tokens[a->spans[a->count - 1].end - 1].end,
                          .spans =
                              arena_copy(source->arena, a->spans, a->count * sizeof *a->spans)};

    for (size_t e = 0; e < a->count; e++) {
        const struct element *element = &a->elements[e];
        const struct range span = a->spans[e];
        const uint32_t start = tokens[span.start].start,
                       end = span.end > span.start ? tokens[span.end - 1].end : start;

        if (element->kind == ELEMENT_LITERAL)
            continue;
        PUSH(source->arena, match.captures,
             {element->text,
              span.end - span.start == 1 ? token_text(a->tokens, span.start)
                                         : str_slice(source->text, start, end),
              source, start, end, .many = element->kind == ELEMENT_MANY,
              .through_arrow = e + 1 < a->count && element[1].takes == CAPTURE_ACCESS &&
                               token_is(a->tokens, span.end, "->")});
        match.crosses_directive |=
            crosses_directive(a->tokens, span, element->kind == ELEMENT_MANY);
        const struct token *list = &tokens[tokens[span.start].parent];
        if (element->kind == ELEMENT_ONE && list->kind == TOKEN_OPEN && list->partner &&
            list->start >= match.start && token_among(a->tokens, span.end - 1, "... __VA_ARGS__"))
            match.counted_pack = (struct range){list->start, tokens[list->partner].end};
    }
    return match;
}

/* Whether the element takes exactly one token, whatever the text. */
static bool is_rigid(const struct token_match *a, size_t e)
{
    return a->elements[e].names ||
           (a->elements[e].kind == ELEMENT_LITERAL && !is_literal(a, e, ",") && !is_closer(a, e));
}

/* What follows the anchor rules most places out, for less than finding the start costs. */
static bool is_anchor(const struct token_match *a, size_t at, size_t rigid_end)
{
    for (size_t e = a->anchor, next = at; e < rigid_end; e++, next++)
        if (next == a->tokens->count || !token_fits(a->tokens, &a->elements[e], next))
            return false;
    return a->anchor == a->count || !a->elements[a->anchor].names ||
           a->elements[a->anchor].takes == CAPTURE_ACCESS ||
           token_kind(a->tokens, at) == TOKEN_NAME;
}

/* Of the elements that lie at a fixed distance from the anchor, the first that is a name, since
 * names are rarer than punctuation. */
static size_t rarest_element(const struct token_match *a, size_t rigid_end)
{
    for (size_t e = a->anchor; e < rigid_end; e++)
        if (a->elements[e].token == TOKEN_NAME)
            return e;
    return a->anchor;
}

/* A match of expressions must be one itself, and one that starts with a kind must hold all of it.
 */
static bool is_whole(struct token_match *a, struct range span)
{
    const struct element *first = a->elements;

    if (a->tokens->language != LANGUAGE_CUDA)
        return true;
    if (a->anchor == a->count && first->takes == CAPTURE_STATEMENT)
        return innermost_statement(a->tokens, span.start) == span.start;
    if (a->anchor == a->count && has_extent(first) && !first->lenient)
        return kind_start(a->tokens, first, a->spans[0].end) == span.start;
    for (size_t e = 0; e < a->count; e++)
        if (has_extent(&a->elements[e]) && a->elements[e].takes != CAPTURE_NAME &&
            !a->elements[e].in_angles &&
            a->tokens->items[a->spans[e].start].parent == a->tokens->items[span.start].parent)
            return true;
    return is_subexpression(a, span.start, span.end);
}

static void try_anchor(struct token_match *a, const struct pattern *pattern, size_t at,
                       matches *found)
{
    const struct range *last = &a->spans[a->count - 1];

    a->anchor_at = at;
    const size_t start = pattern_start(a);
    a->steps_left -= (long)(at - start) / 4;
    if (may_start_at(a->tokens, pattern, start) && step(a, 0, start) && last->end > start &&
        is_whole(a, (struct range){(uint32_t)start, last->end}))
        PUSH(a->source->arena, *found, record(a, pattern));
}

/* Marks each token that may fit the element, which may be NULL. */
static void mark_places(const struct source *source, const struct element *element, uint64_t *set)
{
    for (size_t at = 1; (!element || !element->tags.count) && at + 1 < source->tokens.count; at++)
        set_bit(set, at);
    if (element)
        EACH (tag, element->tags)
            EACH_TAGGED (at, source->index, *tag)
                set_bit(set, at);
}

/* The longest literal from `e` on that must stand in the same brackets as the anchor, or with
 * `within`, in those that the anchor opens; or NULL. */
static const struct element *fellow_of_anchor(const struct token_match *a, size_t e, bool within)
{
    const struct element *fellow = NULL;
    long depth = a->elements[a->anchor].token == TOKEN_OPEN && !within;

    for (size_t i = a->anchor + 1; i < a->count && depth >= 0; i++) {
        const struct element *element = &a->elements[i];

        if (element->token == TOKEN_DIRECTIVE || element->token == TOKEN_END)
            return NULL;
        if (i >= e && !depth && element->kind == ELEMENT_LITERAL && element->tags.count &&
            is_rigid(a, i) && (!fellow || element->text.len > fellow->text.len))
            fellow = element;
        depth += (element->token == TOKEN_OPEN) - (element->token == TOKEN_CLOSE);
    }
    return fellow;
}

/* Keeps the places that have such a fellow. In `$A < $B || $C` few of all < are left. */
static void keep_with_fellow(const struct token_match *a, size_t e, bool within, uint64_t *places)
{
    const struct element *fellow = fellow_of_anchor(a, e, within);
    const struct token *tokens = a->tokens->items;
    struct arena scratch = {0};

    if (!fellow)
        return;
    uint64_t *parents = NEW_ARRAY(&scratch, uint64_t, a->tokens->count / 64 + 1);
    EACH_TAGGED (at, a->source->index, *fellow->tags.items)
        set_bit(parents, tokens[at].parent);
    EACH_BIT (at, places, a->tokens->count)
        if (!has_bit(parents, within ? at : tokens[at].parent))
            clear_bit(places, at);
    arena_release(&scratch);
}

bool find_tokens(struct source *source, const struct pattern *pattern, struct str first,
                 matches *found)
{
    const struct tokens *tokens = source_lex(source);
    const size_t parts = tokens->count / 64 + 1;
    uint64_t *places = NEW_ARRAY(source->arena, uint64_t, parts);
    struct token_match a = {source,
                            tokens,
                            pattern->elements.items,
                            pattern->elements.count,
                            pattern->anchor,
                            0,
                            NEW_ARRAY(source->arena, struct range, pattern->elements.count),
                            BASE_STEPS + STEPS_PER_TOKEN * (long)tokens->count};
    size_t rigid_end = MIN(a.anchor + 1, a.count);

    while (rigid_end < a.count && is_rigid(&a, rigid_end))
        rigid_end++;
    const size_t rarest = rarest_element(&a, rigid_end), ahead = rarest - a.anchor;
    if (!source->index)
        source->index = token_index_of(source->arena, tokens);
    mark_places(source, rarest < a.count ? &a.elements[rarest] : NULL, places);
    const enum token_kind kind = !ahead && rarest < a.count ? a.elements[rarest].token : TOKEN_EDGE;
    if (kind == TOKEN_OPEN)
        keep_with_fellow(&a, rigid_end, true, places);
    if (kind == TOKEN_OPEN || kind == TOKEN_PUNCT)
        keep_with_fellow(&a, rigid_end, false, places);
    EACH_BIT (at, places, tokens->count)
        if (a.steps_left > 0 && at > ahead &&
            (!first.len || str_eq(token_text(tokens, at), first)) &&
            is_anchor(&a, at - ahead, rigid_end))
            try_anchor(&a, pattern, at - ahead, found);
    arena_discard(places, parts * sizeof *places);
    return a.steps_left > 0;
}
