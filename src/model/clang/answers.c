#include "model/clang/answers.h"
#include "base/fs.h"
#include "base/path.h"
#include "project/units/header_search.h"

#include <stdlib.h>

const char *user_cache_folder(void)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

    if (caches && *caches == '/')
        return path_resolve(lasting(), caches, "cushift");
    return home && *home == '/' ? path_resolve(lasting(), home, ".cache/cushift") : NULL;
}

static const char *stamp_of(const char *path)
{
    struct stat info = {0};

    stat(path, &info);
    return format(lasting(), "%lld %lld.%ld", (long long)info.st_size,
                  (long long)info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

void answers_open(struct sema *sema)
{
    const char *folder = user_cache_folder(), *root = sema->build->tree->root;

    sema->programs =
        format(lasting(), "%s %s ", stamp_of("/proc/self/exe"), stamp_of(sema->install.library));
    if (sema->cache->state_folder && folder && !path_below(root, folder)) {
        sema->cache = cache_open(folder, root, false);
        sema->in_user_folder = true;
    }
}

static struct search_state search_state_of(const struct sema *sema, const struct unit *unit)
{
    static const struct map none;
    const toolkits *found = &sema->build->toolkits;

    return (struct search_state){sema->cache,
                                 search_folders(sema->build->tree, &unit->args, unit->folder,
                                                found->count ? found->items : NULL),
                                 &none, &none};
}

static struct str whole_key(const struct sema *sema, struct arena *arena, struct str key)
{
    struct buf out = {.arena = arena};

    buf_adds(&out, sema->programs);
    buf_add(&out, key);
    return buf_str(&out);
}

bool answers_get(const struct sema *sema, const struct unit *unit, struct str key,
                 struct str *answers)
{
    const struct search_state around = search_state_of(sema, unit);
    struct arena scratch = {0};
    strings reads;
    const bool found =
        result_get(&around, whole_key(sema, &scratch, key), answers, &scratch, &reads);

    arena_release(&scratch);
    return found;
}

void answers_put(const struct sema *sema, const struct unit *unit, struct str key,
                 const strings *reads, struct str answers)
{
    const struct search_state around = search_state_of(sema, unit);
    struct arena scratch = {0};

    result_put(&around, whole_key(sema, &scratch, key), reads, answers);
    arena_release(&scratch);
}

void answers_prune(const struct sema *sema)
{
    enum { KEPT_FOR = 30 * 24 * 3600 };
    struct arena scratch = {0};
    const char *folder =
        sema->in_user_folder ? path_join(&scratch, sema->cache->state_folder, "cache") : NULL;
    const time_t oldest = time(NULL) - KEPT_FOR;
    strings names = {0};

    if (folder && fs_list(&scratch, folder, &names))
        EACH (name, names) {
            const char *path = path_join(&scratch, folder, *name);
            struct stat info;

            if (lstat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_mtime < oldest)
                fs_remove(path);
        }
    arena_release(&scratch);
}
