/* Makes sense of what a run of a build left behind. Its processes say whether it has failed, and
 * its output only says why. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/shell.h"
#include "project/units/flags.h"
#include "validate/build/attempt.h"

struct reading {
    const struct builder *builder;
    struct arena *arena;
    const struct project_build *build;
    const struct build_record *record;
    const struct state *state;
    struct attempt *attempt;
    size_t first_step;
    struct map products;    /* of its compiles of the tree's sources */
    struct map build_files; /* a folder to the `strings` that programs working there read */
    struct map told;        /* the errors so far that lie outside the tree */
};

static bool is_tree_file(const struct reading *r, const char *path)
{
    return path_below(r->builder->root, path) &&
           (layout_entry(&r->builder->layout, path) || state_file(r->state, path));
}

build_errors errors_of_call(const struct builder *builder, const struct compiler_call *call,
                            const struct state *state)
{
    struct arena *arena = builder->arena;
    struct str output = str_trim(call->output), first = S("");

    if (!call->failed)
        return (build_errors){0};
    build_errors errors = diagnostics_read(arena, call->output, builder->scratch, call->folder);
    const char *command = shell_join(arena, &call->argv);
    str_next(&output, '\n', &first);
    if (!errors.count)
        PUSH(arena, errors,
             build_error_saying(format(arena, "%s failed: %.*s", path_name(call->argv.items[0]),
                                       SPAN(str_trim(first))),
                                ""));
    EACH (error, errors)
        error->command = command;
    diagnostics_locate(&errors, state);
    return errors;
}

/* A header that the build makes lies only in the copy, which is searched last. */
static void add_generated_folders(const struct reading *r, const struct compiler_call *call,
                                  struct database_entry *entry)
{
    strings folders = {0}, args = {0};

    flags_folders(&entry->args, entry->folder, &folders);
    PUSH(r->arena, folders, path_folder(r->arena, entry->file));
    strings_add_all(r->arena, &args, &entry->args);
    EACH (folder, folders)
        EACH (path, call->reads)
            if (path_below(r->builder->root, *folder) && path_below(*folder, *path) &&
                !fs_exists(*path) && language_of_name(path_name(*path)) == LANGUAGE_CUDA &&
                !state_file(r->state, *path)) {
                PUSH(r->arena, args, "-isystem");
                PUSH(r->arena, args, scratch_path(r->builder->scratch, r->arena, *folder));
                break;
            }
    entry->args = args;
}

static bool is_for_hip(const struct compiler_call *call)
{
    EACH (word, call->argv)
        if (same(*word, "hip") || same(*word, "-xhip"))
            return true;
    return false;
}

/* A unit that the build copies or includes before it compiles it is compiled all the same. */
static void note_cuda(const struct reading *r, const struct build_step *step, const char *path)
{
    if (dialect_of_name(path_name(path)) != DIALECT_CUDA &&
        (dialect_of_name(path_name(path)) == DIALECT_HEADER ||
         !strings_have(&r->builder->cuda_units, path)))
        return;
    EACH (unit, r->builder->cuda_units)
        if (!is_tree_file(r, path) && same(path_name(*unit), path_name(path)) &&
            map_get(&r->attempt->reads, str_of(*unit)))
            path = *unit;
    if (!is_tree_file(r, path))
        return;
    r->attempt->tries_cuda = true;
    if (step_compiles(step))
        map_add(r->arena, &r->attempt->cuda, str_of(path));
}

static void note_read(const struct reading *r, const char *path)
{
    if (path_below(r->builder->root, path) && map_add(r->arena, &r->attempt->reads, str_of(path)))
        PUSH(r->arena, r->attempt->read_list, path);
}

static void note_access(struct reading *r, const struct access *access)
{
    note_read(r, access->path);
    if (!is_tree_file(r, access->path) ||
        language_of_name(path_name(access->path)) == LANGUAGE_CUDA)
        return;
    strings *list = map_get(&r->build_files, str_of(access->folder));
    if (!list)
        map_put(r->arena, &r->build_files, str_of(access->folder), list = NEW(r->arena, strings));
    PUSH(r->arena, *list, access->path);
}

/* Those that programs working in the folder read, or else in the nearest one above that has any. */
static strings build_files_for(const struct reading *r, const char *folder)
{
    for (; path_below(r->builder->root, folder) && !same(folder, "/");
         folder = path_folder(r->arena, folder)) {
        const strings *list = map_get(&r->build_files, str_of(folder));

        if (list)
            return *list;
    }
    return (strings){0};
}

static bool is_probe_place(const char *path)
{
    static struct regex *_Atomic slot;

    return regex_test(regex_once(&slot,
                                 "CMakeFiles/(?:CMakeTmp|CMakeScratch|[\\d.]+/|Check|_CMake)|"
                                 "meson-private|\\bconf(?:test|mf|inc)|^/dev/null$"),
                      str_of(path));
}

/* A build may ask the compiler what it can do, and then expects some calls to fail. */
static bool is_probe(const struct reading *r, const struct build_step *step)
{
    static struct regex *_Atomic slot;
    const char *output =
        path_resolve(r->arena, step->call.folder, call_output(r->arena, &step->call.argv));

    if (is_probe_place(output) || path_below(r->builder->folder.path, output))
        return true;
    EACH (entry, step->entries)
        if (!regex_test(
                regex_once(&slot,
                           "(?i)(?:^|[/_.-])(?:probes?|ha(?:s|ve)|try|features?|detect)[/_.-]"),
                str_of(path_below(r->builder->root, entry->file))))
            return false;
    if (step->entries.count)
        return process_succeeded(&r->record->outcome);
    EACH (path, step->call.reads)
        if (is_tree_file(r, *path) || map_get(&r->products, str_of(*path)))
            return false;
    return true;
}

/* A script may fall back on other options, or on one job. */
static bool is_made_up_for(const struct reading *r, const struct compiler_call *failed)
{
    const char *output = call_output(r->arena, &failed->argv);

    for (const struct compiler_call *call = failed + 1; call <= &LAST(r->record->calls); call++) {
        bool is_alike = !call->failed && same(call->folder, failed->folder) &&
                        same(call_output(r->arena, &call->argv), output);

        EACH (word, failed->argv)
            is_alike =
                is_alike && (**word == '-' || dialect_of_name(path_name(*word)) == DIALECT_HEADER ||
                             strings_have(&call->argv, *word));
        if (is_alike)
            return true;
    }
    return false;
}

static void add_step(struct reading *r, const struct compiler_call *call)
{
    struct attempt *attempt = r->attempt;
    struct build_step *step = NEW(r->arena, struct build_step);
    database_entries all = {0};

    *step = (struct build_step){*call, .build = (size_t)(r->build - r->builder->builds.items)};
    /* Bazel works in a folder of links that mirrors the workspace. */
    if (r->build->system == SYSTEM_BAZEL && path_below(r->builder->folder.path, call->folder))
        step->call.folder = r->build->folder;
    database_add_command(&call->argv, step->call.folder, &all, &(struct error){0});
    EACH (entry, all) {
        entry->file =
            scratch_real_path(r->builder->scratch, r->arena, "", str_of(entry->file + 1), NULL);
        if (is_tree_file(r, entry->file)) {
            add_generated_folders(r, call, entry);
            PUSH(r->arena, step->entries, *entry);
        }
    }
    EACH (path, call->reads)
        note_read(r, *path);
    if (call->failed && (is_probe(r, step) || is_made_up_for(r, call)))
        return;
    step->errors = errors_of_call(r->builder, &step->call, r->state);
    PUSH(r->arena, attempt->steps, step);
    EACH (path, call->products)
        if (step->entries.count)
            map_add(r->arena, &r->products, str_of(*path));
    if (is_for_hip(call))
        step->entries.count = all.count = 0;
    EACH (entry, step->entries) {
        const struct build_step *known = step_for(attempt, entry->file);

        if (!known ||
            (step_compiles(known) && (!step_compiles(step) || step->build < known->build)))
            map_put(r->arena, &attempt->step_of, str_of(entry->file), step);
    }
    /* FindCUDA lists a unit's includes before it compiles it, and stops if that fails. */
    if ((all.count || call->failed) &&
        (call_is_nvcc(&call->argv) || strstr(path_name(call->argv.items[0]), "clang") ||
         str_starts(str_of(path_name(call->argv.items[0])), "nvc")))
        EACH (path, call->reads)
            note_cuda(r, step, *path);
}

const struct build_step *step_for(const struct attempt *attempt, const char *source)
{
    return map_get(&attempt->step_of, str_of(source));
}

bool step_compiles(const struct build_step *step)
{
    if (!step)
        return false;
    EACH (error, step->errors)
        if (error->from != FROM_LINKER)
            return false;
    return true;
}

/* The folder of a Make or Ninja that failed, and did not succeed later with the same goals. */
static const char *failed_make(const struct reading *r)
{
    const accesses *all = &r->record->accesses;

    EACH (access, *all) {
        bool counts = access->kind == ACCESS_MAKE_FAILED && !is_probe_place(access->folder) &&
                      !is_probe_place(access->path) && !strstr(access->path, "clean");

        for (const struct access *later = access; counts && later <= &LAST(*all); later++)
            counts = later->kind != ACCESS_MAKE_DONE || !same(later->folder, access->folder) ||
                     !same(later->path, access->path);
        if (counts)
            return access->folder;
    }
    return NULL;
}

/* A tool may name a file from a folder that the output does not tell. It is the one that the build
 * read under that name, if there is just one. */
static void find_file(const struct reading *r, struct build_error *error, const strings *likely)
{
    const char *name = path_below(r->build->folder, error->at.path), *found = NULL;
    size_t count = 0;

    if (!name || map_get(&r->attempt->reads, str_of(error->at.path)) || !*name)
        return;
    const char *ending = format(r->arena, "/%s", name);
    EACH (other, *(likely->count ? likely : &r->attempt->read_list))
        if (str_ends(str_of(*other), ending) && !(found && same(found, *other))) {
            found = *other;
            count++;
        }
    if (count == 1)
        error->at.path = found;
    diagnostics_locate(&(build_errors){error, 1, 1}, r->state);
}

static bool is_in_tree(const struct reading *r, const struct build_error *error)
{
    EACH (use, error->uses)
        if (path_below(r->builder->root, use->path))
            return true;
    return !*error->at.path || path_below(r->builder->root, error->at.path);
}

/* A library's headers can say the same many thousand times. */
static void add_error(struct reading *r, const struct build_error *error)
{
    if (is_in_tree(r, error) ||
        map_add(r->arena, &r->told,
                str_of(format(r->arena, "%s\n%s", error->message, error->command))))
        PUSH(r->arena, r->attempt->errors, *error);
}

/* FindCUDA and PyTorch add an error of their own to each of the compiler's, and Make tells of the
 * recipe whose compiler wrote to a log. */
static bool only_relays(const struct reading *r, const struct build_error *error)
{
    static struct regex *_Atomic slot;

    for (size_t i = r->first_step; error->stage == STAGE_RECIPE && i < r->attempt->steps.count;
         i++) {
        const struct build_step *step = r->attempt->steps.items[i];
        const char *output = path_name(call_output(r->arena, &step->call.argv));

        if (step->errors.count && (!*output || strstr(error->message, output)))
            return true;
    }
    return regex_test(regex_once(&slot,
                                 "^(?:Error generating|RuntimeError: Error (?:compiling|building)|"
                                 "subprocess.CalledProcessError)"),
                      str_of(error->message));
}

static void add_step_errors(struct reading *r, struct build_step *step, const struct map *recipes,
                            struct map *messages)
{
    const strings build_files =
        step->errors.count ? build_files_for(r, step->call.folder) : (strings){0};
    strings sources = {0};

    EACH (entry, step->entries)
        PUSH(r->arena, sources, entry->file);
    EACH (error, step->errors) {
        const struct build_error *printed = map_get(recipes, str_of(error->message));

        if (printed && (error->is_at_recipe = !*error->at.path)) {
            error->at = printed->at;
            find_file(r, error, &build_files);
        }
        error->build_files = build_files;
        error->sources = sources;
        map_add(r->arena, messages, str_of(error->message));
        add_error(r, error);
    }
}

/* configure says only what it was looking for. The probe that it gave up on says what is amiss. */
static void add_last_probe(const struct reading *r, struct build_error *error)
{
    const compiler_calls *calls = &r->record->calls;

    if (!str_starts(str_of(error->message), "configure: error") || !calls->count)
        return;
    const build_errors errors = errors_of_call(r->builder, &LAST(*calls), r->state);
    if (errors.count)
        error->notes = format(r->arena, "its last probe failed: %s", errors.items[0].message);
}

static void gather_errors(struct reading *r, const char *failed_folder)
{
    const struct outcome *outcome = &r->record->outcome;
    const size_t known = r->attempt->errors.count;
    build_errors printed =
        diagnostics_read(r->arena, r->record->output, r->builder->scratch, r->build->folder);
    struct map recipes = {0}, messages = {0};

    diagnostics_locate(&printed, r->state);
    EACH (error, printed)
        if (error->is_at_recipe && !map_get(&recipes, str_of(error->message)))
            map_put(r->arena, &recipes, str_of(error->message), error);
    for (size_t i = r->first_step; i < r->attempt->steps.count; i++)
        add_step_errors(r, r->attempt->steps.items[i], &recipes, &messages);
    EACH (error, printed)
        if (!map_get(&messages, str_of(error->message)) &&
            !(messages.count && only_relays(r, error))) {
            find_file(r, error, &(strings){0});
            add_last_probe(r, error);
            add_error(r, error);
        }
    if (outcome->code)
        r->attempt->ending =
            format(r->arena, "%s %s", r->build->command, process_describe(r->arena, outcome));
    if (r->attempt->errors.count == known)
        PUSH(r->arena, r->attempt->errors,
             build_error_saying(
                 outcome->code
                     ? r->attempt->ending
                     : format(r->arena, "%s has a part that fails, in %s", r->build->command,
                              path_relative(r->arena, r->builder->root, failed_folder)),
                 last_lines(r->arena, r->record->output)));
}

void read_record(const struct builder *builder, size_t build, const struct build_record *record,
                 const struct state *state, struct attempt *attempt)
{
    static struct regex *_Atomic killed;
    struct reading r = {builder, builder->arena, &builder->builds.items[build],     record,
                        state,   attempt,        .first_step = attempt->steps.count};
    const char *failed_folder = failed_make(&r);

    EACH (access, record->accesses)
        if (access->kind == ACCESS_READ)
            note_access(&r, access);
    EACH (call, record->calls)
        add_step(&r, call);
    /* A file that moves is read where it goes. */
    EACH (edited, state->files) {
        const struct move *move = (*edited)->change ? (*edited)->change->move : NULL;

        if (move && map_get(&attempt->reads, str_of(move->to->file->path)))
            note_read(&r, str_cstr(r.arena, str_of(move->from->file->path)));
    }
    attempt->reads_unseen |= r.build->system == SYSTEM_BAZEL;
    for (size_t i = r.first_step; i < attempt->steps.count; i++) {
        const struct build_step *step = attempt->steps.items[i];

        EACH (entry, step->entries)
            if (step_compiles(step))
                map_add(r.arena, &attempt->compiled, str_of(entry->file));
        failed_folder = step->errors.count ? step->call.folder : failed_folder;
        if (regex_test(
                regex_once(&killed,
                           "^Killed\\b|Killed signal|died due to signal 9|out of memory alloc"),
                step->call.output))
            attempt->breakdown = last_lines(r.arena, step->call.output);
    }
    if (process_succeeded(&record->outcome) && !failed_folder)
        return;
    attempt->finishes = false;
    gather_errors(&r, failed_folder);
}
