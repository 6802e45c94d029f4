#include "project/git.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"

#include <limits.h>
#include <stdlib.h>

#define RAW_DIFF "diff", "--raw", "-z", "--ignore-submodules"

struct command git_command(const char *folder, const char *const *args)
{
    struct command command = {.folder = folder};

    /* A repository's own settings must not make a plain check run a program. */
    for (const char *const *arg = GIT_ARGS("git", "-c", "core.fsmonitor=false",
                                           "--literal-pathspecs", "--no-optional-locks");
         *arg; arg++)
        PUSH(lasting(), command.argv, *arg);
    for (const char *const *arg = args; *arg; arg++)
        PUSH(lasting(), command.argv, *arg);
    PUSH(lasting(), command.env, "LC_ALL=C");
    return command;
}

/* Each of these only reads, and ends when its output is closed. */
static struct outcome run_git(const char *folder, const char *const *args)
{
    struct command command = git_command(folder, args);

    command.is_brief = true;
    return process_run(lasting(), &command);
}

bool git_succeeded(const char *action, struct outcome outcome, struct error *err)
{
    struct str reason = str_trim(outcome.err);

    if (process_succeeded(&outcome))
        return true;
    str_next(&outcome.err, '\n', &reason);
    return fail(err, "git %s %s%s%.*s", action, process_describe(lasting(), &outcome),
                reason.len ? ": " : "", SPAN(reason));
}

static bool git(const char *folder, const char *const *args, struct str *out, struct error *err)
{
    const struct outcome outcome = run_git(folder, args);

    *out = outcome.out;
    return git_succeeded(args[0], outcome, err);
}

static bool git_paths(const char *folder, const char *const *args, strings *paths,
                      struct error *err)
{
    struct str out, name;

    if (!git(folder, args, &out, err))
        return false;
    while (str_next(&out, '\0', &name))
        PUSH(lasting(), *paths, path_resolve(lasting(), folder, name.ptr));
    return true;
}

bool git_list_files(const char *folder, strings *paths, struct error *err)
{
    const struct str warning = S("warning: could not open directory '");
    const char *top = fs_find_above(lasting(), folder, ".git");
    struct str line;

    if (!top)
        return false;
    struct outcome outcome =
        run_git(folder, GIT_ARGS("ls-files", "-z", "--cached", "--others", "--exclude-standard"));
    if (!git_succeeded("ls-files", outcome, err))
        return false;
    while (str_next(&outcome.out, '\0', &line))
        PUSH(lasting(), *paths, path_resolve(lasting(), folder, line.ptr));
    while (str_next(&outcome.err, '\n', &line))
        if (str_starts(line, warning.ptr) && str_find(line, S("/': ")) != NOT_FOUND)
            PUSH(lasting(), *paths,
                 path_resolve(
                     lasting(), top,
                     str_cstr(lasting(), str_slice(line, warning.len, str_find(line, S("/': "))))));
    return true;
}

/* NULL when git fails. */
static const char *git_line(const char *folder, const char *const *args)
{
    struct str out;

    return git(folder, args, &out, &(struct error){0}) ? str_cstr(lasting(), str_trim(out)) : NULL;
}

const char *git_author(const char *folder)
{
    const char *ident = git_line(folder, GIT_ARGS("var", "GIT_AUTHOR_IDENT"));
    const char *end = ident ? strrchr(ident, '>') : NULL;

    return end ? str_cstr(lasting(), (struct str){ident, (size_t)(end + 1 - ident)}) : NULL;
}

const char *git_head(const char *folder)
{
    return fs_find_above(lasting(), folder, ".git")
               ? git_line(folder, GIT_ARGS("rev-parse", "--verify", "--quiet", "HEAD"))
               : NULL;
}

/* Where a mode stands in an entry of `git diff --raw`: ":100644 100755 OLD NEW STATUS". */
enum side { OLD_SIDE = 1, NEW_SIDE = 8 };

/* The entries that are plain files on that side. */
static bool git_raw_diff(const char *top, const char *const *args, enum side side,
                         changed_files *changed, struct error *err)
{
    struct str out, entry, old_name, name;

    if (!git(top, args, &out, err))
        return false;
    while (str_next(&out, '\0', &entry) && str_next(&out, '\0', &old_name)) {
        const char status = strrchr(entry.ptr, ' ')[1];

        if (status != 'R' || !str_next(&out, '\0', &name))
            name = old_name;
        if (str_starts(str_from(entry, side), "100"))
            PUSH(lasting(), *changed,
                 {path_resolve(lasting(), top, name.ptr),
                  is_one_of(status, "MR") ? path_resolve(lasting(), top, old_name.ptr) : NULL});
    }
    return true;
}

static bool git_changed_paths(const char *top, const char *const *args, enum side side,
                              strings *paths, struct error *err)
{
    changed_files changed = {0};

    if (!git_raw_diff(top, args, side, &changed, err))
        return false;
    EACH (file, changed)
        PUSH(lasting(), *paths, file->path);
    return true;
}

bool git_staged_files(const char *top, strings *paths, struct error *err)
{
    return git_changed_paths(top, GIT_ARGS(RAW_DIFF, "--no-renames", "--cached"), NEW_SIDE, paths,
                             err);
}

bool git_unstaged_files(const char *top, strings *paths, struct error *err)
{
    /* -0 gives one entry, with no mode, for a file with a merge conflict. */
    return git_changed_paths(top, GIT_ARGS(RAW_DIFF, "--no-renames", "-0"), OLD_SIDE, paths, err);
}

bool git_staged_content(const char *top, const char *path, struct str *text, struct error *err)
{
    return git(top, GIT_ARGS("cat-file", "blob", format(lasting(), ":0:%s", path_below(top, path))),
               text, err);
}

bool git_find_base(struct comparison *comparison, const char *revision, struct error *err)
{
    const char *top = comparison->top;
    const char *commit =
        git_line(top, GIT_ARGS("rev-parse", "--verify", "--quiet", "--end-of-options",
                               format(lasting(), "%s^{commit}", revision)));
    /* A shallow clone may lack the common ancestor. */
    const char *ancestor = commit ? git_line(top, GIT_ARGS("merge-base", commit, "HEAD")) : NULL;

    comparison->base = ancestor ? ancestor : commit;
    return commit || same(revision, "HEAD") ||
           fail(err, "--since: git knows no commit '%s' here", revision);
}

bool git_changed_files(const struct comparison *comparison, changed_files *changed,
                       struct error *err)
{
    const char *top = comparison->top;
    strings untracked = {0};

    if (!git_raw_diff(top,
                      GIT_ARGS(RAW_DIFF, "--find-renames", comparison->base,
                               comparison->staged ? "--cached" : "--raw", "--"),
                      NEW_SIDE, changed, err) ||
        (!comparison->staged &&
         !git_paths(top, GIT_ARGS("ls-files", "-z", "--others", "--exclude-standard"), &untracked,
                    err)))
        return false;
    EACH (path, untracked)
        PUSH(lasting(), *changed, {*path, NULL});
    return true;
}

bool git_changed_lines(const struct comparison *comparison, const struct changed_file *file,
                       line_ranges *lines, struct error *err)
{
    struct str out = {0}, line;

    if (!file->old_path)
        PUSH(lasting(), *lines, {1, UINT_MAX});
    else if (!git(comparison->top,
                  GIT_ARGS("diff", "-U0", "--inter-hunk-context=0", "--text", "--no-color",
                           "--no-ext-diff", "--no-textconv", "--find-renames", "--ignore-all-space",
                           comparison->staged ? "--cached" : "--patch", comparison->base, "--",
                           file->old_path, file->path),
                  &out, err))
        return false;
    while (str_next(&out, '\n', &line))
        if (str_starts(line, "@@ -") && str_has(line, '+')) {
            char *rest;
            unsigned first = (unsigned)strtoul(strchr(line.ptr, '+') + 1, &rest, 10);
            unsigned count = *rest == ',' ? (unsigned)strtoul(rest + 1, NULL, 10) : 1;

            if (count)
                PUSH(lasting(), *lines, {first, first + count - 1});
        }
    return true;
}
