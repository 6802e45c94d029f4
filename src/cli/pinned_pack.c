/* A pack enters the cache by one rename, so a run sees all of it or none, and needs no lock. */
#include "cli/pinned_pack.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/process.h"
#include "model/clang/answers.h"
#include "project/git.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The folder's name is only a hash, so it also says what it holds. */
static bool holds(const char *folder, const char *identity)
{
    struct str text;

    return fs_read(lasting(), path_join(lasting(), folder, "source"), &text) &&
           str_is(text, identity);
}

static bool fetch(const struct pinned_pack *pack, unsigned timeout, const char *folder,
                  const char *identity, struct error *err)
{
    char *draft = (char *)format(lasting(), "%s.XXXXXX", folder);

    if (!fs_make_folders(path_folder(lasting(), folder)) || !mkdtemp(draft))
        return fail(err, "cannot create %s: %s", folder, strerror(errno));
    const pid_t guard = guard_folder(draft);
    const bool ok = git_export(pack->repository, pack->revision,
                               path_join(lasting(), draft, "files"), timeout, err) &&
                    ((fs_write(path_join(lasting(), draft, "source"), str_of(identity)) &&
                      rename(draft, folder) == 0) ||
                     holds(folder, identity) ||
                     fail(err, "cannot write %s; if it is there, delete it", folder));
    fs_remove(draft);
    guard_dismiss(guard);
    return ok;
}

bool pinned_pack_folder(const struct pinned_pack *pack, unsigned timeout, const char **folder,
                        struct error *err)
{
    const char *identity = format(lasting(), "%s\n%s\n", pack->repository, pack->revision),
               *caches = user_cache_folder();

    if (!caches)
        return fail_at(err, pack->at, "a pack needs a cache: set XDG_CACHE_HOME or HOME");
    const char *cached =
        format(lasting(), "%s/packs/%016" PRIx64, caches, str_hash(str_of(identity)));
    if (!holds(cached, identity) && !fetch(pack, timeout, cached, identity, err))
        return fail_at(err, pack->at, "cannot fetch the pack %s at %s: %s", pack->repository,
                       pack->revision, err->message);
    *folder = path_join(lasting(), cached, "files/rules");
    if (!fs_is_folder(*folder))
        *folder = path_folder(lasting(), *folder);
    return true;
}
