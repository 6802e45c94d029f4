#include "model/buildfile/sources.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/graph.h"
#include "syntax/lex/words.h"

#include <fnmatch.h>

/* Its last folder counts if it is written out. Otherwise it stands for any below `owner`'s. */
static bool glob_covers(struct arena *arena, struct str glob, const char *owner, const char *name)
{
    static struct regex *_Atomic variable, *_Atomic folder, *_Atomic local;
    struct str starred = glob;

    regex_replace(
        arena, regex_once(&variable, "\\$?\\{[^}]*\\}|\\$\\([^)]*\\)|\\$\\w+|%[sd]?|^(?=\\.\\w+$)"),
        &starred, S("*"));
    const char *pattern = str_cstr(arena, starred);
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

typedef LIST(struct str) globs;

static const globs *globs_in(struct built_files *known, struct file *file)
{
    static struct regex *_Atomic pattern, *_Atomic all, *_Atomic lists;
    struct regex *glob = regex_once(
        &pattern, "(?<![^\\s\"'(,;=])(?:\\$\\([^\\s()]*\\)|[^\\s\"'(),;=])*?"
                  "(?:\\.c(?:u|c|pp|xx)?\\b|\\*\\.[*c[{][^\\s\"');]*|/\\*)(?![^\\s\"'),;])");
    globs *list = map_get(&known->globs, file_key(file));
    struct regex_match found;

    if (list)
        return list;
    map_put(known->arena, &known->globs, file_key(file), list = NEW(known->arena, globs));
    if (file->language == LANGUAGE_SHELL && !kept_text_has(known, file, S("nvcc")))
        return list;
    const struct str text = text_kept(known, file);
    /* A bare ".cu" picks files only from the list of a folder. */
    const bool lists_files =
        regex_test(regex_once(&lists, "walk|listdir|iterdir|scandir|glob\\b"), text);
    for (size_t from = 0; regex_find(glob, text, from, &found) == REGEX_MATCH;
         from = found.groups[0].end)
        if (lists_files || text.ptr[found.groups[0].start] != '.' ||
            str_has(regex_group(&found, text, 0), '/'))
            PUSH(known->arena, *list, regex_group(&found, text, 0));
    if (regex_test(regex_once(&all, "(?i)aux_source_directory"), text))
        PUSH(known->arena, *list, S("../*")); /* any file at all */
    return list;
}

bool is_build_file(struct tree *tree, struct file *file)
{
    return file_language(tree, file) != LANGUAGE_CUDA && file->language != LANGUAGE_TEXT;
}

struct kept_text {
    struct str whole;
    struct str code; /* its `ptr` is NULL until it is needed */
};

static struct kept_text *keep_text(struct built_files *known, struct file *file)
{
    struct kept_text *kept = map_get(&known->texts, file_key(file));

    if (!kept) {
        map_put(known->arena, &known->texts, file_key(file),
                kept = NEW(known->arena, struct kept_text));
        if (!file_read(known->tree, file, known->arena, &kept->whole, &(struct error){0}))
            kept->code = kept->whole = S("");
        else if (!is_build_file(known->tree, file))
            kept->code = kept->whole;
    }
    return kept;
}

struct str text_kept(struct built_files *known, struct file *file)
{
    struct kept_text *kept = keep_text(known, file);
    struct arena scratch = {0};

    if (!kept->code.ptr) {
        const struct tokens tokens =
            lex(&scratch, syntax_of(file->language, file->name), kept->whole);

        kept->code = without_comments(known->arena, &tokens);
    }
    arena_release(&scratch);
    return kept->code;
}

bool kept_text_has(struct built_files *known, struct file *file, struct str word)
{
    return text_has_word(keep_text(known, file)->whole, word) &&
           text_has_word(text_kept(known, file), word);
}

/* As for a kernel that is compiled at run time. */
static bool code_names(struct tree *tree, struct file *file, const struct file *source)
{
    struct arena scratch = {0};
    struct str text;
    const bool names =
        file != source &&
        (file->language == LANGUAGE_CUDA ? file_may_hold(tree, file, path_stem(source->name))
                                         : str_ends(str_of(file->name), ".py")) &&
        file_read(tree, file, &scratch, &text, &(struct error){0}) &&
        text_has_word(text, str_of(path_name(source->name)));

    arena_release(&scratch);
    return names;
}

static bool is_listed(struct built_files *known, const struct file *source)
{
    const struct str stem = path_stem(source->name);
    const files *all = tree_files(known->tree);
    struct arena scratch = {0};
    bool listed = false;

    EACH (file, *all)
        listed = listed || (is_build_file(known->tree, *file) &&
                            kept_text_has(known, *file, stem) && is_built(known, *file));
    EACH (file, *all)
        if (!listed && is_build_file(known->tree, *file))
            EACH (glob, *globs_in(known, *file))
                listed = listed || (glob_covers(&scratch, *glob, (*file)->name, source->name) &&
                                    is_built(known, *file));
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
        if ((*file)->language == LANGUAGE_CUDA && (*file)->dialect == dialect)
            PUSH(known->arena, alike, *file);
    for (size_t i = 0; i < alike.count; i += alike.count / SAMPLES + 1)
        balance += is_listed(known, alike.items[i]) ? 1 : -1;
    known->most_listed[dialect] = balance > 0 ? 1 : -1;
    return balance > 0;
}

static bool is_named_in_code(struct tree *tree, const struct file *source)
{
    EACH (file, *tree_files(tree))
        if (code_names(tree, *file, source))
            return true;
    return false;
}

static bool is_source_built(struct built_files *known, const struct file *source)
{
    return is_listed(known, source) || !most_are_listed(known, source->dialect) ||
           is_named_in_code(known->tree, source);
}

/* Unlike the project's own headers, a copied library's are not there for others to include. */
static bool is_vendored_header_used(struct built_files *known, struct file *header)
{
    struct arena scratch = {0};
    struct file_set including = {.arena = &scratch};
    bool used = false;

    graph_add_including(known->tree, header, &including);
    EACH (file, including.list)
        used = used || ((!is_vendored_file(*file) || (*file)->has_command ||
                         (*file)->dialect != DIALECT_HEADER) &&
                        is_built(known, *file));
    arena_release(&scratch);
    return used;
}

/* Of a header that nothing includes. One that lies among a project's sources must be named. */
static bool may_be_public(struct built_files *known, const struct file *header)
{
    return !text_has_word(str_of(header->name), S("src")) || is_listed(known, header) ||
           is_named_in_code(known->tree, header);
}

static bool is_compiled(struct built_files *known, struct file *file)
{
    const bool is_header = file->dialect == DIALECT_HEADER;

    if (file->has_command)
        return true;
    if (is_header && is_vendored_file(file))
        return is_vendored_header_used(known, file);
    const files *includers = graph_includers(known->tree, file);
    bool built = is_header ? text_has_word(str_of(file->name), S("include")) ||
                                 (!includers->count && may_be_public(known, file))
                           : is_source_built(known, file);

    EACH (includer, *includers)
        built = built || is_built(known, *includer);
    return built;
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
