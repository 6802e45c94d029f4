#include "syntax/phrase/syntax.h"

#include <limits.h>

/* Template arguments are looked for this many tokens ahead. */
enum { ANGLE_REACH = 200 };

static bool glued(const struct tokens *tokens, size_t at, const char *text)
{
    return tokens->items[at].start == tokens->items[at - 1].end && token_is(tokens, at, text);
}

bool is_plain_name(const struct tokens *tokens, size_t at)
{
    if (token_kind(tokens, at) != TOKEN_NAME)
        return false;
    if (token_kind(tokens, at - 1) == TOKEN_DIRECTIVE)
        return false;
    if (token_is(tokens, at, "in"))
        return tokens->language == LANGUAGE_CUDA;
    return !token_among(tokens, at,
                        "return if else while for do switch case goto throw new delete sizeof "
                        "and or not elif typename template using typedef const co_return co_await");
}

bool looks_like_macro(struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] >= 'a' && name.ptr[i] <= 'z')
            return false;
    return name.len > 1 && !is_digit(*name.ptr) && is_word(*name.ptr);
}

static bool stands_apart(const struct tokens *tokens, size_t at)
{
    return tokens->items[at - 1].end < tokens->items[at].start &&
           tokens->items[at].end < tokens->items[at + 1].start;
}

static size_t angle_closer(const struct tokens *tokens, size_t at)
{
    unsigned depth = 0;
    bool commas = false;

    if (tokens->language != LANGUAGE_CUDA || token_kind(tokens, at - 1) != TOKEN_NAME)
        return 0;
    for (size_t i = at, steps = 0; steps < ANGLE_REACH; i++, steps++) {
        const enum token_kind kind = token_kind(tokens, i);

        if (kind == TOKEN_OPEN && tokens->items[i].partner && !token_is(tokens, i, "{")) {
            i = tokens->items[i].partner;
        } else if (kind == TOKEN_PUNCT && token_is(tokens, i, "<")) {
            depth++;
        } else if (kind == TOKEN_PUNCT && token_is(tokens, i, ">") && --depth == 0) {
            /* In f(a < b, c > d) the angles are comparisons. */
            bool value_follows = token_kind(tokens, i + 1) == TOKEN_NUMBER ||
                                 (commas &&
                                  (token_kind(tokens, i + 1) == TOKEN_NAME ||
                                   (stands_apart(tokens, at) && !glued(tokens, i, ">") &&
                                    !token_among(tokens, i + 1, ":: , )"))) &&
                                  token_is(tokens, tokens->items[at].parent, "(") &&
                                  !token_is(tokens, at - 2, "::"));
            return value_follows ? 0 : i;
        } else if ((kind > TOKEN_STRING && kind != TOKEN_PUNCT) || kind == TOKEN_EDGE ||
                   token_among(tokens, i, "; || ? <<<") ||
                   (token_is(tokens, i, "&&") && !token_among(tokens, i + 1, ", > ..."))) {
            break;
        }
        commas |= token_is(tokens, i, ",");
    }
    return 0;
}

size_t angle_opener(const struct tokens *tokens, size_t at)
{
    unsigned depth = 0;

    for (size_t i = at, steps = 0; i && steps < ANGLE_REACH; i--, steps++) {
        const enum token_kind kind = token_kind(tokens, i);

        if (kind == TOKEN_CLOSE && tokens->items[i].partner && !token_is(tokens, i, "}"))
            i = tokens->items[i].partner;
        else if (token_is(tokens, i, ">"))
            depth++;
        else if (!depth || (kind > TOKEN_STRING && kind != TOKEN_PUNCT) || token_is(tokens, i, ";"))
            break;
        else if (token_is(tokens, i, "<") && --depth == 0)
            return angle_closer(tokens, i) == at ? i : 0;
    }
    return 0;
}

size_t unit_end(const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];

    if (token->partner > at)
        return token->partner + 1;
    if (token->kind == TOKEN_PUNCT && token_is(tokens, at, "<")) {
        size_t closer = angle_closer(tokens, at);

        return (closer ? closer : at) + 1;
    }
    return at + 1;
}

bool names_a_macro(const struct tokens *tokens, size_t at)
{
    return at > 2 && token_kind(tokens, at - 2) == TOKEN_DIRECTIVE &&
           token_is(tokens, at - 1, "define") && token_kind(tokens, at) == TOKEN_NAME;
}

/* The parentheses of a statement's condition or of a macro's parameters. */
static bool opens_head(const struct tokens *tokens, size_t opener)
{
    return (token_among(tokens, opener - 1, "if while for switch constexpr") &&
            token_kind(tokens, opener - 2) != TOKEN_DIRECTIVE) ||
           (names_a_macro(tokens, opener - 1) && glued(tokens, opener, "("));
}

bool closes_cast(const struct tokens *tokens, size_t at)
{
    const size_t opener = token_is(tokens, at, ")") ? tokens->items[at].partner : 0;

    if (!opener || opener + 1 == at || opens_head(tokens, opener) ||
        (is_plain_name(tokens, opener - 1) && !names_a_macro(tokens, opener - 1)) ||
        token_among(tokens, opener - 1, "sizeof ]") ||
        (token_is(tokens, opener - 1, ">") && angle_opener(tokens, opener - 1)))
        return false;
    const struct str last = token_text(tokens, at - 1);
    const bool value_follows =
        is_plain_name(tokens, at + 1) || token_kind(tokens, at + 1) == TOKEN_NUMBER;
    if (token_is(tokens, opener - 1, ")") &&
        !opens_head(tokens, MAX(tokens->items[opener - 1].partner, 1)))
        return value_follows && !looks_like_macro(token_text(tokens, at + 1));
    return tokens->language == LANGUAGE_CUDA &&
           (value_follows ||
            str_among(last, "* & void char short int long unsigned float double bool") ||
            (at - opener == 2 && (str_ends(last, "_t") || (*last.ptr >= 'A' && *last.ptr <= 'Z' &&
                                                           token_is(tokens, at + 1, "(")))));
}

/* The "}" of Type{...}.member, or of a lambda that is called at once. */
static bool closes_braced_value(const struct tokens *tokens, size_t at)
{
    const size_t opener = tokens->items[at].partner;

    if (!opener || !token_is(tokens, at + 1, "("))
        return opener && token_among(tokens, at + 1, ". ->");
    const size_t head =
        token_is(tokens, opener - 1, ")") ? tokens->items[opener - 1].partner : opener;
    return head && token_is(tokens, head - 1, "]");
}

bool ends_operand(const struct tokens *tokens, size_t at)
{
    switch (token_kind(tokens, at)) {
    case TOKEN_NAME:
        return is_plain_name(tokens, at) && !names_a_macro(tokens, at);
    case TOKEN_NUMBER:
    case TOKEN_STRING:
        return true;
    case TOKEN_CLOSE:
        if (token_is(tokens, at, ")") && tokens->items[at].partner)
            return !opens_head(tokens, tokens->items[at].partner) && !closes_cast(tokens, at);
        return tokens->language != LANGUAGE_CUDA || !token_is(tokens, at, "}") ||
               closes_braced_value(tokens, at);
    case TOKEN_PUNCT:
        return token_among(tokens, at, "++ --")
                   ? token_kind(tokens, at - 1) != TOKEN_PUNCT && ends_operand(tokens, at - 1)
                   : angle_opener(tokens, at) != 0;
    default:
        return false;
    }
}

static enum precedence precedence_of(struct str sign)
{
    static const unsigned char alone[UCHAR_MAX + 1] = {
        [','] = PRECEDENCE_COMMA,       ['='] = PRECEDENCE_ASSIGNMENT,
        ['?'] = PRECEDENCE_CONDITIONAL, [':'] = PRECEDENCE_CONDITIONAL,
        ['|'] = PRECEDENCE_BIT_OR,      ['^'] = PRECEDENCE_BIT_XOR,
        ['&'] = PRECEDENCE_BIT_AND,     ['<'] = PRECEDENCE_COMPARISON,
        ['>'] = PRECEDENCE_COMPARISON,  ['+'] = PRECEDENCE_SUM,
        ['-'] = PRECEDENCE_SUM,         ['*'] = PRECEDENCE_PRODUCT,
        ['/'] = PRECEDENCE_PRODUCT,     ['%'] = PRECEDENCE_PRODUCT,
    };

    return sign.len == 1                                         ? alone[(unsigned char)*sign.ptr]
           : word_among(sign, "+= -= *= /= %= &= |= ^= <<= >>=") ? PRECEDENCE_ASSIGNMENT
           : word_among(sign, "|| or")                           ? PRECEDENCE_OR
           : word_among(sign, "&& and")                          ? PRECEDENCE_AND
           : word_among(sign, "== !=")                           ? PRECEDENCE_EQUALITY
           : word_among(sign, "<= >= <=>")                       ? PRECEDENCE_COMPARISON
           : str_is(sign, "<<")                                  ? PRECEDENCE_SHIFT
           : word_among(sign, ".* ->*")                          ? PRECEDENCE_MEMBER_POINTER
                                                                 : PRECEDENCE_NONE;
}

struct binary binary_at(const struct tokens *tokens, size_t at)
{
    if (token_kind(tokens, at) != TOKEN_PUNCT && !token_among(tokens, at, "and or"))
        return (struct binary){0};
    if (token_is(tokens, at, ">")) {
        if (glued(tokens, at, ">") && token_is(tokens, at - 1, ">") &&
            !angle_opener(tokens, at - 1))
            return (struct binary){0};
        if (angle_opener(tokens, at) || (glued(tokens, at + 1, ">") && glued(tokens, at + 2, ">")))
            return (struct binary){0};
        if (glued(tokens, at + 1, ">"))
            return (struct binary){PRECEDENCE_SHIFT, 2};
    }
    if (unit_end(tokens, at) > at + 1 ||
        (token_among(tokens, at, "+ - * & &&") && !ends_operand(tokens, at - 1)))
        return (struct binary){0};
    const enum precedence precedence = precedence_of(token_text(tokens, at));
    return (struct binary){precedence, precedence != PRECEDENCE_NONE};
}

static bool is_prefix_operator(const struct tokens *tokens, size_t at)
{
    return token_among(tokens, at, "! ~ sizeof not delete co_await") ||
           (token_among(tokens, at, "+ - * & ++ --") && !ends_operand(tokens, at - 1));
}

/* The binary operator that ends just before `end`. */
static struct binary binary_before(const struct tokens *tokens, size_t end)
{
    if (end > 2 && binary_at(tokens, end - 2).width == 2)
        return binary_at(tokens, end - 2);
    return binary_at(tokens, end - 1);
}

/* A name with its members, calls and subscripts. */
static size_t postfix_start(const struct tokens *tokens, size_t end)
{
    size_t start = end;

    while (ends_operand(tokens, start - 1)) {
        size_t last = start - 1;
        size_t opener =
            token_is(tokens, last, ">") ? angle_opener(tokens, last) : tokens->items[last].partner;

        start = opener ? opener : last;
        if (opener || token_among(tokens, last, "++ --"))
            continue;
        size_t link = start - 1 - token_is(tokens, start - 1, "template");
        if (!token_among(tokens, link, ". -> ::"))
            break;
        start = link;
    }
    return start;
}

size_t expression_start(const struct tokens *tokens, size_t end, enum precedence floor)
{
    size_t start = postfix_start(tokens, end);

    while (start < end && floor < PRECEDENCE_UNARY) {
        while (is_prefix_operator(tokens, start - 1) || closes_cast(tokens, start - 1))
            start = token_is(tokens, start - 1, ")") ? tokens->items[start - 1].partner : start - 1;
        struct binary op = binary_before(tokens, start);
        if (op.precedence <= floor)
            break;
        size_t left = postfix_start(tokens, start - op.width);
        if (left == start - op.width)
            break;
        start = left;
    }
    return start;
}

size_t expression_end(const struct tokens *tokens, size_t start, enum precedence floor)
{
    size_t at = start;
    unsigned questions = 0;

    for (;;) {
        const enum token_kind kind = token_kind(tokens, at);
        const struct binary op = at > start ? binary_at(tokens, at) : (struct binary){0};

        if (kind == TOKEN_EDGE || kind == TOKEN_CLOSE || kind > TOKEN_PUNCT ||
            token_among(tokens, at, "; <<<") || (op.precedence && op.precedence <= floor))
            return at;
        if (!op.precedence && token_is(tokens, at, ">"))
            return at;
        if (token_is(tokens, at, ":") && !questions--)
            return at;
        /* Two names in a row belong to a declaration, not to one expression. */
        if (at > start && !op.precedence && (kind <= TOKEN_NUMBER || token_is(tokens, at, "{")) &&
            token_kind(tokens, at - 1) == TOKEN_NAME && ends_operand(tokens, at - 1) &&
            kind != TOKEN_OPEN)
            return at;
        questions += token_is(tokens, at, "?");
        at = op.width ? at + op.width : unit_end(tokens, at);
    }
}

enum precedence loosest_operator(const struct tokens *tokens, size_t start, size_t end)
{
    enum precedence loosest = PRECEDENCE_POSTFIX;

    if (start < end && (token_among(tokens, start, "! ~ + - * & ++ -- sizeof not new co_await") ||
                        (token_is(tokens, start, "(") && unit_end(tokens, start) < end &&
                         closes_cast(tokens, unit_end(tokens, start) - 1))))
        loosest = PRECEDENCE_UNARY;
    for (size_t at = start; at < end; at = unit_end(tokens, at)) {
        struct binary op = at > start ? binary_at(tokens, at) : (struct binary){0};

        if (token_is(tokens, at, ";") || token_kind(tokens, at) == TOKEN_DIRECTIVE)
            return PRECEDENCE_POSTFIX; /* statements take no parentheses */
        /* The * of a pointer type has nothing on its right. */
        if (op.precedence && at + op.width < end &&
            !token_among(tokens, at + 1, "const __restrict__") &&
            !(token_is(tokens, at, "*") && token_is(tokens, end - 1, "*")))
            loosest = MIN(loosest, op.precedence);
    }
    return loosest;
}

bool needs_parentheses(const struct tokens *tokens, size_t start, size_t end,
                       enum precedence precedence)
{
    const enum precedence left = binary_before(tokens, start).precedence,
                          right = binary_at(tokens, end).precedence;

    if (precedence == PRECEDENCE_POSTFIX || precedence <= PRECEDENCE_COMMA)
        return false;
    if (token_among(tokens, end, ". -> [ ( ++ --") || right > precedence)
        return true;
    /* These group from the right, and so would swallow what follows. */
    if (precedence <= PRECEDENCE_CONDITIONAL &&
        (right == PRECEDENCE_ASSIGNMENT || token_is(tokens, end, "?")))
        return true;
    /* A ">" would end the template's arguments. */
    if ((precedence == PRECEDENCE_COMPARISON || precedence == PRECEDENCE_SHIFT) &&
        (angle_opener(tokens, end) ||
         (token_is(tokens, start - 1, "<") && unit_end(tokens, start - 1) > end)))
        return true;
    if (precedence == PRECEDENCE_UNARY)
        return false;
    if (is_prefix_operator(tokens, start - 1) ||
        (token_is(tokens, start - 1, ")") && tokens->items[start - 1].partner &&
         !token_among(tokens, tokens->items[start - 1].partner - 1,
                      "if while for switch constexpr")))
        return true;
    return left > PRECEDENCE_CONDITIONAL && left >= precedence;
}

bool is_macro_body(const struct tokens *tokens, size_t start, size_t end)
{
    return token_kind(tokens, end) == TOKEN_END &&
           (names_a_macro(tokens, start - 1) ||
            (tokens->items[start - 1].partner &&
             names_a_macro(tokens, tokens->items[start - 1].partner - 1)));
}

bool passes_macro_parameter(const struct tokens *tokens, size_t at)
{
    const size_t call = tokens->items[at].parent;
    size_t hash = call;

    if (!tokens->items[at].in_directive || !token_is(tokens, call, "(") ||
        !token_among(tokens, at - 1, "( ,") || !token_among(tokens, at + 1, ", )") ||
        !ends_operand(tokens, call - 1) || looks_like_macro(token_text(tokens, call - 1)))
        return false;
    while (hash && token_kind(tokens, hash) != TOKEN_DIRECTIVE)
        hash = tokens->items[hash].parent;
    if (!names_a_macro(tokens, hash + 2) || !glued(tokens, hash + 3, "("))
        return false;
    for (size_t i = hash + 4; i < tokens->items[hash + 3].partner; i++)
        if (str_eq(token_text(tokens, i), token_text(tokens, at)))
            return true;
    return false;
}

bool is_pure(const struct tokens *tokens, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++) {
        if (token_among(tokens, at, "++ -- new delete") ||
            (at > start && binary_at(tokens, at).precedence == PRECEDENCE_ASSIGNMENT))
            return false;
        if (at > start && token_is(tokens, at, "(") && ends_operand(tokens, at - 1)) {
            size_t angle = token_is(tokens, at - 1, ">") ? angle_opener(tokens, at - 1) : 0;

            if (!angle || !str_ends(token_text(tokens, angle - 1), "_cast"))
                return false;
        }
    }
    return true;
}

bool is_written(const struct tokens *tokens, size_t start, size_t end)
{
    while (token_is(tokens, start - 1, "(") && token_is(tokens, end, ")") &&
           !ends_operand(tokens, start - 2) && !token_among(tokens, start - 2, "if while switch")) {
        start--;
        end++;
    }
    return token_among(tokens, end, "++ --") || token_among(tokens, start - 1, "++ --") ||
           binary_at(tokens, end).precedence == PRECEDENCE_ASSIGNMENT ||
           (token_is(tokens, start - 1, "&") && !ends_operand(tokens, start - 2));
}
