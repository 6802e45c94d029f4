#include "checks.h"

#include <stdio.h>

const char *run_check(const char *target, struct str input)
{
    static const struct {
        const char *name;
        const char *(*check)(struct str);
    } targets[] = {{"lexers", check_lexers},
                   {"patterns", check_patterns},
                   {"fixes", check_fixes},
                   {"shell", check_shell}};
    static FILE *silence;
    FILE *const shown = stderr;
    const char *fault = "there is no such target";

    /* The engine sets some things up on first use, and these must outlast the input. */
    if (!silence) {
        struct buf long_input = {.arena = lasting()};

        buf_printf(&long_input, "ca\nb\na // cushift: ignore[fuzz]%9000s", "");
        check_fixes(buf_str(&long_input));
        silence = fopen("/dev/null", "w");
    }
    const struct arena kept = *lasting();
    *lasting() = (struct arena){0};
    stderr = silence; /* refusing an input is no fault */
    for (size_t i = 0; i < COUNT(targets); i++)
        if (same(target, targets[i].name))
            fault = targets[i].check(input);
    stderr = shown;
    arena_release(lasting());
    *lasting() = kept;
    return fault;
}
