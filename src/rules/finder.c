#include "rules/finder.h"
#include "base/lifetime.h"
#include "base/parallel.h"
#include "base/path.h"
#include "rules/pattern/compiler.h"
#include "rules/pattern/regex_words.h"
#include "rules/template.h"

#include <pthread.h>

static void bind_group_names(const char *pattern, strings *bound)
{
    for (const char *at = pattern; (at = strstr(at, "(?")); at++) {
        struct str rest = str_of(at + 2 + (at[2] == 'P')), name;

        if (*rest.ptr == '<' && is_word(rest.ptr[1]) && next_word(&rest, &name))
            strings_add_new(lasting(), bound, str_cstr(lasting(), name));
    }
}

struct shipped_regex {
    struct regex *regex;
    const word_choices *_Atomic words;
};

/* The shipped rules share many regexes, and a rule is read again when it first matches. */
static struct shipped_regex *shipped_regex(struct str pattern)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct map known;
    struct lifetime *outer = lifetime_enter(lifetime_of_program());

    pthread_mutex_lock(&lock);
    struct shipped_regex *one = map_get(&known, pattern);
    if (!one) {
        pattern = str_copy(lasting(), pattern);
        map_put(lasting(), &known, pattern, one = NEW(lasting(), struct shipped_regex));
        one->regex = regex_new(pattern.ptr);
    }
    pthread_mutex_unlock(&lock);
    lifetime_enter(outer);
    return one;
}

static word_choices words_of_shipped(const char *pattern)
{
    struct shipped_regex *one = shipped_regex(str_of(pattern));

    if (!one->words) {
        struct lifetime *outer = lifetime_enter(lifetime_of_program());
        const word_choices words = words_of_regex(lasting(), regex_text(one->regex));

        SET_ONCE(one->words, (const word_choices *)arena_copy(lasting(), &words, sizeof words));
        lifetime_enter(outer);
    }
    return *one->words;
}

bool regex_from_node(const struct node *node, bool trusted, strings *bound, struct regex **out,
                     struct error *err)
{
    const char *text = "";

    if (!node_text(node, &text, err))
        return false;
    struct str pattern = str_of(text);
    pattern.len -= str_ends(pattern, "\n");
    *out = trusted ? shipped_regex(pattern)->regex : regex_new(str_cstr(lasting(), pattern));
    if (bound)
        bind_group_names(text, bound);
    return trusted || regex_check(*out, err) || fail_at(err, node->at, "%s", err->message);
}

bool substitution_check(struct regex *regex, const struct node *with, struct error *err)
{
    return regex_check_replacement(regex, str_of(with->text), err) ||
           fail_at(err, with->at, "%s", err->message);
}

/* An include's path, or a file's. */
static bool compile_path(struct finder_compiler *c, const struct node *node,
                         struct pattern *pattern)
{
    const struct str text = str_of(node->text);
    struct buf regex = {.arena = lasting()};
    size_t from = 0, end = 0;
    bool many;

    if (is_one_of(*node->text, "<\"#") || !text.len)
        return fail_at(c->err, node->at, "write the %s's path alone, such as lib/$REST",
                       pattern->kind == PATTERN_FILE ? "file" : "include");
    if (pattern->kind == PATTERN_FILE &&
        (*node->text == '/' || str_starts(text, "./") || str_ends(text, "/") || str_has(text, '*')))
        return fail_at(c->err, node->at,
                       "write the file's path from the root, with a capture for what varies, such "
                       "as lib/$REST");
    buf_adds(&regex, "\\A");
    for (size_t at = 0; at <= text.len; at++) {
        struct str name = capture_at(text, at, &end, &many), literal = str_slice(text, from, at);

        if (!name.len && at < text.len)
            continue;
        buf_adds(&regex, regex_quote(lasting(), literal));
        /* A word that touches a capture may be part of a longer one. */
        while (from && literal.len && is_word(*literal.ptr))
            literal = str_from(literal, 1);
        while (name.len && literal.len && is_word(literal.ptr[literal.len - 1]))
            literal.len--;
        demand_words(pattern, literal);
        if (!name.len)
            break;
        buf_printf(&regex, "(?<%.*s>.*)", SPAN(name));
        if ((!at || !is_word(text.ptr[at - 1])) && !is_word(text.ptr[end])) {
            const word_choice values = allowed_values(c->node, name);

            demand_one_of(pattern, &values, false);
        }
        at = (from = end) - 1;
    }
    buf_adds(&regex, "\\z");
    /* A file need not hold the words of its name. */
    pattern->words.count = pattern->kind == PATTERN_FILE ? 0 : pattern->words.count;
    return regex_from_node(&(struct node){NODE_TEXT, .at = node->at, .text = regex.ptr}, c->trusted,
                           c->bound, &pattern->regex, c->err);
}

static bool compile_regex(struct finder_compiler *c, const struct node *node,
                          struct pattern *pattern)
{
    if (!regex_from_node(node, c->trusted, c->bound, &pattern->regex, c->err))
        return false;
    const word_choices derived = node_get(c->node, "mentions") ? (word_choices){0}
                                 : c->trusted
                                     ? words_of_shipped(regex_text(pattern->regex))
                                     : words_of_regex(lasting(), regex_text(pattern->regex));
    EACH (choice, derived)
        PUSH(lasting(), pattern->words, *choice);
    size_t groups = c->trusted ? 0 : regex_names(pattern->regex)->count;
    for (size_t i = 0; i < groups; i++)
        strings_add_new(lasting(), c->bound, format(lasting(), "%zu", i));
    return true;
}

static bool compile_languages(const struct node *keys, const struct finder *outer,
                              struct finder *finder, struct error *err)
{
    const struct node *node = node_get(keys, "language");

    outer = node_get(keys, "file") ? NULL : outer;
    finder->language = outer                    ? outer->language
                       : node_get(keys, "file") ? LANGUAGE_TEXT
                                                : LANGUAGE_CUDA;
    finder->languages = node ? 0 : outer ? outer->languages : language_bit(finder->language);
    EACH (item, node_as_list(node)) {
        int language = 0;

        if (!node_choice(item, LANGUAGE_NAMES, &language, err))
            return false;
        if (!finder->languages)
            finder->language =
                language == LANGUAGE_ANY_PYTHON ? LANGUAGE_PYTHON : (enum language)language;
        finder->languages |= language_bit((enum language)language);
    }
    return true;
}

static bool demand_mention(struct finder_compiler *c, const struct node *node)
{
    strings mentions = {0};
    word_choice values = {0};

    if (!node_texts(node, &mentions, c->err))
        return false;
    EACH (mention, mentions)
        PUSH(lasting(), values, str_of(*mention));
    EACH (pattern, c->finder->patterns)
        demand_one_of(pattern, &values, true);
    return true;
}

static bool compile_mentions(struct finder_compiler *c)
{
    const struct node *node = node_get(c->node, "mentions");

    if (!node || node->kind != NODE_LIST || !node->count || node->items->kind != NODE_LIST)
        return demand_mention(c, node);
    EACH (choice, *node) {
        if (choice->kind != NODE_LIST)
            return fail_at(c->err, choice->at,
                           "'mentions' takes words or lists of words, not both");
        if (!demand_mention(c, choice))
            return false;
    }
    return true;
}

/* It is what the finder itself is, unless a mapping says otherwise. */
static bool compile_unless(struct finder_compiler *c)
{
    static const char *const keys[] = {"pattern", "regex", "include", "file"};
    const struct node *node = node_get(c->node, "unless");

    if (!node || !c->finder->patterns.count)
        return true;
    const struct node pair[] = {{NODE_TEXT, .text = keys[c->finder->patterns.items->kind]}, *node};
    const struct node short_form = {NODE_MAP, .count = 2, .at = node->at, .items = pair};
    struct finder *unless = NEW(lasting(), struct finder);
    c->finder->unless = unless;
    node = node->kind == NODE_MAP ? node : &short_form;
    return node_expect_map(node, "pattern regex include file members region", c->err) &&
           finder_compile(node, c->finder, c->trusted, &(strings){0}, unless, c->err);
}

bool finder_compile(const struct node *node, const struct finder *outer, bool trusted,
                    strings *bound, struct finder *finder, struct error *err)
{
    static const struct {
        const char *key;
        bool (*compile)(struct finder_compiler *, const struct node *, struct pattern *);
    } kinds[] = {{"pattern", compile_tokens},
                 {"regex", compile_regex},
                 {"include", compile_path},
                 {"file", compile_path}};
    struct finder_compiler c = {node, finder, outer, bound, trusted, err};

    if (!compile_languages(node, outer, finder, err))
        return false;
    int region = finder->language == LANGUAGE_CUDA ? REGION_CODE : REGION_UNCOMMENTED;
    if (!node_choice(node_get(node, "region"), "code strings comments uncommented anywhere",
                     &region, err) ||
        !node_texts(node_get(node, "paths"), &finder->paths, err))
        return false;
    finder->region = (enum region)region;
    EACH (glob, finder->paths)
        PUSH(lasting(), finder->endings, path_endings(*glob));
    bool given = false;
    for (enum pattern_kind kind = 0; kind < COUNT(kinds); kind++) {
        given |= node_get(node, kinds[kind].key) != NULL;
        EACH (item, node_as_list(node_get(node, kinds[kind].key))) {
            struct pattern pattern = {.kind = kind};

            if (!node_text(item, &(const char *){""}, err) ||
                !kinds[kind].compile(&c, item, &pattern))
                return false;
            PUSH(lasting(), finder->patterns, pattern);
        }
    }
    return given ? compile_mentions(&c) && compile_unless(&c)
                 : fail_at(err, node->at, "one of pattern, regex and include is needed, or file");
}
