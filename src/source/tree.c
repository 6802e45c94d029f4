#include "source/tree.h"
#include "base/fs.h"
#include "base/path.h"
#include "source/git.h"

#include <errno.h>

struct tree *tree_open(const char *root, const char *cwd)
{
    struct tree *tree = NEW(lasting(), struct tree);

    tree->root = root;
    tree->cwd = cwd;
    pthread_mutex_init(&tree->lock, NULL);
    pthread_mutex_init(&tree->index_lock, NULL);
    return tree;
}

struct file *tree_lookup(struct tree *tree, const char *path)
{
    pthread_mutex_lock(&tree->lock);
    struct file *file = map_get(&tree->by_path, str_of(path));
    pthread_mutex_unlock(&tree->lock);
    return file;
}

struct file *tree_file(struct tree *tree, const char *path)
{
    pthread_mutex_lock(&tree->lock);
    struct file *file = map_get(&tree->by_path, str_of(path));
    if (!file) {
        file = NEW(lasting(), struct file);
        file->path = str_cstr(lasting(), str_of(path));
        file->outside = !path_below(tree->root, path);
        file->name = file->outside ? file->path : path_below(tree->root, file->path);
        file->id = tree->file_count++;
        file->language = language_of_name(path_name(path));
        map_put(lasting(), &tree->by_path, str_of(file->path), file);
    }
    pthread_mutex_unlock(&tree->lock);
    return file;
}

static void list_folder(struct tree *tree, const char *folder, bool ask_git, files *found);

bool is_sibling_name(const char *name)
{
    return str_starts(str_of(name), SIBLING_START) && str_ends(str_of(name), SIBLING_END);
}

/* A link that cannot be followed stands for itself, so that reading it gives the reason. */
static struct symlink follow_link(struct tree *tree, const char *path)
{
    const char *real = fs_real_path(lasting(), path);

    path = str_cstr(lasting(), str_of(path));
    if (real && fs_is_folder(real))
        return (struct symlink){path, real, NULL};
    struct file *file = tree_file(tree, real ? real : path);
    if (file->language == LANGUAGE_TEXT)
        file->language = language_of_name(path_name(path));
    pthread_mutex_lock(&tree->lock);
    map_put(lasting(), &tree->by_path, str_of(path), file);
    pthread_mutex_unlock(&tree->lock);
    return (struct symlink){path, file->path, file};
}

static void list_file(struct tree *tree, const char *path, files *found)
{
    if (!is_sibling_name(path_name(path)))
        PUSH(lasting(), *found, tree_file(tree, path));
}

static void list_entry(struct tree *tree, const char *path, files *found)
{
    struct stat info = {0};

    if (lstat(path, &info) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return; /* tracked, but deleted */
    if (S_ISDIR(info.st_mode)) {
        struct arena scratch = {0};

        if (!str_among(str_of(path_name(path)), ".git .hg .svn .cushift CMakeFiles"))
            list_folder(tree, path, fs_exists(path_join(&scratch, path, ".git")), found);
        arena_release(&scratch);
    } else if (S_ISLNK(info.st_mode)) {
        PUSH(lasting(), tree->symlinks, follow_link(tree, path));
        if (LAST(tree->symlinks).file)
            PUSH(lasting(), *found, LAST(tree->symlinks).file);
    } else {
        list_file(tree, path, found);
    }
}

/* git still lists the files of a tracked folder that has become a link. The link is untracked,
 * and so comes before them. */
static bool is_behind_link(const struct map *links, const char *path)
{
    for (const char *slash = path; links->count && (slash = strchr(slash + 1, '/'));)
        if (map_get(links, (struct str){path, (size_t)(slash - path)}))
            return true;
    return false;
}

static void list_folder(struct tree *tree, const char *folder, bool ask_git, files *found)
{
    struct arena scratch = {0};
    struct map links = {0};
    strings paths = {0}, regular = {0};

    if (!ask_git || !git_list_files(folder, &paths)) {
        if (!fs_list_apart(&scratch, folder, &regular, &paths)) {
            const int cause = errno;

            PUSH(lasting(), tree->unreadable, {str_cstr(lasting(), str_of(folder)), cause});
        }
        EACH (name, paths)
            *name = path_join(&scratch, folder, *name);
    }
    EACH (name, regular)
        list_file(tree, path_join(&scratch, folder, *name), found);
    EACH (path, paths) {
        if (same(*path, folder) || strstr(*path + strlen(folder), "/CMakeFiles/") ||
            is_behind_link(&links, *path))
            continue;
        list_entry(tree, *path, found);
        if (tree->symlinks.count && same(LAST(tree->symlinks).path, *path))
            map_add(&scratch, &links, str_of(*path));
    }
    arena_release(&scratch);
}

static void index_files(struct tree *tree, const files *found)
{
    const size_t known = tree->all.count;

    EACH (file, *found)
        if (!(*file)->indexed) {
            (*file)->indexed = true;
            PUSH(lasting(), tree->all, *file);
        }
    if (tree->all.count == known)
        return;
    files_sort(&tree->all);
    tree->by_name = (struct map){0};
    EACH (file, tree->all) {
        const struct str name = str_of(path_name((*file)->path));
        files *namesakes = map_get(&tree->by_name, name);

        if (!namesakes)
            map_put(lasting(), &tree->by_name, name, namesakes = NEW(lasting(), files));
        PUSH(lasting(), *namesakes, *file);
    }
}

const files *tree_files(struct tree *tree)
{
    if (!tree->listed) {
        pthread_mutex_lock(&tree->index_lock);
        if (!tree->listed) {
            files found = {0};

            list_folder(tree, tree->root, true, &found);
            index_files(tree, &found);
            index_files(tree, &tree->targets);
            arena_discard(found.items, found.capacity * sizeof *found.items);
        }
        tree->listed = true;
        pthread_mutex_unlock(&tree->index_lock);
    }
    return &tree->all;
}

const files *tree_files_named(struct tree *tree, const char *name)
{
    tree_files(tree);
    return map_get(&tree->by_name, str_of(name));
}

bool is_excluded(const exclusion_sets *sets, const char *path)
{
    EACH (set, *sets) {
        const char *name = path_below(set->base, path);

        EACH (glob, set->globs)
            if (glob_matches(*glob, **glob == '/' && path_below(set->base, *glob) ? path + 1
                                    : name                                        ? name
                                                                                  : path + 1))
                return true;
    }
    return false;
}

static void mark_target(struct tree *tree, struct file *file)
{
    if (!file->target)
        PUSH(lasting(), tree->targets, file);
    file->target = true;
}

static void add_links(struct tree *tree, const char *folder, const exclusion_sets *excluded)
{
    EACH (link, tree->symlinks) {
        const bool inside = path_below(tree->root, link->real);

        if (!path_below(folder, link->path) || path_below(folder, link->real) ||
            is_excluded(excluded, link->path) || (inside && is_excluded(excluded, link->real)))
            continue;
        if (link->file)
            mark_target(tree, link->file);
        else if (map_add(lasting(), &tree->reported, str_of(link->path)))
            notice("%s links to a folder outside %s, and is not followed",
                   path_relative(lasting(), tree->cwd, link->path),
                   inside ? "the one asked for" : "the tree");
    }
}

static void add_folder(struct tree *tree, const char *folder, const exclusion_sets *excluded)
{
    files found = {0};

    EACH (file, *tree_files(tree))
        if (path_below(folder, (*file)->path))
            PUSH(lasting(), found, *file);
    if (!found.count) { /* git ignores all of it, yet it was asked for by name */
        list_folder(tree, folder, false, &found);
        index_files(tree, &found);
    }
    EACH (file, found)
        if (path_below(folder, (*file)->path) && !is_excluded(excluded, (*file)->path))
            mark_target(tree, *file);
    arena_discard(found.items, found.capacity * sizeof *found.items);
    add_links(tree, folder, excluded);
    EACH (closed, tree->unreadable)
        if (path_below(folder, closed->path) && !is_excluded(excluded, closed->path) &&
            map_add(lasting(), &tree->reported, str_of(closed->path)))
            complain("cannot read %s: %s", path_relative(lasting(), tree->cwd, closed->path),
                     strerror(closed->cause));
}

bool tree_add_target(struct tree *tree, const char *path, const exclusion_sets *excluded,
                     bool exclude_named, struct error *err)
{
    const char *absolute = path_resolve(lasting(), tree->cwd, path);
    struct file *file = tree_lookup(tree, absolute);

    if (!file || !file->overlaid) {
        const char *real = fs_real_path(lasting(), *path == '/' ? path : absolute);

        if (!real)
            return fail(err, "cannot read %s: %s", path, strerror(errno));
        if (fs_is_folder(real)) {
            add_folder(tree, real, excluded);
            return true;
        }
        file = follow_link(tree, absolute).file;
    }
    if (!file || (exclude_named && is_excluded(excluded, absolute)))
        return true;
    file->named = true;
    mark_target(tree, file);
    if (tree->listed)
        index_files(tree, &(files){&file, 1, 1});
    return true;
}

void tree_sort_targets(struct tree *tree)
{
    files_sort(&tree->targets);
}
