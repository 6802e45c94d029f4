#include "source/git.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"

#include <stdlib.h>

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool git(const char *folder, const char *const *args, struct str *out, struct error *err)
{
    struct command command = {.folder = folder};

    /* A repository's own settings must not make a plain check run a program. */
    for (const char *const *arg = ARGS("git", "-c", "core.fsmonitor=false", "--literal-pathspecs",
                                       "--no-optional-locks");
         *arg; arg++)
        PUSH(lasting(), command.argv, *arg);
    for (const char *const *arg = args; *arg; arg++)
        PUSH(lasting(), command.argv, *arg);
    struct outcome outcome = process_run(lasting(), &command);
    struct str reason = str_trim(outcome.err);
    *out = outcome.out;
    if (process_succeeded(&outcome))
        return true;
    str_next(&outcome.err, '\n', &reason);
    return fail(err, "git %s %s: %.*s", args[0], process_describe(lasting(), &outcome),
                SPAN(reason));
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

bool git_list_files(const char *folder, strings *paths)
{
    return fs_find_above(lasting(), folder, ".git") &&
           git_paths(folder, ARGS("ls-files", "-z", "--cached", "--others", "--exclude-standard"),
                     paths, &(struct error){0});
}

bool git_staged_files(const char *top, strings *paths, struct error *err)
{
    return git_paths(top, ARGS("diff", "-z", "--cached", "--name-only", "--diff-filter=ACMRT"),
                     paths, err);
}

bool git_unstaged_files(const char *top, strings *paths, struct error *err)
{
    return git_paths(top,
                     ARGS("diff", "-z", "--name-only", "--ignore-submodules", "--diff-filter=MD"),
                     paths, err);
}

bool git_staged_content(const char *top, const char *path, struct str *text, struct error *err)
{
    return git(top, ARGS("cat-file", "blob", format(lasting(), ":0:%s", path_below(top, path))),
               text, err);
}

bool git_files_since(const char *top, const char *revision, bool staged, strings *changed,
                     strings *untracked, struct error *err)
{
    return git_paths(top,
                     ARGS("diff", "-z", "--name-only", "--diff-filter=ACMRT",
                          staged ? "--cached" : "--no-renames", "--end-of-options", revision, "--"),
                     changed, err) &&
           git_paths(top, ARGS("ls-files", "-z", "--others", "--exclude-standard"), untracked, err);
}

bool git_lines_since(const char *top, const char *revision, const char *path, bool staged,
                     line_ranges *lines, struct error *err)
{
    struct str out, line;

    if (!git(top,
             ARGS("diff", "-U0", "--inter-hunk-context=0", "--text", "--no-color", "--no-ext-diff",
                  "--no-textconv", staged ? "--cached" : "--patch", "--end-of-options", revision,
                  "--", path),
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
