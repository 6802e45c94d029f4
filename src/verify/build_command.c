/* Runs the --verify-cmd. What it reads is unknown, so its results last for one run only. */
#include "base/fs.h"
#include "verify/compile.h"

enum { LINES_SHOWN = 3 };

static struct str last_lines(struct str text)
{
    size_t start = (text = str_trim(text)).len;

    for (unsigned lines = 0; start && (lines += text.ptr[start - 1] == '\n') < LINES_SHOWN;)
        start--;
    return str_from(text, start);
}

static bool build_in_copy(struct run *run, const struct check *check, const struct state *state,
                          diagnostics *errors)
{
    const struct shadow_layout whole = {.root = run->layout.root};
    struct shadow *copy = shadow_new(&whole, run_temporary(run, ""));
    struct command command = {
        {(const char *[]){"sh", "-c", shadow_redirect(copy, check->label)}, 3, 3},
        .folder = shadow_redirect(copy, whole.root)};
    struct outcome outcome;
    struct error err;

    if (run->settings->verbose)
        notice("%s: %s", state == &run->before ? "before" : "after", check->label);
    const bool ran = shadow_enter(copy, state, &err)
                         ? run_child(run, lasting(), check->label, &command, &outcome)
                         : (run_fault(run, "%s", err.message), false);
    if (ran && outcome.code) {
        const struct str output =
            str_of(format(lasting(), "%s\n%s", outcome.out.ptr, outcome.err.ptr));

        *errors = diagnostics_parse(output, copy, whole.root);
        if (!errors->count)
            PUSH(lasting(), *errors,
                 {format(lasting(), "the command %s", process_describe(lasting(), &outcome)),
                  .missing = ""});
        if (run->settings->verbose)
            notice("%.*s", SPAN(shadow_strip(copy, lasting(), last_lines(output))));
    }
    run->compiler_runs += ran;
    fs_remove(copy->folder);
    return ran;
}

bool run_build_command(struct run *run, const struct check *check, const struct state *state,
                       struct compilation *result)
{
    const struct str key = cache_key(run, check, state, "command");
    diagnostics *errors = map_get(&run->built, key);

    if (!errors) {
        errors = NEW(lasting(), diagnostics);
        if (!build_in_copy(run, check, state, errors))
            return false;
        diagnostics_locate(errors, state);
        map_put(lasting(), &run->built, key, errors);
    }
    *result = (struct compilation){.errors = *errors};
    return true;
}
