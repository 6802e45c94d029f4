#include "syntax/script/python.h"
#include "base/fs.h"
#include "syntax/lex/lines.h"

enum { DEPTH_LIMIT = 120 };

struct parser {
    struct arena *arena;
    const struct tokens *tokens;
    struct str text;
    size_t at; /* the next statement */
    unsigned depth;
};

static const struct python *expression(struct parser *p, size_t start, size_t end);

#define is(p, at, words) token_among((p)->tokens, at, words)
#define find(p, at, end, words) find_listed(p, at, end, WORD_LIST(words))

static size_t after(const struct parser *p, size_t at)
{
    if (token_kind(p->tokens, at) != TOKEN_OPEN)
        return at + 1;
    return p->tokens->items[at].partner ? p->tokens->items[at].partner + 1 : p->tokens->count - 1;
}

/* The first of these words outside any brackets, or `end`. */
static size_t find_listed(const struct parser *p, size_t at, size_t end, struct word_list *words)
{
    while (at < end && !word_list_has(words, token_text(p->tokens, at)))
        at = after(p, at);
    return MIN(at, end);
}

static struct str text_between(const struct parser *p, size_t start, size_t end)
{
    const struct token *items = p->tokens->items;

    return end > start ? str_slice(p->text, items[start].start, items[end - 1].end)
                       : str_slice(p->text, items[end - 1].end, items[end - 1].end);
}

static struct python *node_for(struct parser *p, enum python_form form, size_t start, size_t end)
{
    struct python *node = NEW(p->arena, struct python);

    *node = (struct python){form, text_between(p, start, end), .word = S("")};
    return node;
}

static void add_part(struct parser *p, struct python *node, size_t start, size_t end)
{
    PUSH(p->arena, node->parts, expression(p, start, end));
}

static void add_items(struct parser *p, struct python *node, size_t start, size_t end)
{
    const bool is_one = find(p, start, end, "for") < end;

    for (size_t stop; start < end; start = stop + 1)
        add_part(p, node, start, stop = is_one ? end : find(p, start, end, ","));
}

static struct python *pair(struct parser *p, size_t start, size_t sign, size_t end)
{
    struct python *node = node_for(p, PYTHON_PAIR, start, end);

    node->word = text_between(p, sign, MIN(sign + 1, end));
    add_part(p, node, start, sign);
    add_part(p, node, sign + 1, end);
    return node;
}

static struct python *atom(struct parser *p, size_t at, size_t end)
{
    const enum token_kind kind = token_kind(p->tokens, at);
    struct python *node = node_for(p, kind == TOKEN_NUMBER ? PYTHON_NUMBER : PYTHON_NAME, at, end);

    if (kind != TOKEN_OPEN) {
        node->form = kind == TOKEN_STRING ? PYTHON_STRING : node->form;
        node->word = kind == TOKEN_STRING ? string_content(node->text) : node->text;
        return node;
    }
    add_items(p, node, at + 1, end - 1);
    node->form = !is(p, at, "(")                                  ? PYTHON_LIST
                 : node->parts.count == 1 && !is(p, end - 2, ",") ? PYTHON_ROW
                                                                  : PYTHON_TUPLE;
    return node;
}

/* An atom with the attributes, calls and subscripts that follow it. */
static const struct python *operand(struct parser *p, size_t *at, size_t end)
{
    const size_t start = *at;
    const unsigned depth = p->depth;
    struct python *node = atom(p, start, *at = MIN(after(p, start), end));

    while (*at + 1 < end && is(p, *at, ". ( [") && ++p->depth < DEPTH_LIMIT) {
        const size_t first = *at;
        const struct python *inner = node;

        *at = is(p, first, ".") ? first + 2 : MIN(after(p, first), end);
        node = node_for(p, is(p, first, "(") ? PYTHON_CALL : PYTHON_INDEX, start, *at);
        PUSH(p->arena, node->parts, inner);
        if (is(p, first, "."))
            node->form = PYTHON_ATTRIBUTE, node->word = text_between(p, first + 1, *at);
        else
            add_items(p, node, first + 1, *at - 1);
    }
    p->depth = depth;
    return node;
}

static const struct python *row(struct parser *p, size_t at, size_t end)
{
    struct python *node = node_for(p, PYTHON_ROW, at, end);

    while (at < end) {
        const enum token_kind kind = token_kind(p->tokens, at);

        if (kind == TOKEN_END || kind == TOKEN_CLOSE) {
            at++;
        } else if (kind == TOKEN_PUNCT || is(p, at, "and or not in is lambda await if else")) {
            const size_t width = 1 + (at + 1 < end && ((is(p, at, "not") && is(p, at + 1, "in")) ||
                                                       (is(p, at, "is") && is(p, at + 1, "not"))));
            struct python *sign = node_for(p, PYTHON_OPERATOR, at, at + width);

            sign->word = width == 1 ? sign->text : is(p, at, "is") ? S("!=") : S("not-in");
            PUSH(p->arena, node->parts, sign);
            at += width;
        } else {
            PUSH(p->arena, node->parts, operand(p, &at, end));
        }
    }
    return node->parts.count == 1 ? python_part(node, 0) : node;
}

static const struct python *comprehension(struct parser *p, size_t start, size_t loop, size_t end)
{
    struct python *node = node_for(p, PYTHON_COMPREHENSION, start, end);

    add_part(p, node, start, loop);
    for (size_t next; loop < end; loop = find(p, next, end, "for")) {
        const size_t in = find(p, loop, end, "in");

        next = find(p, in, end, "for if");
        PUSH(p->arena, node->parts, pair(p, loop + 1, in, next));
    }
    return node;
}

/* `A if TEST else B`, or meson's `TEST ? A : B`. NULL for anything else. */
static const struct python *conditional(struct parser *p, size_t start, size_t end, bool is_meson)
{
    const size_t first = is_meson ? find(p, start, end, "?") : find(p, start, end, "if"),
                 second = is_meson ? find(p, first, end, ":") : find(p, first, end, "else");

    if (second == end)
        return NULL;
    struct python *node = node_for(p, PYTHON_CONDITIONAL, start, end);
    add_part(p, node, is_meson ? start : first + 1, is_meson ? first : second);
    add_part(p, node, is_meson ? first + 1 : start, is_meson ? second : first);
    add_part(p, node, second + 1, end);
    return node;
}

/* Splits at whatever binds most loosely. */
static const struct python *split(struct parser *p, size_t start, size_t end)
{
    size_t at;

    if ((at = find(p, start, end, "for")) < end)
        return comprehension(p, start, at, end);
    if (find(p, start, end, ",") < end) {
        struct python *tuple = node_for(p, PYTHON_TUPLE, start, end);

        add_items(p, tuple, start, end);
        return tuple;
    }
    if ((at = find(p, start, end, "=")) < end ||
        ((at = find(p, start, end, ": ?")) < end && is(p, at, ":")))
        return pair(p, start, at, end);
    const struct python *choice = conditional(p, start, end, at < end);
    return choice ? choice : row(p, start, end);
}

static const struct python *expression(struct parser *p, size_t start, size_t end)
{
    const struct python *node = ++p->depth < DEPTH_LIMIT && start < end
                                    ? split(p, start, end)
                                    : node_for(p, PYTHON_ROW, start, end);

    p->depth--;
    return node;
}

static const struct python *suite(struct parser *p, long outer_indent);

static size_t statement_end(const struct parser *p, size_t at)
{
    while (at + 1 < p->tokens->count && token_kind(p->tokens, at) != TOKEN_END && !is(p, at, ";"))
        at = after(p, at);
    return at;
}

static const struct python *block(struct parser *p, size_t start, size_t end)
{
    const bool is_meson = p->tokens->language == LANGUAGE_MESON;
    const size_t colon = is_meson ? end : find(p, start, end, ":"),
                 head_end = is(p, start, "def") ? find(p, start, colon, "->") : colon;
    struct python *node = node_for(p, PYTHON_BLOCK, start, MIN(colon + 1, end));

    node->word = text_between(p, start, start + 1);
    node->head = node->text;
    if (is(p, start, "for foreach"))
        PUSH(p->arena, node->parts, pair(p, start + 1, find(p, start, colon, "in :"), colon));
    else
        add_part(p, node, start + 1, head_end);
    p->at = MIN(colon + 1, end);
    const struct python *body =
        suite(p, (long)line_indent(p->text, p->tokens->items[start].start).len);
    PUSH(p->arena, node->parts, body);
    node->closer = body->parts.count ? str_from(body->text, body->text.len)
                                     : str_from(node->head, node->head.len);
    if (is_meson && is(p, p->at, "endif endforeach"))
        node->closer = text_between(p, p->at, p->at + 1), p->at++;
    node->text.len = (size_t)(node->closer.ptr + node->closer.len - node->text.ptr);
    return node;
}

static const struct python *statement(struct parser *p)
{
    const size_t start = p->at + is(p, p->at, "async"), end = statement_end(p, start);

    if (p->depth < DEPTH_LIMIT / 2 &&
        (p->tokens->language == LANGUAGE_MESON
             ? is(p, start, "if elif else foreach")
             : is(p, start, "if elif else for while def class try except finally with")))
        return block(p, start, end);
    const bool has_keyword = is(p, start, "return raise assert import from del global");
    const size_t sign = find(p, start, end, "= +=");
    struct python *node = node_for(p, PYTHON_STATEMENT, start, end);
    node->word = has_keyword ? text_between(p, start, start + 1) : S("");
    PUSH(p->arena, node->parts,
         sign < end && !has_keyword ? pair(p, start, sign, end)
                                    : expression(p, start + has_keyword, end));
    p->at = end;
    return node;
}

static bool ends_suite(const struct parser *p, long outer_indent)
{
    const uint32_t start = p->tokens->items[p->at].start;

    if (p->tokens->language == LANGUAGE_MESON)
        return outer_indent >= 0 && is(p, p->at, "elif else endif endforeach");
    return first_on_line(p->text, start) && (long)line_indent(p->text, start).len <= outer_indent;
}

static const struct python *suite(struct parser *p, long outer_indent)
{
    struct python *node = node_for(p, PYTHON_SUITE, p->at, p->at);

    p->depth++;
    while (p->at + 1 < p->tokens->count)
        if (token_kind(p->tokens, p->at) == TOKEN_END || is(p, p->at, ";"))
            p->at++;
        else if (ends_suite(p, outer_indent))
            break;
        else
            PUSH(p->arena, node->parts, statement(p));
    p->depth--;
    if (node->parts.count) {
        const struct str first = python_part(node, 0)->text, last = LAST(node->parts)->text;

        node->text = (struct str){first.ptr, (size_t)(last.ptr + last.len - first.ptr)};
    }
    return node;
}

const struct python *python_file(struct arena *arena, const struct tokens *tokens, struct str text)
{
    return suite(&(struct parser){arena, tokens, text, .at = 1}, -1);
}

const struct python *python_expression(struct arena *arena, enum language language, struct str text)
{
    const struct tokens tokens = lex(arena, language, fs_padded(arena, text));
    size_t end = tokens.count - 1;

    end -= token_kind(&tokens, end - 1) == TOKEN_END;
    return tokens.problem ? NULL
                          : expression(&(struct parser){arena, &tokens, .text = text}, 1, end);
}
