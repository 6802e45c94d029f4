/* What a check's result depends on, and so when the cache may answer for the compiler. */
#include "base/fs.h"
#include "base/path.h"
#include "project/units/flags.h"
#include "project/units/header_search.h"
#include "validate/compiler/compile.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SCRIPT_SIZE_LIMIT = 1 << 20 };

static const char *version_of(struct run *run, struct map *known, const char *program)
{
    const char *version = map_get(known, str_of(program));
    struct command command = {0};
    struct outcome outcome;

    PUSH(lasting(), command.argv, program);
    PUSH(lasting(), command.argv, "--version");
    if (!version && run_child(run, lasting(), "--version", &command, &outcome))
        map_put(lasting(), known, str_of(program), version = str_cstr(lasting(), outcome.out));
    return version ? version : "";
}

static const char *host_compiler_behind(const strings *args)
{
    const flags list = flags_read(lasting(), args);
    const char *named = getenv("NVCC_CCBIN");

    EACH (flag, list)
        if (flag->role == FLAG_HOST_COMPILER)
            named = flag->value;
    return fs_find_program(lasting(), !named                ? "gcc"
                                      : fs_is_folder(named) ? path_join(lasting(), named, "gcc")
                                                            : named);
}

static void witness(struct run *run, const strings *reads)
{
    pthread_mutex_lock(&run->lock);
    EACH (path, *reads)
        if (!map_get(&run->witnessed, str_of(*path))) {
            PUSH(lasting(), run->witnessed_paths, str_cstr(lasting(), str_of(*path)));
            map_add(lasting(), &run->witnessed, str_of(LAST(run->witnessed_paths)));
        }
    pthread_mutex_unlock(&run->lock);
}

/* A wrapper script or a file of options. What is larger is a real program, with a version. */
static void add_content(struct run *run, const char *path, struct buf *out)
{
    struct stat info;

    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size > SCRIPT_SIZE_LIMIT)
        return;
    buf_printf(out, "%" PRIx64 "\n", cache_hash_of(run->settings->cache, path));
    witness(run, &(strings){&path, 1, 1});
}

/* Any part of an option may name a file: -Xcompiler=@flags, -specs=my.specs. */
static void add_named_files(struct run *run, const char *word, const char *folder, struct buf *out)
{
    struct arena scratch = {0};

    for (size_t len; *word; word += len + (word[len] != '\0'))
        if ((len = strcspn(word, " ,=@")) && *word != '-')
            add_content(run,
                        path_resolve(&scratch, folder, str_cstr(&scratch, (struct str){word, len})),
                        out);
    arena_release(&scratch);
}

static const char *identity_of(struct run *run, const struct check *check, struct map *versions)
{
    static const char *const variables[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "CPATH",
                                            "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    const struct unit *unit = check->unit;
    const char *program = compiler_of(check), *found = fs_find_program(lasting(), program),
               *host = unit->host_compiler.count ? NULL : host_compiler_behind(&check->args);
    const flags list = flags_read(lasting(), &check->args);
    struct buf out = {.arena = lasting()};

    buf_printf(&out, "%s\n%s%s", program, version_of(run, versions, program),
               host ? version_of(run, versions, host) : "");
    add_content(run, found, &out);
    add_content(run, found ? format(lasting(), "%s.profile", found) : NULL, &out);
    add_content(run, host, &out);
    for (size_t i = 0; i < COUNT(variables); i++) {
        const char *value = getenv(variables[i]);

        buf_printf(&out, "%s\n", value ? value : "");
        add_named_files(run, value ? value : "", unit->folder, &out);
    }
    EACH (flag, list)
        if (!flag->clang)
            add_named_files(run, LAST(flag->words), unit->folder, &out);
    return out.ptr;
}

bool identify_compilers(struct run *run)
{
    struct map versions = {0};

    EACH (item, run->checks) {
        struct check *check = *item;

        check->compiler = identity_of(run, check, &versions);
        check->folders =
            search_folders(run->plan->tree, &check->args, check->unit->folder, check->toolkit);
    }
    return !run->faulty;
}

struct str cache_key(const struct run *run, const struct check *check, const struct state *state,
                     const char *work)
{
    /* With the root left out, a cache serves a checkout in another place too. */
    const struct scratch_tree rootless = {.base = run->layout.root};
    struct buf key = {.arena = lasting()};
    const strings args = migrated_args(check, state->selection);

    buf_printf(&key, "verify 5 %s\n%s\n%s\n%s\n%d %d\n", work, check->compiler, check->unit->folder,
               check->unit->file->name, check->unit->dialect,
               check->unit->origin == UNIT_FROM_DATABASE);
    wire_put(&key,
             scratch_strip(&rootless, lasting(), str_of(strings_join(lasting(), &args, "\n"))));
    EACH (file, check->unit->reads.list) {
        const struct edited *edited = state_file(state, (*file)->path);

        buf_printf(&key, "%s %" PRIx64 "\n", (*file)->name, edited ? edited->hash : (*file)->hash);
    }
    EACH (edited, state->files)
        if (file_set_has(&check->files, (*edited)->file))
            buf_printf(&key, "%" PRIx64 "\n", (*edited)->hash);
    return scratch_strip(&rootless, lasting(), buf_str(&key));
}

static struct search_state search_state_of(const struct run *run, const struct check *check,
                                           const struct state *state)
{
    return (struct search_state){run->settings->cache, check->folders, &state->hashes,
                                 &state->texts};
}

bool cache_lookup(struct run *run, const struct check *check, struct str key,
                  const struct state *state, struct wire *value)
{
    const struct search_state around = search_state_of(run, check, state);
    struct arena scratch = {0};
    strings reads;

    *value = (struct wire){0};
    const bool found = result_get(&around, key, &value->rest, &scratch, &reads);
    if (found)
        witness(run, &reads);
    run->cache_hits += found;
    arena_release(&scratch);
    return found;
}

void cache_store(struct run *run, const struct check *check, struct str key,
                 const struct state *state, const strings *reads, struct str value)
{
    const struct search_state around = search_state_of(run, check, state);

    witness(run, reads);
    result_put(&around, key, reads, value);
}

/* A file with edits was compiled as it was planned for, and writing looks at it again. */
const char *changed_meanwhile(const struct run *run)
{
    EACH (path, run->witnessed_paths)
        if (!state_file(&run->before, *path) && cache_is_fresh(run->settings->cache, *path))
            return *path;
    return NULL;
}
