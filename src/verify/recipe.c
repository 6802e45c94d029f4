/* The command line of a check, and the cache key that stands for it. */
#include "base/fs.h"
#include "base/path.h"
#include "source/flags.h"
#include "verify/compile.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *compiler_of(const struct check *check)
{
    const struct unit *unit = check->unit;
    const char *host = unit->host_compiler.count ? unit->host_compiler.items[0] : NULL;

    return !host               ? check->toolkit->nvcc
           : strchr(host, '/') ? path_resolve(lasting(), unit->folder, host)
                               : host;
}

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

static const char *host_compiler_behind(const struct unit *unit)
{
    const flags list = flags_read(lasting(), &unit->args);
    const char *named = getenv("NVCC_CCBIN");

    EACH (flag, list)
        if (flag->role == FLAG_HOST_COMPILER)
            named = flag->value;
    return fs_find_program(lasting(), !named                ? "gcc"
                                      : fs_is_folder(named) ? path_join(lasting(), named, "gcc")
                                                            : named);
}

bool identify_compilers(struct run *run)
{
    static const char *const variables[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "CPATH",
                                            "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    struct buf environment = {.arena = lasting()};
    struct map known = {0};

    for (size_t i = 0; i < COUNT(variables); i++)
        buf_printf(&environment, "%s\n", getenv(variables[i]) ? getenv(variables[i]) : "");
    EACH (item, run->checks) {
        struct check *check = *item;

        if (!check->unit)
            continue;
        const char *program = compiler_of(check), *host = check->unit->host_compiler.count
                                                              ? NULL
                                                              : host_compiler_behind(check->unit);
        check->compiler = format(lasting(), "%s\n%s%s%s", program, version_of(run, &known, program),
                                 host ? version_of(run, &known, host) : "", environment.ptr);
    }
    return !run->faulty;
}

/* An include folder may reach the tree through a link, or from above. */
static const char *redirect_folders(const struct shadow *shadow, const char *value)
{
    const char *root = shadow->layout->root;
    strings folders = {0};

    for (struct str rest = str_of(value), part; str_next(&rest, ',', &part);) {
        const char *folder = str_cstr(lasting(), part),
                   *real = *folder == '/' ? fs_real_path(lasting(), folder) : NULL;

        PUSH(lasting(), folders,
             real && (path_below(root, real) || path_below(real, root) ||
                      strings_have(&shadow->layout->redirected, real))
                 ? format(lasting(), "%s%s", shadow->folder, real)
                 : shadow_redirect(shadow, folder));
    }
    return strings_join(lasting(), &folders, ",");
}

static void add_redirected(const struct shadow *shadow, const strings *args, strings *argv)
{
    const flags list = flags_read(lasting(), args);

    EACH (flag, list)
        for (size_t i = 0; i < flag->count; i++) {
            const char *word = args->items[flag->first + i];
            const bool has_path = (flag->role == FLAG_FOLDER || flag->role == FLAG_FORCED) &&
                                  i + 1 == flag->count && *flag->value;

            PUSH(lasting(), *argv,
                 has_path ? format(lasting(), "%.*s%s", (int)(strlen(word) - strlen(flag->value)),
                                   word, redirect_folders(shadow, flag->value))
                 : flag->role == FLAG_HOST_COMPILER ? word
                                                    : shadow_redirect(shadow, word));
        }
}

const char *working_folder(const struct unit *unit)
{
    const char *real = fs_real_path(lasting(), unit->folder);

    return real ? real : unit->folder;
}

bool unit_command(struct run *run, const struct check *check, const struct state *state,
                  struct command *command)
{
    const struct unit *unit = check->unit;
    const strings args = migrated_args(check, state->selection);
    const bool nvcc = !unit->host_compiler.count;
    const char *source = path_relative(lasting(), working_folder(unit), unit->file->path);
    struct error err;

    if (!shadow_enter(state->shadow, state, &err))
        return run_fault(run, "%s", err.message);
    *command = (struct command){
        .folder = format(lasting(), "%s%s", state->shadow->folder, working_folder(unit))};
    PUSH(lasting(), command->argv, compiler_of(check));
    add_redirected(state->shadow, &args, &command->argv);
    /* Otherwise a call of a removed function is only a warning. */
    if (unit->dialect == DIALECT_C)
        PUSH(lasting(), command->argv,
             format(lasting(), "%s-Werror=implicit-function-declaration",
                    nvcc ? "-Xcompiler=" : ""));
    PUSH(lasting(), command->argv, "-x");
    PUSH(lasting(), command->argv,
         unit->dialect == DIALECT_C     ? "c"
         : unit->dialect == DIALECT_CXX ? "c++"
         : nvcc                         ? "cu"
                                        : "cuda");
    PUSH(lasting(), command->argv, *source == '-' ? format(lasting(), "./%s", source) : source);
    return true;
}

struct str cache_key(const struct run *run, const struct check *check, const struct state *state,
                     const char *work)
{
    /* With the root left out, a cache serves a checkout in another place too. */
    const struct shadow rootless = {.folder = run->layout.root};
    struct buf key = {.arena = lasting()};

    buf_printf(&key, "verify 3 %s\n", work);
    if (check->unit) {
        const strings args = migrated_args(check, state->selection);

        buf_printf(&key, "%s\n%s\n%s\n%d\n", check->compiler, check->unit->folder,
                   check->unit->file->name, check->unit->dialect);
        wire_put_text(
            &key, str_cstr(lasting(), shadow_strip(&rootless, lasting(),
                                                   str_of(strings_join(lasting(), &args, "\n")))));
    }
    EACH (file, check->unit ? check->unit->reads.list : check->files.list) {
        const struct edited *edited = state_file(state, (*file)->path);

        buf_printf(&key, "%s %" PRIx64 "\n", (*file)->name, edited ? edited->hash : (*file)->hash);
    }
    EACH (edited, state->files)
        if ((*edited)->file->is_new && file_set_has(&check->files, (*edited)->file))
            buf_printf(&key, "%" PRIx64 "\n", (*edited)->hash);
    return shadow_strip(&rootless, lasting(), buf_str(&key));
}

bool cache_lookup(struct run *run, struct str key, const struct state *state, struct wire *value)
{
    *value = (struct wire){0};
    if (!cache_get(run->settings->cache, key, &state->hashes, &value->rest))
        return false;
    run->cache_hits++;
    return true;
}
