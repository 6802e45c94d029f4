/* cushift server: one analysis of an editor's text, from the config to the plan. It runs in a
 * child. */
#include "cli/server.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "cli/config.h"
#include "cli/job.h"
#include "cli/rule_pages.h"
#include "lsp/worker_replies.h"
#include "match/suppress.h"

#include <sys/mman.h>
#include <unistd.h>

struct command_line {
    int argc;
    char **argv;
    bool names_paths; /* which are relative to where the server was started */
};

struct analyser {
    const struct analysis *analysis;
    struct analysis_report *report;
    struct options options;
    struct workspace *workspace;
    struct job_input input;
    struct job *job;
    struct file *file;
    findings found;
};

/* The config is found from the text's own folder, so that one server serves several projects. */
static bool enter_home(const struct analysis *analysis, struct error *err)
{
    const char *folder = path_folder(lasting(), analysis->texts.items[0].path),
               *root = analysis->client->root;

    while (!fs_is_folder(folder))
        folder = path_folder(lasting(), folder);
    const char *home = home_of(folder);
    if (root && path_below(root, folder) && !config_in(home) &&
        !fs_exists(path_join(lasting(), home, ".git")))
        home = root;
    return chdir(home) == 0 || fail(err, "cannot enter %s", home);
}

static void watch_configs(struct analyser *a)
{
    for (const char *folder = a->analysis->texts.items[0].path; !same(folder, "/");) {
        folder = path_folder(lasting(), folder);
        report_watch(a->report, path_join(lasting(), folder, CONFIG_NAME));
        report_watch(a->report, path_join(lasting(), folder, OTHER_CONFIG_NAME));
    }
}

static bool open_workspace(struct analyser *a, const struct command_line *line, struct error *err)
{
    struct options *options = &a->options;

    watch_configs(a);
    if (!line->names_paths && !enter_home(a->analysis, err))
        return false;
    const bool read = options_read(line->argc, line->argv, options, err);
    report_watch(a->report, options->config ? options->config : CONFIG_NAME);
    if (options->baseline)
        report_watch(a->report, options->baseline);
    EACH (path, options->rules)
        report_watch(a->report, *path);
    options->command = COMMAND_CHECK;
    options->force_exclude = options->unsafe_fixes = true;
    options->reformat = options->verbose = false;
    PUSH(lasting(), options->paths, a->analysis->texts.items[0].path);
    return read && (a->workspace = workspace_open(options, NULL, err));
}

static bool open_job(struct analyser *a, struct error *err)
{
    if (!(a->job = job_open(a->workspace, &a->input, err)))
        return false;
    a->file = tree_file(a->job->plan.tree, a->analysis->texts.items[0].path);
    if (a->job->build.database)
        report_watch(a->report, a->job->build.database);
    return true;
}

/* What cannot be decided without types or the rest of the tree waits for the full analysis. */
static void analyse_quickly(struct analyser *a)
{
    struct plan *plan = &a->job->plan;
    struct arena scratch = {0};
    enum scan_result result = SCAN_PENDING;
    findings found = {0};
    struct str text;
    struct error err;

    tree_narrow_to_targets(plan->tree);
    plan->sema->failed = true; /* so that every type is unknown */
    struct scanner *scanner = scanner_open(plan->tree, plan->rules, plan->sema);
    scanner->only_required = plan->only_required;
    if (a->file->target && file_read(plan->tree, a->file, &scratch, &text, &err) &&
        scanner_wants(scanner, a->file) && !encoding_problem(text))
        for (; result == SCAN_PENDING; sema_answer(plan->sema))
            result = scan_text(scanner, 0, (struct version){.file = a->file}, text, &found, &err);
    filter_findings(&plan->filter, &found);
    EACH (finding, found)
        if (!(*finding)->suppressed &&
            !((*finding)->note && rule_has_trait((*finding)->rule, LOOKS_BEYOND)))
            PUSH(lasting(), a->found, *finding);
    arena_release(&scratch);
}

/* Says whether a finding is fixed together with others, which may lie in other files. */
static bool make_plan(struct analyser *a)
{
    struct plan *plan = &a->job->plan;
    bool grouped = false;

    /* Only the paths are scanned, but a fix may edit any file that is not excluded. */
    EACH (file, *tree_files(plan->tree))
        (*file)->target |= !is_excluded(&a->options.excluded, (*file)->path);
    plan_build(plan);
    a->found = (findings){0};
    EACH (finding, plan->findings)
        if ((*finding)->file == a->file) {
            PUSH(lasting(), a->found, *finding);
            grouped |= (*finding)->group != NULL;
        }
    return grouped;
}

static bool add_partners(struct analyser *a)
{
    struct tree *tree = a->job->plan.tree;
    struct file_set partners = {.arena = lasting()};

    if (a->file->language == LANGUAGE_CUDA)
        graph_add_related(tree, a->file, &partners);
    EACH (file, *tree_files(tree))
        if (a->file->language != LANGUAGE_CUDA && (*file)->language == a->file->language)
            file_set_add(&partners, *file);
    EACH (file, partners.list)
        if (*file != a->file && !(*file)->outside)
            PUSH(lasting(), a->options.paths, (*file)->path);
    return a->options.paths.count > 1;
}

/* The pages are printed, so they are read back from the standard output. */
static void add_pages(struct analyser *a)
{
    const int fd = memfd_create("page", MFD_CLOEXEC);

    if (fd < 0 || dup2(fd, STDOUT_FILENO) < 0)
        return;
    EACH (finding, a->found) {
        struct buf page = {.arena = lasting()};

        if (!report_lacks_page(a->report, (*finding)->rule))
            continue;
        const off_t start = lseek(fd, 0, SEEK_END);
        explain_rule((*finding)->rule,
                     a->analysis->client->wants_plain_text ? PAGE_TEXT : PAGE_MARKDOWN);
        fflush(stdout);
        if (lseek(fd, start, SEEK_SET) == start && fs_read_all(fd, &page))
            report_page(a->report, (*finding)->rule, buf_str(&page));
    }
    close(fd);
}

static void analyse(void *context, const struct analysis *analysis)
{
    static const database_entries none;
    struct analyser a = {analysis, report_begin(analysis),
                         .input.commands = analysis->full ? NULL : &none};
    struct error err;

    sink_use(&a.report->sink);
    EACH (text, analysis->texts)
        PUSH(lasting(), a.input.buffers, {text->path, text->text});
    bool ok = open_workspace(&a, context, &err) && open_job(&a, &err);
    if (ok && !analysis->full)
        analyse_quickly(&a);
    else if (ok && make_plan(&a) && add_partners(&a) && (ok = open_job(&a, &err)))
        make_plan(&a);
    if (!ok) {
        report_failure(a.report, &err);
        return;
    }
    if (a.options.allow_unused_suppressions)
        drop_unused_suppressions(&a.found);
    add_pages(&a);
    report_found(a.report, &a.found);
    if (analysis->full)
        answer_for_actions(analysis, &a.job->plan, &a.found);
}

enum exit_status command_server(int argc, char **argv)
{
    static char isolated[] = "--isolated";
    struct command_line line = {argc, .argv = argv};
    char **words = NEW_ARRAY(lasting(), char *, (size_t)argc + 2);
    struct options options;
    struct error err;

    /* A mistake on the command line ends the server. One in the config can be mended meanwhile. */
    words[0] = argv[0];
    words[1] = isolated;
    memcpy(words + 2, argv + 1, (size_t)(argc - 1) * sizeof *argv);
    if (!options_read(argc + 1, words, &options, &err))
        return exit_with(&err);
    EACH (option, option_table)
        line.names_paths |= was_flagged(&options, option->name) &&
                            (option->kind == OPTION_PATH || option->kind == OPTION_PATHS);
    parallel_set_jobs((unsigned)options.jobs);
    return serve(STDIN_FILENO, STDOUT_FILENO, analyse, &line) ? EXIT_CLEAN : EXIT_FINDINGS;
}
