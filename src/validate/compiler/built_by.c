/* Without a database, only the words of the build files tell which units they build. */
#include "base/path.h"
#include "base/regex.h"
#include "syntax/lex/lines.h"
#include "validate/compiler/affected.h"

struct folder_texts {
    struct tree *tree;
    struct arena arena;
    struct map texts; /* a folder to the text of its build files */
};

files entry_points_in(struct arena *arena, struct tree *tree, const char *folder)
{
    static const char *const names[] = {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt",
                                        "setup.py", "BUILD",    "BUILD.bazel"};
    files found = {0};

    for (size_t i = 0; i < COUNT(names); i++) {
        struct file *file = tree_lookup(tree, path_join(arena, folder, names[i]));

        if (file)
            PUSH(arena, found, file);
    }
    return found;
}

static struct str text_of_file(struct folder_texts *b, struct file *file)
{
    struct str text;

    return file_read(b->tree, file, &b->arena, &text, &(struct error){0}) ? text : S("");
}

static struct str folder_text(struct folder_texts *b, const char *folder)
{
    struct buf *all = map_get(&b->texts, str_of(folder));

    if (!all) {
        *(all = NEW(&b->arena, struct buf)) = (struct buf){.arena = &b->arena};
        const files found = entry_points_in(&b->arena, b->tree, folder);
        EACH (file, found)
            buf_add(all, text_of_file(b, *file));
        map_put(&b->arena, &b->texts, str_of(folder), all);
    }
    return buf_str(all);
}

/* A fragment such as cmake/cuda.cmake serves the nearest build above it. */
static const char *scope_of(struct folder_texts *b, const struct file *file)
{
    const char *own = path_folder(&b->arena, file->path), *folder = own;

    while (!folder_text(b, folder).len && !same(folder, b->tree->root))
        folder = path_folder(&b->arena, folder);
    return folder_text(b, folder).len ? folder : own;
}

/* By its name, its object's or program's name, or a pattern for its ending. */
static bool names_source(struct folder_texts *b, struct str text, const char *name)
{
    const char *ending = path_ending(name);

    return text_has_word(text, (struct str){name, (size_t)(ending - name)}) ||
           (*ending && (text_has_word(text, str_of(format(&b->arena, "*%s", ending))) ||
                        text_has_word(text, str_of(format(&b->arena, "%%%s", ending)))));
}

static bool is_built(struct folder_texts *b, const char *scope, struct str edited,
                     const struct file *source)
{
    const char *name = path_name(source->path);

    if (!path_below(scope, source->path))
        return text_has_word(edited, str_of(name));
    for (const char *folder = source->path; !same(folder, scope);)
        if (names_source(b, folder_text(b, folder = path_folder(&b->arena, folder)), name))
            return true;
    return names_source(b, edited, name);
}

bool is_on_host_line(struct str text, const struct edit *edit)
{
    static struct regex *_Atomic slot;

    return regex_test(regex_once(&slot, "\\b(?:C(?:XX|PP)?FLAGS|CC|CXX|CMAKE_C(?:XX)?_\\w+)\\b"),
                      str_slice(text, line_start(text, edit->start), edit->end));
}

static bool edits_host_flags(const struct change *change, struct str text)
{
    EACH (edit, change->edits)
        if (is_on_host_line(text, *edit))
            return true;
    return false;
}

units units_built_by(struct build *build, const struct change *change)
{
    struct folder_texts b = {.tree = build->tree};
    const enum language language = change->file->language;
    units list = {0};

    if (language == LANGUAGE_TEXT || language == LANGUAGE_MSBUILD || change->file->outside)
        return list;
    const units *all = build_units(build);
    const struct str text = text_of_file(&b, change->file);
    const char *scope = scope_of(&b, change->file);
    const bool host_too = text.len && edits_host_flags(change, text);
    EACH (unit, *all)
        if ((host_too || (*unit)->dialect == DIALECT_CUDA) &&
            is_built(&b, scope, text, (*unit)->file))
            PUSH(lasting(), list, *unit);
    arena_release(&b.arena);
    return list;
}
