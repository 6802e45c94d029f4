#include "validate/build/attempt.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/shell.h"

bool builder_fault(struct builder *builder, const char *form, ...)
{
    struct buf message = {.arena = builder->arena};
    va_list args;

    va_start(args, form);
    buf_vprintf(&message, form, args);
    va_end(args);
    builder->fault = builder->fault ? builder->fault : message.ptr;
    return false;
}

const struct state *state_of(struct builder *builder, const struct plan *plan,
                             const bool *selection)
{
    struct state *original = NEW(lasting(), struct state);
    struct error err;

    if (state_original(plan, tree_files(plan->tree), original, &err))
        return selection ? state_derive(original, selection, NULL) : original;
    builder_fault(builder, "%s", err.message);
    return NULL;
}

struct str state_fingerprint(struct arena *arena, const struct state *state)
{
    strings parts = {0};

    EACH (edited, state->files)
        if (differs_from_disk(*edited))
            PUSH(arena, parts,
                 format(arena, "%s %jx", (*edited)->file->path, (uintmax_t)(*edited)->hash));
    strings_sort(&parts);
    return str_of(strings_join(arena, &parts, "\n"));
}

static bool hold(struct builder *builder, const struct state *state, bool afresh)
{
    struct error err;

    return !builder->fault && (((!afresh || scratch_reset(builder->scratch, &err)) &&
                                scratch_enter(builder->scratch, state, &err)) ||
                               builder_fault(builder, "%s", err.message));
}

/* Bazel clears the environment of its actions, and would share the user's own output folder. What
 * it has fetched may stay there, but not what it has made. */
static const char *bazel_command(const struct builder *builder, const char *command)
{
    const char *verb = strstr(command, "--batch build");

    fs_remove(path_join(builder->arena, builder->folder.path, "bazel/execroot"));
    fs_remove(path_join(builder->arena, builder->folder.path, "bazel/action_cache"));
    return format(
        builder->arena,
        "%.*s--output_base=\"$" WATCH_SCRATCH "/bazel\" %s --spawn_strategy=local --jobs=%u "
        "--action_env=LD_PRELOAD=\"$LD_PRELOAD\" --action_env=" WATCH_WRAPPER
        " --action_env=" WATCH_LOG " --action_env=" WATCH_SCRATCH " --action_env=" WATCH_ROOT,
        (int)(verb - command), command, verb, parallel_jobs());
}

/* A build may go on after a step that found no room, and hide that in a log. */
static bool ran_out_of_space(const struct build_record *record, const struct attempt *attempt)
{
    EACH (call, record->calls)
        if (lacks_space(call->output))
            return true;
    return !attempt->finishes && lacks_space(record->output);
}

static bool takes_jobs(const struct project_build *build)
{
    return build->system == SYSTEM_MAKE || build->system == SYSTEM_AUTOTOOLS ||
           build->system == SYSTEM_CMAKE || build->system == SYSTEM_MESON;
}

/* Make reads its jobs from the environment, and Ninja does not. */
static const char *command_for(const struct builder *builder, const struct project_build *build,
                               struct build_mode mode)
{
    if (build->system == SYSTEM_MESON)
        return format(builder->arena, "%s -j %u", build->command,
                      mode.is_parallel ? parallel_jobs() : 1);
    return build->system == SYSTEM_BAZEL ? bazel_command(builder, build->command) : build->command;
}

static void run_build(struct builder *builder, size_t index, const struct state *state,
                      struct build_mode mode, struct attempt *attempt)
{
    const struct project_build *build = &builder->builds.items[index];
    const size_t known_errors = attempt->errors.count;

    mode.is_parallel &= takes_jobs(build);
    const struct build_record record =
        run_watched(builder, command_for(builder, build, mode), mode);
    if (record.outcome.ending != ENDED_NORMALLY) {
        builder_fault(builder, "the build (%s) %s", build->command,
                      process_describe(builder->arena, &record.outcome));
        return;
    }
    read_record(builder, index, &record, state, attempt);
    if (ran_out_of_space(&record, attempt))
        builder_fault(builder, "the build ran out of space in %s", builder->folder.path);
    if (attempt->errors.count == known_errors)
        import_extensions(builder, index, state, mode, attempt);
}

/* The builds that were found are parts of one project, and share a copy. Each that was given gets a
 * fresh one, and the first goes last, so that the tests meet its products. */
static struct attempt *run_builds(struct builder *builder, const struct state *state,
                                  struct build_mode mode, size_t last)
{
    const bool are_given = builder->settings.commands.count;
    const size_t count = builder->builds.count;
    struct attempt *attempt = NEW(builder->arena, struct attempt);

    *attempt = (struct attempt){.finishes = true, .runs = 1};
    for (size_t i = 0; i < count && hold(builder, state, are_given || !i); i++)
        run_build(builder, are_given ? (last + 1 + i) % count : i, state, mode, attempt);
    attempt->finishes &= !builder->fault;
    builder->in_copy = attempt;
    builder->build_in_copy = last;
    return attempt;
}

/* Build files often leave out what must be made first, and then work with one job only, or
 * with several only. Many compilers at once may also take more memory than there is. */
static bool may_have_raced(const struct builder *builder, const struct attempt *attempt)
{
    bool has_jobs = false;

    EACH (build, builder->builds)
        has_jobs |= takes_jobs(build);
    EACH (error, attempt->errors)
        if (has_jobs && error->from != FROM_CMAKE &&
            (error->from != FROM_COMPILER || *error->missing ||
             strstr(error->message, "Could not open")))
            return true;
    return attempt->breakdown || (has_jobs && attempt->finishes);
}

static struct attempt *build(struct builder *builder, const struct state *state,
                             struct build_mode mode, size_t last)
{
    struct lifetime *outer = lifetime_enter(builder->lifetime);

    mode.is_parallel = parallel_jobs() > 1;
    struct attempt *attempt = run_builds(builder, state, mode, last);
    if ((mode.is_parallel || attempt->breakdown) && may_have_raced(builder, attempt)) {
        mode.is_parallel = false;
        mode.checks_order = attempt->finishes;
        attempt = run_builds(builder, state, mode, last);
    }
    if (attempt->breakdown)
        builder_fault(builder, "a compiler of the build was killed: %s", attempt->breakdown);
    lifetime_enter(outer);
    return attempt;
}

struct attempt *attempt_anew(struct builder *builder, const struct state *state,
                             struct build_mode mode)
{
    return state ? build(builder, state, mode, 0) : NEW(builder->arena, struct attempt);
}

struct attempt *attempt_of(struct builder *builder, const struct state *state, bool confirms)
{
    const struct str key = state ? state_fingerprint(builder->arena, state) : S("");
    struct attempt *known = state ? map_get(&builder->attempts, key) : NULL;

    if (known && (!confirms || known->finishes || known->runs > 1))
        return known;
    struct attempt *attempt = attempt_anew(builder, state, (struct build_mode){.retries = known});
    if (known && attempt->finishes)
        warning("the build failed once and then finished, with the same sources");
    attempt->runs += known ? known->runs : 0;
    if (state)
        map_put(builder->arena, &builder->attempts, key, attempt);
    return attempt;
}

void hold_products(struct builder *builder, const struct state *state, size_t index)
{
    const struct attempt *attempt = attempt_of(builder, state, false);

    index = builder->settings.commands.count ? index : 0;
    if (builder->in_copy != attempt || builder->build_in_copy != index) {
        build(builder, state, (struct build_mode){0}, index);
        builder->in_copy = attempt;
    }
    hold(builder, state, false);
}

/* A test that hangs has failed: a wrong warp mask shows in that way. */
static void run_tests(struct builder *builder, const struct state *state, struct attempt *attempt)
{
    const char *command = builder->settings.test_command;

    hold_products(builder, state, 0);
    const struct outcome outcome = run_plainly(builder, command, (struct build_mode){0}, true);
    const char *shown = last_lines(builder->arena, outcome.out);
    if (attempt->test_runs++ && process_succeeded(&outcome))
        warning("the tests failed once and then passed, with the same sources");
    attempt->tests = process_succeeded(&outcome) ? TESTS_PASS : TESTS_FAIL;
    attempt->test_problem =
        format(builder->arena, "%s %s%s%s", command, process_describe(builder->arena, &outcome),
               *shown ? "\n" : "", shown);
    builder->in_copy = NULL;
}

struct attempt *tested_attempt_of(struct builder *builder, const struct state *state, bool confirms)
{
    struct attempt *attempt = attempt_of(builder, state, confirms);

    if (attempt->finishes && builder->settings.test_command && attempt->tests != TESTS_PASS &&
        attempt->test_runs <= confirms)
        run_tests(builder, state, attempt);
    return attempt;
}

build_errors repeat_call(struct builder *builder, const struct state *state,
                         const struct compiler_call *call, bool confirms)
{
    struct arena *arena = builder->arena;
    struct compiler_call again = *call;
    const char *folder = scratch_path(builder->scratch, arena, call->folder);

    if (!hold(builder, state, false))
        return (build_errors){0};
    const struct build_record record = run_watched(
        builder,
        format(arena, "cd %s && %s", shell_quote(arena, folder), shell_join(arena, &call->spelled)),
        (struct build_mode){.retries = confirms});
    again.failed = !process_succeeded(&record.outcome);
    again.output = record.output;
    if (record.outcome.ending != ENDED_NORMALLY)
        builder_fault(builder, "%s %s", call->argv.items[0],
                      process_describe(arena, &record.outcome));
    else if (again.failed && lacks_space(record.output))
        builder_fault(builder, "the build ran out of space in %s", builder->folder.path);
    return errors_of_call(builder, &again, state);
}
