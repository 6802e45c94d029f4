#include "validate/build/sources.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "base/regex.h"

#include <limits.h>
#include <unistd.h>

/* A folder outside the project may be a data set or an installation. Past these, it is linked. */
enum { OUTSIDE_BYTES = 16 << 20, OUTSIDE_ENTRIES = 4000 };

struct survey {
    struct scratch_layout layout;
    const char *top;
    struct arena arena;
    struct product_signs signs;
    struct map listed; /* the files, links and folders that git does not ignore */
    strings outside;   /* what the project leads to */
    off_t bytes_left;
    size_t entries_left;
};

static void add_path(struct survey *s, const char *path, enum folder_kind within);

static void note_listed(struct survey *s, const char *path)
{
    for (struct str rest = str_of(path); rest.len && map_add(&s->arena, &s->listed, rest);)
        rest.len = (size_t)((const char *)memrchr(rest.ptr, '/', rest.len) - rest.ptr);
}

static void note_outside(struct survey *s, const char *real)
{
    if (real && !path_below(s->top, real) && !path_below(real, s->top) && access(real, W_OK) == 0 &&
        !path_below("/usr", real) && !path_below("/dev", real) && !path_below("/proc", real))
        strings_add_new(&s->arena, &s->outside, str_cstr(&s->arena, str_of(real)));
}

static void read_build_file(struct survey *s, const struct file *file)
{
    static struct regex *_Atomic slot;
    struct arena arena = {0};
    struct regex_match match;
    struct str text = S("");

    fs_read(&arena, file->path, &text);
    if (file->language == LANGUAGE_MAKE)
        learn_targets(&s->signs, text);
    for (size_t at = 0;
         regex_find(regex_once(&slot, "(?:\\.\\./)++\\w[\\w.-]*"), text, at, &match) == REGEX_MATCH;
         at = match.groups[0].end)
        note_outside(s,
                     fs_real_path(&arena, format(&arena, "%s/%.*s", path_folder(&arena, file->path),
                                                 SPAN(regex_group(&match, text, 0)))));
    arena_release(&arena);
}

static void read_tree(struct survey *s, struct tree *tree)
{
    EACH (item, *tree_files(tree)) {
        const struct file *file = *item;
        const char *name = path_name(file->path);
        const enum language language = file->language;

        if (!path_below(s->top, file->path))
            continue;
        note_listed(s, file->path);
        if (dialect_of_name(name) != DIALECT_HEADER)
            map_add(&s->arena, &s->signs.stems, path_stem(name));
        if (language == LANGUAGE_MAKE || language == LANGUAGE_CMAKE || language == LANGUAGE_SHELL)
            read_build_file(s, file);
    }
    EACH (link, tree->symlinks)
        note_listed(s, link->path);
}

static bool is_ignored(const struct survey *s, const char *path)
{
    return path_below(s->top, path) && !map_get(&s->listed, str_of(path));
}

static void add_link(struct survey *s, struct arena *arena, const char *path,
                     const struct stat *info)
{
    const char *real = fs_real_path(arena, path);
    char target[PATH_MAX] = "";

    /* Bazel's lead to the products of the user's own builds. */
    if (str_starts(str_of(path_name(path)), "bazel-") ||
        readlink(path, target, sizeof target - 1) <= 0)
        return;
    if (path_below(s->top, path))
        note_outside(s, real);
    if (real && (*target == '/' || !path_below(s->top, real)))
        layout_add(&s->layout, path, info, PLACE_INNER_LINK, real);
    else
        layout_add(&s->layout, path, info, PLACE_LINK, target);
}

static const char *path_named_in(struct arena *arena, const char *file, const char *prefix)
{
    struct str text;

    if (!fs_read(arena, file, &text) || !str_starts(text, prefix))
        return NULL;
    return fs_real_path(arena,
                        path_resolve(arena, path_folder(arena, file),
                                     str_cstr(arena, str_trim(str_from(text, strlen(prefix))))));
}

/* That of a worktree or a submodule points to a folder elsewhere, and that one perhaps to another.
 */
static void add_git(struct survey *s, struct arena *arena, const char *path,
                    const struct stat *info)
{
    const char *folder = S_ISDIR(info->st_mode)   ? path
                         : S_ISLNK(info->st_mode) ? fs_real_path(arena, path)
                                                  : path_named_in(arena, path, "gitdir:");
    const char *common =
        folder ? path_named_in(arena, path_join(arena, folder, "commondir"), "") : NULL;

    if (!folder)
        return;
    if (!S_ISDIR(info->st_mode))
        layout_add(&s->layout, path, info, PLACE_GIT_FILE, folder);
    add_path(s, common ? common : folder, FOLDER_OF_GIT);
}

static bool is_over_budget(struct survey *s, const char *path, const struct stat *info)
{
    if (path_below(s->top, path))
        return false;
    if (!s->entries_left || (S_ISREG(info->st_mode) && info->st_size > s->bytes_left))
        return true;
    s->entries_left--;
    s->bytes_left -= S_ISREG(info->st_mode) ? info->st_size : 0;
    return false;
}

static void add_file(struct survey *s, const char *path, const struct stat *info,
                     enum folder_kind within)
{
    const enum language language = language_of_name(path_name(path));
    const enum file_kind kind =
        within == FOLDER_PLAIN ? kind_of_file(&s->signs, path, info, is_ignored(s, path))
        /* A script that starts the build may be kept in its folder. */
        : within == FOLDER_OF_PRODUCTS &&
                (language != LANGUAGE_SHELL || is_ignored(s, path) || strstr(path, "/CMakeFiles/"))
            ? FILE_PRODUCT
            : FILE_SOURCE;

    if (within == FOLDER_OF_GIT)
        layout_add(&s->layout, path, info, strstr(path, "/objects/") ? PLACE_HARD_LINK : PLACE_COPY,
                   NULL);
    else if (kind != FILE_PRODUCT && is_over_budget(s, path, info))
        layout_add(&s->layout, path, info, PLACE_LINK, path);
    else if (kind != FILE_PRODUCT)
        layout_add(&s->layout, path, info, kind == FILE_SOURCE ? PLACE_COPY : PLACE_OLD_COPY, NULL);
}

static void add_folder(struct survey *s, struct arena *arena, const char *path,
                       const struct stat *info, enum folder_kind within)
{
    const enum folder_kind kind = within == FOLDER_PLAIN && !same(path, s->top)
                                      ? kind_of_folder(&s->signs, path, is_ignored(s, path))
                                      : within;
    strings names = {0};

    if (kind != FOLDER_OF_GIT && is_over_budget(s, path, info)) {
        layout_add(&s->layout, path, info, PLACE_LINK, path);
        return;
    }
    if (kind == FOLDER_OF_PRODUCTS &&
        (str_among(str_of(path_name(path)), "CMakeFiles __pycache__ _deps") ||
         str_starts(str_of(path_name(path)), "meson-")))
        return;
    layout_add(&s->layout, path, info, PLACE_FOLDER, NULL);
    fs_list(arena, path, &names);
    EACH (name, names)
        if (!same(*name, ".cushift") && !(kind == FOLDER_OF_GIT && same(*name, "lfs")))
            add_path(s, path_join(arena, path, *name), kind);
}

static void add_path(struct survey *s, const char *path, enum folder_kind within)
{
    struct arena arena = {0};
    struct stat info;

    if (interrupted() || layout_entry(&s->layout, path) || lstat(path, &info) != 0)
        return;
    if (within != FOLDER_OF_GIT && same(path_name(path), ".git"))
        add_git(s, &arena, path, &info);
    else if (S_ISDIR(info.st_mode))
        add_folder(s, &arena, path, &info, within);
    else if (S_ISREG(info.st_mode))
        add_file(s, path, &info, within);
    else if (S_ISLNK(info.st_mode) && within != FOLDER_OF_PRODUCTS)
        add_link(s, &arena, path, &info);
    arena_release(&arena);
}

struct scratch_layout layout_for_build(struct arena *arena, struct tree *tree, const char *top)
{
    struct survey s = {{arena, .root = top}, .top = top};
    const char *repository = fs_find_above(arena, top, ".git");

    s.signs.arena = &s.arena;
    read_tree(&s, tree);
    add_path(&s, top, FOLDER_PLAIN);
    if (repository)
        add_path(&s, path_join(arena, repository, ".git"), FOLDER_PLAIN);
    strings_sort(&s.outside);
    EACH (path, s.outside) {
        s.bytes_left = OUTSIDE_BYTES;
        s.entries_left = OUTSIDE_ENTRIES;
        add_path(&s, *path, FOLDER_PLAIN);
    }
    arena_release(&s.arena);
    return s.layout;
}
