#include "base/bits.h"
#include "base/fs.h"
#include "rules/pattern/compiler.h"
#include "rules/template.h"
#include "syntax/phrase/syntax.h"

static tag_list tags_of(const word_choice *texts)
{
    uint64_t seen[(1 << TAG_BITS) / 64] = {0};
    tag_list tags = {0};

    EACH (text, *texts) {
        const uint16_t tag = tag_of(*text);

        if (!has_bit(seen, tag))
            PUSH(lasting(), tags, tag);
        set_bit(seen, tag);
    }
    return tags;
}

static void read_capture(struct finder_compiler *c, struct pattern *pattern,
                         struct element *element, word_choice shown)
{
    const word_choice values = shown.count ? shown : allowed_values(c->node, element->text);

    if (!str_is(element->text, "_"))
        strings_add_new(lasting(), c->bound, str_cstr(lasting(), element->text));
    if (element->kind == ELEMENT_ONE && demand_one_of(pattern, &values, false)) {
        struct map *names = NEW(lasting(), struct map);

        EACH (value, values)
            map_add(lasting(), names, *value);
        element->tags = tags_of(&values);
        element->names = names;
    }
}

static bool touches(const struct tokens *tokens, size_t at)
{
    return tokens->items[at - 1].end == tokens->items[at].start;
}

/* The kind that is written after the capture at `at`, or CAPTURE_ANY. */
static enum capture_kind kind_after(const struct tokens *tokens, size_t at)
{
    enum capture_kind kind = CAPTURE_EXPRESSION;

    if (tokens->language != LANGUAGE_CUDA || !token_is(tokens, at + 1, ":") ||
        !touches(tokens, at + 1) || !touches(tokens, at + 2))
        return CAPTURE_ANY;
    for (struct str rest = S(CAPTURE_KINDS), word; str_next(&rest, ' ', &word); kind++)
        if (str_eq(word, token_text(tokens, at + 2)))
            return kind;
    return CAPTURE_ANY;
}

/* Then `$A:(b)` may be code, as in `$C?$A:(b)`. */
static bool follows_question(const struct tokens *tokens, size_t at)
{
    return token_among(tokens, at - 1, "? case");
}

/* The names of a `:(a|b)` after the capture at `*at`, which is then left at the ")". */
static word_choice names_after(const struct tokens *tokens, size_t *at)
{
    const size_t open = *at + 2;
    word_choice names = {0};

    if (!token_is(tokens, *at + 1, ":") || !token_is(tokens, open, "(") ||
        !touches(tokens, *at + 1) || !touches(tokens, open))
        return names;
    for (size_t i = open + 1; token_kind(tokens, i) == TOKEN_NAME; i += 2) {
        if (str_has(token_text(tokens, i), '$'))
            break;
        PUSH(lasting(), names, token_text(tokens, i));
        if (token_is(tokens, i + 1, ")") && (names.count > 1 || !follows_question(tokens, *at))) {
            *at = i + 1;
            return names;
        }
        if (!token_is(tokens, i + 1, "|"))
            break;
    }
    return (word_choice){0};
}

static bool is_access(const struct tokens *tokens, size_t at)
{
    return tokens->language == LANGUAGE_CUDA && token_is(tokens, at, "?") &&
           token_is(tokens, at + 1, ".") && touches(tokens, at + 1);
}

static void read_access(struct finder_compiler *c, const struct pattern *pattern,
                        struct element *element)
{
    static const struct str operators[] = {{".", 1}, {"->", 2}};
    const struct element *object = pattern->elements.count ? &LAST(pattern->elements) : NULL;
    struct map *names = NEW(lasting(), struct map);
    size_t unnamed = 0;

    EACH (earlier, pattern->elements)
        unnamed += earlier->takes == CAPTURE_ACCESS && is_digit(*earlier->text.ptr);
    for (size_t i = 0; i < COUNT(operators); i++)
        map_add(lasting(), names, operators[i]);
    element->kind = ELEMENT_ONE;
    element->takes = CAPTURE_ACCESS;
    element->text =
        access_name(object && object->kind != ELEMENT_LITERAL ? object->text : S("_"), unnamed + 1);
    element->names = names;
    element->tags = tags_of(&(word_choice){(struct str *)operators, 2, 2});
    strings_add_new(lasting(), c->bound, element->text.ptr);
}

/* Reads the element that starts with the token `*at`, and leaves that at its last token. */
static bool read_element(struct finder_compiler *c, const struct tokens *tokens, size_t *at,
                         struct pattern *pattern, struct element *element)
{
    size_t end = 0;
    bool many;
    const struct str name = capture_at(element->text, 0, &end, &many);

    if (name.len && end == element->text.len && element->text.ptr[1] != '{') {
        element->kind = many ? ELEMENT_MANY : ELEMENT_ONE;
        element->text = name;
        element->takes = kind_after(tokens, *at);
        *at += element->takes ? 2 : 0;
        read_capture(c, pattern, element,
                     many || element->takes ? (word_choice){0} : names_after(tokens, at));
        return !many || !element->takes ||
               fail(c->err, "$$$%.*s takes any run of tokens, and so has no kind", SPAN(name));
    }
    if (tokens->language == LANGUAGE_CUDA && element->token == TOKEN_NAME &&
        str_has(element->text, '$'))
        return fail(c->err,
                    "'%.*s' is no capture: write $NAME or $$$NAME in capitals, as a whole token",
                    SPAN(element->text));
    if (is_access(tokens, *at)) {
        read_access(c, pattern, element);
        ++*at;
    } else if (tokens->language != LANGUAGE_CMAKE) {
        demand_words(pattern, element->text);
        if (tokens->language == LANGUAGE_CUDA && element->text.len)
            element->tags = tags_of(&(word_choice){&element->text, 1, 1});
    }
    return true;
}

/* Whether the conditions ask what a name is or what stands before it, and so can tell a member. */
static bool tells_members(const struct node *node)
{
    for (unsigned i = 0; node && i < node->count; i++) {
        const bool key = node->kind == NODE_MAP && i % 2 == 0;

        if (key ? str_among(str_of(node->items[i].text),
                            "refers-to declared-in type follows inside line")
                : tells_members(&node->items[i]))
            return true;
    }
    return false;
}

static bool is_lone_name(const struct finder_compiler *c, const struct pattern *pattern)
{
    const struct element *only = pattern->elements.items;

    return pattern->elements.count == 1 && c->finder->language == LANGUAGE_CUDA &&
           only->token == TOKEN_NAME &&
           (only->kind == ELEMENT_LITERAL || only->names || only->takes == CAPTURE_NAME);
}

static bool starts_with_cast(const struct tokens *tokens)
{
    const size_t next = tokens->items[1].partner + 1;

    return tokens->language == LANGUAGE_CUDA && token_is(tokens, 1, "(") &&
           token_kind(tokens, next) == TOKEN_NAME && !str_starts(token_text(tokens, next), "$$$") &&
           is_plain_name(tokens, next) && !token_among(tokens, next, "noexcept override final");
}

static bool read_elements(struct finder_compiler *c, const struct tokens *tokens,
                          struct pattern *pattern)
{
    size_t angles_end = 0;

    for (size_t i = 1; i + 1 < tokens->count; i++) {
        struct element element = {ELEMENT_LITERAL, token_text(tokens, i), token_kind(tokens, i),
                                  .in_angles = i < angles_end};

        /* The line may go on, and in Starlark an expression need not end it. */
        if (element.token == TOKEN_END && i + 2 == tokens->count && pattern->elements.items &&
            (LAST(pattern->elements).kind == ELEMENT_LITERAL ||
             has_python_syntax(tokens->language)))
            break;
        if (!read_element(c, tokens, &i, pattern, &element))
            return false;
        if (token_is(tokens, i, "<"))
            angles_end = MAX(angles_end, unit_end(tokens, i));
        PUSH(lasting(), pattern->elements, element);
    }
    return true;
}

bool compile_tokens(struct finder_compiler *c, const struct node *node, struct pattern *pattern)
{
    const enum language language = c->finder->language;
    const struct tokens tokens = lex(lasting(), language, fs_padded(lasting(), str_of(node->text)));

    if (__builtin_popcount(c->finder->languages) > 1 || language == LANGUAGE_TEXT)
        return fail_at(c->err, node->at,
                       "a pattern needs one language with tokens; use regex for %s",
                       language == LANGUAGE_TEXT ? "text" : "several");
    if (!c->trusted && !lint_pattern(&tokens, node, c->err))
        return false;
    if (!read_elements(c, &tokens, pattern))
        return fail_at(c->err, node->at, "%s", c->err->message);
    if (language == LANGUAGE_CUDA)
        infer_kinds(c, pattern);
    if (!node_bool(node_get(c->node, "members"), &pattern->members, c->err))
        return false;
    pattern->is_cast = !c->outer && starts_with_cast(&tokens);
    pattern->no_members =
        !c->outer && !pattern->members && is_lone_name(c, pattern) &&
        (node_get(c->node, "rename") || (!tells_members(node_get(c->node, "where")) &&
                                         !tells_members(node_get(c->node, "cases"))));
    EACH (element, pattern->elements) {
        if (element->kind == ELEMENT_LITERAL || element->names)
            break;
        pattern->anchor++;
    }
    return true;
}
