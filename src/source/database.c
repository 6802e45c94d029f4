#include "source/database.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/shell.h"
#include "source/c_text.h"
#include "source/flags.h"

#include <errno.h>
#include <jansson.h>

static const char *text_at(const json_t *value)
{
    return json_is_string(value) ? str_cstr(lasting(), str_of(json_string_value(value))) : NULL;
}

static bool read_words(const json_t *item, strings *words, struct error *err)
{
    const json_t *arguments = json_object_get(item, "arguments");
    const char *command = text_at(json_object_get(item, "command"));

    for (size_t i = 0; i < json_array_size(arguments); i++) {
        PUSH(lasting(), *words, text_at(json_array_get(arguments, i)));
        if (!LAST(*words))
            return fail(err, "\"arguments\" holds something other than a string");
    }
    if (!words->count && command && !shell_split(lasting(), str_of(command), words))
        return fail(err, "its command leaves a quote open");
    return true;
}

static bool precedes_compiler(const char *word)
{
    return strchr(word, '=') ||
           str_among(str_of(path_name(word)), "ccache sccache distcc icecc buildcache env time");
}

/* CMake hands clang a precompiled header as -Xclang -include -Xclang FILE. */
static bool wraps_header_option(const strings *words, size_t at)
{
    return same(words->items[at], "-Xclang") && at + 1 < words->count &&
           (str_among(str_of(words->items[at + 1]), "-include -include-pch -emit-pch") ||
            str_among(str_of(words->items[at - 1]), "-include -include-pch"));
}

static const char *real_folder(const char *folder)
{
    return fs_is_folder(folder) ? fs_real_path(lasting(), folder) : folder;
}

static bool read_entry(const json_t *item, const char *base, struct database_entry *entry,
                       struct error *err)
{
    const char *folder = text_at(json_object_get(item, "directory"));
    const char *file = text_at(json_object_get(item, "file"));
    strings words = {0}, args = {0};

    if (!read_words(item, &words, err))
        return false;
    const bool moves = words.count > 3 && same(words.items[0], "cd") && same(words.items[2], "&&");
    size_t at = moves ? 3 : 0;
    while (at < words.count && precedes_compiler(words.items[at]))
        at++;
    if (!folder || !file || at == words.count)
        return fail(err, "it needs \"directory\", \"file\", and \"command\" or \"arguments\"");
    folder = path_resolve(lasting(), base, folder);
    entry->file = path_resolve(lasting(), real_folder(folder), file);
    entry->folder = real_folder(moves ? path_resolve(lasting(), folder, words.items[1]) : folder);
    entry->compiler = words.items[at];
    while (++at < words.count && !str_among(str_of(words.items[at]), "&& || ; | >"))
        if (!wraps_header_option(&words, at))
            PUSH(lasting(), args, words.items[at]);
    return flags_expand(&args, entry->folder, &entry->args, err);
}

bool database_read(const char *path, database_entries *entries, struct error *err)
{
    json_error_t problem;
    struct str text;

    if (!fs_read(lasting(), path, &text))
        return fail(err, "cannot read %s: %s", path, fs_read_problem(errno));
    text = str_from(text, bom_length(text));
    json_t *list = json_loadb(text.ptr, text.len, 0, &problem);
    if (!list)
        return fail_at(err,
                       ((struct location){path, (unsigned)problem.line, (unsigned)problem.column}),
                       "bad JSON: %s", problem.text);
    const char *base = path_folder(lasting(), fs_real_path(lasting(), path));
    bool ok = json_is_array(list) || fail(err, "%s: expected a list of compile commands", path);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        struct database_entry entry = {0};

        ok = read_entry(json_array_get(list, i), base, &entry, err) ||
             fail(err, "%s: entry %zu: %s", path, i + 1, err->message);
        PUSH(lasting(), *entries, entry);
    }
    json_decref(list);
    return ok;
}
