#include "validate/compiler/compile.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/shell.h"

#include <inttypes.h>

enum { OUTPUT_SHOWN = 600 };

struct compile_call {
    struct run *run;
    const struct check *check;
    const struct state *state;
    struct arena arena;
    const char *from; /* the real folder that it works in */
    strings reads;
    struct compilation result;
};

/* Make rules: a target, a colon, and paths with their spaces escaped. */
static void read_dependencies(struct compile_call *a, struct str text)
{
    struct buf word = {.arena = &a->arena};
    bool past_target = false, bypassed;

    for (const char *at = text.ptr; at <= text.ptr + text.len; at++) {
        at += *at == '\\' && at[1] == '\n';
        if (*at && !is_space(*at)) {
            at += (*at == '\\' && is_one_of(at[1], " #")) || (*at == '$' && at[1] == '$');
            buf_addc(&word, *at);
            continue;
        }
        if (str_ends(buf_str(&word), ":")) {
            past_target = true;
        } else if (word.len && past_target) {
            const char *real =
                scratch_real_path(a->state->scratch, lasting(), a->from, buf_str(&word), &bypassed);
            const struct edited *edited = state_file(a->state, real);

            PUSH(lasting(), a->reads, real);
            if (bypassed && edited && edited->lines.count)
                a->result.bypassed = edited->file->name;
        }
        past_target &= *at != '\n' || (at > text.ptr && at[-1] == '\\');
        word = (struct buf){.arena = &a->arena};
    }
}

/* A compiler that stops early names no dependencies. Its errors then hold for as long as the
 * files in sight stay, and no missing header turns up. */
static void guess_dependencies(struct compile_call *a)
{
    const struct check *check = a->check;
    strings folders = {0};

    strings_add_all(lasting(), &folders, &check->folders);
    EACH (file, check->files.list)
        PUSH(lasting(), a->reads, (*file)->path);
    EACH (error, a->result.errors) {
        for (size_t i = 0; i <= error->uses.count; i++) {
            const char *path = i ? error->uses.items[i - 1].path : error->at.path;

            if (*path) {
                PUSH(lasting(), a->reads, path);
                strings_add_new(lasting(), &folders, path_folder(lasting(), path));
            }
        }
        for (size_t i = 0; *error->missing && i < folders.count; i++)
            PUSH(lasting(), a->reads, path_resolve(lasting(), folders.items[i], error->missing));
    }
}

static bool has_device_side(const struct unit *unit)
{
    return !unit->host_compiler.count && unit->dialect == DIALECT_CUDA;
}

static void add_depth(const struct check *check, enum depth depth, strings *argv)
{
    const bool nvcc = !check->unit->host_compiler.count, cuda = has_device_side(check->unit);

    PUSH(lasting(), *argv,
         depth == DEPTH_LIST            ? "-M"
         : depth == DEPTH_PROBE && cuda ? "-fatbin"
                                        : "-c");
    if (depth == DEPTH_PROBE && !cuda)
        PUSH(lasting(), *argv, nvcc ? "-Xcompiler=-fsyntax-only" : "-fsyntax-only");
    else if (depth == DEPTH_PROBE && check->toolkit->version >= FAST_COMPILE_SINCE)
        PUSH(lasting(), *argv, "-Ofc=max");
}

/* A launcher may judge CUDA by the device pass alone, so the content goes into an option. */
static void add_launcher(const struct compile_call *a, struct str key, struct command *command)
{
    strings argv = {0};

    strings_add_all(lasting(), &argv, &a->run->settings->launcher);
    strings_add_all(lasting(), &argv, &command->argv);
    if (!a->check->unit->host_compiler.count) {
        PUSH(lasting(), argv, "-Xcompiler");
        PUSH(lasting(), argv, format(lasting(), "-frandom-seed=%" PRIx64, str_hash(key)));
    }
    command->argv = argv;
    PUSH(lasting(), command->env, format(lasting(), "CCACHE_BASEDIR=%s", a->state->scratch->base));
    PUSH(lasting(), command->env, "CCACHE_NOHASHDIR=1");
}

static bool run_compiler(struct compile_call *a, enum depth depth, struct str key)
{
    struct run *run = a->run;
    const struct scratch_tree *scratch = a->state->scratch;
    const char *object = run_temporary(run, ".o"), *dependencies = run_temporary(run, ".d");
    /* nvcc's own -MD would run the host pass, and name what only that reads. */
    const bool device_only = depth == DEPTH_PROBE && has_device_side(a->check->unit);
    struct command command;
    struct outcome outcome;
    struct str rules;

    if (!unit_command(run, a->check, a->state, &command))
        return false;
    a->from = command.folder + strlen(scratch->base);
    add_depth(a->check, depth, &command.argv);
    if (run->settings->verbose)
        notice("%s: cd %s && %s", a->state == &run->before ? "before" : "after",
               shell_quote(lasting(), a->from),
               scratch_strip(scratch, lasting(), str_of(shell_join(lasting(), &command.argv))).ptr);
    PUSH(lasting(), command.argv, "-o");
    PUSH(lasting(), command.argv, depth == DEPTH_LIST ? dependencies : object);
    if (device_only)
        PUSH(lasting(), command.argv, "-Xcompiler=-MD,-MF,-");
    else if (depth != DEPTH_LIST)
        strings_add_all(lasting(), &command.argv,
                        &(strings){(const char *[]){"-MD", "-MF", dependencies}, 3, 3});
    if (run->settings->launcher.count && depth != DEPTH_LIST)
        add_launcher(a, key, &command);
    if (!run_child(run, &a->arena, a->check->label, &command, &outcome))
        return false;
    run->compiler_runs++;
    if (device_only)
        read_dependencies(a, outcome.out);
    else if (fs_read(&a->arena, dependencies, &rules))
        read_dependencies(a, rules);
    const bool produced = a->reads.count && (depth != DEPTH_FULL || fs_exists(object));
    fs_remove(object);
    fs_remove(dependencies);
    if (!outcome.code)
        return produced || run_fault(run, "%s reported success on %s but wrote no output",
                                     command.argv.items[0], a->check->label);
    const struct str output =
        str_of(format(&a->arena, "%s\n%s", outcome.err.ptr, device_only ? "" : outcome.out.ptr));
    a->result.errors = diagnostics_read(lasting(), output, scratch, a->from);
    if (!a->reads.count || device_only)
        guess_dependencies(a);
    return a->result.errors.count ||
           run_fault(run, "%s %s on %s without naming an error: %.*s", command.argv.items[0],
                     process_describe(&a->arena, &outcome), a->check->label,
                     (int)MIN(str_trim(output).len, OUTPUT_SHOWN), str_trim(output).ptr);
}

static struct str encode(const struct compile_call *a)
{
    const char *root = a->run->layout.root;
    struct buf out = {.arena = lasting()};
    strings names = {0};

    EACH (path, a->reads)
        if (path_below(root, *path))
            PUSH(lasting(), names, path_below(root, *path));
    diagnostics_put(&out, &a->result.errors, root);
    wire_put_strings(&out, &names);
    wire_put_text(&out, a->result.bypassed);
    return buf_str(&out);
}

static struct compilation decode(struct wire *in, const char *root)
{
    struct compilation result = {.errors = diagnostics_get(lasting(), in, root)};

    result.reads = wire_strings(lasting(), in);
    EACH (name, result.reads)
        *name = path_join(lasting(), root, *name);
    const struct str bypassed = wire_get(in);
    result.bypassed = bypassed.len ? bypassed.ptr : NULL;
    return result;
}

bool compile(struct run *run, const struct check *check, const struct state *state,
             enum depth depth, struct compilation *result)
{
    static const char *const works[] = {"compile", "compile again", "probe", "list"};
    const struct str key = cache_key(run, check, state, works[depth]);
    struct wire value;

    if (!cache_lookup(run, check, key, state, &value)) {
        struct compile_call attempt = {run, check, .state = state};
        const bool ran = run_compiler(&attempt, depth == DEPTH_AGAIN ? DEPTH_FULL : depth, key);

        arena_release(&attempt.arena);
        if (!ran)
            return false;
        value.rest = encode(&attempt);
        cache_store(run, check, key, state, &attempt.reads, value.rest);
        if (depth == DEPTH_AGAIN)
            cache_store(run, check, cache_key(run, check, state, works[DEPTH_FULL]), state,
                        &attempt.reads, value.rest);
    }
    *result = decode(&value, run->layout.root);
    diagnostics_locate(&result->errors, state);
    return true;
}
