/* What can be told of a test before it runs. */
#include "rules/condition.h"

static bool names_match(const struct template *template)
{
    for (size_t i = 0; template && i < template->parts.count; i++)
        if (template->parts.items[i].is_capture && str_is(template->parts.items[i].text, "MATCH"))
            return true;
    return false;
}

/* By its name, whatever the subject. In the `where` of a relation that name is another match. */
static bool reads_match(const struct test *test)
{
    if (((test->kind == TEST_CAPTURE || test->kind == TEST_SAME_TYPE) &&
         same(test->text, "MATCH")) ||
        names_match(test->template) || strings_have(&test->binds, "MATCH"))
        return true;
    EACH (child, test->children)
        if (reads_match(child))
            return true;
    if (!test->call)
        return false;
    EACH (argument, test->call->arguments)
        if (argument->from ? same(argument->from, "MATCH") : names_match(argument->text))
            return true;
    const struct test *body = call_body(test->call, &(struct error){0});
    return !body || reads_match(body);
}

bool test_may_bind(const struct test *test, const char *capture)
{
    if (test->kind == TEST_NOT)
        return false;
    EACH (name, test->binds)
        if (capture ? same(*name, capture) : !same(*name, "_") && !is_digit(**name))
            return true;
    EACH (child, test->children)
        if (test_may_bind(child, capture))
            return true;
    return test->query && test->query->finder.where &&
           test_may_bind(test->query->finder.where, capture);
}

/* Of the places that it looks at. Within a shared condition, so each capture is its own. */
static enum test_extent extent_of(const struct test *test)
{
    enum test_extent least = ABOUT_TREE;

    switch (test->kind) {
    case TEST_ALL:
    case TEST_ANY:
    case TEST_NOT:
        for (size_t i = 0; least > ABOUT_MATCH && i < test->children.count; i++) {
            const struct test *child = &test->children.items[i];
            const enum test_extent extent = extent_of(child);

            least = MIN(least, extent);
            /* A search of the tree starts in the file that asks, and binds what it finds first. */
            if (test->kind != TEST_ANY && i + 1 < test->children.count &&
                test_may_bind(child, NULL))
                least = MIN(least, ABOUT_FILE);
        }
        return least;
    case TEST_CONSTANT:
        return ABOUT_TREE;
    case TEST_CAPTURE:
        return ABOUT_FILE;
    case TEST_FACT:
        return test->fact->of_file ? ABOUT_FILE : ABOUT_MATCH;
    case TEST_QUERY:
        if (test->query->relation != RELATION_HAS ||
            (test->query->scope != SCOPE_FILE && test->query->scope < SCOPE_INCLUDES))
            return ABOUT_MATCH;
        return test->query->scope == SCOPE_TREE ? ABOUT_TREE : ABOUT_FILE;
    case TEST_CALL: {
        const struct test *body = call_body(test->call, &(struct error){0});

        return body ? extent_of(body) : ABOUT_MATCH;
    }
    default:
        return ABOUT_MATCH;
    }
}

enum test_extent call_extent(const struct test *call)
{
    if (call->call->extent == EXTENT_UNSETTLED) {
        const enum test_extent extent = extent_of(call);

        call->call->extent = extent > ABOUT_MATCH && !reads_match(call) ? extent : ABOUT_MATCH;
    }
    return call->call->extent;
}

bool is_first_test(const struct test *where, const struct test *test)
{
    while (where != test && where->kind == TEST_ALL && where->children.count)
        where = where->children.items;
    return where == test;
}

/* Whether the capture lies in the rule's own file wherever `where` asks about it. */
static bool is_taken_by_each_pattern(const struct finder *finder, const char *capture)
{
    EACH (pattern, finder->patterns) {
        bool takes = false;

        EACH (element, pattern->elements)
            takes |= element->kind == ELEMENT_ONE && str_is(element->text, capture);
        if (!takes)
            return false;
    }
    return !test_may_bind(finder->where, capture);
}

/* Within a shared condition, whose captures are others, `finder` is NULL. */
static void add_demanded(const struct test *test, const struct finder *finder, file_tests *list)
{
    const struct test *call =
        test->kind == TEST_NOT && test->children.count == 1 ? test->children.items : test;

    if (call->kind == TEST_CALL && call_extent(call) > ABOUT_MATCH)
        PUSH(lasting(), *list, {test, call_extent(call)});
    else if (test->kind == TEST_CALL && !test->call->arguments.count &&
             call_body(test->call, &(struct error){0}))
        add_demanded(&test->call->body, NULL, list);
    else if (test->kind == TEST_ALL ||
             (test->kind == TEST_CAPTURE && finder && is_taken_by_each_pattern(finder, test->text)))
        EACH (child, test->children)
            add_demanded(child, finder, list);
}

file_tests file_tests_of(const struct finder *finder)
{
    file_tests list = {0};

    if (finder->where)
        add_demanded(finder->where, finder, &list);
    return list;
}

unsigned test_traits(const struct test *test)
{
    if (!test)
        return 0;
    unsigned traits = (test->minds_configurations ? MINDS_CONFIGURATIONS : 0) |
                      ((test->fact && test->fact->looks_beyond) ||
                               (test->query && test->query->scope >= SCOPE_INCLUDES)
                           ? LOOKS_BEYOND
                           : 0);
    EACH (child, test->children)
        traits |= test_traits(child);
    if (test->call)
        traits |= test_traits(call_body(test->call, &(struct error){0}));
    return traits | (test->query ? test_traits(test->query->finder.where) & LOOKS_BEYOND : 0);
}
