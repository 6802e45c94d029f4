#include "project/units/units.h"
#include "base/fs.h"
#include "base/path.h"
#include "project/units/flags.h"
#include "syntax/lex/lexer.h"

/* Adds the options of `args` that verifying keeps, with include paths made absolute. */
static void add_args(struct arena *arena, struct unit *unit, const strings *args,
                     const char *folder)
{
    struct arena scratch = {0};
    const flags list = flags_read(&scratch, args);

    EACH (flag, list) {
        const bool moved =
            !same(folder, unit->folder) && flag->value &&
            (flag->role == FLAG_FOLDER ||
             (flag->role == FLAG_FORCED && fs_exists(path_resolve(arena, folder, flag->value))));

        if (flag->role == FLAG_LANGUAGE && flag->value)
            unit->dialect = str_among(str_of(flag->value), "c c-header") ? DIALECT_C
                            : str_starts(str_of(flag->value), "cu")      ? DIALECT_CUDA
                                                                         : DIALECT_CXX;
        else if (flag->role == FLAG_RELOCATABLE)
            PUSH(arena, unit->args, "-rdc=true");
        else if (moved) {
            PUSH(arena, unit->args, flag->clang);
            PUSH(arena, unit->args, path_resolve(arena, folder, flag->value));
        } else if (flag->role != FLAG_OUTPUT && flag->role != FLAG_NO_CODE &&
                   flag->role != FLAG_INPUT)
            strings_add_all(arena, &unit->args, &flag->words);
    }
    arena_release(&scratch);
}

/* The user's arguments are nvcc's, so a host compiler gets only those it shares. */
static void add_user_args(struct arena *arena, struct unit *unit, const strings *args,
                          const char *folder)
{
    strings shared = {0}, expanded = {0};

    /* The compiler will tell of an options file that cannot be read. */
    if (flags_expand(arena, args, folder, &expanded, &(struct error){0}))
        args = &expanded;
    if (unit->host_compiler.count) {
        const flags list = flags_read(arena, args);

        EACH (flag, list)
            if (flag->clang && flag->value &&
                (unit->dialect != DIALECT_C || !strstr(flag->value, "++")))
                flags_for_clang(&flag->words, folder, true, &shared);
    }
    add_args(arena, unit, unit->host_compiler.count ? &shared : args, folder);
}

static void add_settings(struct arena *arena, const struct build *build, struct unit *unit)
{
    EACH (entry, build->settings->path_flags) {
        const char *name = path_below(entry->folder, unit->file->path);

        if (!entry->glob || (name && glob_matches(entry->glob, name)))
            add_user_args(arena, unit, &entry->args, entry->folder);
    }
}

static struct unit *new_unit(struct file *file, enum unit_origin origin, const char *folder)
{
    struct unit *unit = NEW(lasting(), struct unit);

    *unit = (struct unit){file, origin, file->dialect, folder, .reads = {lasting()}};
    return unit;
}

/* A database also lists assembly and Fortran. With -x, a file of any name is a source. */
static bool is_compiled_as_c(const struct database_entry *entry, const char *path)
{
    struct arena scratch = {0};
    const flags list = flags_read(&scratch, &entry->args);
    bool found = language_of_name(path_name(path)) == LANGUAGE_CUDA;

    EACH (flag, list)
        found |= flag->role == FLAG_LANGUAGE && str_among(str_of(flag->value), "c c++ cu cuda");
    arena_release(&scratch);
    return found;
}

static bool is_compiled_alike(const struct unit *a, const struct unit *b)
{
    bool alike = same(a->folder, b->folder) && a->args.count == b->args.count;

    for (size_t i = 0; alike && i < a->args.count; i++)
        alike = same(a->args.items[i], b->args.items[i]);
    return alike;
}

static void add_entry(struct build *build, const struct database_entry *entry)
{
    const char *real = fs_real_path(lasting(), entry->file), *name = path_name(entry->compiler);

    /* bear also records the host compiler that nvcc starts, which gets these options. */
    if (!real || !is_compiled_as_c(entry, real) ||
        (strings_have(&entry->args, "-D__NVCC__") && strings_have(&entry->args, "-Wno-psabi")))
        return;
    struct unit *unit = new_unit(tree_file(build->tree, real), UNIT_FROM_DATABASE, entry->folder);
    unit->file->language = LANGUAGE_CUDA;
    unit->file->has_command = true;
    if (!strstr(name, "nvcc")) {
        PUSH(lasting(), unit->host_compiler, entry->compiler);
        if (unit->dialect == DIALECT_HEADER || (unit->dialect == DIALECT_C && strstr(name, "++")))
            unit->dialect = DIALECT_CXX;
    } else if (unit->dialect == DIALECT_HEADER) {
        unit->dialect = DIALECT_CUDA;
    }
    struct arena scratch = {0};
    add_args(&scratch, unit, &entry->args, entry->folder);
    add_settings(&scratch, build, unit);
    /* Neighbours in a database mostly have the same options, and then share one list of them. */
    const struct unit *last = build->all.count ? LAST(build->all) : NULL;
    const bool alike = last && is_compiled_alike(last, unit);
    unit->args = alike ? last->args : flags_keep(&unit->args);
    if (!alike)
        flags_folders(&unit->args, unit->folder, &build->tree->search_folders);
    arena_release(&scratch);
    PUSH(lasting(), build->all, unit);
}

static const char *find_database(const struct build *build)
{
    const char *named = build->settings->database;
    const char *const folders[] = {build->tree->cwd, build->tree->root};

    if (named)
        return fs_is_folder(named) ? path_join(lasting(), named, "compile_commands.json") : named;
    for (size_t i = 0; i < 2 * COUNT(folders); i++) {
        const char *path =
            format(lasting(), "%s/%scompile_commands.json", folders[i / 2], i % 2 ? "build/" : "");

        if (path_below(build->tree->root, path) && fs_exists(path))
            return path_relative(lasting(), build->tree->cwd, path);
    }
    return NULL;
}

bool build_open(struct build *build, struct error *err)
{
    const struct build_settings *settings = build->settings;
    struct tree *tree = build->tree;
    database_entries entries = settings->learnt ? *settings->learnt : (database_entries){0};
    strings inside = {0};

    if (build->toolkits.count)
        tree->toolkit_folders = build->toolkits.items[0].include_folders;
    build->database = settings->learnt ? NULL : find_database(build);
    if (build->database && !database_read(build->database, &entries, err))
        return false;
    EACH (entry, entries)
        add_entry(build, entry);
    EACH (entry, settings->path_flags)
        flags_folders(&entry->args, entry->folder, &tree->search_folders);
    EACH (folder, tree->search_folders)
        if ((path_below(tree->root, *folder) || path_below(*folder, tree->root)) &&
            fs_is_folder(*folder))
            PUSH(lasting(), inside, *folder);
    tree->search_folders = inside;
    return true;
}

bool holds_device_code(struct tree *tree, struct file *file)
{
    struct arena scratch = {0};
    struct str text;
    bool found = false;

    if (file_read(tree, file, &scratch, &text, &(struct error){0}) &&
        (strstr(text.ptr, "__global__") || strstr(text.ptr, "__device__") ||
         strstr(text.ptr, "<<<"))) {
        const struct tokens tokens = lex(&scratch, LANGUAGE_CUDA, text);
        const struct outline *outline = file_outline(tree, file, &text);

        for (size_t at = 1; !found && at < tokens.count; at++) {
            if (tokens.items[at].in_directive ||
                !token_among(&tokens, at, "__global__ __device__ <<<"))
                continue;
            int32_t branch = branch_at(outline, tokens.items[at].start);
            found = is_unconditional(outline, branch);
        }
    }
    arena_release(&scratch);
    return found;
}

static bool needs_dependency(struct tree *tree, const struct unit *unit, const strings *folders,
                             const struct dependency *dependency)
{
    EACH (file, unit->reads.list)
        EACH (link, *graph_links(tree, *file))
            if (!link->target && regex_test(dependency->reaching, str_of(link->include->path)) &&
                !folders_have(folders, link->include->path))
                return true;
    return false;
}

/* Its flags come before the user's, so that those win. */
static void add_dependency(struct build *build, struct unit *unit,
                           const struct dependency *dependency)
{
    strings *folders = map_get(&build->installed, str_of(dependency->name));
    const strings own = unit->args;

    if (!folders) {
        *(folders = NEW(lasting(), strings)) = dependency_folders(dependency);
        map_put(lasting(), &build->installed, str_of(dependency->name), folders);
    }
    if (!folders->count)
        return;
    unit->args = (strings){0};
    add_args(lasting(), unit, &dependency->flags, unit->folder);
    strings_add_all(lasting(), &unit->args, &own);
    EACH (folder, *folders) {
        PUSH(lasting(), unit->args, "-isystem");
        PUSH(lasting(), unit->args, *folder);
    }
}

const struct dependency *absent_dependency(const struct build *build, const char *include)
{
    EACH (dependency, build->dependencies) {
        const strings *folders = map_get(&build->installed, str_of(dependency->name));

        if (folders && !folders->count && regex_test(dependency->reaching, str_of(include)))
            return dependency;
    }
    return NULL;
}

static struct unit *infer_unit(struct build *build, struct file *file, enum unit_origin origin)
{
    struct unit *unit = new_unit(file, origin, build->tree->root);
    strings folders = {0};

    if (origin == UNIT_LONE_HEADER ||
        (unit->dialect != DIALECT_CUDA && holds_device_code(build->tree, file)))
        unit->dialect = DIALECT_CUDA;
    add_settings(lasting(), build, unit);
    flags_folders(&unit->args, unit->folder, &folders);
    graph_add_included(build->tree, file, &folders, &unit->reads);
    EACH (read, unit->reads.list) {
        if (str_ends(str_of((*read)->path), ".cu"))
            unit->dialect = DIALECT_CUDA;
        EACH (link, *graph_links(build->tree, *read)) {
            const struct link_target *target = link_choose(link, &folders);

            if (target && target->via && !strings_have(&folders, target->via)) {
                PUSH(lasting(), folders, target->via);
                PUSH(
                    lasting(), unit->args,
                    format(lasting(), "-I%s", path_relative(lasting(), unit->folder, target->via)));
            }
        }
    }
    EACH (dependency, build->dependencies)
        if (needs_dependency(build->tree, unit, &folders, dependency))
            add_dependency(build, unit, dependency);
    return unit;
}

static void add_reader(struct build *build, struct unit *unit, const struct file *file)
{
    units *readers = map_get(&build->readers, file_key(file));

    if (!readers)
        map_put(lasting(), &build->readers, file_key(file), readers = NEW(lasting(), units));
    PUSH(lasting(), *readers, unit);
}

void unit_add_read(struct build *build, struct unit *unit, struct file *file)
{
    if (file_set_add(&unit->reads, file) && unit->origin <= UNIT_INFERRED)
        add_reader(build, unit, file);
}

static void find_reads(struct build *build, struct unit *unit, const strings *folders)
{
    struct arena scratch = {0};
    const flags list = flags_read(&scratch, &unit->args);

    graph_add_included(build->tree, unit->file, folders, &unit->reads);
    EACH (flag, list)
        if (flag->role == FLAG_FORCED) {
            const char *real =
                fs_real_path(&scratch, path_resolve(&scratch, unit->folder, flag->value));
            struct file *forced = real ? tree_file(build->tree, real)
                                       : graph_resolve(build->tree, unit->file, flag->value, true);

            if (forced)
                graph_add_included(build->tree, forced, folders, &unit->reads);
        }
    EACH (file, unit->reads.list)
        add_reader(build, unit, *file);
    arena_release(&scratch);
}

static void find_all_reads(struct build *build, size_t first)
{
    strings folders = {0};

    for (size_t i = first; i < build->all.count; i++) {
        struct unit *unit = build->all.items[i];

        if (i == first || !is_compiled_alike(build->all.items[i - 1], unit)) {
            folders.count = 0;
            flags_folders(&unit->args, unit->folder, &folders);
        }
        find_reads(build, unit, &folders);
    }
}

const units *build_units(struct build *build)
{
    if (build->complete)
        return &build->all;
    build->complete = true;
    find_all_reads(build, 0);
    const size_t listed = build->all.count;
    EACH (file, *tree_files(build->tree))
        if ((*file)->language == LANGUAGE_CUDA && (*file)->dialect != DIALECT_HEADER &&
            !graph_includers(build->tree, *file)->count &&
            !map_get(&build->readers, file_key(*file)))
            PUSH(lasting(), build->all, infer_unit(build, *file, UNIT_INFERRED));
    find_all_reads(build, listed);
    return &build->all;
}

static struct unit *unit_alone(struct build *build, struct file *file, enum unit_origin origin)
{
    struct unit *unit = map_get(&build->lone, file_key(file));

    if (!unit)
        map_put(lasting(), &build->lone, file_key(file), unit = infer_unit(build, file, origin));
    return unit;
}

units units_reading(struct build *build, struct file *file)
{
    struct arena scratch = {0};
    struct file_set above = {.arena = &scratch};
    struct file *top = file;
    units lone = {0};

    build_units(build);
    const units *readers = map_get(&build->readers, file_key(file));
    if (readers)
        return *readers;
    graph_add_including(build->tree, file, &above);
    for (size_t i = above.list.count; i--;)
        if (!above.list.items[i]->includers.count)
            top = above.list.items[i];
    arena_release(&scratch);
    PUSH(lasting(), lone, unit_alone(build, top, UNIT_LONE_HEADER));
    return lone;
}

static bool is_only_included(const struct build *build, const struct file *file)
{
    const units *readers = map_get(&build->readers, file_key(file));

    if (!readers || file->dialect == DIALECT_HEADER)
        return false;
    EACH (unit, *readers)
        if ((*unit)->file == file || (*unit)->origin != UNIT_INFERRED)
            return false;
    return true;
}

units units_included(struct build *build, struct file *file)
{
    struct arena scratch = {0};
    struct file_set above = {.arena = &scratch};
    units list = {0};

    build_units(build);
    graph_add_including(build->tree, file, &above);
    EACH (source, above.list)
        if (is_only_included(build, *source))
            PUSH(lasting(), list, unit_alone(build, *source, UNIT_INCLUDED));
    arena_release(&scratch);
    return list;
}
