/* cushift test: runs each example of a rule in a tree of its own. */
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/config.h"
#include "cli/example.h"
#include "rules/rule_file.h"

#include <errno.h>

struct trial {
    const struct rule *rule;
    const struct node *example;
    const char *folder, *path;
    const char *failure; /* NULL when it passed */
    enum example_verdict compiled;
    const char *not_compiled; /* why it was skipped */
    strings cases_taken;      /* by their labels */
};

struct trials {
    const struct options *options;
    struct catalog catalog;
    const char *folder;
    strings nvcc;                    /* those of the options, for use from any folder */
    LIST(const struct rule *) rules; /* those under test */
    LIST(struct trial) list;
};

static bool put_file(const struct trial *trial, const char *name, struct str text,
                     struct error *err)
{
    const char *path = path_resolve(lasting(), trial->folder, name);

    if (!path_below(trial->folder, path))
        return fail(err, "'%s' leaves the example's folder", name);
    return (fs_make_folders(path_folder(lasting(), path)) && fs_write(path, text)) ||
           fail(err, "cannot write %s: %s", path, strerror(errno));
}

static bool each_entry(const struct node *example, const char *key, struct node *map,
                       struct error *err)
{
    *map = node_get(example, key) ? *node_get(example, key) : (struct node){.kind = NODE_MAP};
    return node_expect_map(map, NULL, err);
}

static bool lay_out(struct trial *trial, struct error *err)
{
    const struct node *example = trial->example,
                      *text = node_get(example, node_get(example, "keep") ? "keep" : "before");
    struct node others;

    trial->path = node_get(example, "path") ? node_get(example, "path")->text
                                            : language_usual_name(trial->rule->finder.language);
    if (!each_entry(example, "files", &others, err))
        return false;
    EACH_KEY (name, &others)
        if (!put_file(trial, name->text, str_of(name[1].text), err))
            return false;
    return put_file(trial, trial->path, str_of(text->text), err);
}

static bool plan_trial(const struct trials *trials, const struct trial *trial, bool first,
                       struct options *options, struct job *job, struct error *err)
{
    struct rule_choice choice = {.root = trial->folder, .lazy = true};
    struct tree *tree = tree_open(trial->folder, trial->folder);
    struct node set;

    *options = (struct options){COMMAND_TEST,
                                .cwd = trial->folder,
                                .home = trial->folder,
                                .nvcc = trials->nvcc,
                                .timeout = trials->options->timeout,
                                .unsafe_fixes = true,
                                .no_cache = true};
    *job = (struct job){.options = options};
    EACH (setting, trials->options->given)
        PUSH(lasting(), choice.given, {setting->name, setting->value, trial->folder});
    PUSH(lasting(), choice.select, trial->rule->id);
    if (!each_entry(trial->example, "set", &set, err) ||
        !node_texts(node_get(trial->example, "select"), &choice.select, err))
        return false;
    EACH_KEY (key, &set)
        PUSH(lasting(), choice.given,
             {strchr(key->text, '.')
                  ? key->text
                  : format(lasting(), "%s.%s", trial->rule->pack->source->name, key->text),
              key[1], trial->folder});
    if (!ruleset_choose(&trials->catalog, &choice, &job->rules, err) ||
        !tree_add_target(tree, ".", &options->excluded, false, err) || !job_prepare(job, tree, err))
        return false;
    if (first && !errors_of_example(trial->example, trial->folder, &job->plan.errors, err))
        return false;
    job->plan.sema->quiet = true;
    plan_build(&job->plan);
    return true;
}

static bool write_fixes(const struct trial *trial, const struct plan *plan, strings *changed,
                        struct error *err)
{
    const bool *selection = plan_selection(plan, lasting());
    struct rewrite rewrite;

    EACH (change, plan->changes) {
        if (!rewrite_of(lasting(), plan, *change, NULL, selection, &rewrite, err))
            return false;
        if (rewrite.removes)
            fs_remove(rewrite.file->path);
        else if (rewrite.splices.count &&
                 !put_file(trial, rewrite.file->name,
                           apply_splices(lasting(), rewrite.before, &rewrite.splices), err))
            return false;
        if (rewrite.removes || rewrite.splices.count)
            PUSH(lasting(), *changed, rewrite.file->path);
    }
    return true;
}

static const char *indented(struct str text)
{
    struct buf out = {.arena = lasting()};

    for (struct str line; str_next(&text, '\n', &line);)
        buf_printf(&out, "\n    |%.*s", SPAN(line));
    return buf_str(&out).ptr;
}

static bool expect_text(const struct trial *trial, const char *name, const char *wanted,
                        struct error *err)
{
    struct str got = S(""), expected = str_of(wanted);

    fs_read(lasting(), path_resolve(lasting(), trial->folder, name), &got);
    got.len -= str_ends(got, "\n");
    expected.len -= str_ends(expected, "\n");
    return str_eq(got, expected) || fail(err, "wrong fix in %s\n  expected:%s\n  got:%s", name,
                                         indented(expected), indented(got));
}

static const struct finding *finding_of_rule(const struct trial *trial, const struct plan *plan)
{
    EACH (finding, plan->findings)
        if (same((*finding)->rule->id, trial->rule->id))
            return *finding;
    return NULL;
}

static enum status status_before_choosing(const struct finding *finding)
{
    return finding->status == STATUS_MANUAL   ? STATUS_MANUAL
           : finding->safety == SAFETY_UNSAFE ? STATUS_UNSAFE
                                              : STATUS_FIXABLE;
}

/* One status stands for all findings of the rule; a list has one for each. */
static bool expect_statuses(const struct trial *trial, const struct plan *plan, struct error *err)
{
    const struct node *stated = node_get(trial->example, "status");
    strings expected = {0}, got = {0};

    EACH (finding, plan->findings)
        if (same((*finding)->rule->id, trial->rule->id))
            PUSH(lasting(), got, status_name(status_before_choosing(*finding)));
    if (!stated || !node_texts(stated, &expected, err))
        return !stated;
    while (stated->kind == NODE_TEXT && expected.count < got.count)
        PUSH(lasting(), expected, stated->text);
    const char *wanted = strings_join(lasting(), &expected, ", "),
               *found = strings_join(lasting(), &got, ", ");
    return str_eq_nocase(str_of(wanted), str_of(found)) ||
           fail(err, "wrong status: expected %s, got %s", wanted, found);
}

static const char *case_label(struct arena *arena, const struct rule *rule,
                              const struct remedy *remedy)
{
    return format(arena, "%s:%u:%u: %s", remedy->at.path, remedy->at.line, remedy->at.column,
                  rule->id);
}

static void note_cases(struct arena *kept, struct trial *trial, const struct ruleset *rules)
{
    EACH (rule, rules->rules)
        EACH (remedy, (*rule)->remedies)
            if (remedy->taken)
                PUSH(kept, trial->cases_taken, case_label(kept, *rule, remedy));
}

static bool judge_result(const struct trials *trials, struct trial *trial, const strings *changed,
                         struct error *err)
{
    struct options options;
    struct job job;
    strings again = {0};

    if (!plan_trial(trials, trial, false, &options, &job, err) ||
        !write_fixes(trial, &job.plan, &again, err))
        return false;
    if (again.count)
        return fail(err, "a second run changes the result again");
    if (trials->options->verify)
        trial->compiled = compile_example(&job, trial->example, changed, err);
    return trial->compiled != EXAMPLE_FAILS;
}

static bool judge(struct arena *kept, const struct trials *trials, struct trial *trial,
                  struct error *err)
{
    const struct node *example = trial->example, *after = node_get(example, "after");
    struct options options;
    struct node others;
    struct job job;
    strings changed = {0};

    if (!lay_out(trial, err) || !plan_trial(trials, trial, true, &options, &job, err) ||
        !each_entry(example, "files-after", &others, err))
        return false;
    note_cases(kept, trial, &job.rules);
    const struct finding *found = finding_of_rule(trial, &job.plan);
    const char *note = found && found->note ? format(lasting(), " (%s)", found->note) : "";
    if (node_get(example, "keep"))
        return !found ||
               fail(err, "false match at line %u: %s%s", found->from.line, found->message, note);
    if (!found)
        return fail(err, "missed match: the rule finds nothing");
    if (!write_fixes(trial, &job.plan, &changed, err))
        return false;
    if (!expect_text(trial, trial->path, (after ? after : node_get(example, "before"))->text, err))
        return fail(err, "%s%s%s", err->message, *note ? "\n  " : "", note);
    EACH_KEY (name, &others)
        if (!expect_text(trial, name->text, name[1].text, err))
            return false;
    if (!expect_statuses(trial, &job.plan, err))
        return fail(err, "%s%s", err->message, note);
    return !changed.count || judge_result(trials, trial, &changed, err);
}

static void run_trial(void *context, size_t index, unsigned worker)
{
    struct trials *trials = context;
    struct trial *trial = &trials->list.items[index];
    struct arena *kept = lasting();
    struct error err;

    (void)worker;
    trial->folder = format(kept, "%s/%zu", trials->folder, index);
    struct lifetime *own = lifetime_open(), *outer = lifetime_enter(own);
    if (!judge(kept, trials, trial, &err))
        trial->failure = format(kept, "%s", err.message);
    else if (trial->compiled == EXAMPLE_SKIPPED)
        trial->not_compiled = format(kept, "%s", err.message);
    lifetime_enter(outer);
    lifetime_close(own);
}

/* Whether the file is the one named, or in the folder named, with or without following links. */
static bool lies_at(const struct options *options, const char *file, const char *named)
{
    const char *real_file = fs_real_path(lasting(), file),
               *real_named = fs_real_path(lasting(), named);

    return path_below(path_resolve(lasting(), options->cwd, named),
                      path_resolve(lasting(), options->cwd, file)) ||
           (real_file && real_named && path_below(real_named, real_file));
}

/* The rules of the named files; without any, the user's; without those, the shipped ones. */
static bool is_to_be_tested(const struct trials *trials, const struct rule *rule)
{
    const struct options *options = trials->options;

    if (!options->paths.count || rule->shipped)
        return !rule->shipped || !(options->paths.count || options->rules.count);
    EACH (source, trials->catalog.rules)
        if (same(source->id, rule->id))
            EACH (path, options->paths)
                if (lies_at(options, source->node->at.path, rule_file_of(lasting(), *path)))
                    return true;
    return false;
}

static bool gather(struct trials *trials, struct error *err)
{
    const struct options *options = trials->options;
    const struct rule_choice choice = {
        options->select, options->ignore, options->given, options->home, true, .strict = true};
    struct ruleset rules;
    toolkits found = {0};

    if (!load_catalog(options, &trials->catalog, err))
        return false;
    EACH (path, options->paths)
        if (!catalog_add_path(&trials->catalog, *path, true, err))
            return false;
    if (!ruleset_choose(&trials->catalog, &choice, &rules, err))
        return false;
    EACH (rule, rules.rules) {
        if (!is_to_be_tested(trials, *rule))
            continue;
        if (!node_as_list((*rule)->examples).count)
            notice("%s has no examples", (*rule)->id);
        else
            PUSH(lasting(), trials->rules, *rule);
        EACH (example, node_as_list((*rule)->examples))
            PUSH(lasting(), trials->list, {*rule, .example = example});
    }
    EACH (nvcc, options->nvcc)
        PUSH(lasting(), trials->nvcc, program_path(options->cwd, *nvcc));
    if (options->verify && !toolkits_find(&options->nvcc, options->cwd, &found, err))
        return false;
    if (options->verify && !found.count)
        return fail(err, "--verify needs nvcc; put it on PATH, or name it with --nvcc");
    trials->folder = fs_temp_folder(lasting());
    return trials->folder || fail(err, "cannot create a temporary folder: %s", strerror(errno));
}

static void print_about(const struct trial *trial, const char *text)
{
    const struct location at = trial->example->at;

    puts(text_of_lines(lasting(), str_of(format(lasting(), "%s:%u:%u: %s: %s", at.path, at.line,
                                                at.column, trial->rule->id, text))));
}

/* A rule's own keys count as its last case where they fix something and can be reached. */
static void print_untested_cases(const struct trials *trials)
{
    struct map taken = {0};

    EACH (trial, trials->list)
        EACH (label, trial->cases_taken)
            map_add(lasting(), &taken, str_of(*label));
    EACH (rule, trials->rules)
        EACH (remedy, (*rule)->remedies) {
            const char *label = case_label(lasting(), *rule, remedy);
            const bool own = remedy == &LAST((*rule)->remedies);

            if (!map_get(&taken, str_of(label)) &&
                (!own ||
                 (remedy != (*rule)->remedies.items && remedy[-1].where && remedy_fixes(remedy))))
                printf("%s: no example takes %s\n", text_of(lasting(), str_of(label)),
                       own ? "the fix after its cases" : "this case");
        }
}

static enum exit_status print_results(const struct trials *trials)
{
    size_t failed = 0, compiled = 0, skipped = 0;

    EACH (trial, trials->list) {
        if (trial->failure)
            print_about(trial, trial->failure);
        else if (trial->not_compiled)
            print_about(trial, format(lasting(), "not compiled: %s", trial->not_compiled));
        failed += trial->failure != NULL;
        compiled += trial->compiled == EXAMPLE_COMPILES;
        skipped += trial->compiled == EXAMPLE_SKIPPED;
    }
    print_untested_cases(trials);
    printf("%zu passed, %zu failed", trials->list.count - failed, failed);
    if (trials->options->verify)
        printf("; %zu compiled, %zu not compiled", compiled, skipped);
    putchar('\n');
    return failed ? EXIT_FINDINGS : EXIT_CLEAN;
}

enum exit_status command_test(const struct options *options)
{
    struct trials trials = {.options = options};
    struct error err;

    if (!gather(&trials, &err))
        return exit_with(&err);
    interrupts_defer();
    parallel_for(trials.list.count, run_trial, &trials);
    fs_remove(trials.folder);
    interrupts_resume();
    return interrupted() ? EXIT_ERROR : print_results(&trials);
}
