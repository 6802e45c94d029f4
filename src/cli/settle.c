#include "cli/settle.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "base/shell.h"
#include "cli/console.h"
#include "match/suppress.h"
#include "output/write/write.h"
#include "validate/build/builder.h"
#include "validate/leftovers.h"

#include <stdlib.h>

/* Each round fixes one layer of errors: the configuration, the flags, the code, the link. */
enum { ROUND_LIMIT = 12 };
/* How often a tree is built whose files are saved meanwhile. */
enum { START_LIMIT = 3 };

struct settling {
    const struct workspace *workspace;
    const struct options *options;
    struct job *job;
    bool is_planned;
    struct builder *builder; /* NULL while the build is not the judge */
};

static bool read_verify_settings(const struct job *job, struct verify_settings *settings,
                                 struct error *err)
{
    const struct options *options = job->options;
    char *end = NULL;

    *settings = (struct verify_settings){job->cache, .timeout = (unsigned)options->timeout,
                                         .verbose = options->verbose};
    if (options->launcher &&
        !shell_split(lasting(), str_of(options->launcher), &settings->launcher))
        return fail(err, "--launcher leaves a quote open");
    if (!options->shard)
        return true;
    settings->shard = (unsigned)strtoul(options->shard, &end, 10);
    settings->shards = *end == '/' && is_digit(end[1]) ? (unsigned)strtoul(end + 1, &end, 10) : 0;
    return (!*end && settings->shard >= 1 && settings->shard <= settings->shards) ||
           fail(err, "--shard takes I/N with I from 1 to N, not '%s'", options->shard);
}

static bool make_plan(struct settling *s, struct error *err)
{
    plan_build(&s->job->plan);
    s->is_planned = true;
    if (s->options->allow_unused_suppressions)
        drop_unused_suppressions(&s->job->plan.findings);
    if (interrupted())
        return fail(err, "interrupted");
    return !s->options->reformat || plan_reformat(&s->job->plan, err);
}

static bool plan_again(struct settling *s, struct error *err)
{
    const struct evidence *evidence = builder_evidence(s->builder);

    job_release(s->job);
    s->job = job_open(
        s->workspace,
        &(struct job_input){.errors = evidence->errors,
                            .commands = evidence->commands.count ? &evidence->commands : NULL},
        err);
    return s->job && make_plan(s, err);
}

/* As a hook does. */
static bool names_only_files(const struct options *options)
{
    EACH (path, options->paths)
        if (fs_is_folder(*path))
            return false;
    return options->paths.count || options->staged || options->stdin_filename;
}

/* The folder that holds all that is to be migrated. */
static const char *common_folder(const struct options *options)
{
    const char *common = NULL;

    EACH (path, options->paths) {
        const char *real = fs_real_path(lasting(), *path);

        real = real && !fs_is_folder(real) ? path_folder(lasting(), real) : real;
        common = !real ? common : common ? path_common(lasting(), common, real) : real;
    }
    return common ? common : options->cwd;
}

/* A rule may write it into a build file, where the name without a version ages best. */
static const char *lasting_name_of(const struct toolkit *toolkit)
{
    const char *usual = fs_real_path(lasting(), USUAL_TOOLKIT),
               *real = fs_real_path(lasting(), toolkit->root);

    return usual && real && same(usual, real) ? USUAL_TOOLKIT
                                              : str_cstr(lasting(), str_of(toolkit->root));
}

static struct builder_toolkit kept_toolkit(const struct toolkit *toolkit)
{
    return (struct builder_toolkit){
        str_cstr(lasting(), str_of(toolkit->nvcc)),
        toolkit->root ? lasting_name_of(toolkit) : USUAL_TOOLKIT, toolkit->version,
        toolkit->root ? path_folder(lasting(), toolkit->include_folders.items[0]) : USUAL_TOOLKIT};
}

static bool open_builder(struct settling *s, struct error *err)
{
    const struct options *options = s->options;
    const char *on_path = fs_find_program(lasting(), "nvcc"), *old_nvcc = options->old_nvcc;
    toolkits old = {0};

    if (old_nvcc && options->compare_command &&
        !toolkits_find(&(strings){&old_nvcc, 1, 1}, options->cwd, &old, err))
        return fail(err, "--old-nvcc %s: there is no such program", old_nvcc);
    struct lifetime *inner = lifetime_enter(s->workspace->lifetime);
    const struct builder_settings settings = {
        .commands = options->verify_commands,
        .start = common_folder(options),
        .test_command = options->test_command,
        .compare_command = options->compare_command,
        .tolerance = options->tolerance.value,
        .toolkit = kept_toolkit(s->job->build.toolkits.items),
        .old_toolkit = old.count ? kept_toolkit(old.items) : (struct builder_toolkit){0},
        .puts_nvcc_on_path = options->nvcc.count || !on_path,
        .path_has_nvcc = on_path,
        .timeout = (unsigned)options->timeout,
        .verbose = options->verbose,
        .quiet = options->quiet};
    lifetime_enter(inner);
    console_skip_repeats();
    return (s->builder = builder_open(s->workspace->lifetime, &s->job->plan, &settings, err));
}

static bool plan_with_build(struct settling *s, struct error *err)
{
    /* Standard input can be read only once. */
    const unsigned rounds = s->options->stdin_filename ? 0 : ROUND_LIMIT;
    bool learnt = true;

    if (names_only_files(s->options) && !make_plan(s, err))
        return false;
    if (s->is_planned && !s->job->plan.findings.count)
        return true;
    if (!open_builder(s, err))
        return false;
    for (unsigned round = 0; learnt && round < rounds; round++)
        if (!plan_again(s, err) || !builder_try(s->builder, &s->job->plan, &learnt, err))
            return false;
    return true;
}

static bool judge(struct settling *s, struct verification *verification, struct error *err)
{
    struct plan *plan = &s->job->plan;
    struct verify_settings settings;
    const bool *judged;

    if (!read_verify_settings(s->job, &settings, err))
        return false;
    if (!s->builder)
        return !job_verifies(s->options) ||
               verify(plan, &s->job->build, &settings, verification, err);
    do {
        if (!builder_judge(s->builder, plan, err))
            return false;
        judged = plan_selection(plan, lasting());
        if (!builder_verify(s->builder, plan, &s->job->build, &settings, verification, err))
            return false;
    } while (plan->fixes.count &&
             memcmp(judged, plan_selection(plan, lasting()), plan->fixes.count) != 0);
    return true;
}

static bool settle_plan(struct settling *s, struct settlement *result, struct error *err)
{
    if (job_builds(s->options) ? !plan_with_build(s, err) : !make_plan(s, err))
        return false;
    struct verification *verification = NEW(lasting(), struct verification);
    if (job_writes(s->options))
        withdraw_unwritable(&s->job->plan);
    if (s->options->interactive)
        choose_fixes(s->job);
    /* What remains after a file has changed under us is verified again. */
    do {
        if (interrupted())
            return fail(err, "interrupted");
        if (!judge(s, verification, err))
            return false;
    } while (job_writes(s->options) && withdraw_unwritable(&s->job->plan));
    result->verification = job_verifies(s->options) ? verification : NULL;
    if (s->builder) {
        struct build_result *build = NEW(lasting(), struct build_result);

        builder_conclude(s->builder, &s->job->plan, build);
        result->build = build;
    } else if (job_writes(s->options)) {
        mark_leftovers(&s->job->plan, verification);
    }
    return true;
}

static bool is_ready(const struct settling *s, struct error *err)
{
    const struct options *options = s->options;

    return read_verify_settings(s->job, &(struct verify_settings){0}, err) &&
           (!options->split || check_split_folder(options->split, err)) &&
           (!job_writes(options) || state_lock(state_folder_in(options->home), err)) &&
           (!job_verifies(options) || s->job->build.toolkits.count ||
            fail(err, "nvcc was not found in CUDACXX, CUDA_HOME or PATH; name it with --nvcc, "
                      "or pass --no-verify"));
}

/* `outdated` is a file that was saved after the builds had read it, which voids all that they said.
 */
static bool settle_once(const struct workspace *workspace, bool is_first, struct settlement *result,
                        const char **outdated, struct error *err)
{
    struct settling s = {workspace, workspace->options,
                         .job = job_open(workspace, &(struct job_input){.commands = NULL}, err)};

    *result = (struct settlement){0};
    const bool ok =
        s.job && (!is_first || is_ready(&s, err)) &&
        (settle_plan(&s, result, err) || fail(err, "%s; nothing was written", err->message));
    *outdated = s.builder && s.job && !interrupted() ? builder_outdated_file(s.builder) : NULL;
    if (s.builder)
        builder_close(s.builder);
    result->job = s.job;
    return ok;
}

bool settle(const struct workspace *workspace, struct settlement *result, struct error *err)
{
    const struct options *options = workspace->options;
    const char *outdated;

    *result = (struct settlement){0};
    if (job_writes(options) && !undo_killed_move(state_folder_in(options->home), err))
        return false;
    for (unsigned starts = 1;; starts++) {
        const bool ok = settle_once(workspace, starts == 1, result, &outdated, err);

        if (!outdated)
            return ok;
        outdated = path_relative(lasting(), options->cwd, outdated);
        if (starts == START_LIMIT || options->stdin_filename)
            return fail(err, "%s keeps changing while it is built; nothing was written", outdated);
        notice("%s changed while it was built; starting again", outdated);
        job_release(result->job);
    }
}
