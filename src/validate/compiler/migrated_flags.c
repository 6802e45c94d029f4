/* What the fixes in build files do to a unit's arguments, as the rules' `flags` describe it. */
#include "base/path.h"
#include "base/shell.h"
#include "project/units/flags.h"
#include "validate/compiler/check.h"

static bool reaches(struct tree *tree, const struct unit *unit, struct regex *path)
{
    EACH (file, unit->reads.list)
        EACH (include, *file_includes(tree, *file, NULL))
            if (regex_test(path, str_of(include->path)))
                return true;
    return false;
}

/* The rule's findings in the build files nearest above the unit speak for it; without any, all do.
 */
static fixes fixes_above(const struct plan *plan, const struct rule *rule, const struct unit *unit)
{
    size_t nearest = 0;
    fixes list = {0};

    EACH (item, plan->findings) {
        const struct finding *finding = *item;

        if (finding->rule != rule)
            continue;
        const char *folder = path_folder(lasting(), finding->file->path);
        const size_t depth = path_below(folder, unit->file->path) ? strlen(folder) : 0;
        if (depth > nearest)
            list.count = 0;
        nearest = MAX(nearest, depth);
        if (depth == nearest && finding->fix && !finding->fix->withdrawn)
            PUSH(lasting(), list, finding->fix);
    }
    return list;
}

static strings substitute(const strings *args, const struct substitution *substitution,
                          bool *changed)
{
    const flags list = flags_read(lasting(), args);
    strings result = {0};

    EACH (flag, list) {
        const struct str old = str_of(strings_join(lasting(), &flag->words, "="));
        struct str word = old;

        regex_replace(lasting(), substitution->regex, &word, substitution->with);
        *changed |= !str_eq(word, old);
        if (str_eq(word, old))
            strings_add_all(lasting(), &result, &flag->words);
        else
            shell_split(lasting(), word, &result);
    }
    return result;
}

void find_flag_rules(const struct run *run, struct check *check)
{
    strings args = check->unit->args;

    EACH (rule, run->plan->rules->rules)
        EACH (change, (*rule)->flag_changes) {
            bool changed = false;
            const strings after = substitute(&args, &change->substitution, &changed);

            if (!changed ||
                (change->reaching && !reaches(run->plan->tree, check->unit, change->reaching)))
                continue;
            const fixes causes = fixes_above(run->plan, *rule, check->unit);
            if (causes.count) {
                PUSH(lasting(), check->flag_rules, {change, causes});
                args = after;
            }
        }
}

strings migrated_args(const struct check *check, const bool *selection)
{
    strings args = check->args;

    EACH (rule, check->flag_rules)
        EACH (fix, rule->fixes)
            if (selection[(*fix)->id]) {
                args = substitute(&args, &rule->change->substitution, &(bool){false});
                break;
            }
    return args;
}
