/* A build file names a file by a path from some folder: its own, the root, or one that a variable
 * holds. The new path goes from that same folder. */
#include "base/fs.h"
#include "base/path.h"
#include "fix/moves/references.h"
#include "model/buildfile/sources.h"
#include "syntax/lex/lexer.h"

/* A path by which a build file may know a moving file: its own, or that of its object file. */
struct known_path {
    struct relocation *move;
    const char *from, *to; /* absolute */
    bool is_object;
};

typedef LIST(const struct known_path *) known_paths;

struct path_index {
    const struct relocations *moves;
    struct map by_ending; /* each path, and each of its ends after a slash, to its known_paths */
    strings odd_names;    /* the last components that are more than one word */
};

struct path_mention {
    const struct path_index *index;
    struct arena *arena;
    struct file *file;
    struct str text;
    struct range bytes;
    const char *path; /* as written, with / between folders */
    bool after_variable;
};

static bool is_path_byte(char c, enum language language)
{
    return is_word(c) || is_one_of(c, "./+-") || (c & 0x80) ||
           (c == '\\' && language == LANGUAGE_MSBUILD);
}

static const char *swap_bytes(struct arena *arena, struct str text, char old, char new)
{
    char *copy = (char *)str_cstr(arena, text);

    for (char *at = copy; (at = strchr(at, old)); at++)
        *at = new;
    return copy;
}

static void refuse(const struct path_mention *m, const struct known_path *known, const char *why)
{
    refuse_reference(m->index->moves, known->move, m->file, m->text, m->bytes.start, why);
}

static known_paths ending_in(const struct path_mention *m, const char *ending)
{
    const known_paths *found = map_get(&m->index->by_ending, str_of(ending));

    return found && (!(*found->items)->is_object || m->file->language == LANGUAGE_MAKE)
               ? *found
               : (known_paths){0};
}

static bool fits_several_files(const struct path_mention *m)
{
    const files *named = tree_files_named(m->index->moves->tree, path_name(m->path));
    const char *ending = format(m->arena, "/%s", m->path);
    size_t count = 0;

    for (size_t i = 0; named && i < named->count && count < 2; i++)
        count += str_ends(str_of(named->items[i]->path), ending);
    return count > 1;
}

static const char *package_of(struct arena *arena, const char *path)
{
    const char *plain = fs_find_above(arena, path_folder(arena, path), "BUILD"),
               *long_form = fs_find_above(arena, path_folder(arena, path), "BUILD.bazel");

    return !plain || (long_form && strlen(long_form) > strlen(plain)) ? long_form : plain;
}

/* The folder of the //package: that stands before the name, or else the build file's own. */
static const char *folder_meant(const struct path_mention *m)
{
    size_t start = m->bytes.start - (m->bytes.start > 0);

    if (m->file->language == LANGUAGE_STARLARK && m->text.ptr[start] == ':') {
        while (start && is_path_byte(m->text.ptr[start - 1], LANGUAGE_STARLARK))
            start--;
        if (str_starts(str_from(m->text, start), "//"))
            return path_resolve(
                m->arena, m->index->moves->tree->root,
                str_cstr(m->arena, str_slice(m->text, start + 2, m->bytes.start - 1)));
    }
    return path_folder(m->arena, m->file->path);
}

static bool leaves_package(struct arena *arena, const struct known_path *known)
{
    const char *old = package_of(arena, known->from), *new = package_of(arena, known->to);

    return old && (!new || !same(old, new));
}

/* `base` is the folder from which the mention reaches the file. */
static void rewrite_mention(const struct path_mention *m, const struct known_path *known,
                            const char *base, bool base_is_guessed)
{
    const char *path = path_relative(m->arena, base, known->to);

    known->move->named = true;
    if (m->file->language == LANGUAGE_STARLARK && leaves_package(m->arena, known))
        refuse(m, known, "it would leave its Bazel package");
    else if (!path_below(base, known->to) &&
             (known->is_object || (base_is_guessed && !m->after_variable)))
        refuse(m, known, "from a folder that the new path is not below");
    else if (strpbrk(path, " \t\"'$#;()"))
        refuse(m, known, "the new path would need quoting there");
    else if (str_has(str_slice(m->text, m->bytes.start, m->bytes.end), '\\') ||
             m->file->language == LANGUAGE_MSBUILD)
        rename_reference(known->move, m->file, m->text, m->bytes,
                         swap_bytes(m->arena, str_of(path), '/', '\\'));
    else
        rename_reference(known->move, m->file, m->text, m->bytes, path);
}

static void follow_mention(const struct path_mention *m)
{
    const char *const usual[] = {folder_meant(m), m->index->moves->tree->root};

    for (size_t i = 0; i < COUNT(usual); i++) {
        const char *reached = path_resolve(m->arena, usual[i], m->path);
        const known_paths moving = ending_in(m, reached);

        if (moving.count)
            rewrite_mention(m, *moving.items, usual[i], false);
        if (moving.count || fs_exists(reached))
            return;
    }
    const known_paths fitting = ending_in(m, m->path);
    const bool ambiguous = fitting.count > 1 || (fitting.count && fits_several_files(m));
    EACH (known, fitting) {
        const struct str from = str_of((*known)->from);

        if (ambiguous)
            refuse(m, *known, "another file fits that path too");
        else
            rewrite_mention(m, *known,
                            str_cstr(m->arena, str_slice(from, 0, from.len - strlen(m->path) - 1)),
                            true);
    }
}

/* Reads the path that ends with the name at `at`. False where that is part of a longer name. */
static bool read_mention(struct path_mention *m, size_t at, size_t end)
{
    const char *text = m->text.ptr;
    const enum language language = m->file->language;
    size_t start = at;

    if (is_path_byte(text[end], language) ||
        (at && is_path_byte(text[at - 1], language) && !is_one_of(text[at - 1], "/\\")))
        return false;
    while (start && is_path_byte(text[start - 1], language))
        start--;
    m->after_variable = start && is_one_of(text[start - 1], "$})@");
    if (start && text[start - 1] == '$')
        start += strcspn(text + start, "/");
    if (start > at || (is_one_of(text[start], "/\\") && !m->after_variable))
        return false;
    start += is_one_of(text[start], "/\\");
    while (strncmp(text + start, "./", 2) == 0)
        start += 2;
    m->bytes = (struct range){(uint32_t)start, (uint32_t)end};
    m->path = swap_bytes(m->arena, str_slice(m->text, start, end), '\\', '/');
    return true;
}

static bool is_name_byte(char c)
{
    return c != '/' && is_path_byte(c, LANGUAGE_TEXT);
}

static void follow_names(struct path_mention *m)
{
    const struct str text = m->text;
    const ranges comments = lex(m->arena, m->file->language, text).comments;

    for (size_t at = 0, end = 0; at < text.len; at = ++end) {
        while (end < text.len && is_name_byte(text.ptr[end]))
            end++;
        if (end > at && map_get(&m->index->by_ending, str_slice(text, at, end)) &&
            !ranges_hold(&comments, at) && read_mention(m, at, end))
            follow_mention(m);
    }
    EACH (name, m->index->odd_names)
        for (size_t end = 0, at;
             (at = str_find(str_from(text, end), str_of(*name))) != NOT_FOUND;) {
            at += end;
            end = at + strlen(*name);
            if (!ranges_hold(&comments, at) && read_mention(m, at, end))
                follow_mention(m);
        }
}

static const char *object_of(struct arena *arena, const char *path)
{
    return format(arena, "%.*s.o", (int)(path_ending(path) - path), path);
}

static bool is_compiled(const struct file *file)
{
    return file->language == LANGUAGE_CUDA && file->dialect != DIALECT_HEADER;
}

static void index_ending(struct path_index *index, const char *ending,
                         const struct known_path *known)
{
    struct arena *arena = index->moves->arena;
    known_paths *list = map_get(&index->by_ending, str_of(ending));

    if (!list)
        map_put(arena, &index->by_ending, str_of(ending), list = NEW(arena, known_paths));
    PUSH(arena, *list, known);
}

static void index_path(struct path_index *index, struct known_path path)
{
    const struct known_path *known = arena_copy(index->moves->arena, &path, sizeof path);

    index_ending(index, path.from, known);
    for (const char *slash = path.from; (slash = strchr(slash, '/')); slash++)
        index_ending(index, slash + 1, known);
    for (const char *c = path_name(path.from); *c; c++)
        if (!is_name_byte(*c))
            strings_add_new(index->moves->arena, &index->odd_names, path_name(path.from));
}

void follow_build_files(const struct relocations *moves)
{
    struct path_index index = {.moves = moves};
    bool any = false;

    EACH (item, moves->list) {
        struct relocation *move = *item;

        index_path(&index, (struct known_path){move, move->from->path, move->to, false});
        if (is_compiled(move->from))
            index_path(&index, (struct known_path){move, object_of(moves->arena, move->from->path),
                                                   object_of(moves->arena, move->to), true});
    }
    EACH (file, *tree_files(moves->tree)) {
        struct arena scratch = {0};
        struct str text;

        if (is_build_file(moves->tree, *file) &&
            file_read(moves->tree, *file, &scratch, &text, &(struct error){0})) {
            follow_names(&(struct path_mention){&index, &scratch, *file, .text = text});
            any = true;
        }
        arena_release(&scratch);
    }
    EACH (move, moves->list)
        if (any && !(*move)->named && is_compiled((*move)->from))
            warning("no build file names %s; if a glob finds it, see that the glob fits %s too",
                    file_label(moves->tree, (*move)->from),
                    path_below(moves->tree->root, (*move)->to));
}
