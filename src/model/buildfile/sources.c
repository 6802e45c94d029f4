#include "model/buildfile/sources.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/graph.h"
#include "syntax/lex/words.h"

#include <fnmatch.h>

static struct str replaced(struct arena *arena, struct regex *_Atomic *slot, const char *pattern,
                           struct str text, struct str with)
{
    regex_replace(arena, regex_once(slot, pattern), &text, with);
    return text;
}

/* Its last folder counts if it is written out. Otherwise it stands for any below `owner`'s. */
static bool glob_covers(struct arena *arena, struct str glob, const char *owner, const char *name)
{
    static struct regex *_Atomic variable, *_Atomic folder, *_Atomic local;
    const char *pattern =
        str_cstr(arena, replaced(arena, &variable,
                                 "\\$?\\{[^}]*\\}|\\$\\([^)]*\\)|\\$\\w+|%[sd]?|^(?=\\.\\w+$)",
                                 glob, S("*")));
    const struct str folders = {pattern, (size_t)(path_name(pattern) - pattern)};
    struct regex_match last;

    /* In ${name}.cu the variable holds the whole stem, which is then written somewhere. */
    if (fnmatch(path_name(pattern), path_name(name), 0) != 0 ||
        (str_starts(str_of(path_name(pattern)), "*.") && !str_has(glob, '*') && *glob.ptr != '.'))
        return false;
    if (regex_find(regex_once(&folder, "(?<![^/])\\w[\\w.-]*/(?=[*/]*$)"), folders, 0, &last) ==
        REGEX_MATCH)
        return str_find(str_of(name), regex_group(&last, folders, 0)) != NOT_FOUND;
    return !regex_test(regex_once(&local, "(?:^|/)(?:CMakeLists\\.txt|BUILD\\S*)$"),
                       str_of(owner)) ||
           str_find(glob, S("..")) != NOT_FOUND || path_within_folder_of(owner, name);
}

static bool has_glob_for(struct arena *arena, struct str text, const char *owner, const char *name)
{
    static struct regex *_Atomic globs, *_Atomic all, *_Atomic lists;
    struct regex *glob = regex_once(
        &globs, "(?<![^\\s\"'(,;=])(?:\\$\\([^\\s()]*\\)|[^\\s\"'(),;=])*?"
                "(?:\\.c(?:u|c|pp|xx)?\\b|\\*\\.[*c[{][^\\s\"');]*|/\\*)(?![^\\s\"'),;])");
    /* A bare ".cu" picks files only from the list of a folder. */
    const bool lists_files =
        regex_test(regex_once(&lists, "walk|listdir|iterdir|scandir|glob\\b"), text);
    struct regex_match found;

    for (size_t from = 0; regex_find(glob, text, from, &found) == REGEX_MATCH;
         from = found.groups[0].end)
        if ((lists_files || text.ptr[found.groups[0].start] != '.' ||
             str_has(regex_group(&found, text, 0), '/')) &&
            glob_covers(arena, regex_group(&found, text, 0), owner, name))
            return true;
    return regex_test(regex_once(&all, "(?i)aux_source_directory"), text);
}

static bool is_build_file(struct tree *tree, struct file *file)
{
    return file_language(tree, file) != LANGUAGE_CUDA && file->language != LANGUAGE_TEXT;
}

/* That of a build file has blanks for its comments. */
static struct str text_of(struct built_files *known, struct file *file)
{
    struct str *text = map_get(&known->texts, file_key(file));
    struct arena scratch = {0};

    if (text)
        return *text;
    map_put(known->arena, &known->texts, file_key(file), text = NEW(known->arena, struct str));
    const bool has_comments = is_build_file(known->tree, file);
    if (!file_read(known->tree, file, has_comments ? &scratch : known->arena, text,
                   &(struct error){0})) {
        *text = S("");
    } else if (has_comments) {
        const struct tokens tokens = lex(&scratch, syntax_of(file->language, file->name), *text);

        *text = without_comments(known->arena, &tokens);
    }
    arena_release(&scratch);
    return *text;
}

/* As for a kernel that is compiled at run time. */
static bool code_names(struct tree *tree, struct file *file, const struct file *source)
{
    struct arena scratch = {0};
    struct str text;
    const bool names = file != source &&
                       (file->language == LANGUAGE_CUDA || str_ends(str_of(file->name), ".py")) &&
                       file_read(tree, file, &scratch, &text, &(struct error){0}) &&
                       text_has_word(text, str_of(path_name(source->name)));

    arena_release(&scratch);
    return names;
}

static bool is_listed(struct built_files *known, const struct file *source)
{
    const char *name = path_name(source->name);
    const struct str stem = {name, strcspn(name, ".")};
    const files *all = tree_files(known->tree);
    struct arena scratch = {0};
    bool listed = false;

    EACH (file, *all)
        listed = listed || (is_build_file(known->tree, *file) &&
                            text_has_word(text_of(known, *file), stem) && is_built(known, *file));
    EACH (file, *all)
        if (!listed && is_build_file(known->tree, *file) &&
            ((*file)->language != LANGUAGE_SHELL ||
             text_has_word(text_of(known, *file), S("nvcc"))))
            listed = has_glob_for(&scratch, text_of(known, *file), (*file)->name, source->name) &&
                     is_built(known, *file);
    arena_release(&scratch);
    return listed;
}

/* Otherwise a build out of sight finds them, as OpenCV's does for a module. */
static bool most_are_listed(struct built_files *known, enum dialect dialect)
{
    enum { SAMPLES = 12 };
    files alike = {0};
    int balance = 0;

    if (known->most_listed[dialect])
        return known->most_listed[dialect] > 0;
    EACH (file, *tree_files(known->tree))
        if ((*file)->language == LANGUAGE_CUDA && dialect_of_name((*file)->name) == dialect)
            PUSH(known->arena, alike, *file);
    for (size_t i = 0; i < alike.count; i += alike.count / SAMPLES + 1)
        balance += is_listed(known, alike.items[i]) ? 1 : -1;
    known->most_listed[dialect] = balance > 0 ? 1 : -1;
    return balance > 0;
}

static bool is_source_built(struct built_files *known, const struct file *source)
{
    bool built = is_listed(known, source) || !most_are_listed(known, dialect_of_name(source->name));

    EACH (file, *tree_files(known->tree))
        built = built || code_names(known->tree, *file, source);
    return built;
}

static bool is_vendored(const struct file *file)
{
    return vendored_part(str_of(file->name)).len;
}

/* Unlike the project's own headers, a copied library's are not there for others to include. */
static bool is_vendored_header_used(struct built_files *known, struct file *header)
{
    struct arena scratch = {0};
    struct file_set including = {.arena = &scratch};
    bool used = false;

    graph_add_including(known->tree, header, &including);
    EACH (file, including.list)
        used = used || ((!is_vendored(*file) || (*file)->has_command ||
                         dialect_of_name((*file)->name) != DIALECT_HEADER) &&
                        is_built(known, *file));
    arena_release(&scratch);
    return used;
}

static bool is_compiled(struct built_files *known, struct file *file)
{
    const bool is_header = dialect_of_name(file->name) == DIALECT_HEADER;

    if (file->has_command || (is_header && is_vendored(file)))
        return file->has_command || is_vendored_header_used(known, file);
    const files *includers = graph_includers(known->tree, file);
    bool built = is_header ? !includers->count || text_has_word(str_of(file->name), S("include"))
                           : is_source_built(known, file);

    EACH (includer, *includers)
        built = built || is_built(known, *includer);
    return built;
}

/* FindX.cmake is included, or loaded by a search for X. A package's template only repeats the
 * searches of its build. */
static bool is_module_loaded(struct built_files *known, struct file *module)
{
    static struct regex *_Atomic slot;
    struct regex *search = regex_once(&slot, "(?i)(?:find(?!_path|_library|_file|_program)|package|"
                                             "depend|tpl|party)\\w*\\s*\\(\\s*\\K[^()\\s]+");
    const char *name = path_name(module->name);
    const struct str stem = {name, strcspn(name, ".")}, package = str_from(stem, strlen("Find"));
    bool is_named = false, by_variable = false;
    struct regex_match found;

    EACH (file, *tree_files(known->tree)) {
        if (*file == module || !is_build_file(known->tree, *file) ||
            str_ends(str_of((*file)->name), ".cmake.in"))
            continue;
        const struct str text = text_of(known, *file);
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
static bool names_way_to(struct built_files *known, struct file *from, const struct file *list)
{
    const char *folder = path_folder(known->arena, list->name);
    struct str way = str_of(path_name(folder));

    if (same(path_name(from->name), path_name(list->name)) &&
        path_within_folder_of(from->name, list->name))
        way = str_from(str_of(folder),
                       MIN(strlen(folder), (size_t)(path_name(from->name) - from->name)));
    for (struct str step; str_next(&way, '/', &step);)
        if (!text_has_word(text_of(known, from), step))
            return false;
    return true;
}

/* A folder's own file of CMake, meson or Automake is read only when the build enters the folder. */
static bool is_folder_entered(struct built_files *known, struct file *list)
{
    static struct regex *_Atomic project, *_Atomic computed;

    if (!has_namesake_above(known->tree, list) ||
        (!is_vendored(list) &&
         regex_test(regex_once(&project, "(?i)\\bproject\\s*\\("), text_of(known, list))))
        return true;
    struct regex *any_folder = regex_once(
        &computed, "(?i)subdir(?:ectory)?\\s*\\(\\s*\"?(?:[\\w/]*\\$|\\w+\\s*\\+)|SUBDIRS.*[@$]");
    EACH (file, *tree_files(known->tree))
        if ((*file)->language == list->language && *file != list &&
            (names_way_to(known, *file, list) || regex_test(any_folder, text_of(known, *file))) &&
            is_built(known, *file))
            return true;
    return false;
}

/* A build file, a template, a manual or a script: where a switch or a script would be named. */
static bool may_instruct(struct tree *tree, struct file *file)
{
    static struct regex *_Atomic prose;

    return is_build_file(tree, file) ||
           regex_test(regex_once(&prose, "\\.(?:md|rst|in|ya?ml|toml|cfg|py)$|README[^/]*$"),
                      str_of(file->name));
}

/* One that neither builds nor is named anywhere is somebody's test, benchmark or note. */
static bool is_script_used(struct built_files *known, struct file *script)
{
    static struct regex *_Atomic for_building, *_Atomic compiles;
    const char *name = path_name(script->name);
    const struct str stem = {name, strcspn(name, ".")};

    if (name == script->name || !stem.len ||
        regex_test(regex_once(&for_building, "(?i)setup|build|compil|install|conf|make|^__init"),
                   stem) ||
        regex_test(regex_once(&compiles, "(?i)(?<![\\w`])(?:nvcc|cpp_extension)\\b"),
                   text_of(known, script)))
        return true;
    EACH (file, *tree_files(known->tree))
        if (!same(path_name((*file)->name), name) && may_instruct(known->tree, *file) &&
            text_has_word(text_of(known, *file), stem) && is_built(known, *file))
            return true;
    return false;
}

/* Whether all the files that name a fragment of CMake, if any do, are out of the build. */
static bool is_fragment_left(struct built_files *known, struct file *fragment)
{
    const char *name = path_name(fragment->name);
    bool named = false;

    EACH (file, *tree_files(known->tree)) {
        if (*file == fragment || !is_build_file(known->tree, *file) ||
            !text_has_word(text_of(known, *file), (struct str){name, strcspn(name, ".")}))
            continue;
        if (is_built(known, *file))
            return false;
        named = true;
    }
    return named;
}

static bool is_loaded(struct built_files *known, struct file *file)
{
    if (str_ends(str_of(file->name), ".py") || str_ends(str_of(file->name), ".sh"))
        return is_script_used(known, file);
    if (str_ends(str_of(file->name), ".cmake"))
        return glob_matches("Find?*.cmake", file->name) ? is_module_loaded(known, file)
                                                        : !is_fragment_left(known, file);
    return !str_among(str_of(path_name(file->name)), "CMakeLists.txt meson.build Makefile.am") ||
           is_folder_entered(known, file);
}

bool is_built(struct built_files *known, struct file *file)
{
    const char *verdict = map_get(&known->verdicts, file_key(file));

    if (verdict)
        return *verdict;
    /* Headers that only include each other may be the project's public ones. */
    map_put(known->arena, &known->verdicts, file_key(file), "yes");
    const bool built =
        file->language == LANGUAGE_CUDA ? is_compiled(known, file) : is_loaded(known, file);
    map_put(known->arena, &known->verdicts, file_key(file), built ? "yes" : "");
    return built;
}

bool is_offered(struct built_files *known, struct str macro)
{
    static struct regex *_Atomic prefix;
    const struct str rest =
        replaced(known->arena, &prefix, "^[^_]+_(?:(?:USE|WITH|ENABLE|HAVE|HAS)_)?", macro, S(""));
    const char *verdict = map_get(&known->switches, macro);

    if (verdict)
        return *verdict;
    bool offered = false;
    EACH (file, *tree_files(known->tree))
        offered = offered || (may_instruct(known->tree, *file) &&
                              str_find(text_of(known, *file), rest) != NOT_FOUND);
    map_put(known->arena, &known->switches, str_copy(known->arena, macro), offered ? "yes" : "");
    return offered;
}

bool is_in_template(struct built_files *known, struct str variable)
{
    EACH (file, *tree_files(known->tree))
        if ((str_ends(str_of((*file)->name), ".in") ||
             str_ends(str_of((*file)->name), ".cmakein")) &&
            text_has_word(text_of(known, *file), variable))
            return true;
    return false;
}

/* As ${LIBS_${kind}} may. A name that is computed as a whole has been passed as a word. */
static bool may_compose(struct str word, struct str name)
{
    static struct regex *_Atomic slot;
    struct regex_match found;

    if (regex_find(regex_once(&slot, "\\$\\{(\\w*)\\$\\{.*?\\}(\\w*)\\}"), word, 0, &found) !=
        REGEX_MATCH)
        return false;
    const struct str start = regex_group(&found, word, 1), end = regex_group(&found, word, 2);
    return start.len + end.len && start.len + end.len <= name.len &&
           str_eq(str_slice(name, 0, start.len), start) &&
           str_eq(str_from(name, name.len - end.len), end);
}

bool may_read_variable(const struct build_file *file, struct str name)
{
    if (variable_named(file, name)->uses.count)
        return true;
    EACH (choice, file->choices)
        if (text_has_word((*choice)->condition, name))
            return true;
    EACH (clause, file->clauses)
        EACH (word, (*clause)->words)
            if (!str_eq((*clause)->name, name) && (text_has_word(text_in(file, word->text), name) ||
                                                   may_compose(text_in(file, word->text), name)))
                return true;
    return false;
}
