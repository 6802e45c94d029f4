#include "output/write/journal.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/text.h"
#include "output/report/json.h"
#include "output/write/sibling.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

const char *content_name(struct str text)
{
    return format(lasting(), "%016" PRIx64 "-%zu", str_hash(text), text.len);
}

const char *saved_text_path(const char *state_folder, const char *name)
{
    return format(lasting(), "%s/undo/%s", state_folder, name);
}

const char *journal_path(const char *state_folder)
{
    return saved_text_path(state_folder, "journal.json");
}

static const char *decode_path(const char *state_folder, const char *stored)
{
    return path_resolve(lasting(), path_folder(lasting(), state_folder),
                        percent_decode(lasting(), stored));
}

static json_t *encode_path(const char *state_folder, const char *path)
{
    return json_string(percent_encode(
        lasting(), str_of(path_relative(lasting(), path_folder(lasting(), state_folder), path))));
}

static const char *kept_name(const char *name)
{
    return name ? str_cstr(lasting(), str_of(name)) : NULL;
}

static bool read_left_folders(const char *state_folder, const json_t *list, struct record *record)
{
    EACH_VALUE (folder, list) {
        json_int_t mode, owner, group;
        const char *path;

        if (json_unpack(folder, "{ss sI sI sI}", "path", &path, "mode", &mode, "owner", &owner,
                        "group", &group) != 0)
            return false;
        PUSH(lasting(), record->left_folders,
             {decode_path(state_folder, path), (mode_t)mode & 07777, (uid_t)owner, (gid_t)group});
    }
    return true;
}

static bool read_record(const char *state_folder, json_t *object, struct record *record)
{
    json_t *files, *folders;
    int undone = false;

    if (json_unpack(object, "{so so s?b}", "files", &files, "folders", &folders, "undone",
                    &undone) != 0 ||
        !json_is_array(files))
        return false;
    record->undone = undone;
    EACH_VALUE (file, files) {
        const char *path, *before = NULL, *after = NULL, *moved_to = NULL;
        int mode = 0;

        if (json_unpack(file, "{ss s?s s?s s?i s?s}", "path", &path, "before", &before, "after",
                        &after, "mode", &mode, "moved_to", &moved_to) != 0 ||
            (!before && !after) || (before && strchr(before, '/')))
            return false;
        PUSH(lasting(), record->entries,
             {decode_path(state_folder, path), kept_name(before), kept_name(after),
              (mode_t)mode & 0777, moved_to ? decode_path(state_folder, moved_to) : NULL});
    }
    for (size_t i = 0; i < json_array_size(folders) && json_is_string(json_array_get(folders, i));
         i++)
        PUSH(lasting(), record->folders,
             decode_path(state_folder, json_string_value(json_array_get(folders, i))));
    return read_left_folders(state_folder, json_object_get(object, "left_folders"), record);
}

static bool read_records(const char *state_folder, json_t *root, struct journal *journal)
{
    const json_t *complete = json_object_get(root, "complete"),
                 *earlier = json_object_get(root, "earlier");
    bool ok = json_is_boolean(complete) && read_record(state_folder, root, &journal->last);

    journal->complete = json_is_true(complete);
    for (size_t i = 0; ok && i < json_array_size(earlier); i++) {
        PUSH(lasting(), journal->earlier, {0});
        ok = read_record(state_folder, json_array_get(earlier, i), &LAST(journal->earlier));
    }
    return ok;
}

bool journal_read(const char *state_folder, struct journal *journal, struct error *err)
{
    const char *path = journal_path(state_folder);
    struct stat info;
    struct str text;

    *journal = (struct journal){.complete = true};
    if (lstat(path, &info) != 0 && errno != EACCES)
        return true;
    if (!fs_read(lasting(), path, &text))
        return fail(err, "cannot read %s: %s", path, fs_read_problem(errno));
    json_t *root = json_loadb(text.ptr, text.len, 0, NULL);
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    const bool ok = version == JOURNAL_VERSION && read_records(state_folder, root, journal);
    json_decref(root);
    if (version > JOURNAL_VERSION)
        return fail(err,
                    "%s has version %lld, from a newer cushift; use that one, or delete the file",
                    path, version);
    return ok || fail(err, "%s is damaged; delete it to go on without undo", path);
}

static json_t *json_of_record(const char *state_folder, const struct record *record)
{
    json_t *files = json_array(), *folders = json_array(), *left = json_array();

    EACH (entry, record->entries)
        json_array_append_new(
            files, json_pack("{so ss* ss* so* so*}", "path", encode_path(state_folder, entry->path),
                             "before", entry->before, "after", entry->after, "mode",
                             entry->after ? NULL : json_integer(entry->mode), "moved_to",
                             entry->moved_to ? encode_path(state_folder, entry->moved_to) : NULL));
    EACH (folder, record->folders)
        json_array_append_new(folders, encode_path(state_folder, *folder));
    EACH (folder, record->left_folders)
        json_array_append_new(
            left, json_pack("{so sI sI sI}", "path", encode_path(state_folder, folder->path),
                            "mode", (json_int_t)folder->mode, "owner", (json_int_t)folder->owner,
                            "group", (json_int_t)folder->group));
    return json_pack("{so so so so*}", "files", files, "folders", folders, "left_folders", left,
                     "undone", record->undone ? json_true() : NULL);
}

bool journal_write(const char *state_folder, const struct journal *journal, struct error *err)
{
    json_t *root = json_pack("{si sb}", "version", JOURNAL_VERSION, "complete", journal->complete),
           *earlier = json_array();
    const char *path = journal_path(state_folder);

    EACH (record, journal->earlier)
        json_array_append_new(earlier, json_of_record(state_folder, record));
    json_object_update_new(root, json_of_record(state_folder, &journal->last));
    json_object_set_new(root, "earlier", earlier);
    char *text = json_dumps(root, JSON_INDENT(1));
    const bool ok = (text && fs_replace(path, str_of(text))) ||
                    fail(err, "cannot write %s: %s", path, strerror(errno));
    free(text);
    json_decref(root);
    return ok;
}

void record_add_folders(struct record *record, const struct record *more)
{
    strings_add_all(lasting(), &record->folders, &more->folders);
    EACH (folder, more->left_folders)
        PUSH(lasting(), record->left_folders, *folder);
}

void record_sweep(const struct record *record)
{
    struct map swept = {0};
    strings folders = {0};

    EACH (entry, record->entries)
        sweep_siblings(entry->path, &swept);
    strings_add_all(lasting(), &folders, &record->folders);
    strings_sort(&folders);
    while (folders.count) /* the innermost first */
        rmdir(folders.items[--folders.count]);
}

/* The folder may be a link to one with other content, so only names like ours count. */
static bool is_journal_file(const char *name)
{
    return (strspn(name, "0123456789abcdef") == 16 && name[16] == '-') ||
           str_starts(str_of(name), "journal.json");
}

static void add_saved_texts(const struct record *record, struct map *names)
{
    EACH (entry, record->entries)
        if (entry->before)
            map_add(lasting(), names, str_of(entry->before));
}

void journal_prune(const char *state_folder, const struct journal *journal)
{
    struct map wanted = {0};
    strings names = {0};

    if (!journal_is_empty(journal))
        map_add(lasting(), &wanted, str_of(path_name(journal_path(state_folder))));
    add_saved_texts(&journal->last, &wanted);
    EACH (record, journal->earlier)
        add_saved_texts(record, &wanted);
    fs_list(lasting(), saved_text_path(state_folder, ""), &names);
    EACH (name, names)
        if (is_journal_file(*name) && !map_get(&wanted, str_of(*name)))
            unlink(saved_text_path(state_folder, *name));
}
