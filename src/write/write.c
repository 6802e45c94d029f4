#include "write/write.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "plan/render.h"
#include "write/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

struct writing {
    struct plan *plan;
    const char *state;
    struct journal journal, previous;
    files files;   /* those of the journal's first entries, which are this run's */
    strings saved; /* where the old text of each lies */
    LIST(struct stat) seen;
};

bool state_lock(const char *state_folder, struct error *err)
{
    /* The lock is on the folder above, so that a run with nothing to do creates nothing. */
    const char *home = path_folder(lasting(), state_folder);
    const int fd = open(home, O_RDONLY | O_CLOEXEC);

    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(err, "another cushift is writing to %s; try again when it has finished", home);
    return true;
}

static const char *existing_folder(const char *path)
{
    do
        path = path_folder(lasting(), path);
    while (!fs_exists(path));
    return path;
}

static bool check_writable(const struct plan *plan, struct file *file, struct error *err)
{
    const char *label = file_label(plan->tree, file),
               *folder = fs_real_path(lasting(), existing_folder(file->path));
    struct arena scratch = {0};
    struct stat info;

    if (file->is_new && fs_exists(file->path))
        return fail(err, "%s has appeared since the tree was read; it is left as it is", label);
    const bool unchanged = file_read(plan->tree, file, &scratch, &(struct str){0}, err);
    arena_release(&scratch);
    if (!unchanged)
        return false;
    if (!folder || !path_below(plan->tree->root, folder))
        return fail(err, "cannot write %s: it lies behind a link that leaves the tree", label);
    if (access(folder, W_OK) != 0 || (!file->is_new && access(file->path, W_OK) != 0))
        return fail(err, "cannot write %s: it or its folder is read-only (%s)", label,
                    strerror(errno));
    if (geteuid() != 0 && stat(file->path, &info) == 0 && info.st_uid != geteuid())
        return fail(err, "cannot write %s: it belongs to another user, and would change owner",
                    label);
    return true;
}

bool withdraw_unwritable(struct plan *plan)
{
    const bool *selection = plan_selection(plan, lasting());
    struct error err;
    bool any = false;

    EACH (change, plan->changes)
        if (change_is_selected(*change, selection) &&
            !check_writable(plan, (*change)->file, &err)) {
            error_print(&err);
            any |= plan_withdraw_file(plan, (*change)->file, err.message);
        }
    return any;
}

static bool save_old_text(struct writing *w, const struct rewrite *rewrite, struct str after,
                          struct error *err)
{
    struct journal_entry entry = {rewrite->file->path,
                                  rewrite->creates ? NULL : content_name(rewrite->before),
                                  content_name(after)};
    const char *folder = saved_text_path(w->state, "");

    /* The old texts may be as private as the files were. */
    if (!state_folder_create(w->state) || (mkdir(folder, 0700) != 0 && errno != EEXIST) ||
        (entry.before && !fs_replace(saved_text_path(w->state, entry.before), rewrite->before)))
        return fail(err, "cannot save the undo journal in %s: %s", w->state, strerror(errno));
    for (folder = path_folder(lasting(), entry.path); !fs_exists(folder);
         folder = path_folder(lasting(), folder))
        strings_add_new(lasting(), &w->journal.folders, folder);
    PUSH(lasting(), w->journal.entries, entry);
    PUSH(lasting(), w->files, rewrite->file);
    PUSH(lasting(), w->saved, entry.before ? saved_text_path(w->state, entry.before) : NULL);
    return true;
}

static bool stage(struct writing *w, const struct rewrite *rewrite, struct str after,
                  struct map *links, struct error *err)
{
    const char *path = rewrite->file->path;

    return ((!rewrite->creates || fs_make_folders(path_folder(lasting(), path))) &&
            sibling_write(path, after, links)) ||
           fail(err, "cannot write %s: %s", file_label(w->plan->tree, rewrite->file),
                strerror(errno));
}

/* Renders each file twice, once for the journal and once for its sibling, to keep memory flat. */
static bool for_each_rewrite(struct writing *w, struct map *links, struct error *err)
{
    const bool *selection = plan_selection(w->plan, lasting());
    bool ok = true;

    for (size_t i = 0; ok && i < w->plan->changes.count; i++) {
        struct arena scratch = {0};
        struct rewrite rewrite;
        struct stat info = {0};

        stat(w->plan->changes.items[i]->file->path, &info);
        ok = rewrite_of(&scratch, w->plan, w->plan->changes.items[i], NULL, selection, &rewrite,
                        err);
        if (ok && rewrite.splices.count) {
            const struct str after = apply_splices(&scratch, rewrite.before, &rewrite.splices);

            ok = links ? stage(w, &rewrite, after, links, err)
                       : save_old_text(w, &rewrite, after, err);
            if (links)
                PUSH(lasting(), w->seen, info);
        }
        arena_release(&scratch);
        ok = ok && (!interrupted() || fail(err, "interrupted"));
    }
    return ok;
}

/* After a kill the next apply finishes the job, and undo goes back to before both. */
static void carry_over(struct writing *w)
{
    const size_t own = w->journal.entries.count;
    struct map index = {0};

    for (size_t i = 0; i < own; i++)
        map_put(lasting(), &index, str_of(w->journal.entries.items[i].path),
                arena_copy(lasting(), &i, sizeof i));
    EACH (old, w->previous.entries) {
        const size_t *at = map_get(&index, str_of(old->path));
        struct journal_entry *entry = at ? &w->journal.entries.items[*at] : NULL;

        unlink(sibling_of(old->path));
        if (!entry)
            PUSH(lasting(), w->journal.entries, *old);
        else if (entry->before && same(entry->before, old->after))
            entry->before = old->before;
    }
    strings_add_all(lasting(), &w->journal.folders, &w->previous.folders);
}

static bool is_untouched(const struct writing *w, size_t index, struct error *err)
{
    const struct stat *seen = &w->seen.items[index];
    struct stat now = {0};

    stat(w->files.items[index]->path, &now);
    return (now.st_ino == seen->st_ino && now.st_size == seen->st_size &&
            now.st_mtim.tv_sec == seen->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == seen->st_mtim.tv_nsec) ||
           fail(err, "%s changed since it was read; it is left as it is",
                file_label(w->plan->tree, w->files.items[index]));
}

static bool prepare(struct writing *w, struct error *err)
{
    if (!for_each_rewrite(w, NULL, err))
        return false;
    if (!w->files.count)
        return true;
    if (!w->previous.complete)
        carry_over(w);
    if (!journal_write(w->state, &w->journal, err) || !for_each_rewrite(w, &(struct map){0}, err))
        return false;
    flush_to_disk(w->state);
    flush_to_disk(w->plan->tree->root);
    for (size_t i = 0; i < w->files.count; i++)
        if (!is_untouched(w, i, err))
            return false;
    return true;
}

static void abandon(struct writing *w)
{
    EACH (file, w->files)
        unlink(sibling_of((*file)->path));
    EACH (folder, w->journal.folders)
        rmdir(*folder);
    /* Pruning first makes room, in case the disk is full. */
    journal_prune(w->state, &w->previous);
    if (w->previous.entries.count)
        journal_write(w->state, &w->previous, &(struct error){0});
}

static size_t commit(struct writing *w)
{
    struct error err;
    size_t written = 0;

    for (size_t i = 0; i < w->files.count; i++) {
        struct file *file = w->files.items[i];
        const char *sibling = sibling_of(file->path);

        if (is_untouched(w, i, &err) &&
            (rename(sibling, file->path) == 0 ||
             fail(&err, "cannot write %s: %s", file_label(w->plan->tree, file), strerror(errno)))) {
            file->saved_at = w->saved.items[i];
            written++;
        } else {
            error_print(&err);
            unlink(sibling);
            plan_withdraw_file(w->plan, file, err.message);
        }
    }
    w->journal.complete = true;
    if (!journal_write(w->state, &w->journal, &err))
        error_print(&err);
    return written;
}

bool write_plan(struct plan *plan, const char *state_folder, size_t *written, struct error *err)
{
    struct writing w = {plan, .state = state_folder};

    if (!journal_read(state_folder, &w.previous, err))
        return false;
    interrupts_defer();
    const bool prepared = prepare(&w, err);
    if (!prepared) {
        abandon(&w);
    } else if (w.files.count) {
        if (w.previous.complete)
            journal_prune(state_folder, &w.journal);
        *written = commit(&w);
    }
    interrupts_resume();
    return prepared || fail(err, "%s; nothing was written", err->message);
}
