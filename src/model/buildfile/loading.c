/* Whether the build loads a build file, or anything runs a script. */
#include "base/path.h"
#include "base/regex.h"
#include "model/buildfile/sources.h"
#include "syntax/lex/words.h"

/* FindX.cmake is included, or loaded by a search for X. A package's template only repeats the
 * searches of its build. */
static bool is_module_loaded(struct built_files *known, struct file *module)
{
    static struct regex *_Atomic slot;
    struct regex *search = regex_once(&slot, "(?i)(?:find(?!_path|_library|_file|_program)|package|"
                                             "depend|tpl|party)\\w*\\s*\\(\\s*\\K[^()\\s]+");
    const struct str stem = path_stem(module->name), package = str_from(stem, strlen("Find"));
    bool is_named = false, by_variable = false;
    struct regex_match found;

    EACH (file, *tree_files(known->tree)) {
        if (*file == module || !is_build_file(known->tree, *file) ||
            str_ends(str_of((*file)->name), ".cmake.in"))
            continue;
        const struct str text = text_kept(known, *file);
        if (text_has_word(text, stem))
            return true;
        is_named |= text_has_word(text, package);
        for (size_t at = 0; regex_find(search, text, at, &found) == REGEX_MATCH;
             at = found.groups[0].end) {
            if (text_has_word(regex_group(&found, text, 0), package))
                return true;
            by_variable |= str_has(regex_group(&found, text, 0), '$');
        }
    }
    return is_named && by_variable;
}

static bool has_namesake_above(struct tree *tree, const struct file *file)
{
    const files *namesakes = tree_files_named(tree, path_name(file->name));

    for (size_t i = 0; namesakes && i < namesakes->count; i++)
        if (namesakes->items[i] != file &&
            path_within_folder_of(namesakes->items[i]->name, file->name))
            return true;
    return false;
}

/* From a folder above, each folder on the way must be named. */
static bool names_way_to(struct built_files *known, struct file *from, const struct file *list,
                         const char *folder)
{
    struct str way = str_of(path_name(folder));

    if (same(path_name(from->name), path_name(list->name)) &&
        path_within_folder_of(from->name, list->name))
        way = str_from(str_of(folder),
                       MIN(strlen(folder), (size_t)(path_name(from->name) - from->name)));
    for (struct str step; str_next(&way, '/', &step);)
        if (!kept_text_has(known, from, step))
            return false;
    return true;
}

/* A folder's own file of CMake, meson or Automake is read only when the build enters the folder. */
static bool is_folder_entered(struct built_files *known, struct file *list)
{
    static struct regex *_Atomic project, *_Atomic computed;

    if (!has_namesake_above(known->tree, list) ||
        (!is_vendored_file(list) &&
         regex_test(regex_once(&project, "(?i)\\bproject\\s*\\("), text_kept(known, list))))
        return true;
    struct regex *any_folder = regex_once(
        &computed, "(?i)subdir(?:ectory)?\\s*\\(\\s*\"?(?:[\\w/]*\\$|\\w+\\s*\\+)|SUBDIRS.*[@$]");
    const char *folder = path_folder(known->arena, list->name);
    EACH (file, *tree_files(known->tree))
        if ((*file)->language == list->language && *file != list &&
            (names_way_to(known, *file, list, folder) ||
             regex_test(any_folder, text_kept(known, *file))) &&
            is_built(known, *file))
            return true;
    return false;
}

/* One that neither builds nor is named anywhere is somebody's test, benchmark or note. */
static bool is_script_used(struct built_files *known, struct file *script)
{
    static struct regex *_Atomic for_building, *_Atomic compiles;
    const char *name = path_name(script->name);
    const struct str stem = path_stem(name);

    if (name == script->name || !stem.len ||
        regex_test(regex_once(&for_building, "(?i)setup|build|compil|install|conf|make|^__init"),
                   stem) ||
        regex_test(regex_once(&compiles, "(?i)(?<![\\w`])(?:nvcc|cpp_extension)\\b"),
                   text_kept(known, script)))
        return true;
    EACH (file, *tree_files(known->tree))
        if (!same(path_name((*file)->name), name) && may_instruct(known->tree, *file) &&
            kept_text_has(known, *file, stem) && is_built(known, *file))
            return true;
    return false;
}

/* Whether all the files that name a fragment of CMake, if any do, are out of the build. */
static bool is_fragment_left(struct built_files *known, struct file *fragment)
{
    const struct str stem = path_stem(fragment->name);
    bool named = false;

    EACH (file, *tree_files(known->tree)) {
        if (*file == fragment || !is_build_file(known->tree, *file) ||
            !kept_text_has(known, *file, stem))
            continue;
        if (is_built(known, *file))
            return false;
        named = true;
    }
    return named;
}

bool is_loaded(struct built_files *known, struct file *file)
{
    if (str_ends(str_of(file->name), ".py") || str_ends(str_of(file->name), ".sh"))
        return is_script_used(known, file);
    if (str_ends(str_of(file->name), ".cmake"))
        return glob_matches("Find?*.cmake", file->name) ? is_module_loaded(known, file)
                                                        : !is_fragment_left(known, file);
    return !str_among(str_of(path_name(file->name)), "CMakeLists.txt meson.build Makefile.am") ||
           is_folder_entered(known, file);
}
