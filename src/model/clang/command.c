#include "base/path.h"
#include "model/clang/sema.h"
#include "project/units/flags.h"

static void add_all(struct arena *arena, strings *args, const char *words)
{
    for (struct str rest = str_of(words), word; str_next(&rest, ' ', &word);)
        PUSH(arena, *args, str_cstr(arena, word));
}

static void add_virtual(struct arena *arena, struct request *request, const char *name,
                        const char *text)
{
    const char *path = path_resolve(arena, VIRTUAL_FOLDER, name);

    if (!request_file(request, path))
        PUSH(arena, request->files, {path, str_of(text)});
}

/* A missing "third_party/cuda/include/cuda.h" is most likely the toolkit's own cuda.h. */
static void supply_toolkit_headers(struct tree *tree, const struct unit *unit, struct arena *arena,
                                   struct request *request)
{
    EACH (file, unit->reads.list)
        EACH (link, *graph_links(tree, *file)) {
            const char *path = link->include->path, *tail = path;

            if (link->target || *path == '/' || strstr(path, "..") ||
                is_installed_header(tree, path, false))
                continue;
            while ((tail = strchr(tail, '/')) && !is_installed_header(tree, tail + 1, true))
                tail++;
            if (tail)
                add_virtual(arena, request, path, format(arena, "#include <%s>\n", tail + 1));
        }
}

static void add_language(const struct sema *sema, const struct unit *unit, struct arena *arena,
                         struct request *request)
{
    const struct toolkit *toolkit =
        sema->build->toolkits.count ? sema->build->toolkits.items : NULL;
    strings *args = &request->args;

    if (unit->dialect != DIALECT_CUDA) {
        add_all(arena, args, unit->dialect == DIALECT_C ? "-x c" : "-x c++ -std=gnu++17");
    } else if (toolkit && toolkit->version) {
        add_all(arena, args,
                "-x cuda -std=gnu++17 --cuda-host-only -nocudalib --no-cuda-version-check "
                "--cuda-gpu-arch=sm_75");
        PUSH(arena, *args, format(arena, "--cuda-path=%s", toolkit->root));
        /* clang's own wrapper includes these, and not every toolkit has them. */
        add_virtual(arena, request, "texture_fetch_functions.h", "");
        add_virtual(arena, request, "curand_mtgp32_kernel.h", "");
    } else {
        add_all(arena, args,
                "-x cuda -std=gnu++17 --cuda-host-only -nocudalib -nocudainc -D__CUDACC__ "
                "-D__global__=__attribute__((global)) -D__device__=__attribute__((device)) "
                "-D__host__=__attribute__((host)) -D__shared__=__attribute__((shared)) "
                "-D__constant__=__attribute__((constant)) -D__forceinline__=inline");
    }
}

void request_prepare(const struct sema *sema, const struct unit *unit, struct arena *arena,
                     struct request *request)
{
    struct tree *tree = sema->build->tree;
    strings *args = &request->args, translated = {0};

    *request = (struct request){
        .library = sema->install.library, .root = tree->root, .source = unit->file->path};
    add_language(sema, unit, arena, request);
    /* By itself, one version gives up at 256 brackets, and another overruns its stack. */
    add_all(arena, args,
            "-ferror-limit=0 -fbracket-depth=1024 "
            "-fno-spell-checking -Wno-everything -Werror=implicit-function-declaration "
            "-Werror=implicit-int -idirafter " VIRTUAL_FOLDER " -include " SUPPLIED_HEADER);
    if (sema->install.resource_folder)
        PUSH(arena, *args, format(arena, "-resource-dir=%s", sema->install.resource_folder));
    flags_for_clang(&unit->args, unit->folder, !unit->host_compiler.count, &translated);
    EACH (arg, translated) {
        /* The toolkit's own libraries no longer parse as an older C++. */
        bool cxx = str_starts(str_of(*arg), "-std=") && strstr(*arg, "++");

        if (!cxx || (unit->dialect != DIALECT_C && strstr(*arg, "++2")))
            PUSH(arena, *args, *arg);
    }
    EACH (folder, tree->toolkit_folders) {
        PUSH(arena, *args, "-isystem");
        PUSH(arena, *args, *folder);
    }
    add_virtual(arena, request, SUPPLIED_HEADER, sema->supplied);
    supply_toolkit_headers(tree, unit, arena, request);
    EACH (file, unit->reads.list)
        if ((*file)->overlaid)
            PUSH(arena, request->files, {(*file)->path, (*file)->overlay});
}
