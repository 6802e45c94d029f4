/* Finds the function around a token, and keeps its model. */
#include "model/functions/function.h"
#include "syntax/lex/lines.h"
#include "syntax/phrase/syntax.h"

static struct function *model(struct functions *all, enum function_kind kind,
                              struct function_tokens head, struct range body)
{
    const uint32_t id[] = {kind, body.start};
    const struct str key = {(const char *)id, sizeof id};
    struct function *function = map_get(&all->by_start, key);

    if (function)
        return function;
    function = NEW(all->arena, struct function);
    *function = (struct function){
        all->tokens, kind, head, .first = head.parameters ? (uint32_t)head.parameters : body.start};
    function->file = all->file;
    map_put(all->arena, &all->by_start, str_copy(all->arena, key), function);
    read_statements(all->arena, function, body);
    function->first = MIN(function->first, body.start);
    function->end = MAX(function->body->end, body.start);
    read_variables(all->arena, function);
    return function;
}

size_t macro_opener(const struct tokens *tokens, size_t name)
{
    return token_is(tokens, name + 1, "(") && tokens->items[name + 1].partner &&
                   tokens->items[name + 1].start == tokens->items[name].end
               ? name + 1
               : 0;
}

struct range macro_body(const struct tokens *tokens, size_t name)
{
    return range_of(macro_opener(tokens, name) ? unit_end(tokens, name + 1) : name + 1,
                    tokens->items[name - 2].partner);
}

static struct function *macro_model(struct functions *all, size_t hash)
{
    return model(all, FUNCTION_MACRO,
                 (struct function_tokens){hash, hash + 2, macro_opener(all->tokens, hash + 2), 0},
                 macro_body(all->tokens, hash + 2));
}

static struct function *body_model(struct functions *all, struct function_tokens head)
{
    const struct tokens *tokens = all->tokens;
    size_t end = head.body;

    if (!tokens->items[end].in_directive)
        end = tokens->count - 1;
    while (end < tokens->count - 1 && token_kind(tokens, end) != TOKEN_END)
        end++;
    if (token_is(tokens, head.name, "operator") && token_is(tokens, head.parameters + 1, ")") &&
        token_is(tokens, head.parameters + 2, "("))
        head.parameters += 2;
    if (!token_is(tokens, head.parameters, "(") || !tokens->items[head.parameters].partner)
        head.parameters = 0;
    return model(all, head.name ? FUNCTION_NAMED : FUNCTION_LAMBDA, head, range_of(head.body, end));
}

const struct function *function_at(struct functions *all, size_t at)
{
    const struct tokens *tokens = all->tokens;
    const struct function_tokens head = function_around(tokens, at);
    size_t hash = tokens->items[at].in_directive ? at : 0;

    while (hash && token_kind(tokens, hash) != TOKEN_DIRECTIVE)
        hash = tokens->items[hash].parent;
    if (hash > head.body && names_a_macro(tokens, hash + 2))
        return macro_model(all, hash);
    return head.body ? body_model(all, head)
                     : model(all, FUNCTION_OUTSIDE, head, range_of(1, tokens->count - 1));
}

/* It has no body unless the name at `at` defines a function. */
static struct function_tokens head_defined_at(const struct tokens *tokens, size_t at)
{
    const bool is_operator = token_is(tokens, at - 1, "operator") && token_is(tokens, at + 1, "(");
    const size_t opener = is_operator ? at + 1 : call_opener(tokens, at);

    if (!opener)
        return (struct function_tokens){0};
    /* Between the parameters and the body there may be qualifiers and initialisers. */
    size_t body = opener;
    for (unsigned steps = 0; steps < 100 && !token_among(tokens, body, "{ ; }") &&
                             token_kind(tokens, body) != TOKEN_EDGE;
         steps++)
        body = unit_end(tokens, body);
    if (!token_is(tokens, body, "{"))
        return (struct function_tokens){0};
    const struct function_tokens head = function_of_body(tokens, body);
    return head.body == body && head.name == at ? head : (struct function_tokens){0};
}

bool starts_definition(const struct tokens *tokens, size_t at)
{
    return names_a_macro(tokens, at) || head_defined_at(tokens, at).body;
}

const struct function *function_defined_at(struct functions *all, size_t at)
{
    if (names_a_macro(all->tokens, at))
        return macro_model(all, at - 2);
    const struct function_tokens head = head_defined_at(all->tokens, at);
    return head.body ? body_model(all, head) : NULL;
}

const struct statement *statement_at(const struct function *function, size_t at)
{
    size_t after;

    FIRST_WHERE(after, function->statements.count, function->statements.items[after]->start > at);
    const struct statement *statement =
        after ? function->statements.items[after - 1] : function->body;
    while (statement->parent && !statement_holds(statement, at))
        statement = statement->parent;
    return statement;
}

const struct c_variable *variable_at(const struct function *function, size_t at)
{
    const uint32_t number = at >= function->first && at < function->end
                                ? function->variable_at[at - function->first]
                                : 0;

    return number ? function->variables.items[number - 1] : NULL;
}

ranges bracket_items(struct arena *arena, const struct tokens *tokens, size_t opener)
{
    const size_t end = tokens->items[opener].partner;
    ranges items = {0};
    size_t start = opener + 1;

    for (size_t at = start; at < end; at = unit_end(tokens, at))
        if (token_is(tokens, at, ",")) {
            PUSH(arena, items, range_of(start, at));
            start = at + 1;
        }
    if (start < end || items.count)
        PUSH(arena, items, range_of(start, end));
    return items;
}

size_t position_in_list(const struct tokens *tokens, size_t at)
{
    size_t position = 0;

    for (size_t i = tokens->items[at].parent + 1; i < at; i = unit_end(tokens, i))
        position += token_is(tokens, i, ",");
    return position;
}

size_t call_opener(const struct tokens *tokens, size_t at)
{
    if (token_kind(tokens, at) != TOKEN_NAME)
        return 0;
    const size_t next = token_is(tokens, at + 1, "<") ? unit_end(tokens, at + 1) : at + 1;
    return next != at + 2 && token_is(tokens, next, "(") && tokens->items[next].partner ? next : 0;
}

size_t callee_of(const struct tokens *tokens, size_t opener)
{
    if (!token_is(tokens, opener, "("))
        return 0;
    const size_t angle = token_is(tokens, opener - 1, ">") ? angle_opener(tokens, opener - 1) : 0;
    const size_t name = (angle ? angle : opener) - 1;
    return is_plain_name(tokens, name) && !token_is(tokens, name, "constexpr") ? name : 0;
}

struct range bytes_of(const struct tokens *tokens, struct range span)
{
    const uint32_t start = tokens->items[span.start].start;

    return (struct range){start, span.end > span.start ? tokens->items[span.end - 1].end : start};
}

struct range bytes_with_comment(const struct tokens *tokens, struct range span)
{
    struct range bytes = bytes_of(tokens, span);
    const struct token *next = &tokens->items[span.end];

    for (size_t i = range_at(&tokens->comments, bytes.end); i < tokens->comments.count; i++) {
        const struct range comment = tokens->comments.items[i];

        if (comment.start >= next->start ||
            str_has(str_slice(tokens->text, bytes.end, comment.start), '\n'))
            break;
        if (last_on_line(tokens->text, comment.end))
            return (struct range){bytes.start, (uint32_t)line_end(tokens->text, comment.end - 1)};
    }
    return bytes;
}
