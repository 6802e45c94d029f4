/* Goes down a level at a time. The disk is asked on all threads, and the tree is filled on one. */
#include "project/listing.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "project/git.h"
#include "project/origin.h"

#include <errno.h>

struct folder {
    const char *path;
    bool ask_git;
    int cause; /* why it cannot be read, or 0 */
    struct error git_failure;
    strings regular, others; /* whole paths */
};

enum entry_kind { ENTRY_NONE, ENTRY_FILE, ENTRY_LINK, ENTRY_FOLDER, ENTRY_REPOSITORY };

struct entry {
    const char *path;
    enum entry_kind kind;
    struct file *file;
};

struct level {
    struct tree *tree;
    struct arena *arenas; /* one for each worker */
    LIST(struct folder) folders;
    LIST(struct entry) entries;
};

bool is_sibling_name(const char *name)
{
    return str_starts(str_of(name), SIBLING_START) && str_ends(str_of(name), SIBLING_END);
}

struct symlink follow_link(struct tree *tree, const char *path)
{
    const char *real = fs_real_path(lasting(), path);
    const bool dangles = !real && errno == ENOENT;

    path = str_cstr(lasting(), str_of(path));
    if (real && fs_is_folder(real))
        return (struct symlink){path, real, NULL, false};
    struct file *file = tree_file(tree, real ? real : path);
    if (file->language == LANGUAGE_TEXT)
        file->language = language_of_name(path_name(path));
    pthread_mutex_lock(&tree->lock);
    map_put(lasting(), &tree->by_path, str_of(path), file);
    pthread_mutex_unlock(&tree->lock);
    return (struct symlink){path, file->path, file, dangles};
}

static void read_folder(void *context, size_t index, unsigned worker)
{
    const struct level *level = context;
    struct folder *folder = &level->folders.items[index];
    struct arena *arena = &level->arenas[worker];

    if (folder->ask_git && git_list_files(folder->path, &folder->others, &folder->git_failure))
        return;
    if (!fs_list_apart(arena, folder->path, &folder->regular, &folder->others))
        folder->cause = errno;
    EACH (name, folder->regular)
        *name = path_join(arena, folder->path, *name);
    EACH (name, folder->others)
        *name = path_join(arena, folder->path, *name);
}

static void gather_entries(struct level *level, const struct folder *folder)
{
    if (folder->cause)
        PUSH(lasting(), level->tree->unreadable,
             {str_cstr(lasting(), str_of(folder->path)), folder->cause});
    if (folder->git_failure.message)
        PUSH(lasting(), level->tree->unlisted,
             {str_cstr(lasting(), str_of(folder->path)), folder->git_failure.message});
    EACH (path, folder->regular)
        PUSH(level->arenas, level->entries, {*path, .kind = ENTRY_FILE});
    EACH (path, folder->others)
        if (!same(*path, folder->path) && !strstr(*path + strlen(folder->path), "/CMakeFiles/"))
            PUSH(level->arenas, level->entries, {.path = *path});
}

static enum entry_kind kind_on_disk(struct arena *arena, const char *path)
{
    struct stat info = {0};

    if (lstat(path, &info) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return ENTRY_NONE; /* tracked, but deleted */
    if (!S_ISDIR(info.st_mode))
        return S_ISLNK(info.st_mode) ? ENTRY_LINK : ENTRY_FILE;
    if (str_among(str_of(path_name(path)), ".git .hg .svn .cushift CMakeFiles"))
        return ENTRY_NONE;
    return fs_exists(path_join(arena, path, ".git")) ? ENTRY_REPOSITORY : ENTRY_FOLDER;
}

/* Threads that took single entries would mostly wait for each other's counter. */
enum { ENTRIES_PER_TASK = 32 };

static void examine_entries(void *context, size_t index, unsigned worker)
{
    const struct level *level = context;
    const size_t first = index * ENTRIES_PER_TASK;

    for (size_t i = first; i < MIN(first + ENTRIES_PER_TASK, level->entries.count); i++) {
        struct entry *entry = &level->entries.items[i];

        if (entry->kind == ENTRY_NONE)
            entry->kind = kind_on_disk(&level->arenas[worker], entry->path);
        if (entry->kind == ENTRY_FILE && !is_sibling_name(path_name(entry->path)))
            entry->file = file_new(level->tree, entry->path);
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

static void enter_link(struct tree *tree, const char *path, files *found)
{
    if (links_into_absent_submodule(path))
        return;
    PUSH(lasting(), tree->symlinks, follow_link(tree, path));
    if (LAST(tree->symlinks).file && !LAST(tree->symlinks).dangles)
        PUSH(lasting(), *found, LAST(tree->symlinks).file);
}

/* Makes the folders among the entries the next level, whose paths are kept in `arena`. */
static void enter_entries(struct level *level, struct arena *arena, files *found)
{
    struct map links = {0};

    level->folders.count = 0;
    EACH (entry, level->entries) {
        if (is_behind_link(&links, entry->path))
            continue;
        if (entry->file) {
            PUSH(lasting(), *found, tree_enter(level->tree, entry->file));
        } else if (entry->kind == ENTRY_LINK) {
            enter_link(level->tree, entry->path, found);
            map_add(level->arenas, &links, str_of(entry->path));
        } else if (entry->kind == ENTRY_FOLDER || entry->kind == ENTRY_REPOSITORY) {
            PUSH(
                arena, level->folders,
                {str_cstr(arena, str_of(entry->path)), .ask_git = entry->kind == ENTRY_REPOSITORY});
        }
    }
}

void list_folder(struct tree *tree, const char *folder, bool ask_git, files *found)
{
    struct arena scratch = {0};
    struct level level = {tree, .arenas = NEW_ARRAY(&scratch, struct arena, parallel_jobs())};

    PUSH(&scratch, level.folders, {folder, .ask_git = ask_git});
    while (level.folders.count) {
        level.entries.items = NULL;
        level.entries.count = level.entries.capacity = 0;
        parallel_for(level.folders.count, read_folder, &level);
        EACH (read, level.folders)
            gather_entries(&level, read);
        parallel_for((level.entries.count + ENTRIES_PER_TASK - 1) / ENTRIES_PER_TASK,
                     examine_entries, &level);
        enter_entries(&level, &scratch, found);
        for (unsigned worker = 0; worker < parallel_jobs(); worker++)
            arena_release(&level.arenas[worker]);
    }
    arena_release(&scratch);
}
