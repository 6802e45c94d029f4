/* A glance may spare a file its summary only if that would not hold the name. */
#include "unit.h"

#include "base/fs.h"
#include "model/symbols/glance.h"
#include "model/symbols/summary.h"

static void expect(const char *code, bool declares)
{
    const struct str text = fs_padded(lasting(), str_of(code));
    const struct tokens tokens = lex(lasting(), LANGUAGE_CUDA, text);

    assert_int_equal(may_declare(text, S("pool")), declares);
    assert_int_equal(map_get(&summarise(lasting(), NULL, &tokens)->symbols, S("pool")) != NULL,
                     declares);
}

static void every_kind_of_declaration_is_seen(void **state)
{
    static const char *const codes[] = {
        "int pool;",
        "int *pool = 0;",
        "int other, pool[2];",
        "void (*pool)(int);",
        "void pool(int);",
        "void Store::pool() {}",
        "struct pool final {};",
        "class pool : Base {};",
        "template <> struct pool<int> : Base<int>::type {};",
        "template <class T> pool<T>::pool() {}",
        "enum { first, pool };",
        "enum { pool DEPRECATED };",
        "namespace pool {}",
        "namespace pool::inner {}",
        "namespace outer::pool::inner {}",
        "namespace pool = other;",
        "using pool = int;",
        "using other::pool;",
        "typedef int pool;",
        "int // x =\npool;",
        "\xef\xbb\xbfstruct pool {};",
    };

    (void)state;
    for (size_t i = 0; i < COUNT(codes); i++)
        expect(codes[i], true);
}

static void uses_are_passed_by(void **state)
{
    static const char *const codes[] = {
        "pool store;",
        "pool *store;",
        "pool::Store store;",
        "List<pool> stores;",
        "int limit = 5 * std::pool<List<int>>::max();",
        "int f() { return pool(1); }",
        "void f(pool);",
        "int size = store.pool;",
        "void f() { store->pool(); }",
        "int pools, carpool;",
        "using type DEPRECATED = pool;",
    };

    (void)state;
    for (size_t i = 0; i < COUNT(codes); i++)
        expect(codes[i], false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_declaration_is_seen),
                                       cmocka_unit_test(uses_are_passed_by)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
