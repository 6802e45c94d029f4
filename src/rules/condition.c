#include "rules/shared.h"

static const struct about any_place = {.kind = &place_subject};

static bool compile(struct test_compiler *c, const struct node *node, struct about subject,
                    struct test *test);

struct str comparable(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};
    size_t plain = 0;

    while (plain < text.len && !is_space(text.ptr[plain]))
        plain++;
    if (plain == text.len)
        return text;
    for (size_t i = 0; i < text.len; i++) {
        if (is_space(text.ptr[i]) ||
            (text.ptr[i] == '\\' && i + 1 < text.len && is_space(text.ptr[i + 1])))
            continue;
        if (out.len && is_space(text.ptr[i - 1]) && is_word(text.ptr[i]) &&
            is_word(out.ptr[out.len - 1]))
            buf_addc(&out, ' ');
        buf_addc(&out, text.ptr[i]);
    }
    return buf_str(&out);
}

static bool add_child(struct test_compiler *c, const struct node *node, struct about subject,
                      struct test *test)
{
    PUSH(lasting(), test->children, {0});
    return compile(c, node, subject, &LAST(test->children));
}

bool capture_names(const struct node *node, strings *names, struct error *err)
{
    if (!node_texts(node, names, err))
        return false;
    EACH (name, *names)
        if (!is_capture_name(*name))
            return fail_at(err, node->at, "'%s' is no capture name: write capitals, without $",
                           *name);
    return true;
}

bool compile_binds(struct test_compiler *c, const struct node *node, struct test *test)
{
    if (!capture_names(node, &test->binds, c->err))
        return false;
    EACH (name, test->binds)
        strings_add_new(lasting(), c->bound, *name);
    return true;
}

/* Adds the names that a pattern or regex binds to the test's, and to those bound so far. */
static void note_binds(struct test_compiler *c, const strings *names, struct test *test)
{
    strings_add_all(lasting(), &test->binds, names);
    EACH (name, *names)
        strings_add_new(lasting(), c->bound, *name);
}

/* Notes the name in a type such as `const ns::Pool<int> *`, unless the language has it built in. */
static void note_type_name(const char *text, strings *names)
{
    static const char built_in[] = "void bool char short int long signed unsigned float double "
                                   "wchar_t char8_t char16_t char32_t __int128 _Bool _Float16 "
                                   "_Complex __fp16 __bf16 __float128 std::nullptr_t";
    struct str rest = str_of(text), word = S("");

    while (str_next(&rest, ' ', &word) && str_among(word, "const volatile struct enum union")) {
    }
    word = str_from(word, str_starts(word, "::") ? 2 : 0);
    word.len = MIN(word.len, strcspn(word.ptr, "<*&[("));
    if (word.len && !str_among(word, built_in))
        strings_add_new(lasting(), names, str_cstr(lasting(), word));
}

static bool compile_in(struct test_compiler *c, const struct node *node, struct about subject,
                       struct test *test)
{
    const struct node list = node->kind == NODE_MAP ? *node : node_as_list(node);
    const unsigned step = list.kind == NODE_MAP ? 2 : 1;

    test->kind = TEST_IN;
    for (unsigned i = 0; i < list.count; i += step) {
        const struct node *row = &list.items[i + step - 1];
        const char *text = "";

        if (!node_text(&list.items[i], &text, c->err) ||
            (subject.values && !node_choice(&list.items[i], subject.values, &(int){0}, c->err)) ||
            (!c->trusted && !node_texts(row, &(strings){0}, c->err)))
            return false;
        if (test->binds.count && node_as_list(row).count != test->binds.count)
            return fail_at(c->err, row->at, "expected %zu value(s), one for each name in 'as'",
                           test->binds.count);
        if (subject.kind == &type_subject && subject.type_names)
            note_type_name(text, subject.type_names);
        struct str key = comparable(lasting(), str_of(text));
        map_put(lasting(), &test->rows,
                subject.kind == &type_subject && str_starts(key, "::") ? str_from(key, 2) : key,
                row);
    }
    return true;
}

static bool compile_replace(struct test_compiler *c, const struct node *node, struct test *test)
{
    test->kind = TEST_REPLACE;
    if (test->binds.count != 1)
        return fail_at(c->err, node->at, "'replace' needs 'as' with one name beside it");
    EACH (map, node_as_list(node)) {
        if (!node_expect_map(map, NULL, c->err))
            return false;
        EACH_KEY (key, map) {
            struct substitution substitution;
            const char *with = "";

            if (!regex_from_node(key, c->trusted, NULL, &substitution.regex, c->err) ||
                !node_text(key + 1, &with, c->err) ||
                (!c->trusted && !substitution_check(substitution.regex, key + 1, c->err)))
                return false;
            substitution.with = str_of(with);
            PUSH(lasting(), test->substitutions, substitution);
        }
    }
    return true;
}

bool expect_bound(struct test_compiler *c, const struct node *node, const char *name)
{
    return strings_have(c->bound, name) ||
           fail_at(c->err, node->at, "$%s is not bound by %s or an earlier condition", name,
                   c->within ? "'takes'" : "the pattern");
}

static bool compile_query(struct test_compiler *c, const struct node *key, struct test *test)
{
    const struct node *node = key + 1;
    const struct node pair[] = {{NODE_TEXT, .text = "pattern"}, *node};
    const struct node short_form = {NODE_MAP, .count = 2, .at = node->at, .items = pair};
    struct test_compiler inner = *c;
    struct query *query = NEW(lasting(), struct query);
    int relation = 0, scope = SCOPE_FILE;
    strings names = {0};

    node = node->kind == NODE_MAP ? node : &short_form;
    node_choice(key, RELATION_KEYS, &relation, c->err);
    const char *keys = relation == RELATION_HAS ? FINDER_KEYS " mentions scope"
                       : relation == RELATION_REACHED_BY
                           ? "pattern mentions where stable by-value"
                           : "pattern regex include region mentions where";
    const struct node *by_value = node_get(node, "by-value");
    inner.finder = &query->finder;
    if (!node_expect_map(node, keys, c->err) ||
        !finder_compile(node, c->finder, c->trusted, &names, &query->finder, c->err))
        return false;
    note_binds(c, &names, test);
    if (!test_compile(&inner, node_get(node, "where"), &query->finder.where) ||
        !node_choice(node_get(node, "scope"), SCOPE_NAMES, &scope, c->err) ||
        !node_texts(node_get(node, "stable"), &query->stable, c->err) ||
        (by_value && !regex_from_node(by_value, c->trusted, NULL, &query->by_value, c->err)))
        return false;
    EACH (name, query->stable)
        if (!expect_bound(c, node_get(node, "stable"), *name))
            return false;
    query->relation = (enum relation)relation;
    query->scope = (enum scope)scope;
    query->any_will_do = relation == RELATION_HAS &&
                         (scope == SCOPE_FILE || scope >= SCOPE_INCLUDES) && !test->binds.count &&
                         !query->finder.where && !query->finder.unless;
    const uint64_t traits[] = {node_hash(node), query->any_will_do, query->finder.languages,
                               query->finder.language, (uintptr_t)c->pack};
    query->identity = str_hash((struct str){(const char *)traits, sizeof traits});
    c->calls = inner.calls;
    test->kind = TEST_QUERY;
    test->query = query;
    return true;
}

static bool compile_params(struct test_compiler *c, const struct node *node, struct test *test)
{
    if (!node_expect_map(node, NULL, c->err))
        return false;
    EACH_KEY (key, node) {
        const struct node *value = map_get(&c->pack->values, str_of(key->text));

        if (!value)
            return fail_at(c->err, key->at, "the pack has no parameter '%s'", key->text);
        if (value->kind > NODE_TEXT)
            return fail_at(c->err, key->at,
                           "a test of '%s' can never hold: it is a %s, and 'param' tests a text; "
                           "write in: \"{{%s}}\" under the subject that should be in it",
                           key->text, value->kind == NODE_MAP ? "table" : "list", key->text);
        PUSH(lasting(), test->children, {TEST_CONSTANT, key, .text = value->text});
        if (!add_child(c, key + 1, (struct about){0}, &LAST(test->children)))
            return false;
    }
    return true;
}

static bool fail_on_key(struct test_compiler *c, const struct node *key, struct about subject)
{
    const strings above = facts_leading_to(lasting(), key->text);
    strings known = facts_under(lasting(), subject.kind);

    if (fact_named(key->text, &place_subject))
        return fail_at(c->err, key->at, "'%s' is about a place in the source, and here is only %s",
                       key->text, subject.kind ? subject.kind->name : "a text");
    if (above.count)
        return fail_at(c->err, key->at, "'%s' belongs under '%s'", key->text,
                       strings_join(lasting(), &above, "' or '"));
    PUSH(lasting(), known, TEST_KEYS);
    for (const struct pack *pack = c->pack; pack; pack = pack->whole)
        strings_add_all(lasting(), &known, &pack->condition_names);
    return fail_at(c->err, key->at, "unknown key '%s'%s", key->text,
                   suggestion_among(key->text, strings_join(lasting(), &known, " ")));
}

/* A configuration with the target's own headers, about which a rule may ask and still not know of
 * the others. */
static bool names_toolkit(const struct pack *pack, const struct node *name)
{
    EACH (configuration, pack->configurations)
        if (name->kind == NODE_TEXT && same(name->text, configuration->name))
            return !configuration->headers;
    return false;
}

static bool compile_fact(struct test_compiler *c, const struct node *key, struct about subject,
                         struct test *test)
{
    const struct fact *fact = fact_named(key->text, subject.kind);

    if (!fact)
        return fail_on_key(c, key, subject);
    *test = (struct test){TEST_FACT, key, .fact = fact};
    test->minds_configurations =
        same(fact->key, "configuration") && !names_toolkit(c->pack, key + 1);
    struct about inner = {fact->gives, fact->values, .type_names = subject.type_names};
    if (fact->gives == &type_subject && subject.kind != &type_subject && !c->trusted)
        inner.type_names = &test->type_names;
    return add_child(c, key + 1, inner, test);
}

static bool compile_group(struct test_compiler *c, const struct node *key, struct about subject,
                          struct test *test)
{
    test->kind = same(key->text, "all") ? TEST_ALL : same(key->text, "any") ? TEST_ANY : TEST_NOT;
    if (test->kind == TEST_NOT)
        return add_child(c, key + 1, subject, test);
    if (key[1].kind != NODE_LIST)
        return fail_at(c->err, key[1].at, "'%s' takes a list of conditions", key->text);
    EACH (item, key[1])
        if (!add_child(c, item, subject, test))
            return false;
    return true;
}

static bool compile_regex(struct test_compiler *c, const struct node *node, struct test *test)
{
    strings names = {0};

    test->kind = TEST_REGEX;
    if (!regex_from_node(node, c->trusted, &names, &test->regex, c->err))
        return false;
    note_binds(c, &names, test);
    return true;
}

static bool compile_key(struct test_compiler *c, const struct node *map, const struct node *key,
                        struct about subject, struct test *test)
{
    const struct str name = str_of(key->text);
    const struct node *value = key + 1;
    const char *capture = key->text + strspn(key->text, "$");

    if (is_capture_name(capture)) {
        *test = (struct test){TEST_CAPTURE, key, .text = capture};
        return expect_bound(c, key, capture) && add_child(c, value, any_place, test);
    }
    if (str_among(name, "all any not"))
        return compile_group(c, key, subject, test);
    if (str_among(name, RELATION_KEYS))
        return compile_query(c, key, test);
    if (str_is(name, "param"))
        return compile_params(c, value, test);
    if (str_is(name, "in"))
        return compile_binds(c, node_get(map, "as"), test) && compile_in(c, value, subject, test);
    if (str_is(name, "replace"))
        return compile_binds(c, node_get(map, "as"), test) && compile_replace(c, value, test);
    if (str_is(name, "as")) {
        test->kind = node_get(map, "in") || node_get(map, "replace") ? TEST_ALL : TEST_AS;
        return compile_binds(c, value, test);
    }
    if (str_is(name, "regex"))
        return compile_regex(c, value, test);
    if (str_among(name, "is has-word")) {
        test->kind = str_is(name, "is") ? TEST_IS : TEST_HAS_WORD;
        return template_compile(value, c->bound, LANGUAGE_TEXT, &test->template, c->err);
    }
    if (str_among(name, "below at-least")) {
        test->kind = str_is(name, "below") ? TEST_BELOW : TEST_AT_LEAST;
        return node_number(value, &test->number, c->err);
    }
    if (str_is(name, "same-as")) {
        test->kind = TEST_SAME_TYPE;
        if (subject.kind != &type_subject)
            return fail_at(c->err, key->at, "'same-as' belongs under 'type' or 'returns'");
        return node_text(value, &test->text, c->err) && expect_bound(c, value, test->text);
    }
    const struct shared_condition *shared = shared_named(c, key->text);
    return shared ? compile_call(c, shared, key, subject, test)
                  : compile_fact(c, key, subject, test);
}

static bool compile(struct test_compiler *c, const struct node *node, struct about subject,
                    struct test *test)
{
    const bool conditions =
        node->kind == NODE_LIST && node->count && node->items[0].kind == NODE_MAP;

    if (node->kind != NODE_MAP && !conditions)
        return compile_in(c, node, subject, test);
    test->kind = TEST_ALL;
    /* Tests are large and many, and a list that grows leaves its smaller selves behind. */
    EACH (map, node_as_list(node))
        test->children.capacity += map->count / 2;
    test->children.items = arena_alloc_raw(lasting(), test->children.capacity * sizeof *test);
    EACH (map, node_as_list(node)) {
        if (!node_expect_map(map, NULL, c->err))
            return false;
        EACH_KEY (key, map) {
            PUSH(lasting(), test->children, {.key = key});
            if (!compile_key(c, map, key, subject, &LAST(test->children)))
                return false;
        }
    }
    return c->trusted || test_can_hold(c, test, subject);
}

struct test_compiler test_compiler_start(const struct pack *pack, const struct finder *finder,
                                         strings *bound, bool trusted, struct error *err)
{
    return (struct test_compiler){pack, finder, bound, trusted, .err = err};
}

bool test_compile_about(struct test_compiler *c, const struct node *node, struct about subject,
                        struct test *test)
{
    EACH (part, node_as_list(node))
        if (!node_expect_map(part, NULL, c->err))
            return false;
    return compile(c, node, subject, test);
}

bool test_compile(struct test_compiler *c, const struct node *node, const struct test **out)
{
    if (!node)
        return true;
    struct test *test = NEW(lasting(), struct test);
    *out = test;
    return test_compile_about(c, node, (struct about){&place_subject, .is_match = true}, test);
}
