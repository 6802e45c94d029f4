#include "project/units/language_inference.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/graph.h"

struct inference {
    struct tree *tree;
    struct arena arena;
    files readers;        /* grows by the files that get a language */
    struct map odd_names; /* of the files that are no code by their names */
};

static bool is_unclaimed(const struct file *file)
{
    return file->language == LANGUAGE_TEXT || file->language == LANGUAGE_BY_CONTENT;
}

/* Makefiles have fragments of this name as often as sources do. */
static bool is_ambiguous(const struct file *file)
{
    return file->language == LANGUAGE_CUDA && str_ends(str_of(file->path), ".inc");
}

bool is_surely_source(const struct file *file)
{
    return file->language == LANGUAGE_CUDA && !is_ambiguous(file);
}

bool has_final_language(const struct file *file)
{
    return !is_unclaimed(file) && !is_ambiguous(file);
}

static void assign(struct inference *inference, struct file *file, enum language language)
{
    file->language = language;
    file->words = NULL; /* which words lie in comments depends on the language */
    PUSH(&inference->arena, inference->readers, file);
}

static void infer_included(struct inference *inference, struct file *source)
{
    EACH (include, *file_includes(inference->tree, source, NULL)) {
        const char *name = path_name(include->path);
        struct file *file =
            map_get(&inference->odd_names, str_of(name))
                ? graph_resolve(inference->tree, source, include->path, include->angled)
                : NULL;

        /* <version> is not the file that holds the project's own. */
        if (file && is_unclaimed(file) && (!include->angled || strchr(name, '.')))
            assign(inference, file, LANGUAGE_CUDA);
    }
}

/* What a word of a build file names. Past a variable, any folder will do. */
static files files_named(struct inference *inference, const struct file *from, struct str word)
{
    struct arena *arena = &inference->arena;
    size_t start = word.len;
    files found = {0};

    while (start && !is_one_of(word.ptr[start - 1], ")}"))
        start--;
    const char *tail = str_cstr(arena, str_from(word, start));
    if (!map_get(&inference->odd_names, str_of(path_name(tail))))
        return found;
    const char *beside = path_resolve(arena, path_folder(arena, from->path), tail),
               *ending = path_resolve(arena, "/", tail);
    struct file *near = start ? NULL : tree_lookup(inference->tree, beside);
    const files *named = near ? NULL : tree_files_named(inference->tree, path_name(tail));
    if (near)
        PUSH(arena, found, near);
    for (size_t i = 0; named && i < named->count; i++)
        if (str_ends(str_of(named->items[i]->path), ending))
            PUSH(arena, found, named->items[i]);
    return found;
}

static bool looks_like_source(const struct tree *tree, struct file *file)
{
    struct arena scratch = {0};
    struct str text;
    const bool found =
        !str_among(str_of(path_ending(file->path)), ".hip .cl .glsl .metal .m .mm .S") &&
        file_read(tree, file, &scratch, &text, &(struct error){0}) &&
        language_of_content(text) == LANGUAGE_CUDA;

    arena_release(&scratch);
    return found;
}

static void infer_words(struct inference *inference, const struct file *from, struct str text,
                        enum language language)
{
    static struct regex *_Atomic slot;
    struct regex *word = regex_once(&slot, "(?:\\$[({][^\\n]*?[)}]|[^\\s\"'():;=,\\\\])+");
    struct regex_match match;

    for (size_t at = 0; regex_find(word, text, at, &match) == REGEX_MATCH;
         at = match.groups[0].end) {
        const files named = files_named(inference, from, regex_group(&match, text, 0));

        EACH (file, named)
            if (language == LANGUAGE_CUDA
                    ? is_unclaimed(*file) && looks_like_source(inference->tree, *file)
                    : !has_final_language(*file))
                assign(inference, *file, language);
    }
}

static void infer_named(struct inference *inference, struct file *build_file)
{
    static struct regex *_Atomic make, *_Atomic cmake, *_Atomic language;
    struct regex *include =
        build_file->language == LANGUAGE_MAKE
            ? regex_once(&make, "^ *[-s]?include[ \\t]+((?:\\\\\\r?\\n|[^#\\n])*)")
            : regex_once(&cmake, "(?i)^[ \\t]*include[ \\t]*\\(\\s*([^\\s)]+)");
    struct arena scratch = {0};
    struct regex_match match;
    struct str text;

    if (file_read(inference->tree, build_file, &scratch, &text, &(struct error){0})) {
        for (size_t at = 0; regex_find(include, text, at, &match) == REGEX_MATCH;
             at = match.groups[0].end)
            infer_words(inference, build_file, regex_group(&match, text, 1), build_file->language);
        if (regex_test(
                regex_once(&language, "-x[ =](?:cu|c\\+\\+|c)\\s|LANGUAGE\\s+(?:CUDA|CXX|C)\\b"),
                text))
            infer_words(inference, build_file, text, LANGUAGE_CUDA);
    }
    arena_release(&scratch);
}

static void note_includes(void *context, size_t index, unsigned worker)
{
    const struct inference *inference = context;
    struct file *file = inference->readers.items[index];

    (void)worker;
    if (file->language == LANGUAGE_CUDA)
        file_includes(inference->tree, file, NULL);
}

/* Reading the rest of the tree costs more than a hook may take, so it takes a likely reason. */
static bool may_be_code(const struct file *file)
{
    const char *name = path_name(file->path), *ending = path_ending(name);

    return is_unclaimed(file) && *ending && ending != name &&
           !str_among(str_of(ending + 1),
                      "md rst txt html css js json yml yaml toml cfg ini lock py "
                      "pyi ipynb bat png jpg svg pdf csv log patch");
}

void infer_languages(struct tree *tree)
{
    struct inference inference = {.tree = tree};
    bool any = false, all_sources = false, all_build_files = false;

    EACH (file, tree->targets) {
        any |= !has_final_language(*file);
        all_sources |= may_be_code(*file);
        all_build_files |= may_be_code(*file) || is_ambiguous(*file);
    }
    if (!any)
        return;
    EACH (file, *(all_build_files ? tree_files(tree) : &tree->targets)) {
        if (!has_final_language(*file))
            map_add(&inference.arena, &inference.odd_names, str_of(path_name((*file)->path)));
        if ((*file)->target || all_sources || (*file)->language != LANGUAGE_CUDA)
            PUSH(&inference.arena, inference.readers, *file);
    }
    parallel_for(inference.readers.count, note_includes, &inference);
    for (size_t i = 0; i < inference.readers.count; i++) {
        struct file *file = inference.readers.items[i];

        if (file->language == LANGUAGE_CUDA)
            infer_included(&inference, file);
        else if (file->language == LANGUAGE_MAKE || file->language == LANGUAGE_CMAKE)
            infer_named(&inference, file);
    }
    arena_release(&inference.arena);
}
