/* Each repository has its own journal. A run over others leaves a note of which it has written to,
 * with the hash of each journal, so that undo there takes back that run and no later one. */
#include "base/cache.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/repositories.h"
#include "output/report/json.h"
#include "output/write/journal.h"
#include "output/write/write.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define NOTE_NAME "applied-to.json"

/* "" when it has none. */
static const char *last_apply_in(const char *top)
{
    struct buf names = {.arena = lasting()};
    struct journal journal;

    if (!journal_read(state_folder_in(top), &journal, &(struct error){0}))
        return "";
    EACH (entry, journal.last.entries)
        buf_printf(&names, "%s %s\n", entry->before ? entry->before : "",
                   entry->after ? entry->after : "");
    return names.len ? content_name(buf_str(&names)) : "";
}

void note_applied_repositories(const struct options *options, const strings *tops)
{
    const char *state = state_folder_in(options->home),
               *path = path_join(lasting(), state, NOTE_NAME);

    if (!tops->count) {
        unlink(path);
        return;
    }
    json_t *list = json_array(), *root = json_pack("{si so}", "version", 1, "repositories", list);
    EACH (top, *tops)
        json_array_append_new(
            list, json_pack("{ss ss}", "path",
                            percent_encode(lasting(),
                                           str_of(path_relative(lasting(), options->home, *top))),
                            "apply", last_apply_in(*top)));
    char *text = json_dumps(root, JSON_INDENT(1));
    if (!text || !state_folder_create(state) || !fs_replace(path, str_of(text)))
        notice("cannot write %s (%s), so run 'cushift undo' in each repository", path,
               strerror(errno));
    free(text);
    json_decref(root);
}

static bool undo_in(const struct options *options, const char *top, struct undo_result *result,
                    struct error *err)
{
    const char *state = state_folder_in(top);
    const bool ok = state_lock(state, err) && undo_last(state, options->earlier, result, err);

    state_unlock();
    EACH (path, result->left)
        notice("%s was edited since the apply, and is left as it is",
               path_relative(lasting(), options->cwd, *path));
    return ok;
}

static enum exit_status undo_noted(const struct options *options, const char *home,
                                   const char *note)
{
    json_t *root = json_load_file(note, 0, NULL);
    size_t restored = 0, undone = 0;
    bool is_left = false;
    struct error err;

    if (count_in(root, "version") != 1)
        complain("%s is damaged; delete it, and run 'cushift undo' in each repository", note);
    EACH_VALUE (item, member(root, "repositories")) {
        const char *top = path_resolve(lasting(), home,
                                       percent_decode(lasting(), text_in(item, "path"))),
                   *now = last_apply_in(top);
        struct undo_result result = {0};

        if (*now && !same(now, text_in(item, "apply"))) {
            notice("%s has had an apply or an undo of its own since; run 'cushift undo' there",
                   path_relative(lasting(), options->cwd, top));
            is_left = true;
        } else if (!undo_in(options, top, &result, &err)) {
            error_print(&err);
        }
        restored += result.restored;
        undone += result.found;
        is_left |= result.left.count > 0;
    }
    json_decref(root);
    if (!undone && !is_left && !error_count())
        notice("the last apply is undone");
    else if (!options->quiet)
        fprintf(stderr, "Restored %zu file%s in %zu repositor%s.\n", restored, plural(restored),
                undone, undone == 1 ? "y" : "ies");
    return is_left ? EXIT_FINDINGS : EXIT_CLEAN;
}

/* A state folder above the repository holds the journal of other files, or of more than these. */
static const char *find_home(const struct options *options)
{
    const char *nearest = fs_find_above(lasting(), options->cwd, STATE_NAME),
               *top = fs_find_above(lasting(), options->cwd, ".git");

    if (fs_is_folder(state_folder_in(options->home)))
        return options->home;
    if (!nearest || !top || path_below(top, nearest))
        return nearest;
    if (*last_apply_in(nearest))
        notice("%s has an apply that 'cushift undo' takes back there", nearest);
    return NULL;
}

enum exit_status command_undo(const struct options *options)
{
    const char *home = find_home(options),
               *note = home ? path_join(lasting(), home, STATE_NAME "/" NOTE_NAME) : NULL;
    struct undo_result result = {0};
    struct error err;

    if (note && !options->earlier && fs_exists(note))
        return undo_noted(options, home, note);
    if (home && !undo_in(options, home, &result, &err))
        return exit_with(&err);
    if (!result.found) {
        notice(
            result.earlier
                ? "the last apply is undone; 'cushift undo --earlier' takes back the one before it"
                : "there is no apply to undo");
        return EXIT_CLEAN;
    }
    if (!options->quiet)
        fprintf(stderr, "Restored %zu file%s.\n", result.restored, plural(result.restored));
    if (result.earlier && (!options->quiet || result.left.count))
        notice("'cushift undo --earlier' takes back the apply before this one");
    return result.left.count ? EXIT_FINDINGS : EXIT_CLEAN;
}
