#include "base/fs.h"
#include "base/path.h"
#include "cli/job.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

static bool find_repository(const struct options *options, const char **top, struct error *err)
{
    *top = fs_find_above(lasting(), options->cwd, ".git");
    return *top || fail(err, "%s needs a git repository", options->staged ? "--staged" : "--since");
}

static bool add_stdin(const struct options *options, struct tree *tree, struct error *err)
{
    const char *path = path_resolve(lasting(), options->cwd, options->stdin_filename),
               *real = fs_real_path(lasting(), path);
    struct buf text = {.arena = lasting()};

    if (!fs_read_all(STDIN_FILENO, &text))
        return fail(err, "cannot read standard input: %s", strerror(errno));
    struct file *file = tree_file(tree, real ? real : path);
    file_overlay(file, buf_str(&text));
    file->outside = false; /* it is printed, not written */
    return tree_add_target(tree, file->path, &options->excluded, options->force_exclude, err);
}

static bool is_asked_for(const struct options *options, const char *path)
{
    EACH (named, options->paths)
        if (path_below(path_resolve(lasting(), options->cwd, *named), path))
            return true;
    return !options->paths.count && path_below(options->cwd, path);
}

static bool is_link(const char *path)
{
    struct stat info;

    return lstat(path, &info) == 0 && !S_ISREG(info.st_mode);
}

/* The rest of the tree is seen as staged too, so that the verdict is about the commit. */
static bool add_staged(const struct options *options, struct tree *tree, struct error *err)
{
    strings staged = {0}, unstaged = {0};
    const char *top;
    struct str text;

    if (!find_repository(options, &top, err) || !git_staged_files(top, &staged, err) ||
        !git_unstaged_files(top, &unstaged, err))
        return false;
    EACH (path, unstaged) {
        if (is_link(*path) ||
            (language_of_name(path_name(*path)) == LANGUAGE_TEXT && !strings_have(&staged, *path)))
            continue;
        if (!git_staged_content(top, *path, &text, err))
            return false;
        file_overlay(tree_file(tree, *path), text);
    }
    EACH (path, staged)
        if (is_asked_for(options, *path) && !is_link(*path) &&
            !tree_add_target(tree, *path, &options->excluded, true, err))
            return false;
    return true;
}

static bool limit_to_changes(struct job *job, struct tree *tree, struct error *err)
{
    const struct options *options = job->options;
    struct map *lines = NEW(lasting(), struct map);
    strings changed = {0}, untracked = {0};
    const char *top;
    size_t kept = 0;

    if (!find_repository(options, &top, err) ||
        !git_files_since(top, options->since, options->staged, &changed, &untracked, err))
        return false;
    const size_t tracked = changed.count;
    strings_add_all(lasting(), &changed, &untracked);
    for (size_t i = 0; i < changed.count; i++) {
        const struct file *file = tree_lookup(tree, changed.items[i]);
        line_ranges *ranges = NEW(lasting(), line_ranges);

        if (!file || !file->target)
            continue;
        if (i >= tracked)
            PUSH(lasting(), *ranges, {1, UINT_MAX});
        else if (!git_lines_since(top, options->since, file->path, options->staged, ranges, err))
            return false;
        map_put(lasting(), lines, file_key(file), ranges);
    }
    EACH (file, tree->targets)
        if (((*file)->target = map_get(lines, file_key(*file))))
            tree->targets.items[kept++] = *file;
    tree->targets.count = kept;
    job->plan.lines = lines;
    return true;
}

static void add_paths(const struct job *job, struct tree *tree)
{
    const struct options *options = job->options;
    const strings *paths =
        options->paths.count ? &options->paths : &(strings){(const char *[]){"."}, 1, 1};
    struct error err;

    EACH (path, *paths)
        if (!tree_add_target(tree, *path, &options->excluded, options->force_exclude, &err))
            error_print(&err);
    EACH (file, tree->targets) {
        bool wanted = !(*file)->named || file_language(tree, *file) != LANGUAGE_TEXT ||
                      options->force_exclude;

        EACH (rule, job->rules.rules)
            wanted = wanted || finder_applies(&(*rule)->finder, *file);
        if (!wanted)
            notice("%s is skipped: it is neither a source nor a build file by its name",
                   file_label(tree, *file));
    }
}

bool choose_targets(struct job *job, struct tree *tree, struct error *err)
{
    const struct options *options = job->options;

    if (options->stdin_filename ? !add_stdin(options, tree, err)
                                : options->staged && !add_staged(options, tree, err))
        return false;
    if (!options->stdin_filename && !options->staged)
        add_paths(job, tree);
    tree_sort_targets(tree);
    return !options->since || options->stdin_filename || limit_to_changes(job, tree, err);
}
