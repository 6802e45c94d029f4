#include "validate/compiler/check.h"
#include "base/lifetime.h"
#include "validate/compiler/affected.h"

#include <limits.h>

static void index_fix(struct run *run, struct fix *fix, const struct fix *part)
{
    EACH (file, part->files) {
        fixes *list = map_get(&run->fixes_of, file_key(*file));

        if (!list)
            map_put(lasting(), &run->fixes_of, file_key(*file), list = NEW(lasting(), fixes));
        if (!list->count || LAST(*list) != fix)
            PUSH(lasting(), *list, fix);
    }
    EACH (needed, part->needs)
        if (!(*needed)->findings.count)
            index_fix(run, fix, *needed);
}

static int compare_fixes(const void *a, const void *b)
{
    return ORDER((*(struct fix *const *)a)->id, (*(struct fix *const *)b)->id);
}

static void add_selected(const fixes *from, const bool *selection, fixes *to)
{
    if (from)
        EACH (fix, *from)
            if (selection[(*fix)->id])
                PUSH(lasting(), *to, *fix);
}

fixes fixes_for(const struct run *run, const struct check *check, const bool *selection)
{
    fixes list = {0};
    size_t kept = 0;

    EACH (file, check->files.list)
        add_selected(map_get(&run->fixes_of, file_key(*file)), selection, &list);
    EACH (rule, check->flag_rules)
        add_selected(&rule->fixes, selection, &list);
    SORT(list, compare_fixes);
    EACH (fix, list)
        if (!kept || list.items[kept - 1] != *fix)
            list.items[kept++] = *fix;
    list.count = kept;
    return list;
}

/* A fix may add an include of a header that the unit does not read yet. */
static void add_needed_files(const struct run *run, struct check *check, const struct fix *fix)
{
    EACH (needed, fix->needs)
        if (!(*needed)->findings.count) {
            EACH (file, (*needed)->files)
                if (plan_change(run->plan, *file) &&
                    !graph_includers(run->plan->tree, *file)->count &&
                    (*file)->dialect == DIALECT_HEADER)
                    file_set_add(&check->files, *file);
            add_needed_files(run, check, *needed);
        }
}

bool learn_reads(const struct run *run, struct check *check, const strings *reads)
{
    bool any = false;

    EACH (path, *reads) {
        const struct edited *edited = state_file(run->after, *path);

        if (edited && edited->change) {
            file_set_add(&check->files, edited->file);
            any = true;
        }
    }
    return any;
}

const char *definition_of(const struct assumption *macro)
{
    return format(lasting(), "-D%s=%ld", macro->macro, macro->low == INT_MIN ? 1 : macro->low);
}

/* Only a real command can show that the user is wrong about what every build defines. */
static void add_settled_macros(const struct run *run, struct check *check)
{
    EACH (pack, run->plan->rules->packs)
        EACH (macro, (*pack)->assumed)
            if (macro->settled && !macro->absent && check->unit->origin != UNIT_FROM_DATABASE)
                PUSH(lasting(), check->args, definition_of(macro));
}

/* They come first, so that the user's own options win. */
static void add_build_options(const struct run *run, const struct affected *affected,
                              struct map *known, struct check *check)
{
    const struct folder_options options = options_for_unit(run->build, check->unit, known);
    const strings given = check->args;

    check->args = (strings){0};
    add_settled_macros(run, check);
    strings_add_all(lasting(), &check->args, &options.allowing);
    if (affected->built_only)
        strings_add_all(lasting(), &check->args, &options.choosing);
    EACH (option, affected->options) {
        strings_add_new(lasting(), &check->args, option->old);
        PUSH(lasting(), check->flag_rules, option->rule);
    }
    strings_add_all(lasting(), &check->args, &given);
}

static struct check *new_check(const struct run *run, const struct affected *affected,
                               const struct toolkit *toolkit, const bool *selection,
                               struct map *options)
{
    struct unit *unit = affected->unit;
    struct check *check = NEW(lasting(), struct check);

    *check = (struct check){file_label(run->plan->tree, unit->file),
                            unit,
                            toolkit,
                            .tentative = affected->tentative,
                            .args = args_for_toolkit(run, unit, toolkit),
                            .files = {arena_open()}};
    if (toolkit == run->build->toolkits.items)
        check->shown = shown_of(run, unit);
    EACH (file, unit->reads.list) {
        struct file *moved = change_moves_to(plan_change(run->plan, *file), selection);

        file_set_add(&check->files, *file);
        if (moved)
            file_set_add(&check->files, moved);
    }
    const fixes own = fixes_for(run, check, selection);
    EACH (fix, own)
        add_needed_files(run, check, *fix);
    add_build_options(run, affected, options, check);
    find_flag_rules(run, check);
    return check;
}

void gather_checks(struct run *run)
{
    const struct verify_settings *settings = run->settings;
    const bool *selection = plan_selection(run->plan, lasting());
    const struct file *last = NULL;
    struct map options = {0};
    size_t files = 0;

    EACH (fix, run->plan->fixes)
        if (selection[(*fix)->id] && (*fix)->findings.count)
            index_fix(run, *fix, *fix);
    const affected_units affected = find_affected(run, selection);
    EACH (item, affected) {
        const struct unit *unit = item->unit;

        files += unit->file != last;
        last = unit->file;
        if (settings->shards && (files - 1) % settings->shards + 1 != settings->shard)
            continue;
        EACH (toolkit, run->build->toolkits)
            if (toolkit == run->build->toolkits.items || !unit->host_compiler.count ||
                names_a_toolkit(run, unit))
                PUSH(lasting(), run->checks, new_check(run, item, toolkit, selection, &options));
    }
}
