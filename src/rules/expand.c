/* Replaces {{name}} by a pack's parameter or term. A parameter is the user's text, so in a regex
 * it is quoted; a term is the rule author's, and goes in as it is. */
#include "base/regex.h"
#include "rules/pack.h"

enum { TERM_DEPTH_LIMIT = 16, EXPANSION_LIMIT = 4 << 20 };

struct expansion {
    const struct pack *pack;
    unsigned depth;
    size_t work;
    struct error *err;
};

static bool expand(struct expansion *e, const struct node *node, const char *key, struct node *out);

static struct str next_reference(const char *text, const char **start)
{
    for (*start = text; (*start = strstr(*start, "{{")); (*start)++) {
        size_t len = strspn(*start + 2, "abcdefghijklmnopqrstuvwxyz0123456789-_");

        if (len && !is_digit((*start)[2]) && strncmp(*start + 2 + len, "}}", 2) == 0)
            return (struct str){*start + 2, len};
    }
    return S("");
}

static bool look_up(struct expansion *e, const struct node *node, struct str name, const char *key,
                    struct node *out)
{
    const struct node *param = map_get(&e->pack->values, name),
                      *term = map_get(&e->pack->terms, name);

    if (param) {
        *out = *param;
        return true;
    }
    if (!term)
        return fail_at(e->err, node->at, "pack '%s' has no parameter or term '%.*s'",
                       e->pack->source->name, SPAN(name));
    if (++e->depth > TERM_DEPTH_LIMIT)
        return fail_at(e->err, node->at, "term '%.*s' refers to itself", SPAN(name));
    bool ok = expand(e, term, key, out);
    e->depth--;
    return ok;
}

static const char *as_regex(const struct node *value, bool quote)
{
    const struct node list = value->kind == NODE_MAP ? *value : node_as_list(value);
    strings choices = {0};

    for (unsigned i = 0; i < list.count; i += list.kind == NODE_MAP ? 2 : 1)
        PUSH(lasting(), choices,
             quote ? regex_quote(lasting(), str_of(list.items[i].text)) : list.items[i].text);
    if (value->kind == NODE_TEXT)
        return strings_join(lasting(), &choices, "");
    return choices.count ? format(lasting(), "(?:%s)", strings_join(lasting(), &choices, "|"))
                         : "(?!)";
}

/* Whether a pattern breaks off within the names of `$F:(a|b)`. */
static bool ends_in_choice(const char *pattern)
{
    const char *opener = strrchr(pattern, '(');

    return opener && opener > pattern + 2 && opener[-1] == ':' && is_word(opener[-2]) &&
           !strchr(opener, ')') && (!opener[1] || str_ends(str_trim(str_of(opener)), "|"));
}

/* For `$F:({{names}})`. A lone name is given twice, since `$F:(a)` is no choice. */
static const char *as_names(const struct node *value)
{
    const struct node list = value->kind == NODE_MAP ? *value : node_as_list(value);
    strings names = {0};

    for (unsigned i = 0; i < list.count; i += list.kind == NODE_MAP ? 2 : 1)
        PUSH(lasting(), names, list.items[i].text);
    if (names.count == 1)
        PUSH(lasting(), names, names.items[0]);
    return strings_join(lasting(), &names, "|");
}

/* A list inside other text gives one text for each of its items. */
static bool expand_text(struct expansion *e, const struct node *node, const char *key,
                        const char *done, const char *rest, node_list *out)
{
    const char *start;
    struct str name = next_reference(rest, &start);
    struct node value = *node;

    if ((e->work += strlen(done) + 1) > EXPANSION_LIMIT)
        return fail_at(e->err, node->at, "too large with its parameters and terms expanded");
    if (!name.len) {
        value.text = str_concat(lasting(), str_of(done), str_of(rest));
        PUSH(lasting(), *out, value);
        return true;
    }
    if (!look_up(e, node, name, key, &value))
        return false;
    if (str_among(str_of(key), "regex by-value replace"))
        value = (struct node){NODE_TEXT, .text = as_regex(&value, map_get(&e->pack->values, name))};
    else if (str_among(str_of(key), "pattern unless") && value.count &&
             ends_in_choice(format(lasting(), "%s%.*s", done, (int)(start - rest), rest)))
        value = node_from_text(node->at, as_names(&value));
    EACH (item, node_as_list(&value)) {
        if (item->kind != NODE_TEXT)
            return fail_at(e->err, node->at, "'%.*s' is no text, so it can only stand alone",
                           SPAN(name));
        if (!expand_text(e, node, key,
                         format(lasting(), "%s%.*s%s", done, (int)(start - rest), rest, item->text),
                         name.ptr + name.len + 2, out))
            return false;
    }
    return true;
}

static bool expand_scalar(struct expansion *e, const struct node *node, const char *key,
                          struct node *out)
{
    const char *start;
    struct str name = next_reference(node->text, &start);
    node_list texts = {0};

    if (!name.len)
        return true;
    if (name.len + 4 == strlen(node->text) && !same(key, "regex"))
        return look_up(e, node, name, key, out);
    if (!expand_text(e, node, key, "", node->text, &texts))
        return false;
    *out = texts.count == 1 ? texts.items[0] : node_from_items(NODE_LIST, node->at, &texts);
    return true;
}

static bool expand(struct expansion *e, const struct node *node, const char *key, struct node *out)
{
    node_list items = {0};
    bool changed = false;

    *out = *node;
    if (++e->work > EXPANSION_LIMIT)
        return fail_at(e->err, node->at, "too large with its parameters and terms expanded");
    if (node->kind == NODE_TEXT)
        return expand_scalar(e, node, key, out);
    for (unsigned i = 0; i < node->count; i++) {
        const struct node *item = &node->items[i];
        const char *item_key = node->kind == NODE_MAP && i % 2 ? item[-1].text : key;
        struct node expanded = *item;

        if (!same(item_key, "examples") && !expand(e, item, item_key, &expanded))
            return false;
        if (!changed && expanded.text == item->text && expanded.items == item->items)
            continue;
        for (unsigned kept = 0; !changed && kept < i; kept++)
            PUSH(lasting(), items, node->items[kept]);
        changed = true;
        /* A list that takes the place of one item of a list joins it. */
        const struct node alone = {.count = 1, .items = &expanded};
        EACH (part,
              node->kind == NODE_LIST && item->kind == NODE_TEXT ? node_as_list(&expanded) : alone)
            PUSH(lasting(), items, *part);
    }
    if (changed) {
        out->items = items.items;
        out->count = (unsigned)items.count;
    }
    return true;
}

bool pack_expand(const struct pack *pack, const struct node *node, struct node *out,
                 struct error *err)
{
    struct expansion e = {.pack = pack, .err = err};

    *out = *node;
    /* Without anything to refer to, {{x}} is C++. */
    return (!pack->values.count && !pack->terms.count) || expand(&e, node, "", out);
}
