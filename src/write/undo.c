#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "write/journal.h"
#include "write/write.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum standing { AS_BEFORE, AS_APPLIED, EDITED_SINCE };

static enum standing standing_of(const struct journal_entry *entry)
{
    struct arena scratch = {0};
    struct stat info;
    struct str text;

    if (lstat(entry->path, &info) != 0)
        return entry->before ? EDITED_SINCE : AS_BEFORE;
    const char *now =
        S_ISREG(info.st_mode) && fs_read(&scratch, entry->path, &text) ? content_name(text) : "";
    arena_release(&scratch);
    return same(now, entry->after)                     ? AS_APPLIED
           : entry->before && same(now, entry->before) ? AS_BEFORE
                                                       : EDITED_SINCE;
}

static bool stage_old_text(const char *state, const struct journal_entry *entry, struct map *links,
                           struct error *err)
{
    struct arena scratch = {0};
    struct str text;
    bool ok = (fs_read(&scratch, saved_text_path(state, entry->before), &text) &&
               same(content_name(text), entry->before)) ||
              fail(err, "cannot restore %s: its saved text is missing or damaged", entry->path);

    ok = ok && (sibling_write(entry->path, text, links) ||
                fail(err, "cannot restore %s: %s", entry->path, strerror(errno)));
    arena_release(&scratch);
    return ok;
}

static void restore(const char *state, const struct journal *journal, struct journal *rest,
                    struct undo_result *result)
{
    LIST(struct journal_entry) staged = {0};
    struct map links = {0};
    struct error err;

    EACH (entry, journal->entries)
        unlink(sibling_of(entry->path));
    EACH (entry, journal->entries) {
        const enum standing standing = standing_of(entry);

        if (standing == EDITED_SINCE) {
            PUSH(lasting(), result->left, entry->path);
            PUSH(lasting(), rest->entries, *entry);
        } else if (standing == AS_APPLIED && entry->before &&
                   !stage_old_text(state, entry, &links, &err)) {
            error_print(&err);
            unlink(sibling_of(entry->path));
            PUSH(lasting(), rest->entries, *entry);
        } else if (standing == AS_APPLIED) {
            PUSH(lasting(), staged, *entry);
        }
    }
    flush_to_disk(state);
    EACH (entry, staged)
        if ((entry->before ? rename(sibling_of(entry->path), entry->path) : unlink(entry->path)) ==
            0) {
            result->restored++;
        } else {
            complain("cannot restore %s: %s", entry->path, strerror(errno));
            PUSH(lasting(), rest->entries, *entry);
        }
}

bool undo_last(const char *state_folder, struct undo_result *result, struct error *err)
{
    struct journal journal, rest = {.complete = true};

    if (!journal_read(state_folder, &journal, err))
        return false;
    result->found = journal.entries.count;
    interrupts_defer();
    restore(state_folder, &journal, &rest, result);
    EACH (folder, journal.folders)
        rmdir(*folder);
    flush_to_disk(state_folder);
    const bool ok = !rest.entries.count || journal_write(state_folder, &rest, err);
    if (ok)
        journal_prune(state_folder, &rest);
    interrupts_resume();
    return ok;
}
