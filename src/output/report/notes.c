/* What the formats say about one finding, beside its message. */
#include "base/text.h"
#include "output/report/formats.h"

struct mark {
    const char *word, *note;
};

typedef LIST(struct mark) mark_list;

const char *why_not_compiled(const struct finding *finding)
{
    return finding->unread ? "the build did not read this file" : finding->why_not_compiled;
}

static mark_list all_marks(struct arena *arena, const struct finding *finding)
{
    const bool is_taken = finding->status == STATUS_FIXABLE || finding->status == STATUS_FIXED;
    mark_list list = {0};

    if (is_taken && finding->safety == SAFETY_UNSAFE)
        PUSH(arena, list, {"unsafe", "the fix is unsafe: check what it assumes"});
    if (finding->optional)
        PUSH(arena, list, {"not required", "not required: the code builds and runs as it is"});
    if (finding->warning)
        PUSH(arena, list, {"warning", "a warning: it does not fail the run"});
    if (finding->unread)
        PUSH(arena, list, {"outside the build", why_not_compiled(finding)});
    else if (finding->not_compiled)
        PUSH(arena, list,
             {"not compiled", format(arena, "not compiled: %s", why_not_compiled(finding))});
    return list;
}

strings marks_on(struct arena *arena, const struct finding *finding)
{
    const mark_list all = all_marks(arena, finding);
    strings words = {0};

    EACH (mark, all)
        PUSH(arena, words, mark->word);
    return words;
}

/* Only a planned fix knows what is missing, and where that goes. */
static const char *insertion_note(struct arena *arena, const struct tree *tree,
                                  const struct finding *finding)
{
    strings names = {0};

    if (finding->fix)
        EACH (needed, finding->fix->needs)
            if (!(*needed)->findings.count)
                EACH (file, (*needed)->files)
                    strings_add_new(arena, &names, file_label(tree, *file));
    if (names.count)
        return format(arena, "the fix needs an include or definitions added to %s",
                      strings_join(arena, &names, ", "));
    EACH (name, finding->includes)
        PUSH(arena, names, format(arena, "an include of %s", *name));
    if (finding->blocks.count)
        PUSH(arena, names, "the rule's definitions");
    return format(arena, "the fix adds, where missing, %s", strings_join(arena, &names, " and "));
}

strings notes_on(struct arena *arena, const struct plan *plan, const struct finding *finding)
{
    const size_t others = finding->fix ? finding->fix->findings.count - 1 : 0;
    const struct change *change = plan_change(plan, finding->file);
    const mark_list all = all_marks(arena, finding);
    strings notes = {0};

    if (change && change->move && change->move->fix == finding->fix && change == change->move->from)
        PUSH(arena, notes,
             format(arena, "the fix moves the file to %s",
                    file_label(plan->tree, change->move->to->file)));
    if (needs_insertion(finding))
        PUSH(arena, notes, insertion_note(arena, plan->tree, finding));
    if (others)
        PUSH(arena, notes,
             format(arena, "one fix covers this and %zu other finding%s", others, plural(others)));
    if (finding->note)
        PUSH(arena, notes, finding->note);
    EACH (mark, all)
        PUSH(arena, notes, mark->note);
    return notes;
}

enum weight weight_of(const struct finding *finding)
{
    const enum figure figure = main_figure(finding);

    if (finding->warning)
        return WEIGHT_SLIGHT;
    if (figure == FIGURE_BUILD_ERROR || figure == FIGURE_HELD_BACK)
        return WEIGHT_ERROR;
    if (finding->status == STATUS_FIXED || figure == FIGURE_UNREAD)
        return WEIGHT_SLIGHT;
    return finding->status == STATUS_FIXABLE ? WEIGHT_FIXABLE : WEIGHT_FOR_A_PERSON;
}

struct map worst_units(struct arena *arena, const struct report *report)
{
    struct map worst = {0};

    if (report->verification)
        EACH (unit, report->verification->units)
            if (unit->unit)
                EACH (file, unit->unit->reads.list) {
                    const struct unit_result *known = map_get(&worst, file_key(*file));

                    if (!known || unit->remaining > known->remaining)
                        map_put(arena, &worst, file_key(*file), unit);
                }
    return worst;
}

const char *verdict_on(const struct report *report, const struct map *worst,
                       const struct finding *finding)
{
    const struct unit_result *unit = map_get(worst, file_key(finding->file));

    return unit && is_made(report, finding) && !finding->not_compiled
               ? verdict_name(unit->remaining)
               : NULL;
}
