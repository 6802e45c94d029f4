#include "base/path.h"

#include <fnmatch.h>
#include <limits.h>

/* Gives the new end of the path at `start`, which has the room. */
static char *append_parts(const char *start, char *end, const char *path)
{
    for (struct str rest = str_of(path), part; str_next(&rest, '/', &part);)
        if (str_is(part, "..")) {
            while (end > start && *--end != '/') {
            }
        } else if (part.len && !str_is(part, ".")) {
            *end++ = '/';
            end = mempcpy(end, part.ptr, part.len);
        }
    return end;
}

const char *path_resolve(struct arena *arena, const char *base, const char *path)
{
    char *start = arena_alloc_raw(arena, strlen(base) + strlen(path) + 3),
         *end = append_parts(start, *path == '/' ? start : append_parts(start, start, base), path);

    *end = '\0';
    return *start ? start : "/";
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    struct buf out = {.arena = arena};

    buf_reserve(&out, strlen(folder) + strlen(name) + 1);
    buf_adds(&out, same(folder, "/") ? "" : folder);
    buf_addc(&out, '/');
    buf_adds(&out, name);
    return out.ptr;
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash || slash == path)
        return slash ? "/" : ".";
    return str_cstr(arena, (struct str){path, (size_t)(slash - path)});
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');

    return dot ? dot : path + strlen(path);
}

struct str path_stem(const char *path)
{
    const char *name = path_name(path);

    return (struct str){name, strcspn(name, ".")};
}

const char *path_below(const char *folder, const char *path)
{
    size_t len = same(folder, "/") ? 0 : strlen(folder);

    if (strncmp(folder, path, len) != 0 || (path[len] && path[len] != '/'))
        return NULL;
    return path[len] ? path + len + 1 : "";
}

const char *path_common(struct arena *arena, const char *a, const char *b)
{
    while (!path_below(a, b))
        a = path_folder(arena, a);
    return a;
}

bool path_within_folder_of(const char *file, const char *path)
{
    return strncmp(path, file, (size_t)(path_name(file) - file)) == 0;
}

const char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    struct buf out = {.arena = arena};

    if (*path != '/')
        return path;
    for (; !path_below(folder, path); folder = path_folder(arena, folder))
        buf_adds(&out, "../");
    const char *rest = path_below(folder, path);
    if (!out.len)
        return *rest ? rest : ".";
    if (*rest)
        buf_adds(&out, rest);
    else
        buf_resize(&out, out.len - 1);
    return out.ptr;
}

static bool plainly_differs(char in_glob, char in_name)
{
    return is_word(in_glob) && in_glob != in_name;
}

static bool part_matches(struct str glob, struct str name)
{
    if (glob.len > NAME_MAX || name.len > NAME_MAX ||
        (glob.len && name.len &&
         (plainly_differs(*glob.ptr, *name.ptr) ||
          plainly_differs(glob.ptr[glob.len - 1], name.ptr[name.len - 1]))))
        return false;
    char glob_text[NAME_MAX + 1], name_text[NAME_MAX + 1];
    *(char *)mempcpy(glob_text, glob.ptr, glob.len) = '\0';
    *(char *)mempcpy(name_text, name.ptr, name.len) = '\0';
    return fnmatch(glob_text, name_text, 0) == 0;
}

static bool parts_match(struct str glob, struct str path, bool at_any_depth)
{
    struct str glob_part, name;

    if (!str_next(&glob, '/', &glob_part))
        return true;
    if (str_is(glob_part, "**"))
        return parts_match(glob, path, true);
    while (str_next(&path, '/', &name)) {
        if (part_matches(glob_part, name) && parts_match(glob, path, false))
            return true;
        if (!at_any_depth)
            break;
    }
    return false;
}

uint64_t path_endings(const char *path)
{
    uint64_t bits = 0;

    for (struct str rest = str_of(path), part; str_next(&rest, '/', &part);) {
        const char *end = part.ptr + part.len;

        if (part.len > 1 && (is_word(end[-2]) || end[-2] == '.') && is_word(end[-1]))
            bits |= 1ULL << (unsigned)(end[-2] * 11 + end[-1]) % 64;
    }
    return bits;
}

/* Every path that matches holds it, and few others do. It may be empty. */
static const char *last_word(const char *glob)
{
    const char *start = glob + strlen(glob);

    while (start > glob && is_word(start[-1]))
        start--;
    return start;
}

bool glob_matches(const char *glob, const char *path)
{
    const char *word = last_word(glob);

    if (!strstr(path, word))
        return false;
    if (word == glob + 2 && str_starts(str_of(glob), "*.") && str_ends(str_of(path), glob + 1))
        return true;
    const char *slash = strchr(glob, '/');
    const bool anchored = slash && slash[1];
    struct str name = str_of(path);
    if (str_ends(str_of(glob), "/") && !same(glob, "./"))
        name.len = (size_t)((strrchr(path, '/') ? strrchr(path, '/') : path) - path);
    if (str_starts(str_of(glob), "./"))
        return parts_match(str_of(glob + 2), name, false);
    return *glob && parts_match(str_of(glob + (*glob == '/')), name, !anchored);
}

bool globs_match(const strings *globs, const char *path)
{
    EACH (glob, *globs)
        if (glob_matches(*glob, path))
            return true;
    return false;
}
