#include "validate/proof/configurations.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "model/configurations/reach.h"
#include "project/units/flags.h"
#include "validate/proof/passes.h"
#include "validate/suspects.h"

/* One unit under one configuration. */
struct foreign_unit {
    struct runner runner;
    struct run *run;
    const struct pack *pack;
    const struct configuration *configuration;
    struct check check;
    fixes hidden; /* those that it must not see */
    const struct suspect *suspects;
    const struct passes *expected;
    unsigned worker;
    culprits found;
};

struct gathering {
    struct run *run;
    const char *compiler, *stubs;
    struct arena arena;
    struct tree_evidence evidence;
    struct map views; /* by pack and file */
    LIST(struct foreign_unit) units;
};

static struct reach_view *view_of(struct gathering *g, const struct pack *pack, struct file *file)
{
    struct tree *tree = g->run->plan->tree;
    const struct str key = str_of(format(&g->arena, "%s %zu", pack->source->name, file->id));
    struct reach_view *view = map_get(&g->views, key);
    struct str text;

    if (view)
        return view;
    if (!file_read(tree, file, &g->arena, &text, &(struct error){0}))
        text = fs_padded(&g->arena, S(""));
    const struct tokens tokens = lex(&g->arena, LANGUAGE_CUDA, text);
    struct index_view *index = NEW(&g->arena, struct index_view);
    *index = (struct index_view){&g->arena, tree, file,
                                 .tokens = arena_copy(&g->arena, &tokens, sizeof tokens)};
    map_put(&g->arena, &g->views, key, view = NEW(&g->arena, struct reach_view));
    *view = (struct reach_view){index, &pack->configurations, .evidence = &g->evidence};
    return view;
}

static bool is_hidden(struct gathering *g, const struct pack *pack,
                      const struct configuration *configuration, const struct fix *fix)
{
    const bool is_invisible = g->run->preserving[fix->id] && !fix->needs.count;

    EACH (item, fix->findings) {
        const struct finding *finding = *item;

        if (finding->rule->pack != pack || finding->safety != SAFETY_SAFE ||
            finding->file->language != LANGUAGE_CUDA ||
            (!is_invisible && reach_of(view_of(g, pack, finding->file), configuration,
                                       finding->file, finding->start)))
            return false;
    }
    return true;
}

/* That of a header which the configuration may lack yields tokens, so that including it shows. */
static bool add_stubs(const struct gathering *g, const struct outline *outline)
{
    struct tree *tree = g->run->plan->tree;

    EACH (include, outline->includes) {
        const char *name = include->path, *path = path_resolve(lasting(), g->stubs, name);
        const bool is_usual = !is_installed_header(tree, name, true) &&
                              (!strpbrk(name, "./") || is_installed_header(tree, name, false));

        if (!path_below(g->stubs, path) || fs_exists(path) ||
            !fs_make_folders(path_folder(lasting(), path)))
            continue;
        if (!fs_write(path, is_usual ? S("") : str_of(format(lasting(), "include <%s>\n", name))))
            return run_fault(g->run, "cannot write in %s", g->stubs);
    }
    return true;
}

static void add_switches(const struct configuration *configuration, struct str text,
                         const struct outline *outline, strings *args)
{
    EACH (branch, outline->branches)
        for (struct str rest = str_slice(text, branch->condition, branch->body), word;
             next_word(&rest, &word);)
            if (branch != outline->branches.items + outline->guard &&
                regex_test(configuration->switches, word))
                strings_add_new(lasting(), args, format(lasting(), "-D%.*s", SPAN(word)));
}

/* The unit's own folders in the tree and its macros, but for those that stand for CUDA. */
static strings args_for(const struct gathering *g, const struct configuration *configuration,
                        const struct check *check)
{
    const flags list = flags_read(lasting(), &check->args);
    strings args = {0}, folders = {0};

    flags_folders(&check->args, check->unit->folder, &folders);
    EACH (folder, folders)
        if (path_below(g->run->layout.root, *folder))
            PUSH(lasting(), args, format(lasting(), "-I%s", *folder));
    EACH (flag, list)
        if (flag->clang && same(flag->clang, "-D") &&
            !regex_test(configuration->lacks, (struct str){flag->value, strcspn(flag->value, "=")}))
            PUSH(lasting(), args, format(lasting(), "-D%s", flag->value));
    EACH (macro, configuration->assumed)
        if (macro->always_defined && !macro->settled)
            PUSH(lasting(), args, definition_of(macro));
    EACH (macro, configuration->defines)
        PUSH(lasting(), args, format(lasting(), "-D%s", *macro));
    PUSH(lasting(), args, "-nostdinc");
    PUSH(lasting(), args, format(lasting(), "-I%s", g->stubs));
    return args;
}

static bool add_unit(struct gathering *g, const struct pack *pack,
                     const struct configuration *configuration, const struct check *check,
                     fixes hidden)
{
    struct unit *unit = arena_copy(lasting(), check->unit, sizeof *unit);
    strings args = args_for(g, configuration, check);
    struct arena arena = {0};
    bool ok = true;

    EACH (file, check->files.list) {
        const struct edited *edited = state_file(g->run->after, (*file)->path);
        struct str text;

        if (!(*file)->is_new &&
            file_read(g->run->plan->tree, *file, &arena, &text, &(struct error){0})) {
            const struct outline *outline = outline_of(&arena, text);

            ok = ok && add_stubs(g, outline);
            if (configuration->switches)
                add_switches(configuration, text, outline, &args);
        }
        ok = ok && (!edited || add_stubs(g, outline_of(&arena, fs_padded(&arena, edited->text))));
        arena_release(&arena);
    }
    unit->host_compiler = (strings){&g->compiler, 1, 1};
    unit->dialect = unit->dialect == DIALECT_C ? DIALECT_C : DIALECT_CXX;
    PUSH(lasting(), g->units,
         {.run = g->run, pack, configuration, {check->label, unit, .args = args}, hidden});
    return ok;
}

/* All units share the generated header, also those that are never built apart from the others. */
static bool lies_in(const struct check *check, const struct fix *fix)
{
    EACH (finding, fix->findings)
        if (file_set_has(&check->files, (*finding)->file))
            return true;
    return false;
}

static bool gather_for(struct gathering *g, const struct pack *pack, const struct check *check)
{
    const fixes made = fixes_for(g->run, check, g->run->after->selection);
    struct file *file = check->unit->file;

    EACH (configuration, pack->configurations) {
        fixes hidden = {0};

        if (!configuration->lacks || globs_match(&configuration->never, file->name))
            continue;
        EACH (fix, made)
            if (lies_in(check, *fix) && is_hidden(g, pack, configuration, *fix))
                PUSH(lasting(), hidden, *fix);
        if (hidden.count && project_has(view_of(g, pack, file), configuration) &&
            reach_of(view_of(g, pack, file), configuration, file, 0) &&
            !add_unit(g, pack, configuration, check, hidden))
            return false;
    }
    return true;
}

static const struct state *state_for(const struct foreign_unit *self, const bool *made)
{
    const struct run *run = self->run;

    return state_completed(run->plan, run->after, made, run->spare[self->worker]);
}

/* A pack's header may declare more, so only the names there that the configuration lacks count. */
static bool preprocess_in(const struct foreign_unit *self, const struct state *state,
                          struct arena *arena, struct passes *passes)
{
    const char *header =
        self->pack->header ? path_resolve(arena, self->run->layout.root, self->pack->header) : "";

    if (!preprocess(self->run, &self->check, state, arena, passes))
        return false;
    EACH (pass, passes->list)
        EACH (token, pass->tokens)
            if (token->is_code && *header && same(token->path, header))
                token->is_code = regex_test(self->configuration->lacks, token->text);
    return true;
}

static bool run_preprocessor(struct runner *runner, const bool *selection, bool confirms,
                             struct arena *arena, struct trial *trial)
{
    const struct foreign_unit *self = (struct foreign_unit *)runner;
    const struct state *state = state_for(self, selection);
    struct arena temporary = {0};
    struct passes seen;
    const bool ran = preprocess_in(self, state, &temporary, &seen);

    (void)confirms;
    if (ran && !seen.list.count)
        PUSH(arena, trial->errors, build_error_saying("it can no longer be preprocessed", ""));
    else if (ran)
        compare_passes(self->expected, &seen, &trial->errors);
    diagnostics_locate(&trial->errors, state);
    arena_release(&temporary);
    return ran;
}

/* A unit that includes what the configuration lacks is no part of its build. */
static bool belongs(const struct gathering *g, const struct foreign_unit *self)
{
    EACH (path, self->expected->reads)
        if (path_below(g->stubs, *path) &&
            regex_test(self->configuration->lacks, str_of(path_below(g->stubs, *path))))
            return false;
    return self->expected->list.count;
}

static void judge_one(void *context, size_t index, unsigned worker)
{
    const struct gathering *g = context;
    struct foreign_unit *self = &g->units.items[index];
    struct inquiry inquiry = {&self->runner, g->run->after->selection,
                              .fix_count = g->run->plan->fixes.count};
    bool *without = arena_copy(lasting(), inquiry.selection, inquiry.fix_count);
    struct arena arena = {0};
    struct passes expected;

    self->runner.run = run_preprocessor;
    self->worker = worker;
    self->expected = &expected;
    EACH (fix, self->hidden) {
        without[(*fix)->id] = false;
        PUSH(lasting(), inquiry.suspects, self->suspects[(*fix)->id]);
    }
    if (preprocess_in(self, state_for(self, without), &arena, &expected) && belongs(g, self))
        blame(lasting(), &inquiry, &self->found);
    self->expected = NULL;
    arena_release(&arena);
}

static void withdraw_culprits(const struct foreign_unit *unit)
{
    struct plan *plan = unit->run->plan;

    EACH (culprit, unit->found)
        if (!plan->fixes.items[culprit->id]->withdrawn)
            plan_withdraw(plan, plan->fixes.items[culprit->id],
                          format(lasting(), "it changes %s for %s: %s", unit->check.label,
                                 unit->configuration->title, culprit->error.message));
}

bool spare_other_configurations(struct run *run)
{
    struct gathering g = {run, fs_find_program(lasting(), "cc"), .stubs = run_temporary(run, "")};

    g.evidence.arena = &g.arena;
    g.compiler = g.compiler ? g.compiler : "gcc";
    EACH (check, run->checks)
        EACH (pack, run->plan->rules->packs)
            if ((*check)->toolkit == run->build->toolkits.items && !run->faulty)
                gather_for(&g, *pack, *check);
    const struct suspect *suspects =
        g.units.count ? suspects_of(lasting(), run->plan, run->after) : NULL;
    EACH (unit, g.units)
        unit->suspects = suspects;
    parallel_for(g.units.count, judge_one, &g);
    EACH (unit, g.units)
        withdraw_culprits(unit);
    arena_release(&g.arena);
    return !run->faulty;
}
