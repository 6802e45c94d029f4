#include "project/graph.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"

static void find_system_folders(strings *folders)
{
    static const char *const patterns[] = {"/usr/include", "/usr/include/c++/*",
                                           "/usr/include/*-linux-gnu*", "/usr/lib/gcc/*/*/include"};

    for (size_t i = 0; i < COUNT(patterns); i++) {
        const strings found = fs_glob(lasting(), patterns[i]);

        strings_add_all(lasting(), folders, &found);
    }
}

const strings *system_folders(const struct tree *tree)
{
    struct installed_headers *installed = tree->installed;

    pthread_mutex_lock(&installed->lock);
    if (!installed->system_folders.count)
        find_system_folders(&installed->system_folders);
    pthread_mutex_unlock(&installed->lock);
    return &installed->system_folders;
}

static bool holds_in_one(const strings *folders, const char *path, bool (*holds)(const char *))
{
    struct arena scratch = {0};
    bool found = false;

    EACH (folder, *folders)
        found = found || holds(path_join(&scratch, *folder, path));
    arena_release(&scratch);
    return found;
}

bool folders_have(const strings *folders, const char *path)
{
    return holds_in_one(folders, path, fs_is_file);
}

/* A path that ends in a slash is a folder's. */
static bool is_installed(const struct tree *tree, struct str path, bool toolkit_only)
{
    struct installed_headers *installed = tree->installed;
    struct map *answers = &installed->answers[toolkit_only];
    bool (*const holds)(const char *) = str_ends(path, "/") ? fs_is_folder : fs_is_file;

    pthread_mutex_lock(&installed->lock);
    const char *answer = map_get(answers, path);
    pthread_mutex_unlock(&installed->lock);
    if (!answer) {
        path = str_copy(lasting(), path);
        answer = holds_in_one(&tree->toolkit_folders, path.ptr, holds) ||
                         (!toolkit_only && holds_in_one(system_folders(tree), path.ptr, holds))
                     ? "yes"
                     : "";
        pthread_mutex_lock(&installed->lock);
        map_put(lasting(), answers, path, answer);
        pthread_mutex_unlock(&installed->lock);
    }
    return *answer;
}

bool is_installed_header(const struct tree *tree, const char *path, bool toolkit_only)
{
    const char *slash = strchr(path, '/');

    /* One answer about the first folder serves all of a project's own headers. */
    return !str_ends(str_of(path), "/") &&
           (!slash ||
            is_installed(tree, (struct str){path, (size_t)(slash + 1 - path)}, toolkit_only)) &&
           is_installed(tree, str_of(path), toolkit_only);
}

/* Most includes are not where they are first looked for, and nor is the first part of their path.
 */
static bool may_lie_in(struct tree *tree, struct arena *scratch, const char *folder,
                       const char *path)
{
    const char *first = path_resolve(
        scratch, folder, str_cstr(scratch, (struct str){path, strcspn(path + 1, "/") + 1}));

    pthread_mutex_lock(&tree->lock);
    const char *answer = map_get(&tree->on_disk, str_of(first));
    pthread_mutex_unlock(&tree->lock);
    if (!answer) {
        answer = fs_exists(first) ? "yes" : "";
        pthread_mutex_lock(&tree->lock);
        map_put(lasting(), &tree->on_disk, str_copy(lasting(), str_of(first)), answer);
        pthread_mutex_unlock(&tree->lock);
    }
    return *answer;
}

/* Asks the disk too, for generated headers that git ignores and for linked folders. */
static struct file *file_at(struct tree *tree, struct arena *scratch, const char *folder,
                            const char *path)
{
    const char *joined = path_resolve(scratch, folder, path), *real;
    struct file *file = tree_lookup(tree, joined);

    if (!file && *path && (strstr(path, "/..") || may_lie_in(tree, scratch, folder, path)) &&
        fs_is_file(joined) && (real = fs_real_path(scratch, joined)) &&
        path_below(tree->root, real))
        file = tree_file(tree, real);
    return file && !file->is_new ? file : NULL;
}

static size_t shared_folders(const char *a, const char *b)
{
    size_t count = 0;

    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

static bool is_namesake(const struct file *file, const char *path)
{
    const struct str name = str_of(file->path);

    return str_ends(name, path) && name.len > strlen(path) &&
           name.ptr[name.len - strlen(path) - 1] == '/';
}

/* The file nearest to `from` whose path ends in `path`; of two as near, the shorter, then the
 * first. */
static struct file *nearest_namesake(const files *named, const struct file *from, const char *path)
{
    struct file *best = NULL;
    size_t best_shared = 0, middle;

    /* They are sorted, so on either side each is at most as near as the one before. */
    FIRST_WHERE(middle, named->count, strcmp(named->items[middle]->path, from->path) >= 0);
    for (int below = 0; below < 2; below++)
        for (size_t at = middle - (size_t)below; at < named->count; at += below ? SIZE_MAX : 1) {
            struct file *file = named->items[at];
            const size_t shared = shared_folders(from->path, file->path);

            if (shared < best_shared)
                break;
            if (file != from && is_namesake(file, path) &&
                (!best || shared > best_shared ||
                 strlen(file->path) < strlen(best->path) + (size_t)below)) {
                best = file;
                best_shared = shared;
            }
        }
    return best;
}

typedef LIST(struct link_target) link_targets;

/* One thread's, for as many files as it links. A few paths recur in all, and asking takes locks. */
struct resolver {
    struct tree *tree;
    struct arena arena;
    struct map namesakes[2]; /* by whether only the toolkit's headers hide them */
};

/* The files of the tree that an include may mean by their names; none for an installed header. */
static const files *namesakes_for(struct resolver *r, const char *path, bool angled)
{
    static const files none;
    const bool toolkit_only = !angled || strchr(path, '/');
    const files *named = map_get(&r->namesakes[toolkit_only], str_of(path));

    if (!named) {
        named = tree_files_named(r->tree, path_name(path));
        named = named && !is_installed_header(r->tree, path, toolkit_only) ? named : &none;
        map_put(&r->arena, &r->namesakes[toolkit_only], str_of(path), named);
    }
    return named;
}

/* The likeliest comes first. */
static link_targets resolve(struct resolver *r, struct arena *scratch, struct file *from,
                            const char *path, bool angled)
{
    struct tree *tree = r->tree;
    link_targets targets = {0};
    struct file *file = NULL;

    tree_files(tree);
    if (!angled || *path == '/')
        file = file_at(tree, scratch, path_folder(scratch, from->path), path);
    if (file) {
        PUSH(scratch, targets, {.file = file});
        return targets;
    }
    EACH (folder, tree->search_folders)
        if ((file = file_at(tree, scratch, *folder, path))) {
            PUSH(scratch, targets, {file, .via = *folder});
            if (shared_folders(from->path, file->path) >
                shared_folders(from->path, targets.items[0].file->path)) {
                LAST(targets) = targets.items[0];
                targets.items[0] = (struct link_target){file, .via = *folder};
            }
        }
    while (str_starts(str_of(path), "./"))
        path += 2;
    if (!targets.count && (file = nearest_namesake(namesakes_for(r, path, angled), from, path)))
        PUSH(scratch, targets,
             {file, .via = intern(
                        (struct str){file->path, MAX(strlen(file->path) - strlen(path) - 1, 1)})});
    return targets;
}

static const struct link_target *chained(link_targets targets)
{
    struct link_target *first = arena_copy(lasting(), targets.items, targets.count * sizeof *first);

    for (size_t i = 1; i < targets.count; i++)
        first[i - 1].next = &first[i];
    return first;
}

struct file *graph_resolve(struct tree *tree, struct file *file, const char *path, bool angled)
{
    struct resolver r = {.tree = tree};
    const link_targets targets = resolve(&r, &r.arena, file, path, angled);
    struct file *found = targets.count ? targets.items[0].file : NULL;

    arena_release(&r.arena);
    return found;
}

static void link_file_by(struct resolver *r, struct file *file)
{
    const include_list *includes = file_includes(r->tree, file, NULL);
    struct links *links = NEW(lasting(), struct links);
    struct arena scratch = {0};

    links->items = NEW_ARRAY(lasting(), struct link, includes->count);
    EACH (include, *includes)
        links->items[links->count++] = (struct link){
            include, chained(resolve(r, &scratch, file, include->path, include->angled))};
    arena_release(&scratch);
    SET_ONCE(file->links, links);
}

const struct links *graph_links(struct tree *tree, struct file *file)
{
    if (!file->links) {
        struct resolver r = {.tree = tree};

        link_file_by(&r, file);
        arena_release(&r.arena);
    }
    return file->links;
}

/* Takes files from a shared counter, so that threads which need the graph share the work. */
static void link_files(void *context, size_t index, unsigned worker)
{
    enum { FILES_PER_TURN = 32 };
    struct tree *tree = context;
    struct resolver r = {.tree = tree};

    (void)worker;
    while ((index = atomic_fetch_add(&tree->next_to_link, FILES_PER_TURN)) < tree->all.count)
        for (size_t at = index; at < MIN(index + FILES_PER_TURN, tree->all.count); at++) {
            struct file *file = tree->all.items[at];

            if (!file->links && file_language(tree, file) == LANGUAGE_CUDA)
                link_file_by(&r, file);
        }
    arena_release(&r.arena);
}

const files *graph_includers(struct tree *tree, struct file *file)
{
    if (tree->linked)
        return &file->includers;
    tree_files(tree);
    parallel_for(parallel_jobs(), link_files, tree);
    pthread_mutex_lock(&tree->index_lock);
    if (!tree->linked) {
        EACH (from, tree->all)
            if (file_language(tree, *from) == LANGUAGE_CUDA)
                EACH (link, *graph_links(tree, *from))
                    for (const struct link_target *to = link->target; to; to = to->next) {
                        files *includers = &to->file->includers;

                        if (!includers->count || LAST(*includers) != *from)
                            PUSH(lasting(), *includers, *from);
                    }
    }
    tree->linked = true;
    pthread_mutex_unlock(&tree->index_lock);
    return &file->includers;
}

bool leaves_sight(const struct tree *tree, const struct link *link)
{
    return !link->target && !is_installed_header(tree, link->include->path, false);
}

const struct link_target *link_choose(const struct link *link, const strings *folders)
{
    if (folders && link->target && link->target->next)
        EACH (folder, *folders)
            for (const struct link_target *to = link->target; to; to = to->next)
                if (same(to->via, *folder))
                    return to;
    return link->target;
}

static uint32_t *slot_for(const struct file_set *set, const struct file *file)
{
    const size_t mask = set->slot_count - 1;
    size_t at = (file->id * 0x9e3779b97f4a7c15U >> 32) & mask;

    while (set->slots[at] && set->slots[at] != file->id + 1)
        at = (at + 1) & mask;
    return &set->slots[at];
}

bool file_set_add(struct file_set *set, struct file *file)
{
    if (2 * set->list.count >= set->slot_count) {
        arena_discard(set->slots, set->slot_count * sizeof *set->slots);
        set->slot_count = MAX(16, 4 * set->slot_count);
        set->slots = NEW_ARRAY(set->arena, uint32_t, set->slot_count);
        EACH (known, set->list)
            *slot_for(set, *known) = (uint32_t)(*known)->id + 1;
    }
    uint32_t *slot = slot_for(set, file);
    if (*slot)
        return false;
    PUSH(set->arena, set->list, file);
    *slot = (uint32_t)file->id + 1;
    return true;
}

bool file_set_has(const struct file_set *set, const struct file *file)
{
    return set->slots && *slot_for(set, file);
}

void graph_add_included(struct tree *tree, struct file *file, const strings *folders,
                        struct file_set *set)
{
    size_t next = set->list.count;

    for (file_set_add(set, file); next < set->list.count; next++)
        EACH (link, *graph_links(tree, set->list.items[next]))
            if (link->target)
                file_set_add(set, link_choose(link, folders)->file);
}

void graph_add_including(struct tree *tree, struct file *file, struct file_set *set)
{
    size_t next = set->list.count;

    for (file_set_add(set, file); next < set->list.count; next++)
        EACH (includer, *graph_includers(tree, set->list.items[next]))
            file_set_add(set, *includer);
}

void graph_add_related(struct tree *tree, struct file *file, struct file_set *set)
{
    struct file_set above = {.arena = set->arena};

    graph_add_including(tree, file, &above);
    EACH (includer, above.list)
        graph_add_included(tree, *includer, NULL, set);
}
