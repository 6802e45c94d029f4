/* What can be told of a test before it runs. */
#include "rules/condition.h"

static bool is_about_file(const struct test *test);

static bool all_about_file(const struct test *test)
{
    EACH (child, test->children)
        if (!is_about_file(child))
            return false;
    return true;
}

/* Within a shared condition, so every capture but MATCH is its own. */
static bool is_about_file(const struct test *test)
{
    switch (test->kind) {
    case TEST_ALL:
    case TEST_ANY:
    case TEST_NOT:
        return all_about_file(test);
    case TEST_CONSTANT:
        return true;
    case TEST_CAPTURE:
        return !same(test->text, "MATCH");
    case TEST_FACT:
        return test->fact->of_file;
    case TEST_QUERY:
        return test->query->relation == RELATION_HAS &&
               (test->query->scope == SCOPE_FILE || test->query->scope >= SCOPE_INCLUDES);
    case TEST_CALL:
        EACH (argument, test->call->arguments)
            if (argument->from && same(argument->from, "MATCH"))
                return false;
        const struct test *body = call_body(test->call, &(struct error){0});
        return body && is_about_file(body);
    default:
        return false;
    }
}

bool is_first_test(const struct test *where, const struct test *test)
{
    while (where != test && where->kind == TEST_ALL && where->children.count)
        where = where->children.items;
    return where == test;
}

void add_file_tests(const struct test *test, test_list *list)
{
    const struct test *call =
        test->kind == TEST_NOT && test->children.count == 1 ? test->children.items : test;

    if (test->kind == TEST_ALL)
        EACH (child, test->children)
            add_file_tests(child, list);
    else if (call->kind == TEST_CALL && !call->call->arguments.count && is_about_file(call))
        PUSH(lasting(), *list, test);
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
