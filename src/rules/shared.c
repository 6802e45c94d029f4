#include "rules/shared.h"
#include "base/lifetime.h"

#include <pthread.h>

/* All that compiling a call's body takes. */
struct postponed {
    struct test_compiler compiler;
    struct finder finder;
    const struct shared_condition *condition;
    const struct node *key;
    struct about subject;
    struct lifetime *lifetime;
    const struct test *body; /* once it is compiled */
};

static bool is_lower_case_name(const char *name)
{
    return *name >= 'a' && *name <= 'z' &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

static bool declare_arguments(const struct node *takes, struct shared_condition *condition,
                              struct error *err)
{
    if (!takes || !node_expect_map(takes, NULL, err))
        return !takes;
    EACH_KEY (name, takes) {
        const size_t known = condition->captures.count;

        if (!is_lower_case_name(name->text) || same(name->text, "as"))
            return fail_at(err, name->at, "'%s' cannot name an argument: write it like 'call-site'",
                           name->text);
        if (!node_text(name + 1, &(const char *){""}, err) ||
            !capture_names(name + 1, &condition->captures, err))
            return false;
        if (same(name[1].text, "MATCH") ||
            strings_have(&(strings){condition->captures.items, known, 0}, name[1].text))
            return fail_at(err, name[1].at, "$%s is taken already", name[1].text);
        PUSH(lasting(), condition->arguments, name->text);
    }
    return true;
}

bool shared_declare(struct pack *pack, const struct node *key, bool shipped, struct error *err)
{
    const struct node *node = key + 1;
    const struct shared_condition *other = map_get(&pack->conditions, str_of(key->text));
    struct shared_condition *condition = NEW(lasting(), struct shared_condition);

    *condition = (struct shared_condition){key->text, pack, .at = key->at, .shipped = shipped};
    if (!is_lower_case_name(key->text) || str_among(str_of(key->text), TEST_KEYS))
        return fail_at(err, key->at, "'%s' cannot name a condition: %s", key->text,
                       is_lower_case_name(key->text) ? "it is a test" : "write it like 'in-loop'");
    /* A file under test takes the place of the shipped one. */
    if (other && other->shipped == shipped)
        return fail_at(err, key->at, "condition '%s' is already declared at %s:%u", key->text,
                       other->at.path, other->at.line);
    if (!node_expect_map(node, "doc takes binds where", err) ||
        !node_text(node_get(node, "doc"), &(const char *){""}, err) ||
        !declare_arguments(node_get(node, "takes"), condition, err) ||
        !capture_names(node_get(node, "binds"), &condition->binds, err))
        return false;
    if (!(condition->where = node_get(node, "where")))
        return fail_at(err, node->at, "condition '%s' needs a 'where'", key->text);
    PUSH(lasting(), pack->condition_names, key->text);
    map_put(lasting(), &pack->conditions, str_of(key->text), condition);
    return true;
}

const struct shared_condition *shared_named(const struct test_compiler *c, const char *key)
{
    for (const struct pack *pack = c->pack; pack; pack = pack->whole) {
        const struct shared_condition *condition = map_get(&pack->conditions, str_of(key));

        if (condition && (condition != c->within || !fact_exists(key)))
            return condition;
    }
    return NULL;
}

static bool compile_argument(struct test_compiler *c, const struct node *node,
                             struct argument *argument)
{
    const char *text = "";

    if (node->kind == NODE_MAP && node->count)
        return node_expect_map(node, "text", c->err) &&
               template_compile(node_get(node, "text"), c->bound, LANGUAGE_TEXT, &argument->text,
                                c->err);
    if (!node_text(node, &text, c->err))
        return false;
    argument->from = text + strspn(text, "$");
    return is_capture_name(argument->from)
               ? expect_bound(c, node, argument->from)
               : template_compile(node, c->bound, LANGUAGE_TEXT, &argument->text, c->err);
}

static bool compile_arguments(struct test_compiler *c, const struct shared_condition *condition,
                              const struct node *node, struct call *call)
{
    const char *keys = format(lasting(), "%s%s", condition->binds.count ? "as " : "",
                              strings_join(lasting(), &condition->arguments, " "));

    if (node->kind == NODE_MAP && !node_expect_map(node, keys, c->err))
        return false;
    for (size_t i = 0; i < condition->arguments.count; i++) {
        const struct node *given = node_get(node, condition->arguments.items[i]);

        if (!given)
            return fail_at(c->err, node->at, "'%s' needs the argument '%s'", condition->name,
                           condition->arguments.items[i]);
        PUSH(lasting(), call->arguments, {.name = condition->captures.items[i]});
        if (!compile_argument(c, given, &LAST(call->arguments)))
            return false;
    }
    return true;
}

static bool compile_body(struct test_compiler *c, const struct shared_condition *condition,
                         const struct node *key, struct about subject, struct test *body)
{
    enum { DEPTH_LIMIT = 16, CALL_LIMIT = 10000 };
    struct test_compiler inner = *c;
    strings bound = {0};
    struct node where;

    inner.pack = condition->pack;
    inner.within = condition;
    inner.bound = &bound;
    if (++inner.depth > DEPTH_LIMIT)
        return fail_at(c->err, key->at, "condition '%s' calls itself", condition->name);
    if (++inner.calls > CALL_LIMIT)
        return fail_at(c->err, key->at, "too large with its conditions expanded");
    PUSH(lasting(), bound, "MATCH");
    strings_add_all(lasting(), &bound, &condition->captures);
    if (!pack_expand(condition->pack, condition->where, &where, c->err) ||
        !test_compile_about(&inner, &where, subject, body))
        return false;
    c->calls = inner.calls;
    EACH (name, condition->binds)
        if (!strings_have(&condition->captures, *name) && !test_may_bind(body, *name))
            return fail_at(c->err, condition->at, "condition '%s' does not bind $%s",
                           condition->name, *name);
    return true;
}

static bool are_alike(const struct postponed *a, const struct postponed *b)
{
    return a->subject.kind == b->subject.kind && a->subject.values == b->subject.values &&
           a->subject.is_match == b->subject.is_match && a->finder.language == b->finder.language &&
           a->finder.languages == b->finder.languages;
}

static bool compile_postponed(struct postponed *p, struct test *body, struct error *err)
{
    struct shared_condition *condition = (struct shared_condition *)p->condition;

    EACH (earlier, condition->compiled)
        if (are_alike(*earlier, p)) {
            *body = *(*earlier)->body;
            return true;
        }
    *body = (struct test){0};
    p->compiler.finder = &p->finder;
    p->compiler.err = err;
    if (!compile_body(&p->compiler, condition, p->key, p->subject, body))
        return false;
    p->body = body;
    /* test_gather changes the body of one that binds, for its own call alone. */
    if (!condition->binds.count)
        PUSH(lasting(), condition->compiled, p);
    return true;
}

struct test *call_body(struct call *call, struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct postponed *p = call->postponed;

    if (!p)
        return &call->body;
    struct lifetime *outer = lifetime_enter(p->lifetime);
    pthread_mutex_lock(&lock);
    if (call->postponed && compile_postponed(p, &call->body, err))
        call->postponed = NULL;
    pthread_mutex_unlock(&lock);
    lifetime_enter(outer);
    return call->postponed ? NULL : &call->body;
}

bool compile_call(struct test_compiler *c, const struct shared_condition *condition,
                  const struct node *key, struct about subject, struct test *test)
{
    const struct node *node = key + 1, *as = node_get(node, "as");
    struct call *call = NEW(lasting(), struct call);
    bool holds = true;

    if (node->kind != NODE_MAP && !condition->arguments.count && !node_bool(node, &holds, c->err))
        return false;
    if (!holds) {
        test->kind = TEST_NOT;
        PUSH(lasting(), test->children, {0});
        test = test->children.items;
    }
    test->kind = TEST_CALL;
    test->call = call;
    call->extent = condition->arguments.count ? ABOUT_MATCH : EXTENT_UNSETTLED;
    if (c->trusted && condition->shipped) {
        const struct postponed later = {*c,  *c->finder, condition,
                                        key, subject,    .lifetime = lifetime_current()};

        call->postponed = arena_copy(lasting(), &later, sizeof later);
    }
    if (!compile_arguments(c, condition, node, call) ||
        (!call->postponed && !compile_body(c, condition, key, subject, &call->body)) ||
        !compile_binds(c, as, test))
        return false;
    call->results = condition->binds;
    return !as || test->binds.count == condition->binds.count ||
           fail_at(c->err, as->at, "'%s' binds %s, so 'as' takes %zu name(s)", condition->name,
                   strings_join(lasting(), &condition->binds, ", "), condition->binds.count);
}

bool test_gather(struct test *test, const char *capture)
{
    bool binds = false;

    if (!test || test->kind == TEST_NOT)
        return false;
    for (size_t i = 0; i < test->binds.count; i++)
        if (same(test->binds.items[i], capture))
            binds = !test->call || test_gather(call_body(test->call, &(struct error){0}),
                                               test->call->results.items[i]);
    EACH (child, test->children)
        binds |= test_gather(child, capture);
    if (binds && test->kind == TEST_FACT)
        strings_add_new(lasting(), &test->gathered, capture);
    return binds;
}
