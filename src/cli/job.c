#include "cli/job.h"
#include "base/fs.h"
#include "base/path.h"

bool job_builds(const struct options *options)
{
    return options->build_project || options->verify_commands.count || options->test_command ||
           options->compare_command;
}

bool job_writes(const struct options *options)
{
    return options->command == COMMAND_APPLY && !options->stdin_filename;
}

bool job_verifies(const struct options *options)
{
    return options->verify || job_builds(options) || (job_writes(options) && !options->no_verify);
}

static const char *supplied_declarations(const struct ruleset *rules)
{
    const struct pack *last = NULL;
    strings parts = {0};

    EACH (rule, rules->rules)
        if ((*rule)->pack != last)
            PUSH(lasting(), parts, (last = (*rule)->pack)->parse_with);
    return strings_join(lasting(), &parts, "");
}

bool job_prepare(struct job *job, struct tree *tree, struct error *err)
{
    const struct options *options = job->options;
    const bool keeps_state = job_verifies(options) || job_writes(options);

    job->build = (struct build){tree, .settings = &job->settings};
    EACH (rule, job->rules.rules)
        if (rule == job->rules.rules.items || (*rule)->pack != rule[-1]->pack)
            EACH (dependency, (*rule)->pack->dependencies)
                PUSH(lasting(), job->build.dependencies, *dependency);
    job->cache = cache_open(options->no_cache ? NULL : state_folder_in(options->home), tree->root,
                            !keeps_state);
    job->plan.tree = tree;
    job->plan.rules = &job->rules;
    job->plan.unsafe_fixes = options->unsafe_fixes;
    job->plan.only_required = options->only_required;
    job->plan.renames = options->renames;
    job->plan.sema = sema_open(&job->build, job->cache, supplied_declarations(&job->rules),
                               (unsigned)options->timeout, options->verbose);
    return toolkits_find(&options->nvcc, options->cwd, &job->build.toolkits, err) &&
           build_open(&job->build, err);
}

/* A folder is a part that the user has chosen. An editor has its own way to the other files. */
static bool is_partial(const struct options *options)
{
    bool names_folder = !options->paths.count;

    EACH (path, options->paths)
        names_folder = names_folder || fs_is_folder(*path);
    return (!names_folder || options->staged || options->since || options->baseline) &&
           !options->stdin_filename && options->command <= COMMAND_APPLY && !options->for_server;
}

static bool open_filter(struct job *job, struct tree *tree, struct error *err)
{
    const struct options *options = job->options;
    const char *path = options->write_baseline ? options->write_baseline : options->baseline;
    const strings paths = job_paths(options);

    job->plan.filter = (struct finding_filter){options->warn, .ignores = options->path_ignores};
    job->plan.filter.in_hook = options->in_hook;
    if (is_partial(options))
        job->plan.filter.excluded = &options->excluded;
    if (!path)
        return true;
    struct baseline *baseline = job->plan.filter.baseline = NEW(lasting(), struct baseline);
    *baseline = (struct baseline){tree, &job->rules, options->only_required,
                                  .records = options->write_baseline};
    if (!options->since && !options->staged && !options->stdin_filename)
        EACH (named, paths)
            if (fs_is_folder(*named))
                PUSH(lasting(), baseline->folders, fs_real_path(lasting(), *named));
    return baseline_read(baseline, path, err);
}

struct job *job_open(const struct workspace *workspace, const struct job_input *input,
                     struct error *err)
{
    struct lifetime *outer = lifetime_enter(lifetime_open());
    struct job *job = NEW(lasting(), struct job);
    struct tree *tree = tree_open(workspace->root, workspace->options->cwd);

    *job = (struct job){workspace->options,
                        workspace->rules,
                        workspace->options->build,
                        .plan.errors = input->errors,
                        .lifetime = lifetime_current(),
                        .outer = outer};
    job->settings.learnt = input->commands;
    tree->is_being_built = job_builds(job->options);
    EACH (buffer, input->buffers)
        file_overlay(tree_file(tree, buffer->path), buffer->text);
    if (open_filter(job, tree, err) && choose_targets(job, tree, err) &&
        job_prepare(job, tree, err))
        return job;
    abandon_lifetime(outer, err);
    return NULL;
}

void job_release(struct job *job)
{
    lifetime_enter(job->outer);
    lifetime_close(job->lifetime);
}
