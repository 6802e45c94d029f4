/* cushift init: writes what the survey found as a commented config. */
#include "base/fs.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/config.h"
#include "cli/job.h"
#include "cli/survey/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The packs whose parameters init proposes. Both change code that builds, so it sets none. */
#define ALIAS_PACK "alias"
#define SENTINEL_PACK "sentinel"

/* One stub may be a coincidence; a helper is what several share. */
enum { FEWEST_STUBS = 2 };

static const char closing[] =
    "  # The parameters of other packs go here too. `cushift rules PACK` lists them.\n"
    "\n# Verifying takes its flags from compile_commands.json, here or in build/, or infers them.\n"
    "# compile-commands: out/compile_commands.json\n"
    "# extra-arg: [-Iinclude, -DUSE_GPU]\n"
    "# flags:\n"
    "#   'tests/': -Itests/support\n"
    "\n# Every toolkit named here must accept the result.\n"
    "# nvcc: [/usr/local/cuda-12.0/bin/nvcc, /usr/local/cuda-13.0/bin/nvcc]\n"
    "\n# Rule files of your own.\n"
    "# rules: [tools/cushift]\n";

static const char *quoted(const char *text)
{
    struct buf out = {.arena = lasting()};

    for (; *text; text++)
        buf_printf(&out, *text == '\'' ? "'%c" : "%c", *text);
    return format(lasting(), "'%s'", buf_str(&out).ptr);
}

/* A ? stands for each byte that YAML cannot hold. */
static const char *glob_for(const char *folder)
{
    const bool plain = is_plain_text(folder);
    struct buf out = {.arena = lasting()};

    for (const char *c = folder; *c; c++)
        if (!plain && (*c < ' ' || *c > '~'))
            buf_addc(&out, '?');
        else
            buf_printf(&out, is_one_of(*c, "*?[\\") ? "\\%c" : "%c", *c);
    return format(lasting(), "./%s/", out.ptr);
}

static void add_excludes(struct buf *out, const struct survey *survey)
{
    buf_adds(out,
             "\n# What to leave alone, written as in .gitignore. What git ignores is left alone "
             "anyway.\nexclude:\n");
    EACH (folder, survey->foreign)
        buf_printf(out, "  %s- %s  # %s; %zu source%s\n", folder->certain ? "" : "# ",
                   quoted(glob_for(folder->path)), folder->evidence, folder->sources,
                   plural(folder->sources));
    if (!survey->foreign.count)
        buf_adds(out, "  # - third_party/\n");
}

static void add_aliases(struct buf *out, const struct survey *survey, const strings *macros)
{
    const size_t users = survey->users.count;
    const char *names = strings_join(lasting(), macros, " or ");

    buf_adds(out, "\nset:\n");
    if (users)
        buf_printf(
            out,
            "  # %zu file%s %s.\n  # CUDA 13 accepts that. To have apply put aliases in their "
            "place, set a prefix.\n",
            users, users == 1 ? " uses" : "s use", names);
    else
        buf_printf(out, "  # No file uses %s. With a prefix, a new use gets an alias.\n", names);
    buf_printf(out, "  # " ALIAS_PACK ".prefix: %s  # %s\n", survey->prefix.value,
               survey->prefix.evidence);
    buf_printf(out, "  # " ALIAS_PACK ".header: %s  # %s\n", quoted(survey->header.value),
               survey->header.evidence);
}

/* The names, or NULL when there is none to propose. */
static const char *proposed_helpers(const struct survey *survey, size_t *stubs)
{
    strings names = {0};

    *stubs = 0;
    EACH (helper, survey->helpers)
        if (helper->stubs >= FEWEST_STUBS && is_plain_text(helper->name)) {
            PUSH(lasting(), names, helper->name);
            *stubs += helper->stubs;
        }
    return names.count ? strings_join(lasting(), &names, ", ") : NULL;
}

static void add_helpers(struct buf *out, const struct survey *survey)
{
    size_t stubs;
    const char *helpers = proposed_helpers(survey, &stubs);

    if (helpers)
        buf_printf(out,
                   "  # To have apply check the type of what lazy-loading stubs return, name their "
                   "helpers.\n  # " SENTINEL_PACK
                   ".helpers: [%s]  # returned by %zu stubs when a symbol is missing\n",
                   helpers, stubs);
}

static struct str config_text(const struct catalog *catalog, const struct survey *survey,
                              const strings *macros)
{
    struct buf out = {.arena = lasting()};
    strings packs = {0};

    EACH (pack, catalog->packs)
        if (!(*pack)->opt_in && !same((*pack)->name, ALIAS_PACK))
            PUSH(lasting(), packs, (*pack)->name);
    buf_printf(&out,
               "# Settings for cushift. A key is the name of an option, and a flag wins over it.\n"
               "# Paths are relative to this file.\n\n"
               "# The packs or rules to run, and those to leave out. `cushift rules` lists them.\n"
               "# select: [%s]\n# ignore: []\n",
               strings_join(lasting(), &packs, ", "));
    add_excludes(&out, survey);
    add_aliases(&out, survey, macros);
    add_helpers(&out, survey);
    buf_adds(&out, closing);
    return buf_str(&out);
}

static bool write_new(const char *path, struct str text, struct error *err)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd < 0 && errno == EEXIST)
        return fail(err, "%s exists already, and is left as it is", path);
    if (fd >= 0 && fs_write_all(fd, text) && close(fd) == 0)
        return true;
    error_set(err, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        unlink(path);
    return false;
}

static void print_summary(const struct survey *survey)
{
    fprintf(stderr, "Wrote " CONFIG_NAME " for %zu source%s and %zu build file%s.\n",
            survey->sources.count, plural(survey->sources.count), survey->build_files,
            plural(survey->build_files));
    EACH (folder, survey->foreign)
        if (folder->certain)
            fprintf(stderr, "  exclude       %s/ (%s)\n", text_of(lasting(), str_of(folder->path)),
                    folder->evidence);
    if (survey->users.count)
        fprintf(stderr, "  not set       " ALIAS_PACK ".prefix: %s (%s)\n", survey->prefix.value,
                survey->prefix.evidence);
    size_t stubs;
    const char *helpers = proposed_helpers(survey, &stubs);
    if (helpers)
        fprintf(stderr, "  not set       " SENTINEL_PACK ".helpers: [%s] (%zu stubs)\n", helpers,
                stubs);
    fputs("Look it over, then run 'cushift check'.\n", stderr);
}

enum exit_status command_init(const struct options *options)
{
    struct tree *tree = tree_open(options->cwd, options->cwd);
    struct catalog catalog = {0};
    struct survey survey = {0};
    strings macros = {0};
    toolkits found = {0};
    struct pack alias;
    struct error err;

    const char *existing = config_in(options->cwd);
    if (existing) {
        error_set(&err, "%s exists already, and is left as it is", path_name(existing));
        return exit_with(&err);
    }
    if (!toolkits_find(&options->nvcc, options->cwd, &found, &err) ||
        !load_catalog(options, &catalog, &err) ||
        !pack_configure(catalog_pack(&catalog, S(ALIAS_PACK)),
                        &(struct pack_setup){&options->given, .root = tree->root}, &alias, &err) ||
        !node_texts(map_get(&alias.values, S("macros")), &macros, &err))
        return exit_with(&err);
    EACH (toolkit, found)
        strings_add_all(lasting(), &tree->toolkit_folders, &toolkit->include_folders);
    survey_folders(tree, &survey);
    survey_aliases(tree, &macros, alias.header, &survey);
    if (!write_new(CONFIG_NAME, config_text(&catalog, &survey, &macros), &err))
        return exit_with(&err);
    if (!options->quiet)
        print_summary(&survey);
    const char *outer = config_in(options->home);
    if (!same(options->home, options->cwd) && outer)
        notice("from this folder down, %s no longer applies",
               path_relative(lasting(), options->cwd, outer));
    return EXIT_CLEAN;
}
