#include "base/fs.h"
#include "base/path.h"
#include "write/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/xattr.h>
#include <unistd.h>

const char *sibling_of(const char *path)
{
    return format(lasting(), "%s/.cushift-%016" PRIx64 ".tmp", path_folder(lasting(), path),
                  str_hash(str_of(path_name(path))));
}

/* Access control lists and labels live there. What cannot be copied is not ours to set. */
static void copy_attributes(const char *path, int fd)
{
    char names[4096], value[4096];
    const ssize_t size = listxattr(path, names, sizeof names);

    for (ssize_t at = 0, len; at < size; at += (ssize_t)strlen(names + at) + 1)
        if ((len = getxattr(path, names + at, value, sizeof value)) >= 0)
            fsetxattr(fd, names + at, value, (size_t)len, 0);
}

static bool fill(int fd, const char *path, const struct stat *old, struct str text)
{
    struct stat made;

    if (!fs_write_all(fd, text) || fstat(fd, &made) != 0)
        return false;
    if (!old)
        return true;
    copy_attributes(path, fd);
    /* The owner comes first, since changing it clears the set-id bits. */
    return ((made.st_uid == old->st_uid && made.st_gid == old->st_gid) ||
            fchown(fd, old->st_uid, old->st_gid) == 0) &&
           fchmod(fd, old->st_mode & 07777) == 0;
}

bool sibling_write(const char *path, struct str text, struct map *links)
{
    const char *sibling = sibling_of(path);
    struct stat old;
    const bool exists = stat(path, &old) == 0;

    unlink(sibling);
    if (exists && old.st_nlink > 1) {
        const struct str key = str_of(format(lasting(), "%ju %ju %s", (uintmax_t)old.st_dev,
                                             (uintmax_t)old.st_ino, content_name(text)));
        const char *twin = map_get(links, key);

        if (twin)
            return link(twin, sibling) == 0;
        map_put(lasting(), links, key, sibling);
    }
    const int fd = open(sibling, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (fd < 0)
        return false;
    const bool filled = fill(fd, path, exists ? &old : NULL, text);
    const int cause = errno;
    const bool closed = close(fd) == 0;
    errno = filled ? errno : cause;
    return filled && closed;
}

void flush_to_disk(const char *path)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd >= 0) {
        syncfs(fd);
        close(fd);
    }
}
