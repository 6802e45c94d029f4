#include "verify/verify.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"identical",     "compiles",   "fixed",
                                        "still-failing", "unverified", "regressed"};

    return names[verdict];
}

bool verification_is_clean(const struct verification *result)
{
    EACH (unit, result->units)
        if (unit->verdict > VERDICT_FIXED)
            return false;
    return true;
}

bool verify(struct plan *plan, struct build *build, const struct verify_settings *options,
            struct verification *result, struct error *err)
{
    (void)plan, (void)build, (void)options, (void)result;
    return fail(err, "verifying is not built yet");
}
