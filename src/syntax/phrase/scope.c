#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

/* Searches through one statement give up after this many steps, to stay linear. */
enum { REACH = 5000 };

static bool in_parentheses(const struct tokens *tokens, size_t at)
{
    size_t parent = tokens->items[at].parent;

    return token_kind(tokens, parent) == TOKEN_OPEN && !token_is(tokens, parent, "{");
}

static bool starts_statement(const struct tokens *tokens, size_t at)
{
    return at <= 1 || token_kind(tokens, at - 1) == TOKEN_END ||
           token_among(tokens, at - 1, "; { }");
}

static bool ends_label(const struct tokens *tokens, size_t at)
{
    if (tokens->language != LANGUAGE_CUDA || !token_is(tokens, at, ":"))
        return false;
    if (token_among(tokens, at - 1, "public private protected default") ||
        (token_kind(tokens, at - 1) == TOKEN_NAME && starts_statement(tokens, at - 1)))
        return true;
    for (unsigned steps = 0; steps < 50 && !starts_statement(tokens, at); steps++) {
        at = token_is(tokens, at - 1, ")") && tokens->items[at - 1].partner
                 ? tokens->items[at - 1].partner
                 : at - 1;
        if (token_among(tokens, at, "case ? :"))
            return token_is(tokens, at, "case");
    }
    return false;
}

size_t statement_start(const struct tokens *tokens, size_t at)
{
    while (in_parentheses(tokens, at))
        at = tokens->items[at].parent;
    for (unsigned steps = 0; at > 1 && steps < REACH; steps++) {
        const struct token *before = &tokens->items[at - 1];

        if (before->kind >= TOKEN_DIRECTIVE || token_among(tokens, at - 1, "; { }") ||
            ends_label(tokens, at - 1))
            break;
        at = before->kind == TOKEN_CLOSE && before->partner ? before->partner : at - 1;
    }
    if (token_kind(tokens, at - 1) == TOKEN_DIRECTIVE && token_is(tokens, at, "define") &&
        token_kind(tokens, at + 1) == TOKEN_NAME) {
        bool parameters = tokens->items[at + 2].start == tokens->items[at + 1].end;

        return parameters && token_is(tokens, at + 2, "(") ? unit_end(tokens, at + 2) : at + 2;
    }
    return at;
}

size_t statement_end(const struct tokens *tokens, size_t at)
{
    for (unsigned steps = 0; steps < REACH; steps++, at = unit_end(tokens, at)) {
        enum token_kind kind = token_kind(tokens, at);

        if (kind == TOKEN_EDGE || kind == TOKEN_CLOSE || kind == TOKEN_END ||
            token_is(tokens, at, ";"))
            break;
    }
    return at;
}

bool is_lone_body(const struct tokens *tokens, size_t at)
{
    const size_t head = token_is(tokens, at - 1, ")") ? tokens->items[at - 1].partner : 0;
    const size_t keyword = head ? head - 1 - token_is(tokens, head - 1, "constexpr") : at - 1;

    return token_listed(tokens, keyword, head ? "if for while" : "else do") &&
           token_kind(tokens, keyword - 1) != TOKEN_DIRECTIVE;
}

/* Reads the head that leads up to a "{", and says whether it is a function's or a lambda's. */
static bool read_head(const struct tokens *tokens, size_t body, struct function_tokens *function)
{
    size_t start = in_parentheses(tokens, body) ? tokens->items[body].parent + 1
                                                : statement_start(tokens, body);

    *function = (struct function_tokens){.start = start, .body = body};
    for (size_t at = start; at < body; at = unit_end(tokens, at)) {
        if (token_is(tokens, at, "[") && !ends_operand(tokens, at - 1) &&
            !token_is(tokens, at + 1, "[")) {
            *function = (struct function_tokens){at, 0, unit_end(tokens, at), body};
        } else if (token_among(tokens, at, "if for while switch catch do else case namespace")) {
            return false;
        } else if (token_is(tokens, at, "=") && !token_is(tokens, at - 1, "operator") &&
                   !function->name) {
            function->parameters = 0;
        } else if (token_is(tokens, at, "(") && !function->parameters &&
                   !in_parentheses(tokens, body) &&
                   !token_among(tokens, at - 1,
                                "= __launch_bounds__ __attribute__ __declspec __align__ alignas "
                                "decltype __cluster_dims__ __maxnreg__")) {
            size_t next = unit_end(tokens, at);

            /* A macro with arguments may precede the real head. */
            if (next < body && token_kind(tokens, next) == TOKEN_NAME &&
                !token_among(tokens, next, "const noexcept override final throw try volatile"))
                continue;
            function->parameters = at;
            function->name = token_is(tokens, at - 1, ">") && angle_opener(tokens, at - 1)
                                 ? angle_opener(tokens, at - 1) - 1
                                 : at - 1;
        }
    }
    return function->parameters;
}

struct function_tokens function_of_body(const struct tokens *tokens, size_t at)
{
    struct function_tokens found = {0}, candidate;

    /* A macro can open a block that looks like a function, so the outermost one counts. */
    for (; at; at = tokens->items[at].parent) {
        if (!token_is(tokens, at, "{"))
            continue;
        if (read_head(tokens, at, &candidate)) {
            if (!candidate.name)
                return found.body && found.name > found.start ? found : candidate;
            found = candidate;
        } else if (found.body && token_among(tokens, candidate.start, "struct class union")) {
            break;
        }
    }
    return found;
}

struct function_tokens function_around(const struct tokens *tokens, size_t at)
{
    return function_of_body(tokens, tokens->items[at].parent);
}

/* Whether `auto` stands before the name that ends at `name`, with no "=" or "(" between. */
static bool is_declared_auto(const struct tokens *tokens, size_t name)
{
    bool found = false;

    for (size_t at = statement_start(tokens, name); at < name; at = unit_end(tokens, at))
        found =
            token_is(tokens, at, "auto") ||
            (found && (!token_among(tokens, at, "= ( {") || token_is(tokens, at - 1, "operator")));
    return found;
}

/* The arrow of a trailing return type follows the parameters of a function or lambda. */
static bool announces_return_type(const struct tokens *tokens, size_t arrow)
{
    const size_t opener = token_is(tokens, arrow - 1, ")") ? tokens->items[arrow - 1].partner : 0;

    if (!opener || token_among(tokens, opener - 1, "noexcept __device__ __host__"))
        return opener || token_among(tokens, arrow - 1, "const noexcept mutable constexpr & &&");
    if (token_is(tokens, opener - 1, "]") && tokens->items[opener - 1].partner)
        return !ends_operand(tokens, tokens->items[opener - 1].partner - 1) ||
               token_is(tokens, tokens->items[opener - 1].partner - 1, "operator");
    return is_declared_auto(tokens, opener - 1);
}

bool is_member_access(const struct tokens *tokens, size_t at)
{
    at -= token_among(tokens, at - 1, "template ~");
    return token_is(tokens, at - 1, ".") ||
           (token_is(tokens, at - 1, "->") && !announces_return_type(tokens, at - 1));
}

bool is_qualified(const struct tokens *tokens, size_t at)
{
    at -= token_is(tokens, at - 1, "template");
    return is_member_access(tokens, at) ||
           (token_is(tokens, at - 1, "::") && ends_operand(tokens, at - 2) &&
            token_kind(tokens, at - 2) != TOKEN_CLOSE &&
            !token_among(
                tokens, at - 2,
                "public protected private virtual static extern inline constexpr mutable volatile "
                "friend struct class __device__ __host__ __shared__ __constant__ __global__"));
}

/* Whether a type's name ends at this token and starts a declaration. */
static bool ends_leading_type(const struct tokens *tokens, size_t at)
{
    if (!ends_operand(tokens, at) || token_kind(tokens, at) == TOKEN_CLOSE)
        return false;
    size_t start = expression_start(tokens, at + 1, PRECEDENCE_POSTFIX);
    if (token_is(tokens, start - 1, "(") || token_is(tokens, start - 1, ",")) {
        size_t parent = tokens->items[start].parent;

        return token_is(tokens, parent, "(") && tokens->items[parent].partner &&
               (token_among(tokens, tokens->items[parent].partner + 1, "{ const noexcept :") ||
                is_plain_name(tokens, parent - 2 + (parent < 2))) &&
               !token_among(tokens, parent - 1, "if while switch");
    }
    return statement_start(tokens, start) == start || is_plain_name(tokens, start - 1) ||
           token_among(tokens, start - 1, "const typedef");
}

/* The name in `int (CALL *name)(...)`, which no type precedes in a call. */
static bool names_function_pointer(const struct tokens *tokens, size_t at)
{
    const size_t opener = tokens->items[at].parent;
    size_t type = opener - 1;

    if (!opener || !token_is(tokens, at - 1, "*") || !token_is(tokens, at + 1, ")") ||
        !token_is(tokens, at + 2, "(") || at - opener > 3)
        return false;
    while (type > 1 && token_among(tokens, type, "* &"))
        type--;
    return ends_leading_type(tokens, type);
}

/* Whether this comma separates the names of one declaration, as in `int a = 0, b;`. */
static bool continues_declaration(const struct tokens *tokens, size_t comma)
{
    const size_t parent = tokens->items[comma].parent;
    size_t at = statement_start(tokens, comma), first = 0;

    if (in_parentheses(tokens, comma)) {
        if (!token_is(tokens, parent - 1, "for"))
            return false;
        at = parent + 1;
    }
    for (; at < comma; at = unit_end(tokens, at)) {
        if (token_is(tokens, at, ";") || (!first && token_among(tokens, at, "( :")))
            return false;
        if (!first && token_among(tokens, at, "= , ["))
            first = at - 1;
    }
    return at == comma && is_declared_at(tokens, first ? first : comma - 1);
}

/* A call on the line after a macro that needs no ";", which would otherwise pass for its type. */
static bool follows_statement_macro(const struct tokens *tokens, size_t at)
{
    const struct str gap =
        str_slice(tokens->text, tokens->items[at - 1].end, tokens->items[at].start);

    return token_is(tokens, at + 1, "(") && looks_like_macro(token_text(tokens, at - 1)) &&
           str_find(gap, str_of("\n")) != NOT_FOUND && function_around(tokens, at).body;
}

static bool follows_type(const struct tokens *tokens, size_t at)
{
    size_t before = at - 1;
    bool pointer = false;

    for (; before > 1 && token_among(tokens, before, "* & && const __restrict__"); before--)
        pointer |= token_kind(tokens, before) == TOKEN_PUNCT;
    if (token_is(tokens, before, ","))
        return !token_is(tokens, at + 1, "(") && continues_declaration(tokens, before);
    if (pointer)
        return ends_leading_type(tokens, before);
    return token_kind(tokens, before) != TOKEN_NUMBER &&
           token_kind(tokens, before) != TOKEN_STRING &&
           !token_among(tokens, before, "defined ) ] ++ --") && ends_operand(tokens, before);
}

bool is_declared_at(const struct tokens *tokens, size_t at)
{
    const size_t before = at - 1;

    if (token_kind(tokens, at) != TOKEN_NAME || at < 2)
        return false;
    if (token_kind(tokens, at - 2) == TOKEN_DIRECTIVE)
        return token_is(tokens, before, "define");
    if (token_among(tokens, before, "struct class union enum namespace using"))
        return token_among(tokens, at + 1, "{ : ; = final") && !token_is(tokens, at - 2, "using");
    if (token_among(tokens, before, "{ ,") && token_is(tokens, tokens->items[at].parent, "{"))
        for (size_t head = statement_start(tokens, tokens->items[at].parent), i = 0; i < 2; i++)
            if (token_is(tokens, head + i, "enum"))
                return true;
    return token_among(tokens, at + 1, "( ; = , [ ) { :") &&
           (names_function_pointer(tokens, at) || follows_type(tokens, at)) &&
           statement_start(tokens, at) != at && !follows_statement_macro(tokens, at);
}

/* Looks back as far as the token `first`. A long way leaves one of its tokens in `passed`. */
static size_t declaration_from(const struct tokens *tokens, size_t at, size_t parameters,
                               size_t first, struct waypoint known, size_t *passed)
{
    /* So far back, the way has mostly left the brackets that a later use skips. */
    enum { STEPS_TO_WAYPOINT = 100 };
    const struct str name = token_text(tokens, at);

    for (size_t i = at, steps = 0; i > first && steps < 20 * REACH; i--, steps++) {
        const struct token *token = &tokens->items[i];

        if (i == known.at && parameters == known.parameters)
            return known.declaration;
        *passed = steps == STEPS_TO_WAYPOINT ? i : *passed;
        /* Closed blocks are out of scope, and so are the parameters of other functions. */
        if (token->partner && token->partner < i && token->partner != parameters &&
            !token_is(tokens, token->partner - 1, "for"))
            i = token->partner;
        else if (str_eq(token_text(tokens, i), name) && is_declared_at(tokens, i))
            return i;
    }
    return 0;
}

size_t declaration_by_waypoint(const struct tokens *tokens, size_t at, struct waypoint *known)
{
    struct waypoint next = {.parameters = function_around(tokens, at).parameters};

    next.declaration = declaration_from(tokens, at, next.parameters, 1, *known, &next.at);
    *known = next.at ? next : *known;
    return next.declaration;
}

size_t declaration_of(const struct tokens *tokens, size_t at)
{
    return declaration_by_waypoint(tokens, at, &(struct waypoint){0});
}

size_t local_declaration_of(const struct tokens *tokens, size_t at)
{
    struct function_tokens function = function_around(tokens, at);
    size_t found = 0;

    for (; function.body && !found; function = function_around(tokens, function.start)) {
        found = declaration_from(tokens, at, function.parameters, function.parameters,
                                 (struct waypoint){0}, &(size_t){0});
        if (function.name)
            break;
    }
    return found;
}
