#include "base/lifetime.h"
#include "base/path.h"
#include "unit.h"

static void paths_are_resolved(void **state)
{
    static const char *const rows[][3] = {
        {"/a/b", "c", "/a/b/c"},     {"/a/b", "../c", "/a/c"}, {"/a", "../../c", "/c"},
        {"/a", "./b//c/", "/a/b/c"}, {"/a", "/b/..", "/"},     {"/", "", "/"},
        {"a", "b", "/a/b"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_string_equal(path_resolve(lasting(), rows[i][0], rows[i][1]), rows[i][2]);
}

static void endings_rule_out_no_path_that_a_glob_matches(void **state)
{
    static const char *const rows[][2] = {
        {"*.cu", "a/b.cu"},          {"*.cu", "old.cu/b.h"}, {"*.[ch]", "b.c"},
        {"*[._]c", "b.c"},           {"k?u", "k.u"},         {"a\\b", "ab"},
        {"**/cub/*.h", "x/cub/y.h"}, {"./src/", "src/a"},    {"/README*", "README.md"},
        {"*.[bB]", "a.B"},           {"*.[!c]", "a.h"},      {"*.[a-c]", "a.b"},
        {"*.[c?]", "a.?"},           {"x[[ab]", "x["},       {"x\\[ab]", "x[ab]"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_true(glob_matches(rows[i][0], rows[i][1]));
        assert_int_equal(path_endings(rows[i][0]) & ~path_endings(rows[i][1]), 0);
    }
    assert_int_not_equal(path_endings("*.cu") & ~path_endings("src/a.h"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_resolved),
        cmocka_unit_test(endings_rule_out_no_path_that_a_glob_matches),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
