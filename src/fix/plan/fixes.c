#include "fix/plan/stages.h"

const struct change *plan_change(const struct plan *plan, const struct file *file)
{
    return map_get(&plan->change_of, file_key(file));
}

const struct rule *plan_rule(const struct plan *plan, const char *id)
{
    EACH (rule, plan->rules->rules)
        if (same((*rule)->id, id))
            return *rule;
    return NULL;
}

struct fix *plan_new_fix(struct plan *plan)
{
    struct fix *fix = NEW(lasting(), struct fix);

    fix->id = plan->fixes.count;
    PUSH(lasting(), plan->fixes, fix);
    return fix;
}

static bool edits_file(const struct fix *fix, const struct file *file)
{
    for (size_t i = fix->files.count; i--;)
        if (fix->files.items[i] == file)
            return true;
    return false;
}

void plan_add_edit(struct plan *plan, struct fix *fix, struct edit *edit)
{
    struct change *change = map_get(&plan->change_of, file_key(edit->file));

    if (!change) {
        change = NEW(lasting(), struct change);
        change->file = edit->file;
        map_put(lasting(), &plan->change_of, file_key(edit->file), change);
        PUSH(lasting(), plan->changes, change);
    }
    if (!edits_file(fix, edit->file))
        PUSH(lasting(), fix->files, edit->file);
    edit->fix = fix;
    edit->rank = edit->rank ? edit->rank : RANK_OF_FINDINGS;
    PUSH(lasting(), change->edits, edit);
}

struct edit *lines_edit(struct file *file, struct str text, size_t at, struct str lines,
                        uint32_t rank)
{
    const struct str ending = line_ending(text, at);
    struct edit *edit = NEW(lasting(), struct edit);
    struct arena scratch = {0};
    struct buf out = {.arena = &scratch};

    if (at > line_start(text, at))
        buf_add(&out, ending);
    for (struct str line; str_next(&lines, '\n', &line); buf_add(&out, ending))
        buf_add(&out, line);
    *edit = (struct edit){file, (uint32_t)at, (uint32_t)at, EDIT_REPLACE, .rank = rank};
    PUSH(lasting(), edit->pieces, {.text = {intern(buf_str(&out)), out.len}});
    arena_release(&scratch);
    return edit;
}

struct fix *plan_insert(struct plan *plan, struct edit *edit)
{
    struct fix *fix = plan_new_fix(plan);

    plan_add_edit(plan, fix, edit);
    return fix;
}

void fix_needs(struct fix *fix, struct fix *needed)
{
    EACH (known, fix->needs)
        if (*known == needed)
            return;
    if (needed && needed != fix)
        PUSH(lasting(), fix->needs, needed);
}

void fix_give_up(struct fix *fix, const char *note)
{
    fix->withdrawn = true;
    EACH (finding, fix->findings)
        finding_give_up(*finding, note);
}

static void select_needs(const struct fix *fix, bool *selection)
{
    EACH (needed, fix->needs)
        if (!selection[(*needed)->id]) {
            selection[(*needed)->id] = true;
            select_needs(*needed, selection);
        }
}

static bool lacks_a_need(const struct fix *fix, const bool *selection)
{
    EACH (needed, fix->needs)
        if ((*needed)->withdrawn || ((*needed)->findings.count ? !selection[(*needed)->id]
                                                               : lacks_a_need(*needed, selection)))
            return true;
    return false;
}

void plan_complete(const struct plan *plan, bool *selection)
{
    /* A fix with findings only ever needs earlier ones with findings, so one pass will do. */
    EACH (fix, plan->fixes)
        selection[(*fix)->id] &=
            (*fix)->findings.count && !(*fix)->withdrawn && !lacks_a_need(*fix, selection);
    EACH (fix, plan->fixes)
        if ((*fix)->findings.count && selection[(*fix)->id])
            select_needs(*fix, selection);
}

bool *plan_selection(const struct plan *plan, struct arena *arena)
{
    bool *selection = memset(NEW_ARRAY(arena, bool, plan->fixes.count), true, plan->fixes.count);

    plan_complete(plan, selection);
    return selection;
}

static void withdraw(struct fix *fix, const char *note)
{
    fix->withdrawn = true;
    EACH (finding, fix->findings)
        if (note && (*finding)->status != STATUS_MANUAL) {
            (*finding)->status = STATUS_HELD_BACK;
            (*finding)->note = note;
        }
}

/* Ends each fix that lacks one it needs. */
static void end_stranded(struct plan *plan, void (*end)(struct fix *, const char *),
                         const char *note)
{
    struct arena scratch = {0};
    const bool *selection = plan_selection(plan, &scratch);

    EACH (fix, plan->fixes)
        if ((*fix)->findings.count && !(*fix)->withdrawn && !selection[(*fix)->id])
            end(*fix, note);
    arena_release(&scratch);
}

void give_up_stranded(struct plan *plan, const char *note)
{
    end_stranded(plan, fix_give_up, note);
}

static void withdraw_dependents(struct plan *plan, const char *note)
{
    end_stranded(plan, withdraw,
                 note ? format(lasting(), "it needs an edit that was held back: %s", note) : NULL);
}

void plan_withdraw(struct plan *plan, struct fix *fix, const char *note)
{
    withdraw(fix, note);
    withdraw_dependents(plan, note);
}

bool plan_withdraw_file(struct plan *plan, const struct file *file, const char *note)
{
    const struct change *change = plan_change(plan, file);
    bool any = false;

    if (change)
        EACH (edit, change->edits)
            if (!(*edit)->fix->withdrawn) {
                withdraw((*edit)->fix, note);
                any = true;
            }
    withdraw_dependents(plan, note);
    return any;
}
