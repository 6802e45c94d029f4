#include "write/journal.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/text.h"
#include "write/sibling.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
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
        lasting(), path_relative(lasting(), path_folder(lasting(), state_folder), path)));
}

static bool read_entries(const char *state_folder, json_t *root, struct journal *journal)
{
    json_t *files, *folders;
    int complete;

    if (json_unpack(root, "{sb so so}", "complete", &complete, "files", &files, "folders",
                    &folders) != 0 ||
        !json_is_array(files))
        return false;
    journal->complete = complete;
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *path, *before = NULL, *after;

        if (json_unpack(json_array_get(files, i), "{ss s?s ss}", "path", &path, "before", &before,
                        "after", &after) != 0 ||
            (before && strchr(before, '/')))
            return false;
        PUSH(lasting(), journal->entries,
             {decode_path(state_folder, path), before ? str_cstr(lasting(), str_of(before)) : NULL,
              str_cstr(lasting(), str_of(after))});
    }
    for (size_t i = 0; i < json_array_size(folders) && json_is_string(json_array_get(folders, i));
         i++)
        PUSH(lasting(), journal->folders,
             decode_path(state_folder, json_string_value(json_array_get(folders, i))));
    return true;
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
    const bool ok = version == JOURNAL_VERSION && read_entries(state_folder, root, journal);
    json_decref(root);
    if (version > JOURNAL_VERSION)
        return fail(err,
                    "%s has version %lld, from a newer cushift; use that one, or delete the file",
                    path, version);
    return ok || fail(err, "%s is damaged; delete it to go on without undo", path);
}

bool journal_write(const char *state_folder, const struct journal *journal, struct error *err)
{
    json_t *files = json_array(), *folders = json_array();
    const char *path = journal_path(state_folder);

    EACH (entry, journal->entries)
        json_array_append_new(files, json_pack("{so ss* ss}", "path",
                                               encode_path(state_folder, entry->path), "before",
                                               entry->before, "after", entry->after));
    EACH (folder, journal->folders)
        json_array_append_new(folders, encode_path(state_folder, *folder));
    json_t *root = json_pack("{si sb so so}", "version", JOURNAL_VERSION, "complete",
                             journal->complete, "files", files, "folders", folders);
    char *text = json_dumps(root, JSON_INDENT(1));
    const bool ok = (text && fs_replace(path, str_of(text))) ||
                    fail(err, "cannot write %s: %s", path, strerror(errno));
    free(text);
    json_decref(root);
    return ok;
}

void journal_sweep(const struct journal *journal)
{
    struct map swept = {0};
    strings folders = {0};

    EACH (entry, journal->entries)
        sweep_siblings(entry->path, &swept);
    strings_add_all(lasting(), &folders, &journal->folders);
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

void journal_prune(const char *state_folder, const struct journal *journal)
{
    struct map wanted = {0};
    strings names = {0};

    if (journal->entries.count)
        map_add(lasting(), &wanted, str_of(path_name(journal_path(state_folder))));
    EACH (entry, journal->entries)
        if (entry->before)
            map_add(lasting(), &wanted, str_of(entry->before));
    fs_list(lasting(), saved_text_path(state_folder, ""), &names);
    EACH (name, names)
        if (is_journal_file(*name) && !map_get(&wanted, str_of(*name)))
            unlink(saved_text_path(state_folder, *name));
}
