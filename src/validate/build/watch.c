#include "validate/build/watch.h"
#include "base/fs.h"
#include "base/map.h"
#include "base/path.h"

#include <stdlib.h>

/* The program holds the library, so that it needs no file beside it. */
__asm__(".pushsection .rodata\n"
        "watch_library: .incbin \"" WATCH_LIBRARY "\"\n"
        "watch_library_end:\n"
        ".popsection");
extern const char watch_library[], watch_library_end[];

bool watch_install(struct arena *arena, const char *scratch)
{
    return fs_write(
        path_join(arena, scratch, WATCH_LIBRARY),
        (struct str){watch_library, (uintptr_t)watch_library_end - (uintptr_t)watch_library});
}

const char *watch_variable(const char *name)
{
    const char *value = getenv(name);

    return value ? value : "";
}

static const char *added_to(struct arena *arena, const char *variable, const char *value)
{
    const char *old = watch_variable(variable);

    return format(arena, "%s=%s%s%s", variable, old, *old ? ":" : "", value);
}

strings watch_environment(struct arena *arena, const char *scratch, const char *root,
                          const char *log)
{
    const char *self = fs_real_path(arena, "/proc/self/exe");
    strings env = {0};

    PUSH(arena, env, added_to(arena, "LD_PRELOAD", path_join(arena, scratch, WATCH_LIBRARY)));
    PUSH(arena, env, format(arena, WATCH_WRAPPER "=%s", self ? self : ""));
    PUSH(arena, env, format(arena, WATCH_LOG "=%s", log));
    PUSH(arena, env, format(arena, WATCH_SCRATCH "=%s", scratch));
    PUSH(arena, env, format(arena, WATCH_ROOT "=%s", root));
    /* A program with AddressSanitizer refuses to start after another library. */
    PUSH(arena, env, added_to(arena, "ASAN_OPTIONS", "verify_asan_link_order=0"));
    /* On a hit, the compiler's command and what it reads would go unseen. */
    PUSH(arena, env, "CCACHE_DISABLE=1");
    return env;
}

accesses watch_read_log(struct arena *arena, const char *log)
{
    struct arena scratch = {0};
    struct str rest = {0}, folder, path;
    struct map seen = {0};
    accesses list = {0};

    fs_read(&scratch, log, &rest);
    while (str_next(&rest, '\0', &folder) && folder.len && str_next(&rest, '\0', &path)) {
        if (*folder.ptr == ACCESS_MAKE_FAILED || *folder.ptr == ACCESS_MAKE_DONE) {
            PUSH(arena, list,
                 {(enum access_kind) * folder.ptr, str_cstr(arena, str_from(folder, 1)),
                  str_cstr(arena, path)});
            continue;
        }
        if (!map_add(&scratch, &seen, (struct str){folder.ptr, folder.len + 1 + path.len}))
            continue;
        const char *whole =
                       *path.ptr == '/' ? path.ptr : path_join(&scratch, folder.ptr + 1, path.ptr),
                   *real = fs_real_path(&scratch, whole);
        PUSH(arena, list,
             {(enum access_kind) * folder.ptr, intern(str_from(folder, 1)),
              intern(str_of(real ? real : path_resolve(&scratch, "/", whole)))});
    }
    arena_release(&scratch);
    return list;
}
