/* The command line of a check. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "project/units/flags.h"
#include "validate/compiler/compile.h"

#include <errno.h>

const char *compiler_of(const struct check *check)
{
    const struct unit *unit = check->unit;
    const char *host = unit->host_compiler.count ? unit->host_compiler.items[0] : NULL;

    return !host               ? check->toolkit->nvcc
           : strchr(host, '/') ? path_resolve(lasting(), unit->folder, host)
                               : host;
}

/* An include folder may reach the tree through a link, or from above. */
static const char *redirect_folders(const struct scratch_tree *scratch, const char *value)
{
    const char *root = scratch->layout->root;
    strings folders = {0};

    for (struct str rest = str_of(value), part; str_next(&rest, ',', &part);) {
        const char *folder = str_cstr(lasting(), part),
                   *real = *folder == '/' ? fs_real_path(lasting(), folder) : NULL;

        PUSH(lasting(), folders,
             real && (path_below(root, real) || path_below(real, root) ||
                      layout_entry(scratch->layout, real))
                 ? scratch_path(scratch, lasting(), real)
                 : scratch_redirect(scratch, lasting(), str_of(folder)).ptr);
    }
    return strings_join(lasting(), &folders, ",");
}

static const char *redirect_path(const struct check *check, const struct scratch_tree *scratch,
                                 const struct command *command, const char *value)
{
    const char *path = redirect_folders(scratch, value);

    if (check->unit->host_compiler.count || is_shell_safe(path))
        return path;
    return safe_path(scratch, path_resolve(lasting(), command->folder, path));
}

static bool add_redirected(const struct check *check, const struct scratch_tree *scratch,
                           const strings *args, struct command *command)
{
    const flags list = flags_read(lasting(), args);

    EACH (flag, list)
        EACH (each, flag->words) {
            const char *word = *each;

            if ((flag->role == FLAG_FOLDER || flag->role == FLAG_FORCED) &&
                each == &LAST(flag->words) && *flag->value) {
                const char *path = redirect_path(check, scratch, command, flag->value);

                if (!path)
                    return false;
                word = format(lasting(), "%.*s%s", (int)(strlen(word) - strlen(flag->value)), word,
                              path);
            } else if (flag->role != FLAG_HOST_COMPILER) {
                word = scratch_redirect(scratch, lasting(), str_of(word)).ptr;
            }
            PUSH(lasting(), command->argv, word);
        }
    return true;
}

/* In C, a call of a removed function is only a warning, which -w hides even when it is made an
 * error. So -w goes, and with it what would make errors of the other warnings that it hid. */
static strings strict_about_calls(const strings *args, bool nvcc)
{
    static struct regex *_Atomic silence, *_Atomic silence_or_error;
    const char *line = strings_join(lasting(), args, " ");
    const bool silenced = regex_test(
        regex_once(&silence, "(?<![^ ,=\"'])(?:-w|--disable-warnings|--no-warnings)(?![^ ,\"'])"),
        str_of(line));
    struct regex *dropped = regex_once(
        &silence_or_error, "(?<![^ ,=\"'])(?:-w|--disable-warnings|--no-warnings|-pedantic-errors|"
                           "--?Werror(?:=[^ ,\"']+)?)(?![^ ,\"'])");
    const flags list = flags_read(lasting(), args);
    strings kept = {0};

    EACH (flag, list) {
        if (silenced && flag->role != FLAG_HOST && flag->role != FLAG_PLAIN &&
            regex_test(dropped, str_of(flag->words.items[0])))
            continue;
        EACH (each, flag->words) {
            struct str word = str_of(*each);

            if (silenced && flag->role == FLAG_HOST)
                regex_replace(lasting(), dropped, &word, S("-Wno-error"));
            PUSH(lasting(), kept, str_cstr(lasting(), word));
        }
    }
    PUSH(lasting(), kept,
         format(lasting(), "%s-Werror=implicit-function-declaration", nvcc ? "-Xcompiler=" : ""));
    return kept;
}

static void add_language(const struct unit *unit, strings *argv)
{
    const bool nvcc = !unit->host_compiler.count;

    /* nvcc only passes such a file on to the host compiler, which is to see it as a build's own
     * call of that compiler would: without nvcc's macros. */
    if (nvcc && unit->origin != UNIT_FROM_DATABASE && unit->dialect != DIALECT_CUDA)
        PUSH(lasting(), *argv,
             "-Xcompiler=-U__NVCC__,-U__CUDA_ARCH_LIST__,-Xpreprocessor,-U__CUDACC_VER_MAJOR__");
    PUSH(lasting(), *argv, "-x");
    PUSH(lasting(), *argv,
         unit->dialect == DIALECT_C     ? "c"
         : unit->dialect == DIALECT_CXX ? "c++"
         : nvcc                         ? "cu"
                                        : "cuda");
}

const char *working_folder(const struct unit *unit)
{
    const char *real = fs_real_path(lasting(), unit->folder);

    return real ? real : unit->folder;
}

static const char *source_for(const struct run *run, const struct unit *unit,
                              const struct state *state)
{
    const struct file *moved =
        change_moves_to(plan_change(run->plan, unit->file), state->selection);
    const char *path = (moved ? moved : unit->file)->path,
               *source = path_relative(lasting(), working_folder(unit), path);

    if (!unit->host_compiler.count && !is_shell_safe(path))
        return safe_source(state->scratch, scratch_path(state->scratch, lasting(), path));
    return is_one_of(*source, "-@") ? format(lasting(), "./%s", source) : source;
}

bool unit_command(struct run *run, const struct check *check, const struct state *state,
                  struct command *command)
{
    const struct unit *unit = check->unit;
    strings args = migrated_args(check, state->selection);
    const char *source;
    struct error err;

    if (!scratch_enter(state->scratch, state, &err))
        return run_fault(run, "%s", err.message);
    if (unit->dialect == DIALECT_C)
        args = strict_about_calls(&args, !unit->host_compiler.count);
    *command =
        (struct command){.folder = scratch_path(state->scratch, lasting(), working_folder(unit))};
    PUSH(lasting(), command->argv, compiler_of(check));
    if (!add_redirected(check, state->scratch, &args, command) ||
        !(source = source_for(run, unit, state)))
        return run_fault(run, "cannot write in %s: %s", state->scratch->base, strerror(errno));
    add_language(unit, &command->argv);
    PUSH(lasting(), command->argv, source);
    return true;
}
