/* The ways into a file that the include graph cannot follow: a macro, or a header outside the tree.
 * Asking the compiler costs a run of it, so only the units that have such a way are asked about. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/units/header_search.h"
#include "validate/compiler/affected.h"

static bool includes_by_macro(const struct tree *tree, struct file *file, struct map *known)
{
    static struct regex *_Atomic slot;
    const char *answer = map_get(known, file_key(file));
    struct arena scratch = {0};
    struct str text;

    if (!answer) {
        answer =
            file_read(tree, file, &scratch, &text, &(struct error){0}) &&
                    regex_test(regex_once(&slot, "#[ \\t]*include(?:_next|[ \\t]+[^\\s<\"])"), text)
                ? "yes"
                : "";
        map_put(lasting(), known, file_key(file), answer);
        arena_release(&scratch);
    }
    return *answer;
}

static bool includes_from_outside(struct tree *tree, struct file *file, const strings *outside)
{
    struct arena scratch = {0};
    bool found = false;

    EACH (link, *graph_links(tree, file)) {
        const char *path = link->include->path;

        if (found || link->target || is_installed_header(tree, path, true))
            continue;
        found = folders_have(outside, path) ||
                ((file->outside || *path == '/' || strstr(path, "..")) &&
                 fs_is_file(path_resolve(&scratch, path_folder(&scratch, file->path), path)));
    }
    arena_release(&scratch);
    return found;
}

/* An installed header may include it, by a macro from the command line or by a name it shadows. */
static bool is_offered(const struct tree *tree, const struct unit *unit, const strings *folders,
                       const struct file *file)
{
    EACH (arg, unit->args)
        if (strstr(*arg, path_name(file->path)))
            return true;
    EACH (folder, *folders)
        if (path_below(*folder, file->path) &&
            is_installed_header(tree, path_below(*folder, file->path), false))
            return true;
    return false;
}

bool may_read_unseen(const struct run *run, const struct unit *unit, const files *changed,
                     struct map *known)
{
    struct tree *tree = run->plan->tree;
    strings folders = {0}, outside = {0};
    bool headers = false;

    EACH (file, unit->reads.list)
        if (includes_by_macro(tree, *file, known))
            return true;
    EACH (file, *changed) {
        if ((*file)->dialect != DIALECT_HEADER)
            continue;
        if (!headers)
            folders = search_folders(tree, &unit->args, unit->folder, NULL);
        headers = true;
        if (is_offered(tree, unit, &folders, *file))
            return true;
    }
    EACH (folder, folders)
        if (!path_below(tree->root, *folder) && !strings_have(system_folders(tree), *folder))
            PUSH(lasting(), outside, *folder);
    EACH (file, unit->reads.list)
        if (headers && includes_from_outside(tree, *file, &outside))
            return true;
    return false;
}
