#include "validate/compiler/affected.h"

struct gathering {
    const struct run *run;
    struct map seen;
    affected_units list;
    files sources;
    bool build_files;
};

const struct shown_unit *shown_of(const struct run *run, const struct unit *unit)
{
    return run->settings->shown ? run->settings->shown(run->settings->shown_context, unit) : NULL;
}

static struct str unit_key(struct unit *const *unit)
{
    return (struct str){(const char *)unit, sizeof(void *)};
}

static void add_unit(struct gathering *g, struct unit *unit, bool tentative)
{
    const struct shown_unit *shown = shown_of(g->run, unit);

    if (!(shown && shown->left_out) && !map_get(&g->seen, unit_key(&unit))) {
        map_add(lasting(), &g->seen, str_copy(lasting(), unit_key(&unit)));
        PUSH(lasting(), g->list, {unit, .tentative = tentative});
    }
}

static void add_units(struct gathering *g, units list)
{
    EACH (unit, list)
        add_unit(g, *unit, false);
}

static void add_change(struct gathering *g, const struct change *change)
{
    struct build *build = g->run->build;
    struct file *file = change->file;

    if (file->language != LANGUAGE_CUDA) {
        g->build_files = true;
        if (!graph_includers(build->tree, file)->count)
            return;
    }
    PUSH(lasting(), g->sources, file);
    add_units(g, units_reading(build, file));
    add_units(g, units_included(build, file));
}

static void add_built_units(struct gathering *g, const struct change *change, const bool *selection)
{
    const size_t known = g->list.count;

    add_units(g, units_built_by(g->run->build, change));
    if (g->list.count == known)
        return;
    const edited_options options = options_edited_by(g->run->plan, change, selection);
    for (size_t i = known; i < g->list.count; i++)
        if ((g->list.items[i].built_only = g->list.items[i].unit->dialect == DIALECT_CUDA))
            g->list.items[i].options = options;
}

static bool has_new_flags(const struct run *run, struct unit *unit)
{
    struct check probe = {.unit = unit};

    find_flag_rules(run, &probe);
    return probe.flag_rules.count;
}

static bool reads_a_change(const struct plan *plan, const strings *reads, const bool *selection)
{
    EACH (path, *reads) {
        const struct file *file = tree_lookup(plan->tree, *path);
        const struct change *change = file ? plan_change(plan, file) : NULL;

        if (change && change_is_selected(change, selection))
            return true;
    }
    return false;
}

static int compare_affected(const void *a, const void *b)
{
    const struct affected *x = a, *y = b;

    return strcmp(x->unit->file->path, y->unit->file->path);
}

affected_units find_affected(const struct run *run, const bool *selection)
{
    struct gathering g = {.run = run};
    struct map known = {0};

    EACH (change, run->plan->changes)
        if (change_is_selected(*change, selection) && !(*change)->file->is_new)
            add_change(&g, *change);
    EACH (change, run->plan->changes)
        if (!run->build->database && !run->build->settings->learnt &&
            (*change)->file->language != LANGUAGE_CUDA && change_is_selected(*change, selection))
            add_built_units(&g, *change, selection);
    if (!g.build_files && !g.sources.count)
        return g.list;
    EACH (unit, *build_units(run->build)) {
        const struct shown_unit *shown = shown_of(run, *unit);

        if (map_get(&g.seen, unit_key(unit)))
            continue;
        if (shown ? g.build_files || reads_a_change(run->plan, &shown->reads, selection)
                  : g.build_files && has_new_flags(run, *unit))
            add_unit(&g, *unit, false);
        else if (!shown && g.sources.count && may_read_unseen(run, *unit, &g.sources, &known))
            add_unit(&g, *unit, true);
    }
    SORT(g.list, compare_affected);
    return g.list;
}
