/* A shared library links with symbols missing, so only an import shows that an extension is whole.
 */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/shell.h"
#include "validate/build/attempt.h"

/* Takes "torch" or "", and the extensions. One that only registers operators is no module. */
static const char script[] =
    "import importlib.machinery as m, importlib.util as u, os, sys\n"
    "if sys.argv[1]: import torch\n"
    "for path in sys.argv[2:]:\n"
    "    top, _, rest = path.partition('/build/lib.')\n"
    "    sys.path.insert(0, top + _ + rest.split('/')[0] if rest else os.path.dirname(path))\n"
    "    name = os.path.basename(path).split('.')[0]\n"
    "    loader = m.ExtensionFileLoader(name, path)\n"
    "    try: loader.exec_module(u.module_from_spec(u.spec_from_loader(name, loader)))\n"
    "    except ImportError as error:\n"
    "        if 'does not define module export' not in str(error): raise\n";

struct imports {
    strings extensions, library_folders;
    bool needs_torch;
    const struct build_step *link;
};

static void add_link(const struct builder *builder, const struct build_step *step,
                     struct imports *found)
{
    static struct regex *_Atomic slot;
    struct arena *arena = builder->arena;
    const char *product =
        scratch_path(builder->scratch, arena,
                     path_resolve(arena, step->call.folder, call_output(arena, &step->call.argv)));
    const bool uses_torch = strings_have(&step->call.argv, "-ltorch_python");

    if (!strstr(path_name(product), ".so") || !fs_is_file(product))
        return;
    strings_add_new(arena, &found->library_folders, path_folder(arena, product));
    if (!uses_torch &&
        !regex_test(regex_once(&slot, "\\.(?:cpython-[\\w-]+|abi3)\\.so$"), str_of(product)))
        return;
    strings_add_new(arena, &found->extensions, product);
    found->needs_torch |= uses_torch;
    found->link = step;
    EACH (word, step->call.spelled)
        if (str_starts(str_of(*word), "-L") && !strstr(*word, "stubs"))
            strings_add_new(arena, &found->library_folders,
                            path_resolve(arena,
                                         scratch_path(builder->scratch, arena, step->call.folder),
                                         *word + strlen("-L")));
}

/* An extension is for the Python that built it, so none is tried where that is not known. */
static const char *python_in(struct arena *arena, const char *command)
{
    static struct regex *_Atomic slot;
    struct regex_match match;

    if (regex_find(regex_once(&slot, "(?<![^\\s;&(])([\\w./-]*/)?(?:(python[\\d.]*)|pip3?)(?= )"),
                   str_of(command), 0, &match) != REGEX_MATCH)
        return NULL;
    const struct str name = regex_group(&match, str_of(command), 2);
    return format(arena, "%.*s%.*s", SPAN(regex_group(&match, str_of(command), 1)),
                  SPAN(name.len ? name : S("python3")));
}

void import_extensions(struct builder *builder, size_t build, const struct state *state,
                       struct build_mode mode, struct attempt *attempt)
{
    static struct regex *_Atomic no_driver;
    struct arena *arena = builder->arena;
    const struct project_build *made_by = &builder->builds.items[build];
    const char *python = python_in(arena, made_by->command);
    struct imports found = {0};

    EACH (step, attempt->steps)
        if ((*step)->build == build && call_links(&(*step)->call.argv))
            add_link(builder, *step, &found);
    if (!python || !found.extensions.count || made_by->system == SYSTEM_TORCH_LOAD)
        return;
    const char *folders = strings_join(arena, &found.library_folders, ":"),
               *start[] = {python, "-c", script, found.needs_torch ? "torch" : ""};
    const struct outcome outcome =
        run_plainly(builder,
                    format(arena, "LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}%s %s %s",
                           shell_quote(arena, folders),
                           shell_join(arena, &(strings){start, COUNT(start), COUNT(start)}),
                           shell_join(arena, &found.extensions)),
                    mode, true);
    if (process_succeeded(&outcome) || builder->fault)
        return;
    if (regex_test(regex_once(&no_driver,
                              "lib(?:cuda|nvidia-ml)\\.so[.\\d]*: cannot open|no NVIDIA driver|"
                              "driver version is insufficient|no CUDA-capable device|No CUDA GPUs"),
                   outcome.out)) {
        attempt->no_driver = path_name(found.extensions.items[0]);
        return;
    }
    build_errors errors = diagnostics_read(arena, outcome.out, builder->scratch, made_by->folder);
    if (!errors.count)
        PUSH(arena, errors,
             build_error_saying(process_describe(arena, &outcome), last_lines(arena, outcome.out)));
    diagnostics_locate(&errors, state);
    EACH (error, errors) {
        error->message = format(arena, "the extension cannot be imported: %s", error->message);
        error->command = shell_join(arena, &found.link->call.argv);
    }
    diagnostics_add(arena, &attempt->errors, &errors);
    attempt->finishes = false;
}
