#include "base/fs.h"
#include "base/lifetime.h"
#include "syntax/phrase/scope.h"
#include "unit.h"

static void add_uses(struct buf *text)
{
    for (int i = 0; i < 60; i++)
        buf_adds(text, i % 2 ? "show(v, 1); " : "{ a = 1; show(v); } ");
}

static void a_waypoint_never_leads_to_another_declaration(void **state)
{
    static const char *const between[] = {
        "int v; void f() {",
        "{ float v;",
        "} for (char v;;) {",
        "} } void g(long v) {",
        "} void h() {",
        "auto l = [](bool v) {",
        "};",
    };
    struct buf text = {.arena = lasting()};
    struct waypoint known = {0};
    strings types = {0};

    (void)state;
    for (size_t i = 0; i < COUNT(between); i++) {
        buf_adds(&text, between[i]);
        add_uses(&text);
    }
    buf_adds(&text, "}");
    const struct tokens tokens =
        lex(lasting(), LANGUAGE_CUDA, fs_padded(lasting(), buf_str(&text)));
    for (size_t at = 1; at < tokens.count; at++) {
        if (!token_is(&tokens, at, "v"))
            continue;
        const size_t declared = declaration_by_waypoint(&tokens, at, &known);
        const char *type = str_cstr(lasting(), token_text(&tokens, declared - 1));

        assert_int_equal(declared, declaration_of(&tokens, at));
        if (!types.count || !same(LAST(types), type))
            PUSH(lasting(), types, type);
    }
    assert_int_not_equal(known.at, 0);
    assert_string_equal(strings_join(lasting(), &types, " "), "int float char long int bool int");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_waypoint_never_leads_to_another_declaration),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
