#include "cli/job.h"
#include "base/fs.h"
#include "base/path.h"
#include "match/suppress.h"

bool load_catalog(const struct options *options, struct catalog *catalog, struct error *err)
{
    if (!catalog_add_shipped(catalog, err))
        return false;
    EACH (path, options->rules)
        if (!catalog_add_path(catalog, *path, options->command == COMMAND_TEST, err))
            return false;
    EACH (id, options->ids_in_config)
        if (!same(id->text, unused_suppression_rule()->id) &&
            !catalog_check_id(catalog, id->text, err))
            return fail_at(err, id->at, "%s", err->message);
    return true;
}

bool job_verifies(const struct options *options)
{
    return options->verify ||
           (options->command == COMMAND_APPLY && !options->no_verify && !options->stdin_filename);
}

/* The tree is the home folder, unless the paths lie elsewhere. A link in the tree is part of it. */
static bool find_root(const struct options *options, const char **root, struct error *err)
{
    const char *elsewhere = NULL;
    const strings paths = options->stdin_filename
                              ? (strings){(const char *[]){options->stdin_filename}, 1, 1}
                              : options->paths;
    bool some_at_home = !paths.count;

    EACH (path, paths) {
        const char *absolute = path_resolve(lasting(), options->cwd, *path);
        const char *folder = fs_real_path(
            lasting(), fs_is_folder(absolute) ? absolute : path_folder(lasting(), absolute));

        if (!folder || path_below(options->home, folder))
            some_at_home = true;
        else
            elsewhere = elsewhere ? path_common(lasting(), elsewhere, folder) : folder;
    }
    *root = !elsewhere     ? options->home
            : some_at_home ? path_common(lasting(), options->home, elsewhere)
                           : home_of(elsewhere);
    return !elsewhere || !same(*root, "/") ||
           fail(err, "the paths lie in different trees; run cushift once in each");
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
    const bool keeps_state =
        job_verifies(options) || (options->command == COMMAND_APPLY && !options->stdin_filename);

    job->build = (struct build){tree, .settings = &options->build};
    job->cache =
        cache_open(options->no_cache ? NULL : path_join(lasting(), options->home, STATE_NAME),
                   tree->root, !keeps_state);
    job->plan.tree = tree;
    job->plan.rules = &job->rules;
    job->plan.unsafe_fixes = options->unsafe_fixes;
    job->plan.sema = sema_open(&job->build, job->cache, supplied_declarations(&job->rules),
                               (unsigned)options->timeout, options->verbose);
    return toolkits_find(&options->nvcc, options->cwd, &job->build.toolkits, err) &&
           build_open(&job->build, err);
}

bool job_open(const struct options *options, struct job *job, struct error *err)
{
    struct rule_choice choice = {options->select, options->ignore, .given = options->given,
                                 .lazy = true};

    *job = (struct job){.options = options};
    if (!find_root(options, &choice.root, err) || !load_catalog(options, &job->catalog, err) ||
        !ruleset_choose(&job->catalog, &choice, &job->rules, err))
        return false;
    struct tree *tree = tree_open(choice.root, options->cwd);
    return choose_targets(job, tree, err) && job_prepare(job, tree, err);
}
