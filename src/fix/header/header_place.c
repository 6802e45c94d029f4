#include "fix/header/header_place.h"
#include "base/fs.h"
#include "base/path.h"
#include "project/graph.h"
#include "syntax/lex/lexer.h"

/* Where a header is installed from: `folder` goes as a whole, and -I leads to `root`. */
struct published {
    const char *root, *folder;
};

static struct published published_below(struct arena *arena, const struct file *file,
                                        const char *root)
{
    const char *rest = path_below(root, file->path), *slash = strchr(rest, '/');

    return (struct published){
        root,
        slash ? str_cstr(arena, (struct str){file->path, (size_t)(slash - file->path)}) : root};
}

/* The folder around `file` that this CMakeLists.txt gives to install(DIRECTORY), or NULL. */
static const char *installed_by(struct arena *arena, struct tree *tree, struct file *list,
                                const struct file *file)
{
    struct arena scratch = {0};
    const char *found = NULL;
    struct str text;

    if (!file_read(tree, list, &scratch, &text, &(struct error){0}))
        text = fs_padded(&scratch, S(""));
    const struct tokens tokens = lex(&scratch, LANGUAGE_CMAKE, text);
    for (size_t at = 1; at + 2 < tokens.count; at++) {
        if (!str_eq_nocase(token_text(&tokens, at), S("install")) ||
            !token_is(&tokens, at + 2, "DIRECTORY"))
            continue;
        for (size_t i = at + 3;
             i < tokens.items[at + 1].partner && !token_among(&tokens, i, "DESTINATION TYPE");
             i++) {
            struct str word = token_text(&tokens, i);

            word = token_kind(&tokens, i) == TOKEN_STRING ? string_content(word) : word;
            const size_t variable = str_find(word, S("_DIR}/"));
            const char *folder =
                path_resolve(&scratch, path_folder(&scratch, list->path),
                             str_cstr(&scratch, variable == NOT_FOUND
                                                    ? word
                                                    : str_from(word, variable + strlen("_DIR}/"))));
            if (path_below(folder, file->path) && path_below(tree->root, folder))
                found = str_cstr(arena, str_of(folder));
        }
    }
    arena_release(&scratch);
    return found;
}

/* The -I folder from which a source includes it as <library/name.h>, or NULL. */
static const char *library_root(struct tree *tree, struct file *file)
{
    EACH (includer, *graph_includers(tree, file))
        EACH (link, *graph_links(tree, *includer))
            if (link_file(link) == file && link->include->angled && link->target->via &&
                strchr(link->include->path, '/') && path_below(tree->root, link->target->via) &&
                path_below(link->target->via, file->path))
                return link->target->via;
    return NULL;
}

/* `folder` is NULL for a file that nothing shows to be installed. */
static struct published published_as(struct arena *arena, struct tree *tree, struct file *file)
{
    if (file->outside || file->dialect != DIALECT_HEADER)
        return (struct published){0};
    for (const char *folder = file->path; !same(folder, tree->root);) {
        folder = path_folder(arena, folder);
        struct file *list = tree_lookup(tree, path_join(arena, folder, "CMakeLists.txt"));
        const char *installed = list ? installed_by(arena, tree, list, file) : NULL;

        if (same(path_name(folder), "include") && !same(folder, tree->root))
            return published_below(arena, file, folder);
        if (installed)
            return (struct published){installed, installed};
    }
    const char *root = library_root(tree, file);
    return root ? published_below(arena, file, root) : (struct published){0};
}

struct file *header_named(struct tree *tree, const char *name)
{
    const char *path = path_resolve(lasting(), tree->root, name),
               *real = fs_real_path(lasting(), path);

    return tree_file(tree, real ? real : path);
}

static bool has_file(struct arena *arena, const char *folder, const char *name)
{
    return fs_exists(path_join(arena, folder, name));
}

static bool is_python_package(struct arena *arena, const char *folder)
{
    return has_file(arena, folder, "setup.py") || has_file(arena, folder, "pyproject.toml");
}

/* The nearest folder around the file that is built or cloned without the rest of the tree. */
static const char *package_of(struct arena *arena, const struct tree *tree, const struct file *file)
{
    const char *folder = file->outside ? tree->root : path_folder(arena, file->path);

    while (!same(folder, tree->root) && !is_python_package(arena, folder) &&
           !has_file(arena, folder, ".git"))
        folder = path_folder(arena, folder);
    return folder;
}

/* A file that needs a header. */
struct user {
    struct file *file;
    const char *package;
    const char *shipped; /* what goes along with the file, and so may hold its header */
    const char *folder;  /* where it would have the header on its own */
    bool is_public;
    struct file *header;
};

typedef LIST(struct user) user_list;

static struct user user_of(struct arena *arena, struct tree *tree, const struct pack *pack,
                           struct file *file)
{
    const struct published published = published_as(arena, tree, file);
    /* Headers with the same guard would keep each other out of a unit, so there is only one. */
    const char *package = pack->guards_blocks ? package_of(arena, tree, file) : tree->root;

    if (published.folder)
        return (struct user){file, package, published.root, published.folder, .is_public = true};
    if (!pack->guards_blocks || file->outside)
        return (struct user){file, package, package, .folder = package};
    /* A Python package names the folders that it ships, and leaves out the files at its top. */
    return (struct user){
        file, package,
        is_python_package(arena, package) ? published_below(arena, file, package).folder : package,
        .folder = path_folder(arena, file->path)};
}

static bool includes_directly(struct tree *tree, struct file *file, const struct file *header)
{
    EACH (link, *graph_links(tree, file))
        if (link_file(link) == header)
            return true;
    return false;
}

/* The header that the user has set, or one that exists and serves this file; or NULL. */
static struct file *settled_header(struct arena *arena, struct tree *tree, const struct pack *pack,
                                   const struct user *user)
{
    struct file *usual = header_named(tree, pack->header), *found = NULL;
    const files *namesakes = tree_files_named(tree, pack->header);
    files existing = {0};

    if (pack->header_is_pinned || strchr(pack->header, '/'))
        return usual;
    if (usual->overlaid || fs_exists(usual->path))
        PUSH(arena, existing, usual);
    for (size_t i = 0; namesakes && i < namesakes->count; i++)
        PUSH(arena, existing, namesakes->items[i]);
    EACH (header, existing) {
        if (!pack->guards_blocks || includes_directly(tree, user->file, *header))
            return *header;
        if (!found && same(package_of(arena, tree, *header), user->package) &&
            (path_below(user->shipped, (*header)->path) ||
             (!user->is_public && published_as(arena, tree, *header).folder)))
            found = *header;
    }
    return found;
}

/* Gives `first` a new header, in the deepest folder that also holds those shipped with it. A
 * public header serves the private files of its package too. */
static void place_new_header(struct arena *arena, struct tree *tree, const struct pack *pack,
                             user_list *users, const struct user *first)
{
    const char *folder = first->folder;

    EACH (user, *users)
        if (!user->header && user->is_public == first->is_public &&
            same(user->shipped, first->shipped))
            folder = path_common(arena, folder, user->folder);
    struct file *header = header_named(tree, path_join(arena, folder, pack->header));
    EACH (user, *users)
        if (!user->header &&
            (!pack->guards_blocks ||
             (user->is_public == first->is_public && same(user->shipped, first->shipped)) ||
             (first->is_public && !user->is_public && same(user->package, first->package))))
            user->header = header;
}

struct map place_headers(struct arena *arena, struct tree *tree, const struct pack *pack,
                         const files *needing)
{
    struct map headers = {0}, warned = {0};
    user_list users = {0};

    tree_files(tree);
    EACH (file, *needing) {
        PUSH(arena, users, user_of(arena, tree, pack, *file));
        LAST(users).header = settled_header(arena, tree, pack, &LAST(users));
    }
    for (int public = 1; public >= 0; public --)
        EACH (user, users)
            if (!user->header && user->is_public == public)
                place_new_header(arena, tree, pack, &users, user);
    EACH (user, users) {
        map_put(arena, &headers, file_key(user->file), user->header);
        if (user->is_public && !path_below(user->shipped, user->header->path) &&
            map_add(arena, &warned, str_of(user->shipped)))
            notice("%s includes %s, which will not be there if %s is installed alone",
                   file_label(tree, user->file), file_label(tree, user->header),
                   path_relative(arena, tree->cwd, user->shipped));
    }
    return headers;
}

const char *installed_from(struct arena *arena, struct tree *tree, struct file *file)
{
    return published_as(arena, tree, file).root;
}
