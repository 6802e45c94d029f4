#include "checks.h"

const char *run_check(const char *target, struct str input)
{
    static const struct {
        const char *name;
        const char *(*check)(struct str);
    } targets[] = {{"lexers", check_lexers},
                   {"patterns", check_patterns},
                   {"fixes", check_fixes},
                   {"shell", check_shell}};
    static bool warm;
    const char *fault = "there is no such target";

    /* The engine sets some things up on first use, and these must outlast the input. */
    if (!warm) {
        struct buf long_input = {.arena = lasting()};

        buf_printf(&long_input, "ca\nb\na // cushift: ignore[fuzz]%9000s", "");
        check_fixes(buf_str(&long_input));
        warm = true;
    }
    const struct arena kept = *lasting();
    *lasting() = (struct arena){0};
    for (size_t i = 0; i < COUNT(targets); i++)
        if (same(target, targets[i].name))
            fault = targets[i].check(input);
    arena_release(lasting());
    *lasting() = kept;
    return fault;
}
