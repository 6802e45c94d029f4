#include "verify/check.h"
#include "base/fs.h"
#include "base/path.h"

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
                    dialect_of_name(path_name((*file)->path)) == DIALECT_HEADER)
                    file_set_add(&check->files, *file);
            add_needed_files(run, check, *needed);
        }
}

static struct check *new_check(const struct run *run, const struct unit *unit,
                               const struct toolkit *toolkit, const bool *selection)
{
    struct check *check = NEW(lasting(), struct check);

    *check = (struct check){file_label(run->plan->tree, unit->file), unit, toolkit,
                            .args = args_for_toolkit(run, unit, toolkit), .files = {lasting()}};
    EACH (file, unit->reads.list)
        file_set_add(&check->files, *file);
    const fixes own = fixes_for(run, check, selection);
    EACH (fix, own)
        add_needed_files(run, check, *fix);
    find_flag_rules(run, check);
    return check;
}

static int compare_units(const void *a, const void *b)
{
    return strcmp((*(struct unit *const *)a)->file->path, (*(struct unit *const *)b)->file->path);
}

static bool has_new_flags(const struct run *run, const struct unit *unit)
{
    struct check probe = {.unit = unit};

    find_flag_rules(run, &probe);
    return probe.flag_rules.count;
}

static void add_unit(units *list, struct map *seen, struct unit *unit)
{
    if (map_add(lasting(), seen, str_of(format(lasting(), "%p", (void *)unit))))
        PUSH(lasting(), *list, unit);
}

static units affected_units(const struct run *run, const bool *selection)
{
    struct map seen = {0};
    units list = {0};
    bool build_files = false;

    EACH (change, run->plan->changes) {
        struct file *file = (*change)->file;

        if (!change_is_selected(*change, selection) || file->is_new)
            continue;
        build_files |= file->language != LANGUAGE_CUDA;
        if (file->language != LANGUAGE_CUDA && !graph_includers(run->plan->tree, file)->count)
            continue;
        const units readers = units_reading(run->build, file);
        EACH (unit, readers)
            add_unit(&list, &seen, *unit);
    }
    if (build_files)
        EACH (unit, *build_units(run->build))
            if (has_new_flags(run, *unit))
                add_unit(&list, &seen, *unit);
    SORT(list, compare_units);
    return list;
}

static void add_command(struct run *run)
{
    struct check *check = NEW(lasting(), struct check);

    *check = (struct check){run->settings->command, .files = {lasting()}};
    EACH (change, run->plan->changes)
        file_set_add(&check->files, (*change)->file);
    PUSH(lasting(), run->checks, check);
}

void gather_checks(struct run *run)
{
    const struct verify_settings *settings = run->settings;
    const bool *selection = plan_selection(run->plan, lasting());
    const struct file *last = NULL;
    size_t files = 0;

    EACH (fix, run->plan->fixes)
        if (selection[(*fix)->id] && (*fix)->findings.count)
            index_fix(run, *fix, *fix);
    const units affected = affected_units(run, selection);
    EACH (unit, affected) {
        files += (*unit)->file != last;
        last = (*unit)->file;
        if (settings->shards && (files - 1) % settings->shards + 1 != settings->shard)
            continue;
        EACH (toolkit, run->build->toolkits)
            if (toolkit == run->build->toolkits.items || !(*unit)->host_compiler.count ||
                names_a_toolkit(run, *unit))
                PUSH(lasting(), run->checks, new_check(run, *unit, toolkit, selection));
    }
    if (settings->command && run->fixes_of.count && settings->shard <= 1)
        add_command(run);
}
