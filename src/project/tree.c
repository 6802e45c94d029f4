#include "project/tree.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/listing.h"
#include "project/origin.h"

#include <errno.h>

struct tree *tree_open(const char *root, const char *cwd)
{
    struct tree *tree = NEW(lasting(), struct tree);

    tree->root = root;
    tree->cwd = cwd;
    tree->installed = NEW(lasting(), struct installed_headers);
    pthread_mutex_init(&tree->installed->lock, NULL);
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

struct file *file_new(const struct tree *tree, const char *path)
{
    struct file *file = NEW(lasting(), struct file);

    file->path = str_cstr(lasting(), str_of(path));
    file->outside = !path_below(tree->root, path);
    file->name = file->outside ? file->path : path_below(tree->root, file->path);
    file->endings = path_endings(file->name);
    file->language = language_of_name(path_name(path));
    file->dialect = dialect_of_name(path_name(path));
    return file;
}

struct file *tree_enter(struct tree *tree, struct file *file)
{
    pthread_mutex_lock(&tree->lock);
    struct file *known = map_get(&tree->by_path, str_of(file->path));
    if (!known) {
        file->id = tree->file_count++;
        map_put(lasting(), &tree->by_path, str_of(file->path), file);
    }
    pthread_mutex_unlock(&tree->lock);
    return known ? known : file;
}

struct file *tree_file(struct tree *tree, const char *path)
{
    struct file *known = tree_lookup(tree, path);

    return known ? known : tree_enter(tree, file_new(tree, path));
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

static bool is_excluded_folder(const exclusion_sets *sets, const char *path)
{
    return is_excluded(sets, format(lasting(), "%s/", path));
}

static bool lies_in_any(const strings *folders, const char *path)
{
    EACH (folder, *folders)
        if (path_below(*folder, path))
            return true;
    return false;
}

static void tell_of_dangling_link(struct tree *tree, const struct symlink *link)
{
    if (link->file->language != LANGUAGE_TEXT && link->file->language != LANGUAGE_BY_CONTENT &&
        map_add(lasting(), &tree->reported, str_of(link->path)))
        notice("%s links to a file that is not there", file_label(tree, link->file));
}

static void add_links(struct tree *tree, const char *folder, const exclusion_sets *excluded,
                      const strings *skipped)
{
    EACH (link, tree->symlinks) {
        const bool inside = path_below(tree->root, link->real);
        bool (*const leaves_out)(const exclusion_sets *, const char *) =
            link->file ? is_excluded : is_excluded_folder;

        if (!path_below(folder, link->path) || (path_below(folder, link->real) && !link->dangles) ||
            lies_in_any(skipped, link->path) || leaves_out(excluded, link->path) ||
            (inside && leaves_out(excluded, link->real)))
            continue;
        if (link->file && !link->dangles)
            mark_target(tree, link->file);
        else if (link->file)
            tell_of_dangling_link(tree, link);
        else if (map_add(lasting(), &tree->reported, str_of(link->path)))
            notice("%s links to a folder outside %s, and is not followed",
                   path_relative(lasting(), tree->cwd, link->path),
                   inside ? "the one asked for" : "the tree");
    }
}

static bool may_ignore_files(struct tree *tree, const char *repository)
{
    const files *lists = tree_files_named(tree, ".gitignore");
    const char *above = fs_find_above(lasting(), repository, ".gitignore");

    for (size_t i = 0; lists && i < lists->count; i++)
        if (path_below(repository, lists->items[i]->path))
            return true;
    return above && path_below(fs_find_above(lasting(), repository, ".git"), above);
}

/* The repositories in or around `folder` in which nothing tells sources from ignored files. */
static strings unlisted_repositories(struct tree *tree, const char *folder,
                                     const exclusion_sets *excluded)
{
    strings skipped = {0};

    EACH (failure, tree->unlisted) {
        const char *label = path_relative(lasting(), tree->cwd, failure->path);

        if ((!path_below(folder, failure->path) && !path_below(failure->path, folder)) ||
            is_excluded_folder(excluded, failure->path))
            continue;
        const bool skips = may_ignore_files(tree, failure->path);
        if (skips)
            PUSH(lasting(), skipped, failure->path);
        if (!map_add(lasting(), &tree->reported, str_of(failure->path)))
            continue;
        if (skips)
            complain("cannot tell which files in %s are ignored, so all are left alone: %s; mend "
                     "that, or name the files",
                     label, failure->reason);
        else
            notice("%s has no .gitignore, so all its files are taken: %s", label, failure->reason);
    }
    return skipped;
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
    const strings skipped = unlisted_repositories(tree, folder, excluded);
    EACH (file, found)
        if (path_below(folder, (*file)->path) && !is_excluded(excluded, (*file)->path) &&
            !lies_in_any(&skipped, (*file)->path))
            mark_target(tree, *file);
    arena_discard(found.items, found.capacity * sizeof *found.items);
    add_links(tree, folder, excluded, &skipped);
    EACH (closed, tree->unreadable)
        if (path_below(folder, closed->path) && !is_excluded_folder(excluded, closed->path) &&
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

        if (!real) {
            const int cause = errno;

            return links_into_absent_submodule(absolute) ||
                   fail(err, "cannot read %s: %s", path, strerror(cause));
        }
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

void tree_narrow_to_targets(struct tree *tree)
{
    index_files(tree, &tree->targets);
    tree->listed = true;
}

bool is_vendor_folder_name(struct str name)
{
    static struct regex *_Atomic slot;

    return regex_test(regex_once(&slot,
                                 "(?i)^(?:(?:(?:third|3rd)[-_]?party|extern(?:als?)?)"
                                 "(?:[-_](?:codes?|libs?|libraries|projects))?|"
                                 "3rd|vendor(?:ed)?|_?deps|tpls?|subprojects|node_modules)$"),
                      name);
}

struct str vendored_part(struct str path)
{
    for (struct str name; str_next(&path, '/', &name) && path.len;)
        if (is_vendor_folder_name(name))
            return path;
    return S("");
}

bool is_vendored_file(const struct file *file)
{
    return vendored_part(str_of(file->name)).len;
}
