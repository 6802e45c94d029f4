#include "base/fs.h"
#include "base/path.h"
#include "base/text.h"
#include "fix/plan/foreign.h"
#include "match/matching_errors.h"
#include "validate/build/attempt.h"
#include "validate/build/sources.h"

#include <errno.h>

/* More ways to build than this are not tried in search of one that compiles CUDA, or finishes. */
enum { CHOICES_TRIED = 10, FALLBACKS_TRIED = 2 };

static bool is_sound(const struct builder *builder, struct error *err)
{
    return (!builder->fault && !interrupted()) ||
           fail(err, "%s", interrupted() ? "interrupted" : builder->fault);
}

static void tell_outcome(const struct builder *builder, const char *when,
                         const struct attempt *attempt)
{
    if (builder->settings.quiet || builder->fault)
        return;
    if (attempt->finishes)
        notice("%s, the build finishes", when);
    else
        notice("%s, the build fails with %zu error%s", when, attempt->errors.count,
               plural(attempt->errors.count));
}

/* A build that names an old toolkit may well finish with it, which shows nothing of the new. */
static void check_toolkit(struct builder *builder, const struct attempt *attempt)
{
    struct map asked = {0};

    builder->judges_with_other_toolkit = false;
    EACH (item, attempt->steps) {
        const struct compiler_call *call = &(*item)->call;
        const char *compiler = call->argv.items[0];
        toolkits found = {0};

        if (!(*item)->build && call_is_nvcc(&call->argv) &&
            map_add(lasting(), &asked, str_of(compiler)) &&
            toolkits_find(&(strings){&compiler, 1, 1}, call->folder, &found, &(struct error){0}) &&
            found.items[0].version && builder->settings.toolkit.version &&
            found.items[0].version != builder->settings.toolkit.version) {
            warning("the build uses %s, of CUDA %d.%d; the edits are also compiled with the "
                    "toolkit of --nvcc",
                    compiler, found.items[0].version / 1000, found.items[0].version % 1000 / 10);
            builder->judges_with_other_toolkit = true;
        }
    }
}

static void check_path(struct builder *builder, const struct state *state)
{
    const struct attempt *usual = builder->after;

    if (builder->settings.path_has_nvcc || builder->has_checked_path || !usual->finishes ||
        !usual->cuda.count)
        return;
    builder->has_checked_path = true;
    const struct attempt *plain =
        attempt_anew(builder, state, (struct build_mode){.lacks_nvcc = true});
    if (!builder->fault && (!plain->finishes || plain->cuda.count < usual->cuda.count))
        warning("the build finishes only because cushift put nvcc on its PATH; add %s to yours",
                path_folder(builder->arena, builder->settings.toolkit.nvcc));
}

/* Says whether a source has its first command. Of several builds, the first with one counts. */
static bool learn_commands(struct builder *builder, const struct attempt *attempt)
{
    struct arena *arena = builder->arena;
    database_entries commands = {0};
    struct map renewed = {0}, old = {0};

    for (size_t build = 0; build < builder->builds.count; build++)
        EACH (step, attempt->steps)
            EACH (entry, (*step)->entries) {
                const struct build_step *first = map_get(&renewed, str_of(entry->file));

                if ((*step)->build == build && (!first || first->build == build)) {
                    map_put(arena, &renewed, str_of(entry->file), *step);
                    PUSH(arena, commands, *entry);
                }
            }
    EACH (entry, builder->evidence.commands)
        if (map_get(&renewed, str_of(entry->file)))
            map_add(arena, &old, str_of(entry->file));
        else
            PUSH(arena, commands, *entry);
    builder->evidence.commands = commands;
    return renewed.count > old.count;
}

/* Says whether a new one wakes a rule. */
static bool learn_errors(struct builder *builder, const struct plan *plan,
                         const struct attempt *attempt)
{
    struct arena *arena = builder->arena;
    bool any = false;

    EACH (error, attempt->errors) {
        bool awaited = plan_awaits_error(plan, error);

        EACH (rule, plan->rules->rules)
            awaited = awaited || ((*rule)->awaits && !interrupted() &&
                                  rule_is_awake(*rule, &(build_errors){error, 1, 1}));
        if (awaited &&
            map_add(arena, &builder->errors_seen,
                    str_of(format(arena, "%s:%u:%s:%s:%s", error->at.path, error->at.first_line,
                                  error->message, strings_join(arena, &error->sources, ":"),
                                  strings_join(arena, &error->build_files, ":"))))) {
            PUSH(arena, builder->evidence.errors, *error);
            LAST(builder->evidence.errors).toolkit = builder->settings.toolkit.root;
            any = true;
        }
    }
    return any;
}

/* A tree that is in no repository may be any folder with the project somewhere in it. */
static const char *top_of_project(struct arena *arena, const char *root, const char *start)
{
    const char *top = root;

    for (const char *folder = start; path_below(root, folder) && !same(folder, root);
         folder = path_folder(arena, folder))
        top = fs_exists(path_join(arena, folder, ".git")) ? folder : top;
    return fs_find_above(arena, root, ".git") ? root : top;
}

static bool make_scratch(struct builder *builder, struct tree *tree, struct error *err)
{
    struct arena *arena = builder->arena;
    const char *top = top_of_project(arena, builder->root, builder->settings.start),
               *folder = builder->folder.path;

    builder->layout = layout_for_build(arena, tree, top);
    PUSH(arena, builder->layout.working_folders, builder->root);
    builder->scratch = scratch_new(&builder->layout, path_join(arena, folder, "copy"));
    const char *copy = scratch_path(builder->scratch, arena, top);
    if (!watch_install(arena, folder) || !fs_make_folders(path_join(arena, folder, CALLS_FOLDER)) ||
        !fs_make_folders(path_join(arena, folder, TEMPORARY_FOLDER)))
        return fail(err, "cannot write in %s: %s", folder, strerror(errno));
    builder->enclosure = enclosure_for(top, path_join(arena, folder, TEMPORARY_FOLDER));
    builder->enclosure.copy = copy;
    if (builder->enclosure.protection != PROTECTION_REDIRECTS) {
        builder->layout.redirect = scratch_redirect;
        EACH (entry, builder->layout.entries)
            entry->is_redirected = !strstr(entry->path, "/.git/");
    }
    if (builder->enclosure.protection == PROTECTION_NONE)
        warning("neither a mount namespace nor Landlock can shield the tree here, so a build that "
                "works out the tree's real path can write to it");
    return true;
}

/* A build may have nvcc take a .cpp file for CUDA. */
static bool is_cuda_unit(struct tree *tree, struct file *file)
{
    const enum dialect dialect = file->dialect;

    return dialect == DIALECT_CUDA ||
           (dialect != DIALECT_HEADER && !strcasestr(file->name, "hip") &&
            holds_device_code(tree, file));
}

static void list_cuda_units(struct builder *builder, struct tree *tree)
{
    EACH (file, *tree_files(tree))
        if (!(*file)->outside && path_below(builder->layout.root, (*file)->path) &&
            layout_entry(&builder->layout, (*file)->path) && is_cuda_unit(tree, *file))
            PUSH(builder->arena, builder->cuda_units,
                 str_cstr(builder->arena, str_of((*file)->path)));
}

static bool choose_builds(struct builder *builder, struct tree *tree, struct error *err)
{
    build_choices choices = {0};

    if (builder->settings.commands.count)
        PUSH(builder->arena, choices,
             given_builds(builder->arena, tree, &builder->settings.commands));
    else if (!find_builds(builder->arena, tree, builder->settings.start, &choices, err))
        return false;
    builder->builds = choices.items[0];
    builder->untried = (build_choices){choices.items + 1, MIN(choices.count - 1, CHOICES_TRIED), 0};
    EACH (choice, builder->untried)
        if (!choice->items[0].is_guess && builder->fallbacks.count < FALLBACKS_TRIED)
            PUSH(builder->arena, builder->fallbacks, *choice);
    return true;
}

static void start_over(struct builder *builder, const struct plan *plan)
{
    EACH (build, builder->builds)
        if (!builder->settings.quiet)
            notice("building a copy with: %s", build->command);
    builder->attempts = (struct map){0};
    builder->after = builder->before = attempt_of(builder, state_of(builder, plan, NULL), false);
    tell_outcome(builder, "as it is", builder->before);
    learn_commands(builder, builder->before);
}

struct builder *builder_open(struct lifetime *lifetime, const struct plan *plan,
                             const struct builder_settings *settings, struct error *err)
{
    struct tree *tree = plan->tree;

    tree_files(tree); /* in the plan's lifetime */
    struct lifetime *outer = lifetime_enter(lifetime);
    struct builder *builder = NEW(lasting(), struct builder);
    *builder = (struct builder){lifetime, lasting(), *settings,
                                .root = str_cstr(lasting(), str_of(tree->root))};
    const bool is_ready =
        temporary_folder_open(builder->arena, tree->root, &builder->folder, err) &&
        choose_builds(builder, tree, err) && make_scratch(builder, tree, err);
    lifetime_enter(outer);
    if (is_ready) {
        list_cuda_units(builder, tree);
        start_over(builder, plan);
    }
    if (is_ready && is_sound(builder, err))
        return builder;
    builder_close(builder);
    return NULL;
}

static bool is_about_cuda(const struct attempt *attempt)
{
    EACH (error, attempt->errors)
        if (strcasestr(error->message, "cuda") || strcasestr(error->message, "nvcc"))
            return true;
    return false;
}

/* The verdict is about to be that of another build, which must not hide this failure. */
static void warn_of_failure(const struct attempt *attempt, const project_builds *builds)
{
    if (attempt->errors.count)
        warning("%s still fails: %s", builds->items[0].command, attempt->errors.items[0].message);
}

/* Adds the units that the attempt gave to a compiler, and says whether one was new. */
static bool add_units(const struct builder *builder, const struct attempt *attempt, struct map *set)
{
    const size_t known = set->count;

    EACH (unit, builder->cuda_units)
        if (step_for(attempt, *unit))
            map_add(builder->arena, set, str_of(*unit));
    return set->count > known;
}

/* A suite has a goal for each program. Where the chosen one has few of the units, those of the
 * goals after it that finish and have others are built too. */
static project_builds with_further_goals(struct builder *builder, const project_builds *chosen,
                                         const struct attempt *attempt, const struct state *state)
{
    const struct project_build *goal = chosen->items;
    project_builds all = {0};
    struct map units = {0};

    add_units(builder, attempt, &units);
    if (!goal->is_guess || goal->system != SYSTEM_MAKE ||
        !is_minor_part(units.count, builder->cuda_units.count))
        return *chosen;
    PUSH(builder->arena, all, *goal);
    EACH (choice, builder->untried)
        if (choice > chosen && choice->items->is_guess && same(choice->items->file, goal->file)) {
            builder->builds = *choice;
            attempt = attempt_anew(builder, state, (struct build_mode){0});
            if (attempt->finishes && add_units(builder, attempt, &units))
                PUSH(builder->arena, all, *choice->items);
        }
    return all;
}

/* Takes the first other way to build that gets to the CUDA. Where this one finishes without it,
 * one that fails over CUDA is better too. Says whether it found one. */
static bool choose_again(struct builder *builder, const struct plan *plan,
                         const struct state *state)
{
    const project_builds first = builder->builds;
    project_builds chosen = {0};

    EACH (choice, builder->untried) {
        builder->builds = *choice;
        const struct attempt *attempt = attempt_anew(builder, state, (struct build_mode){0});
        if (attempt->tries_cuda) {
            chosen = with_further_goals(builder, choice, attempt, state);
            break;
        }
        if (!chosen.count && builder->after->finishes && is_about_cuda(attempt))
            chosen = *choice;
    }
    builder->untried.count = 0;
    builder->builds = chosen.count ? chosen : first;
    if (!chosen.count || builder->fault)
        return false;
    if (chosen.items->is_guess && builder->after->errors.count)
        builder->bypassed = format(builder->arena, "%s still fails: %s", first.items[0].command,
                                   builder->after->errors.items[0].message);
    warn_of_failure(builder->after, &first);
    if (builder->after->finishes && !builder->settings.quiet)
        notice("%s compiles no CUDA", first.items[0].command);
    start_over(builder, plan);
    return true;
}

/* Another way to build cannot cure what the compiler says of a source. */
static bool fails_outside_the_code(const struct attempt *attempt)
{
    EACH (error, attempt->errors)
        if (error->from == FROM_COMPILER && *error->command && error->stage != STAGE_OPTIONS &&
            !*error->missing)
            return false;
    return !attempt->finishes;
}

static bool leaves_nothing_out(const struct attempt *other, const struct attempt *first)
{
    EACH (step, first->steps) {
        EACH (entry, (*step)->entries)
            if (!map_get(&other->compiled, str_of(entry->file)))
                return false;
        /* A step that only lists a unit's includes has no entry. */
        EACH (path, (*step)->call.reads)
            if (dialect_of_name(path_name(*path)) == DIALECT_CUDA &&
                !map_get(&other->reads, str_of(*path)))
                return false;
    }
    return true;
}

/* Takes the README's way, or another of the project's builds, if that finishes and compiles all
 * that this one set out to. Says whether it found one. */
static bool choose_one_that_finishes(struct builder *builder, const struct plan *plan,
                                     const struct state *state)
{
    const project_builds first = builder->builds;
    const build_choices others = builder->fallbacks;

    builder->fallbacks.count = 0;
    EACH (choice, others) {
        if (choice->items == first.items)
            continue;
        builder->builds = *choice;
        const struct attempt *attempt = attempt_anew(builder, state, (struct build_mode){0});
        if (attempt->finishes && leaves_nothing_out(attempt, builder->after)) {
            warn_of_failure(builder->after, &first);
            start_over(builder, plan);
            return true;
        }
    }
    builder->builds = first;
    return false;
}

const struct evidence *builder_evidence(const struct builder *builder)
{
    return &builder->evidence;
}

static bool has_doubts(const struct plan *plan)
{
    EACH (finding, plan->findings)
        if ((*finding)->status == STATUS_MANUAL && (*finding)->note)
            return true;
    return false;
}

bool builder_try(struct builder *builder, const struct plan *plan, bool *learnt, struct error *err)
{
    const struct state *state = state_of(builder, plan, plan_selection(plan, lasting()));
    const struct attempt *attempt = attempt_of(builder, state, false);
    const bool has_commands = learn_commands(builder, attempt);
    size_t count = 0;

    EACH (finding, plan->findings)
        count += (*finding)->fix && !(*finding)->fix->withdrawn;
    if (attempt != builder->after)
        tell_outcome(builder, format(lasting(), "with %zu fix%s", count, count == 1 ? "" : "es"),
                     attempt);
    builder->after = attempt;
    *learnt = learn_errors(builder, plan, attempt) ||
              (has_commands && (!attempt->finishes || has_doubts(plan)));
    if (!*learnt && builder->cuda_units.count && !attempt->tries_cuda)
        *learnt = choose_again(builder, plan, state);
    else if (!*learnt && !builder->before->finishes && fails_outside_the_code(attempt))
        *learnt = choose_one_that_finishes(builder, plan, state);
    return is_sound(builder, err);
}

bool builder_judge(struct builder *builder, struct plan *plan, struct error *err)
{
    const struct attempt *first = builder->after;
    const struct state *state;

    do {
        state = state_of(builder, plan, plan_selection(plan, lasting()));
        builder->after = tested_attempt_of(builder, state, false);
    } while (!builder->fault && hold_back_culprits(builder, plan, builder->after));
    if (builder->after != first && builder->has_held_back)
        tell_outcome(builder, "without the fixes that are held back", builder->after);
    learn_commands(builder, builder->after);
    check_toolkit(builder, builder->after);
    check_path(builder, state);
    if (builder->after->finishes && !builder->after->step_of.count &&
        !builder->settings.commands.count)
        warning("%s was not seen to compile a source; name the command that does with --verify-cmd",
                builder->builds.items[0].command);
    return is_sound(builder, err);
}

const char *builder_outdated_file(const struct builder *builder)
{
    EACH (path, builder->after->read_list) {
        const struct scratch_entry *entry = layout_entry(&builder->layout, *path);
        struct stat info;

        if (entry && (entry->placement == PLACE_COPY || entry->placement == PLACE_OLD_COPY) &&
            !strstr(*path, "/.git/") &&
            (stat(*path, &info) != 0 ||
             memcmp(&info.st_ctim, &entry->changed, sizeof info.st_ctim) != 0))
            return *path;
    }
    return NULL;
}

void builder_close(struct builder *builder)
{
    temporary_folder_close(&builder->folder);
}
