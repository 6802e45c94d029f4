/* Starts commands in the copy, enclosed and watched. */
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/sink.h"
#include "validate/build/attempt.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct advance {
    const struct builder *builder;
    size_t calls, output;
    time_t asked;
};

/* A build may take hours, so the timeout holds for each compile. Bazel says nothing of that kind
 * while it loads, but its output does. */
static bool has_advanced(void *context, size_t output)
{
    struct advance *advance = context;
    const struct advance known = *advance;

    if (time(NULL) == known.asked)
        return false;
    *advance = (struct advance){known.builder, calls_count(known.builder->folder.path), output,
                                time(NULL)};
    show_progress("building; calls of the compiler", advance->calls, 0);
    return advance->calls > known.calls ||
           (known.builder->builds.items[0].system == SYSTEM_BAZEL && output > known.output);
}

static const char *put_first(struct arena *arena, const char *variable, const char *folders)
{
    const char *old = watch_variable(variable);

    return format(arena, "%s=%s%s%s", variable, folders, *old ? ":" : "", old);
}

static void add_old_toolkit(const struct builder *builder, strings *env)
{
    static const char *const homes[] = {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"};
    const struct builder_toolkit *old = &builder->settings.old_toolkit;
    const char *new_root = builder->settings.toolkit.root;
    struct arena *arena = builder->arena;
    const char *real = fs_real_path(arena, new_root),
               *libraries = format(arena, "%s/lib64:%s/lib", old->target, old->target);

    for (size_t i = 0; i < COUNT(homes); i++)
        PUSH(arena, *env, format(arena, "%s=%s", homes[i], old->root));
    PUSH(arena, *env, put_first(arena, "PATH", path_folder(arena, old->nvcc)));
    PUSH(arena, *env, put_first(arena, "LD_LIBRARY_PATH", libraries));
    PUSH(
        arena, *env,
        put_first(arena, "LIBRARY_PATH", format(arena, "%s:%s/lib/stubs", libraries, old->target)));
    PUSH(arena, *env, format(arena, WATCH_OLD_TOOLKIT "=%s", old->target));
    PUSH(arena, *env, format(arena, "CUDACXX=%s", old->nvcc));
    PUSH(arena, *env, format(arena, WATCH_OLD_NVCC "=%s", old->nvcc));
    PUSH(arena, *env, format(arena, WATCH_OLD_ARCHITECTURE "=%u", builder->old_architecture));
    /* A distribution's toolkit shares its folder with all other libraries. */
    PUSH(arena, *env,
         format(arena, WATCH_NEW_TOOLKIT "=" USUAL_TOOLKIT ":%s",
                real && !same(real, "/usr") ? real : USUAL_TOOLKIT));
}

static struct command command_in_copy(const struct builder *builder, const char *line,
                                      struct build_mode mode)
{
    struct arena *arena = builder->arena;
    const struct builder_settings *settings = &builder->settings;
    const char *top = scratch_path(builder->scratch, arena, builder->root),
               *nvcc_folder = path_folder(arena, settings->toolkit.nvcc);
    strings env = {0};

    PUSH(arena, env, format(arena, "TMPDIR=%s/" TEMPORARY_FOLDER, builder->folder.path));
    PUSH(arena, env, format(arena, "TORCH_EXTENSIONS_DIR=%s/.cushift", top));
    /* Those of a make that started us are no business of the project's. */
    PUSH(arena, env,
         mode.is_parallel ? format(arena, "MAKEFLAGS=-j%u -Otarget", parallel_jobs())
                          : "MAKEFLAGS=");
    PUSH(arena, env, "MAKELEVEL=0");
    /* Rules wait for messages in English. */
    PUSH(arena, env, "LANGUAGE=en");
    if (mode.is_old_side) {
        add_old_toolkit(builder, &env);
    } else if (settings->puts_nvcc_on_path && !mode.lacks_nvcc) {
        PUSH(arena, env, put_first(arena, "PATH", nvcc_folder));
        PUSH(arena, env, format(arena, WATCH_ADDED_PATH "=%s:", nvcc_folder));
    }
    if (mode.linker_log) {
        PUSH(arena, env, "LD_DEBUG=libs");
        PUSH(arena, env, format(arena, "LD_DEBUG_OUTPUT=%s", mode.linker_log));
    }
    if (mode.checks_order)
        PUSH(arena, env, WATCH_SAME_SOURCES "=1");
    if (mode.retries)
        PUSH(arena, env, WATCH_RETRY "=1");
    if (builder->layout.redirect)
        line = scratch_redirect(builder->scratch, arena, str_of(line)).ptr;
    return (struct command){enclosed_command(&builder->enclosure, line), top, env,
                            .timeout = settings->timeout};
}

struct outcome run_plainly(struct builder *builder, const char *line, struct build_mode mode,
                           bool merges_output)
{
    struct command command = command_in_copy(builder, line, mode);
    struct outcome outcome = {NOT_STARTED, 0, S(""), S("")};

    command.merges_output = merges_output;
    if (!builder->fault)
        outcome = process_run(builder->arena, &command);
    outcome.out = scratch_strip(builder->scratch, builder->arena, outcome.out);
    outcome.err = scratch_strip(builder->scratch, builder->arena, outcome.err);
    if (interrupted())
        builder_fault(builder, "interrupted");
    else if (!process_succeeded(&outcome) && (lacks_space(outcome.out) || lacks_space(outcome.err)))
        builder_fault(builder, "%s ran out of space in %s", line, builder->folder.path);
    if (builder->settings.verbose && (outcome.out.len || outcome.err.len))
        notice("%s:\n%.*s%.*s", line, SPAN(outcome.out), SPAN(outcome.err));
    return outcome;
}

static const char *as_real(const struct builder *builder, const char *text)
{
    return scratch_strip(builder->scratch, builder->arena, str_of(text)).ptr;
}

static strings all_as_real(const struct builder *builder, const strings *list)
{
    strings real = {0};

    EACH (text, *list)
        PUSH(builder->arena, real, as_real(builder, *text));
    return real;
}

/* Without a namespace, a real path leads past the copy to the old text. */
static void check_bypass(struct builder *builder, const struct compiler_call *call)
{
    const struct state *state = builder->scratch->state;

    if (builder->enclosure.protection != PROTECTION_REDIRECTS)
        EACH (path, call->reads)
            if (state_file(state, *path) && differs_from_disk(state_file(state, *path)))
                builder_fault(
                    builder, "the build reads %s by a path that leads past the edited copy", *path);
}

/* A NUL in the output would hide what follows it. */
static struct str as_text(const struct builder *builder, struct str bytes)
{
    char *text = (char *)bytes.ptr;

    for (char *nul = text; (nul = memchr(nul, '\0', bytes.len - (size_t)(nul - text)));)
        *nul = ' ';
    return scratch_strip(builder->scratch, builder->arena, bytes);
}

struct build_record run_watched(struct builder *builder, const char *line, struct build_mode mode)
{
    struct arena *arena = builder->arena;
    const char *log = path_join(arena, builder->folder.path, "accesses");
    const strings watching =
        watch_environment(arena, builder->folder.path, builder->layout.root, log);
    struct command command = command_in_copy(builder, line, mode);
    struct build_record record = {.outcome.ending = NOT_STARTED, .output = S("")};

    if (builder->fault)
        return record;
    strings_add_all(arena, &command.env, &watching);
    command.merges_output = true;
    command.has_advanced = has_advanced;
    command.context = &(struct advance){.builder = builder};
    record.outcome = process_run(arena, &command);
    show_progress(NULL, 0, 0);
    record.output = as_text(builder, record.outcome.out);
    record.calls = calls_collect(arena, builder->folder.path);
    record.accesses = watch_read_log(arena, log);
    unlink(log);
    EACH (call, record.calls) {
        check_bypass(builder, call);
        call->folder = as_real(builder, call->folder);
        call->output = as_text(builder, call->output);
        call->spelled = call->argv;
        call->argv = all_as_real(builder, &call->argv);
        call->reads = all_as_real(builder, &call->reads);
        call->products = all_as_real(builder, &call->products);
    }
    EACH (access, record.accesses) {
        access->folder = as_real(builder, access->folder);
        access->path = as_real(builder, access->path);
    }
    if (builder->settings.verbose && record.output.len)
        notice("%s:\n%s", line, record.output.ptr);
    return record;
}
