#include "fix/edits/fit.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

static bool holds_several_statements(const struct tokens *tokens, struct range span)
{
    for (size_t at = span.start, next; (next = unit_end(tokens, at)) < span.end; at = next)
        if ((token_is(tokens, at, ";") ||
             (token_is(tokens, at, "{") && token_kind(tokens, next) == TOKEN_NAME)) &&
            !token_among(tokens, next, "else while catch"))
            return true;
    return false;
}

static bool is_not_one_statement(const struct match *match, const struct template *fix)
{
    const struct tokens *tokens = &match->source->tokens;
    const struct range span = source_tokens(match->source, match->start, match->end);

    if (!fix->atoms.count)
        return token_among(tokens, span.end - 1, "; }");
    /* An `if` would take the `else` that follows. */
    return holds_several_statements(&fix->tokens,
                                    (struct range){1, (uint32_t)fix->atoms.count + 1}) ||
           (token_is(&fix->tokens, 1, "if") && !token_is(tokens, span.start, "if") &&
            token_is(tokens, span.end + token_is(tokens, span.end, ";"), "else"));
}

static bool gives_a_value(const struct tokens *tokens, size_t start)
{
    return token_is(tokens, start - 1, "return") || closes_cast(tokens, start - 1) ||
           (binary_at(tokens, start - 1).precedence && !token_is(tokens, start - 1, ":"));
}

static bool is_tested_macro(const struct tokens *tokens, size_t at)
{
    return tokens->items[at].in_directive &&
           (token_is(tokens, at - 1 - token_is(tokens, at - 1, "("), "defined") ||
            (token_kind(tokens, at - 2) == TOKEN_DIRECTIVE &&
             token_among(tokens, at - 1, "define undef ifdef ifndef")));
}

static bool is_macro_name(const struct template *fix)
{
    return fix->atoms.count == 1 && !token_among(&fix->tokens, 1, "nullptr true false this");
}

/* The ( of a match that is a function's name and parameters in its declaration; otherwise 0. */
static size_t declared_parameters(const struct tokens *tokens, struct range span)
{
    const size_t parent = tokens->items[span.start].parent;

    return tokens->language == LANGUAGE_CUDA && token_is(tokens, span.start + 1, "(") &&
                   unit_end(tokens, span.start + 1) == span.end && !token_is(tokens, parent, "(") &&
                   !tokens->items[span.start].in_directive && is_declared_at(tokens, span.start) &&
                   !function_around(tokens, span.start).body
               ? span.start + 1
               : 0;
}

/* The ( of a fix that is one name with its arguments; otherwise 0. */
static size_t called_arguments(const struct template *fix)
{
    const struct tokens *tokens = &fix->tokens;
    const size_t last = fix->atoms.count, opener = last ? tokens->items[last].partner : 0;

    return opener && token_is(tokens, last, ")") && specifiers_end(tokens, 1) == opener ? opener
                                                                                        : 0;
}

bool is_for_calls_only(const struct match *match, const struct template *fix)
{
    const struct tokens *tokens = &match->source->tokens;
    const struct range span = source_tokens(match->source, match->start, match->end);
    const size_t opener = called_arguments(fix);

    if (!fix->atoms.count || !declared_parameters(tokens, span))
        return false;
    for (size_t at = opener; opener && at < fix->atoms.count; at++)
        if (str_eq(token_text(&fix->tokens, at), token_text(tokens, span.start)))
            return true;
    return !opener && is_expression(&fix->tokens, 1, fix->atoms.count + 1) &&
           !token_among(&fix->tokens, unit_end(&fix->tokens, 2), "-> {") &&
           token_kind(&fix->tokens, MIN(unit_end(&fix->tokens, 2), fix->atoms.count + 1)) !=
               TOKEN_NAME;
}

/* Whether the fix gives a declaration a value, such as `ctx` or `0`, for a parameter. */
static bool adds_value_as_parameter(const struct tokens *tokens, struct range span,
                                    const struct template *fix)
{
    const size_t opener = called_arguments(fix);

    for (size_t at = opener + 1, end; opener && at < fix->atoms.count; at = end + 1) {
        for (end = at; end < fix->atoms.count && !token_is(&fix->tokens, end, ",");)
            end = unit_end(&fix->tokens, end);
        /* A lone name with a capital may well be a type, and `T *p` reads as a product. */
        const struct str first = fix->atoms.items[at - 1].shown;
        const size_t type_end = specifiers_end(&fix->tokens, at);
        const bool declares =
            type_end > at &&
            (type_end < end ? declarator_end(&fix->tokens, type_end) > type_end
                            : !looks_like_macro(first) && *first.ptr >= 'A' && *first.ptr <= 'Z');
        if (!(end == at + 1 && fix->atoms.items[at - 1].capture) && !declares &&
            is_expression(&fix->tokens, at, end))
            return declared_parameters(tokens, span);
    }
    return false;
}

static bool leaves_else_behind(const struct tokens *tokens, struct range span,
                               const struct template *fix)
{
    if (!token_is(tokens, span.start, "if") || !token_is(tokens, span.end, "else") ||
        whole_statement_end(tokens, span.start) <= span.end)
        return false;
    for (size_t at = 1; at <= fix->atoms.count; at = unit_end(&fix->tokens, at))
        if (token_is(&fix->tokens, at, "if"))
            return false;
    return true;
}

size_t enclosing_directive(const struct tokens *tokens, size_t at)
{
    while (at && token_kind(tokens, at) != TOKEN_DIRECTIVE)
        at = tokens->items[at].in_directive ? tokens->items[at].parent : 0;
    return at;
}

/* The name of the function or macro whose body holds the token, or 0. */
static size_t owner_of(const struct tokens *tokens, size_t at)
{
    const size_t hash = enclosing_directive(tokens, at);

    if (!hash)
        return function_around(tokens, at).name;
    return token_is(tokens, hash + 1, "define") && hash + 2 < at ? hash + 2 : 0;
}

/* The function that takes an old one's place is often written with it. That compiles either way. */
static bool makes_recursion(const struct match *match, const struct template *fix,
                            struct range span)
{
    const struct tokens *tokens = &match->source->tokens;
    const size_t owner = owner_of(tokens, span.start);
    bool called = false;

    if (!owner || is_qualified(tokens, span.start))
        return false;
    for (size_t i = 0; i < fix->atoms.count; i++)
        called |= str_eq(fix->atoms.items[i].shown, token_text(tokens, owner)) &&
                  !is_qualified(&fix->tokens, i + 1) && !token_is(&fix->tokens, i, "::") &&
                  (i + 1 < fix->atoms.count ? token_among(&fix->tokens, i + 2, "( <")
                                            : token_is(tokens, span.end, "("));
    for (size_t at = span.start; called && at < span.end; at++)
        called = !str_eq(token_text(tokens, at), token_text(tokens, owner));
    /* In a constructor, its name makes an object. */
    return called && !(token_is(tokens, owner - 1, "::") && owner > 2 &&
                       str_eq(token_text(tokens, owner - 2), token_text(tokens, owner)));
}

bool is_whole_argument(const struct tokens *tokens, struct range span)
{
    return token_among(tokens, span.start - 1, "( ,") && token_among(tokens, span.end, ", )");
}

size_t callee_taking(const struct tokens *tokens, size_t at)
{
    const size_t opener = tokens->items[at].parent;

    return token_is(tokens, opener, "(") && token_kind(tokens, opener - 1) == TOKEN_NAME &&
                   is_whole_argument(tokens, (struct range){(uint32_t)at, (uint32_t)at + 1})
               ? opener - 1
               : 0;
}

const char *misfit(const struct match *match, const struct template *fix)
{
    const struct tokens *tokens = &match->source->tokens;
    const struct range span = source_tokens(match->source, match->start, match->end);

    if (tokens->language != LANGUAGE_CUDA)
        return NULL;
    if (token_is(tokens, span.start - 1, "##") || token_is(tokens, span.end, "##"))
        return "## pastes the match into another name";
    if (span.start > 2 && !is_macro_name(fix) && is_tested_macro(tokens, span.start))
        return "only a macro's name can stand here";
    if (adds_value_as_parameter(tokens, span, fix))
        return "this declares the function, and the fix adds an argument, not a parameter";
    if (leaves_else_behind(tokens, span, fix))
        return "the `if` has an `else` here, which the fix would leave behind";
    if (makes_recursion(match, fix, span))
        return "the fix would make the function or macro around it call itself";
    if (is_lone_body(tokens, span.start) && holds_several_statements(tokens, span))
        return "only the first statement of the match is under the condition";
    if (is_not_one_statement(match, fix) &&
        (gives_a_value(tokens, span.start) ||
         (is_lone_body(tokens, span.start) && !needs_braces(match, fix))))
        return "the match is only part of a statement, which the fix would break up";
    return NULL;
}

bool needs_braces(const struct match *match, const struct template *fix)
{
    const struct tokens *tokens = &match->source->tokens;
    const struct range span = source_tokens(match->source, match->start, match->end);

    return tokens->language == LANGUAGE_CUDA && is_lone_body(tokens, span.start) &&
           token_among(tokens, span.end - 1, "; }") && is_not_one_statement(match, fix);
}

struct operand *operand_at(struct source *source, uint32_t start, uint32_t end)
{
    const struct str key = str_of(format(source->arena, "operand %u %u", start, end));
    struct operand *operand = map_get(&source->operands, key);

    if (!operand)
        map_put(source->arena, &source->operands, key,
                operand = NEW(source->arena, struct operand));
    while (operand->stands_for)
        operand = operand->stands_for;
    return operand;
}

void operand_place(struct operand *operand, const struct tokens *tokens, struct range span)
{
    for (enum precedence level = PRECEDENCE_ASSIGNMENT; level < PRECEDENCE_POSTFIX; level++)
        if (needs_parentheses(tokens, span.start, span.end, level))
            operand->must_be = MAX(operand->must_be, level + 1);
}
