#include "project/units/database.h"
#include "base/fs.h"
#include "base/map.h"
#include "base/path.h"
#include "base/shell.h"
#include "project/units/flags.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/language.h"

#include <errno.h>
#include <jansson.h>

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

/* CMake names a map of C++ modules for each unit, and writes it only during the build. */
static bool is_unwritten_module_map(struct arena *scratch, const char *word, const char *folder)
{
    const char *path = *word == '@'                                   ? word + 1
                       : str_starts(str_of(word), "-fmodule-mapper=") ? strchr(word, '=') + 1
                                                                      : "";

    return str_ends(str_of(path), ".modmap") && !fs_exists(path_resolve(scratch, folder, path));
}

static const char *real_folder(struct arena *scratch, const char *folder)
{
    return fs_is_folder(folder) ? fs_real_path(scratch, folder) : folder;
}

/* Fills all but the file. The compiler stays NULL when the words name none. */
static bool read_command(struct arena *scratch, const strings *words, const char *folder,
                         struct database_entry *entry, struct error *err)
{
    const bool moves =
        words->count > 3 && same(words->items[0], "cd") && same(words->items[2], "&&");
    strings args = {0}, expanded = {0};
    size_t at = moves ? 3 : 0;

    while (at < words->count && precedes_compiler(words->items[at]))
        at++;
    if (at == words->count)
        return true;
    folder = moves ? path_resolve(scratch, folder, words->items[1]) : folder;
    entry->folder = intern(str_of(real_folder(scratch, folder)));
    entry->compiler = intern(str_of(words->items[at]));
    while (++at < words->count && !str_among(str_of(words->items[at]), "&& || ; | >"))
        if (!wraps_header_option(words, at) &&
            !is_unwritten_module_map(scratch, words->items[at], entry->folder))
            PUSH(scratch, args, words->items[at]);
    if (!flags_expand(scratch, &args, entry->folder, &expanded, err))
        return false;
    entry->args = flags_keep(&expanded);
    return true;
}

static bool is_source(const char *word, bool has_language)
{
    const char *name = path_name(word);

    return dialect_of_name(name) != DIALECT_HEADER ||
           (has_language && !strstr(name, ".so.") &&
            !str_among(str_of(path_ending(name)), ".o .obj .a .so .lib"));
}

bool database_add_command(const strings *argv, const char *folder, database_entries *entries,
                          struct error *err)
{
    struct arena scratch = {0};
    struct database_entry entry = {0};
    const bool ok = read_command(&scratch, argv, folder, &entry, err);
    const flags list = entry.args.count ? flags_read(&scratch, &entry.args) : (flags){0};
    bool makes_code = true, has_language = false;

    EACH (flag, list) {
        makes_code &= flag->role != FLAG_NO_CODE;
        has_language |= flag->role == FLAG_LANGUAGE && !same(flag->value, "none");
    }
    EACH (flag, list) {
        const char *word = flag->words.items[0];

        if (makes_code && flag->role == FLAG_INPUT && is_source(word, has_language)) {
            entry.file = path_resolve(lasting(), entry.folder, word);
            PUSH(lasting(), *entries, entry);
        }
    }
    arena_release(&scratch);
    return ok;
}

static bool read_words(struct arena *scratch, const json_t *item, strings *words, struct error *err)
{
    const json_t *arguments = json_object_get(item, "arguments");
    const char *command = json_string_value(json_object_get(item, "command"));

    for (size_t i = 0; i < json_array_size(arguments); i++) {
        PUSH(scratch, *words, json_string_value(json_array_get(arguments, i)));
        if (!LAST(*words))
            return fail(err, "\"arguments\" holds something other than a string");
    }
    if (!words->count && command && !shell_split(scratch, str_of(command), words))
        return fail(err, "its command leaves a quote open");
    return true;
}

static bool add_item(const json_t *item, const char *base, database_entries *entries,
                     struct error *err)
{
    const char *folder = json_string_value(json_object_get(item, "directory"));
    const char *file = json_string_value(json_object_get(item, "file"));
    struct arena scratch = {0};
    struct database_entry entry = {0};
    strings words = {0};
    bool ok = read_words(&scratch, item, &words, err);

    if (ok && folder && file) {
        folder = path_resolve(&scratch, base, folder);
        entry.file = path_resolve(lasting(), real_folder(&scratch, folder), file);
        ok = read_command(&scratch, &words, folder, &entry, err);
    }
    arena_release(&scratch);
    if (ok && !entry.compiler)
        return fail(err, "it needs \"directory\", \"file\", and \"command\" or \"arguments\"");
    PUSH(lasting(), *entries, entry);
    return ok;
}

/* The list is taken an entry at a time, since jansson's tree of it all is many times its size. */
struct database_reader {
    const char *path;
    struct str text;
    size_t at;
};

static bool take(struct database_reader *reader, char wanted)
{
    while (is_space(reader->text.ptr[reader->at]))
        reader->at++;
    const bool found = reader->text.ptr[reader->at] == wanted;
    reader->at += found;
    return found;
}

static bool bad_json(const struct database_reader *reader, const char *problem, struct error *err)
{
    const struct str before = str_slice(reader->text, 0, MIN(reader->at, reader->text.len));
    const char *line_end = memrchr(before.ptr, '\n', before.len);
    const size_t column = before.len - (line_end ? (size_t)(line_end - before.ptr) + 1 : 0);
    const struct location at = {reader->path, 1 + (unsigned)str_count(before, '\n'),
                                (unsigned)MAX(column, 1)};

    return fail_at(err, at, "bad JSON: %s", problem);
}

static bool read_item(struct database_reader *reader, const char *base, database_entries *entries,
                      struct error *err)
{
    const struct str rest = str_from(reader->text, reader->at);
    json_error_t problem;
    json_t *item =
        json_loadb(rest.ptr, rest.len, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &problem);
    const size_t number = entries->count + 1;

    reader->at += (size_t)problem.position;
    if (!item)
        return bad_json(reader,
                        json_error_code(&problem) == json_error_invalid_utf8
                            ? "it is not UTF-8, but Latin-1 or the like; save it as UTF-8"
                            : problem.text,
                        err);
    const bool ok = add_item(item, base, entries, err);
    json_decref(item);
    return ok || fail(err, "%s: entry %zu: %s", reader->path, number, err->message);
}

static bool read_list(struct database_reader *reader, database_entries *entries, struct error *err)
{
    const char *base = path_folder(lasting(), fs_real_path(lasting(), reader->path));

    if (str_has(str_slice(reader->text, 0, MIN(reader->text.len, 4)), '\0'))
        return fail(err, "cannot read %s: %s", reader->path, encoding_problem(reader->text));
    reader->at = bom_length(reader->text);
    if (!take(reader, '['))
        return fail(err, "%s: expected a list of compile commands", reader->path);
    for (bool more = !take(reader, ']'); more;) {
        if (!read_item(reader, base, entries, err))
            return false;
        if (!(more = take(reader, ',')) && !take(reader, ']'))
            return bad_json(reader, "',' or ']' expected", err);
    }
    return (take(reader, '\0') && reader->at > reader->text.len) ||
           bad_json(reader, "end of file expected", err);
}

bool database_read(const char *path, database_entries *entries, struct error *err)
{
    struct arena scratch = {0};
    struct database_reader reader = {.path = path};
    const bool ok = fs_read(&scratch, path, &reader.text)
                        ? read_list(&reader, entries, err)
                        : fail(err, "cannot read %s: %s", path, fs_read_problem(errno));

    arena_release(&scratch);
    return ok;
}
