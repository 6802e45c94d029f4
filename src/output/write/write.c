#include "output/write/write.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "fix/plan/render.h"
#include "output/write/journal.h"
#include "output/write/sibling.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

struct pending {
    const struct change *change;
    struct replacement replacement;
    const char *saved_at; /* its old text; NULL for a new file */
    bool removes;
};

struct writing {
    struct plan *plan;
    const bool *selection;
    const char *state;
    struct journal journal, previous;
    LIST(struct pending) files; /* those of the journal's first entries, which are this run's */
    struct map links, noted_folders;
};

static int held_lock = -1;

/* The lock is on the folder above, so that a run with nothing to do creates nothing. */
bool state_lock(const char *state_folder, struct error *err)
{
    const char *home = path_folder(lasting(), state_folder);

    held_lock = open(home, O_RDONLY | O_CLOEXEC);
    if (held_lock < 0 || flock(held_lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    state_unlock();
    return fail(err, "another cushift is writing to %s; try again when it has finished", home);
}

void state_unlock(void)
{
    if (held_lock >= 0)
        close(held_lock);
    held_lock = -1;
}

static bool has_unfinished_move(const struct journal *journal)
{
    EACH (entry, journal->last.entries)
        if (!journal->complete && !entry->after && fs_exists(entry->path))
            return true;
    return false;
}

bool undo_killed_move(const char *state_folder, struct error *err)
{
    struct undo_result result = {0};
    struct journal journal;

    if (!journal_read(state_folder, &journal, err))
        return false;
    if (!has_unfinished_move(&journal))
        return true;
    if (!state_lock(state_folder, err))
        return false;
    /* It may have been at work when the journal was first read. */
    const bool ok =
        journal_read(state_folder, &journal, err) &&
        (!has_unfinished_move(&journal) || undo_last(state_folder, false, &result, err));
    if (result.restored)
        notice("the last apply was killed while it moved files, so it is taken back first");
    EACH (path, result.left)
        warning("%s was edited after that apply was killed, and is left as it is", *path);
    state_unlock();
    return ok;
}

static bool check_writable(const struct plan *plan, struct file *file, struct error *err)
{
    const char *label = file_label(plan->tree, file), *folder = existing_folder(file->path);
    struct arena scratch = {0};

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
    if (!can_keep_owner(file->path))
        return fail(err, "cannot write %s: it would lose its owner or group", label);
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

static void note_folders(struct writing *w, const char *path, bool leaves)
{
    struct record *record = &w->journal.last;
    struct stat info;

    for (path = path_folder(lasting(), path);
         !same(path, w->plan->tree->root) && !same(path, "/") && (leaves || !fs_exists(path)) &&
         map_add(lasting(), &w->noted_folders, str_of(path));
         path = path_folder(lasting(), path))
        if (stat(path, &info) == 0)
            PUSH(lasting(), record->left_folders,
                 {path, info.st_mode & 07777, info.st_uid, info.st_gid});
        else
            PUSH(lasting(), record->folders, path);
}

static bool record(struct writing *w, struct pending file, const struct rewrite *rewrite,
                   struct str after, struct error *err)
{
    const struct journal_entry entry = {
        rewrite->file->path, rewrite->creates ? NULL : content_name(rewrite->before),
        rewrite->removes ? NULL : content_name(after), file.replacement.seen.st_mode & 0777,
        rewrite->removes ? file.change->move->to->file->path : NULL};

    file.replacement.model = rewrite->moved_from ? rewrite->moved_from->path : NULL;
    file.removes = rewrite->removes;
    file.saved_at = entry.before ? saved_text_path(w->state, entry.before) : NULL;
    /* The old texts may be as private as the files were. */
    if ((!w->files.count &&
         (!state_folder_create(w->state) ||
          (mkdir(saved_text_path(w->state, ""), 0700) != 0 && errno != EEXIST))) ||
        (file.saved_at && !fs_replace(file.saved_at, rewrite->before)))
        return fail(err, "cannot save the undo journal in %s: %s", w->state, strerror(errno));
    note_folders(w, entry.path, rewrite->removes);
    PUSH(lasting(), w->journal.last.entries, entry);
    PUSH(lasting(), w->files, file);
    return true;
}

static bool render(const struct writing *w, const struct change *change, struct arena *arena,
                   struct rewrite *rewrite, struct str *after, struct error *err)
{
    if (interrupted())
        return fail(err, "interrupted");
    if (!rewrite_of(arena, w->plan, change, NULL, w->selection, rewrite, err))
        return false;
    *after = apply_splices(arena, rewrite->before, &rewrite->splices);
    return true;
}

static bool save_old_text(struct writing *w, const struct change *change, struct error *err)
{
    const struct pending file = {change,
                                 .replacement = replacement_of(w->state, change->file->path)};
    struct arena scratch = {0};
    struct rewrite rewrite;
    struct str after;
    const bool ok = render(w, change, &scratch, &rewrite, &after, err) &&
                    ((str_eq(rewrite.before, after) && !rewrite.removes && !rewrite.moved_from) ||
                     record(w, file, &rewrite, after, err));

    arena_release(&scratch);
    return ok;
}

static const char *label_of(const struct writing *w, const struct pending *file)
{
    return file_label(w->plan->tree, file->change->file);
}

/* Renders the file a second time, which keeps memory flat. */
static bool stage(struct writing *w, const struct pending *file, struct error *err)
{
    struct arena scratch = {0};
    struct rewrite rewrite;
    struct str after;
    bool ok = render(w, file->change, &scratch, &rewrite, &after, err);

    if (ok && !file->removes && !sibling_write(&file->replacement, after, &w->links))
        ok = fail(err, "cannot write %s: %s", label_of(w, file), strerror(errno));
    arena_release(&scratch);
    return ok;
}

/* After a kill the next apply finishes the job, and undo goes back to before both. */
static void carry_over(struct writing *w)
{
    const size_t own = w->journal.last.entries.count;
    struct map index = {0};

    for (size_t i = 0; i < own; i++)
        map_put(lasting(), &index, str_of(w->journal.last.entries.items[i].path),
                arena_copy(lasting(), &i, sizeof i));
    EACH (old, w->previous.last.entries) {
        const size_t *at = map_get(&index, str_of(old->path));
        struct journal_entry *entry = at ? &w->journal.last.entries.items[*at] : NULL;

        if (!entry)
            PUSH(lasting(), w->journal.last.entries, *old);
        else if (same_content(entry->before, old->after))
            entry->before = old->before;
    }
    record_add_folders(&w->journal.last, &w->previous.last);
}

static void keep_earlier(struct writing *w)
{
    if (!w->previous.complete)
        carry_over(w);
    else if (w->previous.last.entries.count)
        PUSH(lasting(), w->journal.earlier, w->previous.last);
    EACH (earlier, w->previous.earlier)
        if (w->journal.earlier.count < EARLIER_APPLIES_KEPT)
            PUSH(lasting(), w->journal.earlier, *earlier);
}

static bool check_untouched(const struct writing *w, const struct pending *file, struct error *err)
{
    return (is_untouched(&file->replacement) &&
            (file->saved_at || !file->replacement.seen.st_mode)) ||
           fail(err, "%s changed since it was read; it is left as it is", label_of(w, file));
}

static bool flush_all(const struct writing *w, struct error *err)
{
    strings paths = {0};

    PUSH(lasting(), paths, journal_path(w->state));
    PUSH(lasting(), paths, saved_text_path(w->state, ""));
    EACH (file, w->files)
        if (file->saved_at)
            PUSH(lasting(), paths, file->saved_at);
    EACH (file, w->files)
        PUSH(lasting(), paths, file->replacement.sibling);
    return flush_to_disk(&paths) || fail(err, "cannot write the files: %s", strerror(errno));
}

static bool prepare(struct writing *w, struct error *err)
{
    EACH (change, w->plan->changes)
        if (!save_old_text(w, *change, err))
            return false;
    if (!w->files.count)
        return true;
    keep_earlier(w);
    if (!journal_write(w->state, &w->journal, err))
        return false;
    EACH (file, w->files)
        if (!stage(w, file, err))
            return false;
    if (!flush_all(w, err))
        return false;
    EACH (file, w->files)
        if (!check_untouched(w, file, err))
            return false;
    return true;
}

static void abandon(struct writing *w)
{
    record_sweep(&w->journal.last);
    /* Pruning first makes room, in case the disk is full. */
    journal_prune(w->state, &w->previous);
    if (!journal_is_empty(&w->previous))
        journal_write(w->state, &w->previous, &(struct error){0});
}

static bool put_in_place(struct writing *w, const struct pending *file, struct error *err)
{
    const struct replacement *replacement = &file->replacement;

    if (!check_untouched(w, file, err))
        return false;
    if (leaves_links_behind(replacement))
        notice("%s has other hard links, which do not get this change", label_of(w, file));
    if (rename(replacement->sibling, replacement->path) != 0)
        return fail(err, "cannot write %s: %s", label_of(w, file), strerror(errno));
    file->change->file->saved_at = file->saved_at;
    return true;
}

static bool take_away(const struct writing *w, const struct pending *file, struct error *err)
{
    const char *path = file->replacement.path;

    if (file->change->move->fix->withdrawn)
        return fail(err, "%s stays where it is, since its move is not complete", label_of(w, file));
    if (!check_untouched(w, file, err))
        return false;
    if (unlink(path) != 0)
        return fail(err, "cannot remove %s: %s", label_of(w, file), strerror(errno));
    file->change->file->saved_at = file->saved_at;
    do
        path = path_folder(lasting(), path);
    while (!same(path, w->plan->tree->root) && !same(path, w->plan->tree->cwd) && rmdir(path) == 0);
    return true;
}

static bool settle(struct writing *w, const struct pending *file)
{
    struct error err;

    if (file->removes ? take_away(w, file, &err) : put_in_place(w, file, &err))
        return true;
    error_print(&err);
    unlink(file->replacement.sibling);
    plan_withdraw_file(w->plan, file->change->file, err.message);
    return false;
}

static size_t commit(struct writing *w)
{
    struct error err;
    size_t written = 0;

    EACH (file, w->files)
        written += !file->removes && settle(w, file);
    /* Last, so that a kill leaves a moved file in both places and never in none. */
    EACH (file, w->files)
        written += file->removes && settle(w, file);
    w->journal.complete = true;
    if (!journal_write(w->state, &w->journal, &err))
        error_print(&err);
    return written;
}

bool write_plan(struct plan *plan, const char *state_folder, size_t *written, struct error *err)
{
    struct writing w = {plan, plan_selection(plan, lasting()), .state = state_folder};

    if (!journal_read(state_folder, &w.previous, err))
        return false;
    interrupts_defer();
    record_sweep(&w.previous.last);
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
