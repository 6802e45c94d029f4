/* What can be told of a test before it runs. */
#include "rules/condition.h"

/* Within a shared condition, so every capture but MATCH is its own. */
static enum test_extent extent_of(const struct test *test)
{
    enum test_extent least = ABOUT_TREE;

    switch (test->kind) {
    case TEST_ALL:
    case TEST_ANY:
    case TEST_NOT:
        for (size_t i = 0; least > ABOUT_MATCH && i < test->children.count; i++) {
            const enum test_extent extent = extent_of(&test->children.items[i]);

            least = MIN(least, extent);
        }
        return least;
    case TEST_CONSTANT:
        return ABOUT_TREE;
    case TEST_CAPTURE:
        return same(test->text, "MATCH") ? ABOUT_MATCH : ABOUT_FILE;
    case TEST_FACT:
        return test->fact->of_file ? ABOUT_FILE : ABOUT_MATCH;
    case TEST_QUERY:
        if (test->query->relation != RELATION_HAS ||
            (test->query->scope != SCOPE_FILE && test->query->scope < SCOPE_INCLUDES))
            return ABOUT_MATCH;
        return test->query->scope == SCOPE_TREE ? ABOUT_TREE : ABOUT_FILE;
    case TEST_CALL:
        EACH (argument, test->call->arguments)
            if (argument->from && same(argument->from, "MATCH"))
                return ABOUT_MATCH;
        const struct test *body = call_body(test->call, &(struct error){0});
        return body ? extent_of(body) : ABOUT_MATCH;
    default:
        return ABOUT_MATCH;
    }
}

enum test_extent call_extent(const struct test *call)
{
    if (call->call->extent == EXTENT_UNSETTLED)
        call->call->extent = extent_of(call);
    return call->call->extent;
}

bool is_first_test(const struct test *where, const struct test *test)
{
    while (where != test && where->kind == TEST_ALL && where->children.count)
        where = where->children.items;
    return where == test;
}

void add_file_tests(const struct test *test, file_tests *list)
{
    const struct test *call =
        test->kind == TEST_NOT && test->children.count == 1 ? test->children.items : test;

    if (test->kind == TEST_ALL)
        EACH (child, test->children)
            add_file_tests(child, list);
    else if (call->kind == TEST_CALL && !call->call->arguments.count &&
             extent_of(call) > ABOUT_MATCH)
        PUSH(lasting(), *list, {test, extent_of(call)});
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
