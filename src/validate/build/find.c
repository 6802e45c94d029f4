#include "validate/build/find.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/shell.h"
#include "project/graph.h"
#include "project/origin.h"

enum { CHOICES_SHOWN = 8 };

/* Of one system's files in a folder, the first counts. */
static const struct marker {
    const char *name;
    enum build_system system;
} markers[] = {
    {"CMakeLists.txt", SYSTEM_CMAKE}, {"GNUmakefile", SYSTEM_MAKE},
    {"makefile", SYSTEM_MAKE},        {"Makefile", SYSTEM_MAKE},
    {"configure", SYSTEM_AUTOTOOLS},  {"configure.ac", SYSTEM_AUTOTOOLS},
    {"meson.build", SYSTEM_MESON},    {"setup.py", SYSTEM_SETUP_PY},
    {"MODULE.bazel", SYSTEM_BAZEL},   {"WORKSPACE.bazel", SYSTEM_BAZEL},
    {"WORKSPACE", SYSTEM_BAZEL},      {"SConstruct", SYSTEM_SCONS},
};

/* How surely a build compiles CUDA. */
enum relevance { UNRELATED, USES_TOOLKIT, HOLDS_CUDA, NAMES_CUDA };

struct candidate {
    struct project_build build;
    struct str text;
    enum relevance relevance;
    bool has_units; /* CUDA sources lie below it, or it names one */
};

typedef LIST(struct candidate) candidates;

struct finder {
    struct arena *arena;
    struct tree *tree;
    const char *start;
    struct map cuda_folders; /* those with a CUDA source somewhere below */
};

static const char *quoted(struct arena *arena, const char *name)
{
    return shell_quote(arena, *name == '-' ? path_join(arena, ".", name) : name);
}

/* meson refuses a folder with sources, and a folder that CMake did not make may have the name of
 * one of its programs. */
static bool is_in_use(struct arena *arena, const char *folder, enum build_system system)
{
    strings names = {0};

    if (!fs_list(arena, folder, &names))
        return true;
    const bool may_clash =
        system == SYSTEM_CMAKE && !fs_exists(path_join(arena, folder, "CMakeCache.txt"));
    EACH (name, names)
        if (str_among(str_of(*name), "CMakeLists.txt meson.build") ||
            (may_clash && fs_is_folder(path_join(arena, folder, *name))))
            return true;
    return false;
}

/* The project may have a script or a folder of the usual name. */
static const char *free_folder(struct arena *arena, const struct project_build *build)
{
    const char *usual = path_join(arena, build->folder, "build");
    struct stat info;

    return lstat(usual, &info) == 0 && is_in_use(arena, usual, build->system) ? "cushift-build"
                                                                              : "build";
}

/* By its name from the folder that holds its package, so that relative imports work. */
static const char *import_command(struct arena *arena, const struct project_build *build)
{
    struct str name = str_of(path_below(build->folder, build->file));

    name.len -= strlen(str_ends(name, "/__init__.py") ? "/__init__.py" : ".py");
    char *module = (char *)str_cstr(arena, name);
    for (char *slash = module; (slash = strchr(slash, '/'));)
        *slash = '.';
    return has_match(str_of(module), "^[A-Za-z_]\\w*(?:\\.[A-Za-z_]\\w*)*$")
               ? format(arena, "python3 -c 'import %s'", module)
               : format(arena, "python3 %s", quoted(arena, path_below(build->folder, build->file)));
}

static const char *file_option(struct arena *arena, const struct project_build *build)
{
    const char *name = path_below(build->folder, build->file);

    return str_among(str_of(name), "GNUmakefile makefile Makefile")
               ? ""
               : format(arena, " -f %s", quoted(arena, name));
}

static const char *command_of(const struct finder *f, const struct project_build *build,
                              struct build_variant variant)
{
    struct arena *arena = f->arena;
    const char *more = variant.arguments,
               *out = variant.is_in_source ? "." : free_folder(arena, build);
    struct str text = S("");

    switch (build->system) {
    case SYSTEM_CMAKE:
        return format(arena, "cmake -G 'Unix Makefiles' -S . -B %s%s%s && cmake --build %s -- -k",
                      out, architecture_settings(arena, f->tree, build), more, out);
    case SYSTEM_AUTOTOOLS:
        return format(
            arena, "%s%s./configure%s && make -k",
            str_ends(str_of(build->file), ".ac") || variant.regenerates ? "autoreconf -fi && " : "",
            str_ends(str_of(build->file), ".ac") || fs_find_program(arena, build->file) ? ""
                                                                                        : "sh ",
            more);
    case SYSTEM_MESON:
        return format(arena, "meson setup %s%s && ninja -C %s -k 0", out, more, out);
    case SYSTEM_SETUP_PY:
        return format(arena, "%spython3 setup.py build%s%s", variant.environment,
                      same(out, "build") ? "" : " -b cushift-build", more);
    case SYSTEM_BAZEL:
        return "bazel --batch build -k //...";
    case SYSTEM_SCONS:
        return "scons -k";
    case SYSTEM_SCRIPT:
        fs_read(arena, build->file, &text);
        return format(arena, "%s %s", has_match(text, "\\A#! ?/bin/sh\\b") ? "sh" : "bash",
                      quoted(arena, path_name(build->file)));
    case SYSTEM_README:
        fs_read(arena, build->file, &text);
        return documented_compile(arena, text);
    case SYSTEM_TORCH_LOAD:
        return import_command(arena, build);
    default:
        return format(arena, "make -k%s%s%s", file_option(arena, build), more,
                      architecture_settings(arena, f->tree, build));
    }
}

static struct project_build with_command(const struct finder *f, struct project_build build,
                                         struct build_variant variant)
{
    const char *name = path_below(f->tree->root, build.folder);

    build.command = command_of(f, &build, variant);
    if (*name)
        build.command = format(f->arena, "cd %s && %s", quoted(f->arena, name), build.command);
    return build;
}

static struct candidate candidate_of(const struct finder *f, enum build_system system,
                                     const char *folder, const char *path, struct str text)
{
    const bool holds = map_get(&f->cuda_folders, str_of(folder)),
               uses = has_match(text, "(?i)^[^#\\n]*(?:nvcc|cuda)");
    const bool names = has_match(
        text,
        "(?i)^[^#\\n]*(?:nvcc|\\.cu\\b|cuda_(?:add_(?:exec|lib)|compile|library)|CUDAExtension|"
        "(?:project|enable_language)\\s*\\([^)]*[\\s('\"]cuda\\b)");
    /* A package of Python alone builds nothing below it. */
    const bool builds =
        system != SYSTEM_SETUP_PY || has_match(text, "(?i)ext_modules|cmake|cmdclass");

    return (struct candidate){
        with_command(f, (struct project_build){system, .folder = folder, .file = path},
                     (struct build_variant){"", .arguments = ""}),
        text,
        names || (uses && holds) ? NAMES_CUDA
        : holds && builds        ? HOLDS_CUDA
        : uses                   ? USES_TOOLKIT
                                 : UNRELATED,
        holds || has_match(text, "^[^#\\n]*\\S\\.cu\\b")};
}

static bool has_system(const candidates *list, enum build_system system)
{
    EACH (candidate, *list)
        if (candidate->build.system == system)
            return true;
    return false;
}

/* Whether it is only a part, or a product, of another build. */
static bool is_subordinate(const struct tree *tree, enum build_system system, const char *folder,
                           struct str text)
{
    if (system == SYSTEM_MAKE)
        return has_match(text, "\\A# (?:CMAKE generated|Makefile.in generated by automake)");
    return (system == SYSTEM_CMAKE || system == SYSTEM_MESON) && !same(folder, tree->root) &&
           !has_match(text, "(?i)^\\s*(?:project|cmake_minimum_required)\\s*\\(");
}

static candidates candidates_in(const struct finder *f, const char *folder)
{
    candidates list = {0};

    for (const struct marker *marker = markers; marker < markers + COUNT(markers); marker++) {
        const char *path = path_join(f->arena, folder, marker->name);
        struct str text;

        if (!has_system(&list, marker->system) &&
            !(marker->system == SYSTEM_AUTOTOOLS && has_system(&list, SYSTEM_MAKE)) &&
            fs_read(f->arena, path, &text) &&
            !is_subordinate(f->tree, marker->system, folder, text))
            PUSH(f->arena, list, candidate_of(f, marker->system, folder, path, text));
    }
    /* A Makefile that runs CMake knows its options. A setup.py that does only packs the result,
     * which it has built for release. */
    EACH (outer, list)
        if (list.items[0].build.system == SYSTEM_CMAKE && outer != list.items &&
            has_match(outer->text, "^[^#\\n]*\\bcmake\\b")) {
            struct candidate *chosen = outer->build.system == SYSTEM_MAKE ? outer : list.items;

            if (outer->build.system == SYSTEM_SETUP_PY &&
                has_match(outer->text, "CMAKE_BUILD_TYPE"))
                chosen->build = with_command(
                    f, chosen->build,
                    (struct build_variant){"", .arguments = " -DCMAKE_BUILD_TYPE=Release"});
            chosen->relevance = MAX(outer->relevance, list.items[0].relevance);
            return (candidates){chosen, 1, 1};
        }
    return list;
}

static bool is_vendored(const struct finder *f, const char *path)
{
    const char *submodule = submodule_of(f->arena, f->tree, path);

    return vendored_part(str_of(path_below(f->start, path))).len ||
           (submodule && !path_below(submodule, f->start));
}

static void add_script(const struct finder *f, const struct file *file, candidates *list)
{
    const bool is_python = str_ends(str_of(file->path), ".py");
    const char *folder = path_folder(f->arena, file->path);
    struct arena temporary = {0};
    struct str text = S("");

    fs_read(&temporary, file->path, &text);
    const bool builds =
        is_python
            ? has_match(text, "\\bcpp_extension\\b") &&
                  has_match(text,
                            "^[^#\\n]*(?:(?<![\\w.])|cpp_extension\\.)load(?:_inline)?\\s*\\(")
            : has_match(text, "^[^#\\n]*(?:\\bnvcc|NVCC\\W*)\\s+[^\\n]*(?:\\.cu\\b|-o\\b|\\\\$)") &&
                  !has_side_effects(text);
    arena_release(&temporary);
    if (builds && is_python) {
        while (!same(folder, f->tree->root) &&
               fs_exists(path_join(f->arena, folder, "__init__.py")))
            folder = path_folder(f->arena, folder);
    }
    if (builds) {
        PUSH(f->arena, *list,
             candidate_of(f, is_python ? SYSTEM_TORCH_LOAD : SYSTEM_SCRIPT, folder, file->path,
                          S("")));
        LAST(*list).relevance = NAMES_CUDA;
    }
}

/* As Makefile.gpu, or Makefiles/Makefile.linux, which is run from the folder above. */
static void add_named_makefile(const struct finder *f, struct file *file, candidates *list)
{
    const struct str name = str_of(path_name(file->path));
    const char *folder = path_folder(f->arena, file->path);
    struct str text;

    if (!has_match(name, "(?i)^makefile[._-](?!(?:in|am|inc|bak|old|orig)$)") ||
        has_match(name, "(?i)win|msvc|osx|mac|arm|aarch|32|86$|hip|rocm|cpu|config|common") ||
        graph_includers(f->tree, file)->count || !fs_read(f->arena, file->path, &text))
        return;
    if (!map_get(&f->cuda_folders, str_of(folder)) && !same(folder, f->tree->root))
        folder = path_folder(f->arena, folder);
    if (has_match(text, "^\\t"))
        PUSH(f->arena, *list, candidate_of(f, SYSTEM_MAKE, folder, file->path, text));
}

static size_t depth_of(const struct candidate *candidate)
{
    return str_count(str_of(candidate->build.folder), '/');
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;
    const char *usual = "(?i)/(?:build|compile|make)[^/]*$";
    const int order = depth_of(x) != depth_of(y) ? ORDER(depth_of(x), depth_of(y))
                                                 : strcmp(x->build.folder, y->build.folder);

    if (order || x->relevance != y->relevance)
        return order ? order : ORDER(y->relevance, x->relevance);
    if (x->build.system != y->build.system)
        return ORDER(x->build.system, y->build.system);
    const int by_name =
        ORDER(has_match(str_of(y->build.file), usual), has_match(str_of(x->build.file), usual));
    return by_name ? by_name : strcmp(x->build.file, y->build.file);
}

/* Those in the folders below the start, the topmost first; and apart from them, those that go by no
 * usual name. */
static void find_below(const struct finder *f, candidates *systems, candidates *scripts)
{
    struct map seen = {0};

    EACH (item, *tree_files(f->tree)) {
        struct file *file = *item;
        const char *name = path_name(file->path);

        if (!file->target || !path_below(f->start, file->path))
            continue;
        if (str_ends(str_of(name), ".sh") ||
            (str_ends(str_of(name), ".py") && !same(name, "setup.py")))
            add_script(f, file, scripts);
        else if (strcasestr(name, "makefile") == name)
            add_named_makefile(f, file, scripts);
        for (size_t i = 0; i < COUNT(markers); i++) {
            const char *folder =
                same(name, markers[i].name) ? path_folder(f->arena, file->path) : NULL;
            const candidates here =
                folder && !same(folder, f->start) && map_add(f->arena, &seen, str_of(folder))
                    ? candidates_in(f, folder)
                    : (candidates){0};

            EACH (candidate, here)
                PUSH(f->arena, *systems, *candidate);
        }
    }
    SORT(*systems, compare_candidates);
    SORT(*scripts, compare_candidates);
}

/* A build covers the folders below it. An extension covers no other. */
static bool covers(const struct project_build *above, const struct project_build *other)
{
    return path_below(above->folder, other->folder) &&
           !(above->system == other->system && !same(above->file, other->file) &&
             (above->system == SYSTEM_SETUP_PY || above->system == SYSTEM_TORCH_LOAD));
}

/* Adds the topmost that are relevant enough. Those of vendored libraries count only on their own.
 */
static project_builds topmost(const struct finder *f, project_builds found, const candidates *list,
                              enum relevance least)
{
    for (int vendored = 0; vendored < 2 && !(vendored && found.count); vendored++)
        EACH (candidate, *list) {
            bool wanted =
                candidate->relevance >= least && is_vendored(f, candidate->build.file) == vendored;

            EACH (above, found)
                wanted = wanted && !covers(above, &candidate->build);
            if (wanted)
                PUSH(f->arena, found, candidate->build);
        }
    return found;
}

/* A tool or a test beside them may only use nvcc, or the toolkit. */
static candidates those_with_units(const struct finder *f, const candidates *all)
{
    candidates list = {0};

    EACH (candidate, *all)
        if (candidate->has_units && candidate->relevance >= HOLDS_CUDA &&
            !is_vendored(f, candidate->build.file))
            PUSH(f->arena, list, *candidate);
    return list;
}

static candidates find_above(const struct finder *f, enum relevance least)
{
    candidates found = {0};

    for (const char *folder = f->start;
         !found.count && path_below(f->tree->root, folder) && !same(folder, "/");
         folder = path_folder(f->arena, folder)) {
        const candidates here = candidates_in(f, folder);

        EACH (candidate, here)
            if (candidate->relevance >= least)
                PUSH(f->arena, found, *candidate);
    }
    SORT(found, compare_candidates);
    return found;
}

static void add_choice(const struct finder *f, project_builds builds, build_choices *choices)
{
    const build_variants variants =
        builds.count == 1 ? variants_of(f->arena, f->tree, builds.items) : (build_variants){0};
    project_builds documented = {0};
    bool is_documented = false;

    if (builds.count)
        PUSH(f->arena, *choices, builds);
    EACH (variant, variants) {
        project_builds varied = {0};

        PUSH(f->arena, varied, with_command(f, builds.items[0], *variant));
        varied.items[0].is_guess = true;
        PUSH(f->arena, *choices, varied);
    }
    EACH (build, builds) {
        struct build_variant variant;
        const bool differs = documented_variant(f->arena, f->tree, build, &variant);

        PUSH(f->arena, documented, differs ? with_command(f, *build, variant) : *build);
        is_documented |= differs;
    }
    if (is_documented)
        PUSH(f->arena, *choices, documented);
}

static project_builds alone(struct arena *arena, struct project_build build)
{
    return (project_builds){arena_copy(arena, &build, sizeof build), 1, 1};
}

/* Where a command finds the first CUDA source that it names; or NULL. */
static const char *folder_for(const struct finder *f, const char *command)
{
    struct str rest = str_of(command), word = S("");

    while (!str_ends(word, ".cu") && str_next(&rest, ' ', &word)) {
    }
    const char *name = str_cstr(f->arena, word);
    if (*name && (str_has(word, '*') || fs_is_file(path_join(f->arena, f->start, name))))
        return f->start;
    const files *named = tree_files_named(f->tree, name);
    return named && named->count == 1 ? path_folder(f->arena, named->items[0]->path) : NULL;
}

/* A program of a few files often has no build but a line in its README. */
static void add_readme(const struct finder *f, build_choices *choices)
{
    struct regex *readme = regex_new("(?i)^readme[^/]*$");

    EACH (file, *tree_files(f->tree)) {
        const char *name = path_below(f->start, (*file)->path);
        struct str text;
        const char *folder =
            name && regex_test(readme, str_of(name)) && fs_read(f->arena, (*file)->path, &text)
                ? folder_for(f, documented_compile(f->arena, text))
                : NULL;

        if (folder && path_below(f->tree->root, folder))
            PUSH(f->arena, *choices,
                 alone(f->arena,
                       candidate_of(f, SYSTEM_README, folder, (*file)->path, S("")).build));
    }
}

static bool ask(const struct finder *f, const project_builds *builds, struct error *err)
{
    struct buf choices = {.arena = f->arena};

    for (size_t i = 0; i < MIN(builds->count, CHOICES_SHOWN); i++)
        buf_printf(&choices, "\n  %s: %s",
                   path_relative(f->arena, f->tree->cwd, builds->items[i].file),
                   builds->items[i].command);
    return fail(err, "the project has %zu builds; name the command to run with --verify-cmd%s%s",
                builds->count, choices.ptr, builds->count > CHOICES_SHOWN ? "\n  ..." : "");
}

/* No build is known to compile CUDA, so there must be just one. */
static bool find_any(const struct finder *f, const candidates *below, build_choices *choices,
                     struct error *err)
{
    project_builds found = {0};

    for (int least = USES_TOOLKIT; least >= UNRELATED && !found.count; least--) {
        const candidates above = find_above(f, (enum relevance)least);

        EACH (candidate, above)
            PUSH(f->arena, found, candidate->build);
        found = found.count ? found : topmost(f, found, below, (enum relevance)least);
    }
    if (!found.count)
        return fail(
            err, "--build finds no Makefile, configure script, CMakeLists.txt, meson.build, "
                 "setup.py, SConstruct, Bazel workspace or script that runs nvcc; name the build's "
                 "command with --verify-cmd");
    add_choice(f, found, choices);
    return found.count == 1 || ask(f, &found, err);
}

/* The goals of a folder's Makefile may be out of reach of the one above it. */
static void add_nested_goals(const struct finder *f, const candidates *with_units,
                             build_choices *choices)
{
    const build_choices outer = *choices;

    EACH (candidate, *with_units) {
        bool is_nested =
            candidate->build.system == SYSTEM_MAKE && candidate->relevance == NAMES_CUDA;

        EACH (choice, outer)
            EACH (build, *choice)
                is_nested = is_nested && !same(build->file, candidate->build.file);
        if (!is_nested)
            continue;
        add_choice(f, alone(f->arena, candidate->build), choices);
        for (size_t i = outer.count; i < choices->count; i++)
            choices->items[i].items[0].is_guess = true;
        return;
    }
}

bool find_builds(struct arena *arena, struct tree *tree, const char *start, build_choices *choices,
                 struct error *err)
{
    struct finder f = {arena, tree, .start = start};
    candidates below = {0}, scripts = {0};

    EACH (file, *tree_files(tree))
        for (struct str rest = str_of((*file)->path);
             (*file)->dialect == DIALECT_CUDA && rest.len && map_add(arena, &f.cuda_folders, rest);)
            rest.len = (size_t)((const char *)memrchr(rest.ptr, '/', rest.len) - rest.ptr);
    find_below(&f, &below, &scripts);
    const candidates above = find_above(&f, HOLDS_CUDA);
    EACH (candidate, above)
        add_choice(&f,
                   candidate->build.system == SYSTEM_SETUP_PY
                       ? topmost(&f, alone(arena, candidate->build), &below, NAMES_CUDA)
                       : alone(arena, candidate->build),
                   choices);
    const candidates with_units = those_with_units(&f, &below);
    /* Where the project has a build of its own, those of its libraries are no substitute. */
    add_choice(&f,
               topmost(&f, (project_builds){0},
                       with_units.count || above.count ? &with_units : &below, HOLDS_CUDA),
               choices);
    add_choice(&f, topmost(&f, (project_builds){0}, &scripts, NAMES_CUDA), choices);
    add_readme(&f, choices);
    add_nested_goals(&f, &with_units, choices);
    return choices->count || find_any(&f, &below, choices, err);
}

project_builds given_builds(struct arena *arena, struct tree *tree, const strings *commands)
{
    const candidates at_root =
        candidates_in(&(struct finder){arena, tree, .start = tree->root}, tree->root);
    const char *root = str_cstr(arena, str_of(tree->root));
    project_builds builds = {0};

    EACH (command, *commands)
        PUSH(arena, builds,
             {SYSTEM_GIVEN, *command, root,
              .file = at_root.count ? at_root.items[0].build.file : NULL});
    return builds;
}
