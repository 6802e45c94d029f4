/* Tells the products of earlier builds from what a build needs, without running anything. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "validate/build/sources.h"

#include <fcntl.h>
#include <unistd.h>

enum { START_SIZE = 256, OBJECT_DEPTH = 6, PACKAGE_DEPTH = 2, VARIABLE_DEPTH = 3 };

#define OBJECT_ENDINGS ".o .obj .lo .ptx .cubin .fatbin .gch .pch .mod"

static void add_targets(struct product_signs *signs, const struct map *variables, struct str words,
                        unsigned depth)
{
    for (size_t at = 0, end; at < words.len; at = end + 1) {
        for (end = at; end < words.len && !is_space(words.ptr[end]);)
            end++;
        const struct str name =
            str_of(path_name(str_cstr(signs->arena, str_slice(words, at, end))));
        const struct str *value = name.len > strlen("$()") && *name.ptr == '$'
                                      ? map_get(variables, str_slice(name, 2, name.len - 1))
                                      : NULL;

        if (value && depth < VARIABLE_DEPTH)
            add_targets(signs, variables, *value, depth + 1);
        else if (name.len)
            map_add(signs->arena, &signs->targets, name);
    }
}

void learn_targets(struct product_signs *signs, struct str text)
{
    static struct regex *_Atomic assignment, *_Atomic rule;
    struct arena arena = {0};
    struct map variables = {0};
    struct regex_match match;

    for (size_t at = 0; regex_find(regex_once(&assignment, "^ *(\\w+) *[:?]?=(.*)"), text, at,
                                   &match) == REGEX_MATCH;
         at = match.groups[0].end)
        map_put(&arena, &variables, regex_group(&match, text, 1),
                arena_copy(&arena, (struct str[]){regex_group(&match, text, 2)}, sizeof text));
    for (size_t at = 0; regex_find(regex_once(&rule, "^([^\\s#:=][^#:=\\n]*+):(?!:?=)"), text, at,
                                   &match) == REGEX_MATCH;
         at = match.groups[0].end)
        add_targets(signs, &variables, regex_group(&match, text, 1), 0);
    arena_release(&arena);
}

static struct str start_of(const char *path, char bytes[START_SIZE])
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const ssize_t got = fd < 0 ? 0 : read(fd, bytes, START_SIZE);

    if (fd >= 0)
        close(fd);
    return (struct str){bytes, (size_t)MAX(got, 0)};
}

bool is_machine_code(const char *path)
{
    char bytes[START_SIZE];
    const struct str start = start_of(path, bytes);

    return str_starts(start, "\177ELF") || str_starts(start, "!<arch>") ||
           str_starts(start, "!<thin>");
}

static bool has_ending(const char *name, const char *endings)
{
    return str_among(str_of(path_ending(name)), endings);
}

static bool is_named_for_a_source(const struct product_signs *signs, const char *name)
{
    return map_get(&signs->stems, path_stem(name));
}

static bool lists_dependencies(const char *path)
{
    static struct regex *_Atomic slot;
    char bytes[START_SIZE];

    return has_ending(path, ".d .Po .Plo") &&
           regex_test(regex_once(&slot, "\\A[^\\n:(){};]+\\.\\w+ *:"), start_of(path, bytes));
}

static bool is_stamp(const char *name, const struct stat *info)
{
    static struct regex *_Atomic slot;

    return !info->st_size ||
           regex_test(regex_once(&slot, "(?i)(?:^|[._-])(?:stamp|built|done)(?:$|[._-])"),
                      str_of(name));
}

enum file_kind kind_of_file(const struct product_signs *signs, const char *path,
                            const struct stat *info, bool is_ignored)
{
    const char *name = path_name(path);
    const enum language language = language_of_name(name);
    const bool is_target = map_get(&signs->targets, str_of(name));

    if (str_among(str_of(name), "CMakeCache.txt .ninja_log .ninja_deps .sconsign.dblite") ||
        lists_dependencies(path))
        return FILE_PRODUCT;
    if (has_ending(name, OBJECT_ENDINGS) || (language != LANGUAGE_CUDA && is_machine_code(path))) {
        const bool is_library = has_ending(name, ".a .so") || strstr(name, ".so.");

        return is_ignored || is_target || (!is_library && is_named_for_a_source(signs, name))
                   ? FILE_PRODUCT
                   : FILE_DOUBTFUL;
    }
    const bool is_code = language != LANGUAGE_TEXT && language != LANGUAGE_BY_CONTENT;
    if (!is_code && !has_ending(name, ".py") && (is_ignored || is_target) && is_stamp(name, info))
        return FILE_PRODUCT;
    /* What the user has configured is no product, whether or not a rule could make it. */
    if (!is_ignored || (is_code && language != LANGUAGE_CUDA) || has_ending(name, ".in") ||
        str_among(str_of(name), "configure config.status"))
        return FILE_SOURCE;
    return is_target ? FILE_PRODUCT : FILE_DOUBTFUL;
}

static bool holds(struct arena *arena, const char *folder, const char *names)
{
    for (struct str rest = str_of(names), name; str_next(&rest, ' ', &name);)
        if (fs_exists(format(arena, "%s/%.*s", folder, SPAN(name))))
            return true;
    return false;
}

typedef bool folder_test(const struct product_signs *, struct arena *, const char *folder,
                         const strings *files);

static bool holds_own_object(const struct product_signs *signs, struct arena *arena,
                             const char *folder, const strings *files)
{
    (void)arena;
    (void)folder;
    EACH (name, *files)
        if (has_ending(*name, ".o .obj") && is_named_for_a_source(signs, *name))
            return true;
    return false;
}

static bool holds_package(const struct product_signs *signs, struct arena *arena,
                          const char *folder, const strings *files)
{
    (void)signs;
    (void)files;
    return holds(arena, folder, "CMakeLists.txt Makefile configure setup.py") ||
           (holds(arena, folder, "include") && holds(arena, folder, "lib lib64"));
}

static bool holds_below(const struct product_signs *signs, const char *folder, folder_test *test,
                        unsigned depth)
{
    struct arena arena = {0};
    strings files = {0}, others = {0};

    fs_list_apart(&arena, folder, &files, &others);
    bool found = test(signs, &arena, folder, &files);
    EACH (name, others) {
        const char *path = path_join(&arena, folder, *name);
        struct stat info;

        found = found || (depth && lstat(path, &info) == 0 && S_ISDIR(info.st_mode) &&
                          holds_below(signs, path, test, depth - 1));
    }
    arena_release(&arena);
    return found;
}

static enum folder_kind kind_of_ignored(const struct product_signs *signs, struct arena *arena,
                                        const char *path)
{
    if (is_vendor_folder_name(str_of(path_name(path))) ||
        holds(arena, path, ".git pyvenv.cfg conda-meta"))
        return FOLDER_OF_DEPENDENCY;
    if (holds_below(signs, path, holds_own_object, OBJECT_DEPTH))
        return FOLDER_OF_PRODUCTS;
    return holds_below(signs, path, holds_package, PACKAGE_DEPTH) ? FOLDER_OF_DEPENDENCY
                                                                  : FOLDER_PLAIN;
}

enum folder_kind kind_of_folder(const struct product_signs *signs, const char *path,
                                bool is_ignored)
{
    struct arena arena = {0};
    const bool is_configured = str_among(str_of(path_name(path)), "CMakeFiles __pycache__") ||
                               (holds(&arena, path, "CMakeCache.txt meson-private") &&
                                !holds(&arena, path, "CMakeLists.txt meson.build"));
    const enum folder_kind kind = is_configured ? FOLDER_OF_PRODUCTS
                                  : is_ignored  ? kind_of_ignored(signs, &arena, path)
                                                : FOLDER_PLAIN;

    arena_release(&arena);
    return kind;
}
