/* Data flow within one function, from tokens. Every doubt counts as "no". */
#include "match/evaluate.h"
#include "source/scope.h"
#include "source/syntax.h"

static bool encloses(const struct tokens *tokens, size_t opener, size_t at)
{
    return opener < at && at < tokens->items[opener].partner;
}

/* Whether the statement always evaluates the token at `at`. */
static bool is_unconditional(const struct tokens *tokens, size_t at)
{
    const size_t start = statement_start(tokens, at);

    if (token_among(tokens, start, "else for do case default") ||
        (token_among(tokens, start, "if while switch") && !encloses(tokens, start + 1, at)))
        return false;
    for (size_t i = start; i < at; i++)
        if (token_among(tokens, i, "&& || ? : sizeof assert"))
            return false;
    return true;
}

static bool dominates(const struct tokens *tokens, size_t from, size_t to)
{
    const size_t block = tokens->items[statement_start(tokens, from)].parent;
    const struct function_tokens function = function_around(tokens, to);

    if (!encloses(tokens, block, to) || !is_unconditional(tokens, from) ||
        function_around(tokens, from).body != function.body)
        return false;
    /* A label between the two is another way in. */
    for (size_t at = from; at < to; at++)
        if ((token_among(tokens, at, "case default") && tokens->items[at].parent == block) ||
            (token_is(tokens, at + 1, ":") && token_kind(tokens, at) == TOKEN_NAME &&
             !token_is(tokens, at, "default") && statement_start(tokens, at) == at))
            return false;
    return true;
}

/* A loop that holds `to` but not `from` can run its later statements first. */
static size_t reach_end(const struct tokens *tokens, size_t from, size_t to)
{
    size_t end = to;

    for (size_t at = to; at > from; at = tokens->items[at].parent)
        for (size_t i = statement_start(tokens, at); i > from && i < at; i = unit_end(tokens, i))
            if (token_among(tokens, i, "for while do")) {
                size_t body = token_is(tokens, i, "do") ? i + 1 : unit_end(tokens, i + 1);
                bool braced = token_is(tokens, body, "{") && !token_is(tokens, i, "do");

                end = MAX(end, braced ? unit_end(tokens, body) : statement_end(tokens, body));
            }
    return end;
}

static bool may_change(const struct query *query, const struct tokens *tokens, size_t at)
{
    size_t end = at + 1;
    const size_t call = tokens->items[at].parent;
    bool member = false;

    while (token_among(tokens, end, "[ . ->")) {
        member |= !token_is(tokens, end, "[");
        end = token_is(tokens, end, "[") ? unit_end(tokens, end) : end + 2;
    }
    if (member)
        return is_written(tokens, at, end) || token_is(tokens, end, "(");
    if (is_written(tokens, at, end) || is_declared_at(tokens, at) ||
        (token_is(tokens, at - 1, ">") && token_is(tokens, at - 2, ">")))
        return true;
    /* As a whole argument it may be taken by reference. */
    return token_is(tokens, call, "(") && token_among(tokens, at - 1, "( , *") &&
           token_among(tokens, end, ", )") && ends_operand(tokens, call - 1) &&
           !(query->by_value && regex_test(query->by_value, token_text(tokens, call - 1)));
}

/* Its address goes anywhere but into a call, or a reference is bound to it. */
static bool has_alias(const struct tokens *tokens, size_t at)
{
    const size_t list = tokens->items[at].parent;
    const bool argument = token_is(tokens, list, "(") && ends_operand(tokens, list - 1) &&
                          !token_is(tokens, list - 1, ">");

    return (token_is(tokens, at - 1, "&") && !ends_operand(tokens, at - 2) && !argument) ||
           (token_is(tokens, at - 1, "=") && at > 3 && token_is(tokens, at - 3, "&"));
}

static bool stays(const struct query *query, const struct tokens *tokens, size_t name,
                  struct range call, size_t to)
{
    const struct function_tokens function = function_around(tokens, to);
    const struct str text = token_text(tokens, name);
    const size_t end = reach_end(tokens, call.start, to);
    const size_t declaration = declaration_of(tokens, name);

    /* Any call may change what is not the function's own. */
    if (declaration < function.start)
        return looks_like_macro(text);
    for (size_t at = function.body; at < end; at++) {
        if (token_is(tokens, at, "[") && token_is(tokens, at + 1, "&"))
            return false; /* a lambda that captures by reference */
        if (!str_eq(token_text(tokens, at), text) || is_qualified(tokens, at))
            continue;
        if (has_alias(tokens, at) || (at >= call.end && may_change(query, tokens, at)))
            return false;
    }
    return true;
}

bool flows_to(const struct evaluation *e, const struct query *query, const struct match *match,
              const struct capture *place)
{
    struct source *source = match->source;
    const struct tokens *tokens = &source->tokens;
    const struct range call = source_tokens(source, match->start, match->end);
    const size_t to = token_at(tokens, place->start);
    const struct outline *outline = source_outline(source);

    if (call.end > to || tokens->items[call.start].in_directive != tokens->items[to].in_directive ||
        !branch_covers(outline, branch_at(outline, match->start), place->start) ||
        !dominates(tokens, call.start, to))
        return false;
    EACH (name, query->stable) {
        const struct capture *capture = capture_named(&match->captures, str_of(*name));

        if (!capture && !(capture = capture_named(&e->captures, str_of(*name))))
            continue;
        const struct range span = source_tokens(source, capture->start, capture->end);
        if (capture->source != source || !is_pure(tokens, span.start, span.end))
            return false;
        for (size_t at = span.start; at < span.end; at++)
            if (is_plain_name(tokens, at) && !is_qualified(tokens, at) &&
                !token_among(tokens, at, "int unsigned static_cast") &&
                !stays(query, tokens, at, call, to))
                return false;
    }
    return true;
}
