/* The values of variables as far as they follow from the toolkit, and so the branches that it
 * takes.
 */
#include "base/regex.h"
#include "model/buildfile/project.h"

enum { LOOKUP_LIMIT = 30 };

struct viewpoint {
    struct project *project;
    const struct build_file *file;
    uint32_t at;
    const struct choice *choice;
};

static struct value variable_value(const struct environment *environment, struct str name);

static struct environment environment_at(const struct viewpoint *view)
{
    return (struct environment){view->project->arena, view->project->toolkit, variable_value,
                                .context = view,
                                .may_lack_toolkit = view->project->may_lack_toolkit};
}

/* NULL when it has to be worked out, and then stored in `*slot`. Meanwhile it reads as open. */
static const struct value *recall(struct project *project, const void *address, struct value **slot)
{
    static const struct value open;
    const struct value *known =
        map_get(&project->values, (struct str){(const char *)&address, sizeof address});

    if (known || project->depth > LOOKUP_LIMIT)
        return known ? known : &open;
    map_put(project->arena, &project->values, address_key(project->arena, address),
            *slot = NEW(project->arena, struct value));
    return NULL;
}

static struct value computed_value(const struct environment *environment,
                                   const struct clause *clause)
{
    struct value value = answer_of_nvcc(environment, text_in(clause->file, clause->text));

    EACH (word, clause->words)
        if (!value.assumed)
            value = value_derive(word->variable.len
                                     ? variable_value(environment, word->variable)
                                     : expression_value(environment, clause->file->language,
                                                        text_in(clause->file, word->text)));
    return value;
}

static struct value clause_value(struct project *project, const struct clause *clause)
{
    const struct viewpoint view = {project, clause->file, clause->statement.start, clause->choice};
    const struct environment environment = environment_at(&view);
    const enum language language = clause->file->language;
    const struct str text = text_in(clause->file, clause->text);
    struct value *slot;
    const struct value *known = recall(project, clause, &slot);

    if (known)
        return *known;
    project->depth++;
    if (clause->source == VALUE_COMPUTED)
        *slot = computed_value(&environment, clause);
    else if (clause->source == VALUE_PRINTED)
        *slot = output_value(&environment, language, text);
    else
        *slot = expression_value(&environment, language, text);
    project->depth--;
    return *slot;
}

/* What the user can set otherwise is open, with its text as the default. */
static struct value overridable(struct value value)
{
    return value.assumed ? value : (struct value){VALUE_OPEN, .text = value.text};
}

/* A function that sets a variable has run by the time that another place reads it. */
static struct value is_reached(const struct viewpoint *view, const struct clause *clause)
{
    const struct choice *given = view->choice;

    for (const struct choice *c = clause->choice;
         c && c->in_function && !choice_within(view->choice, c); c = c->parent)
        given = c;
    return choice_value(view->project, clause->choice, given);
}

/* Says whether the file changes it at all. */
static bool apply_changes(const struct viewpoint *view, const struct build_file *file,
                          struct str name, uint32_t before, struct value *value)
{
    bool any = false, is_set = false, users_own = false;

    EACH (change, variable_named(file, name)->changes) {
        const struct clause *clause = *change;

        if (clause->statement.start >= before || (clause->role == ROLE_DEFAULT && is_set))
            continue;
        any = true;
        if (clause->role != ROLE_SET && clause->role != ROLE_DEFAULT) {
            *value = value_open(false);
            continue;
        }
        const struct value assigned = clause_value(view->project, clause),
                           reached = is_reached(view, clause);
        *value = value_choose(reached, assigned, *value);
        users_own |= clause->role == ROLE_DEFAULT && !assigned.assumed;
        is_set |= is_true(reached);
    }
    if (users_own && value->kind != VALUE_VERSION)
        *value = (struct value){VALUE_OPEN, .text = value->text};
    return any;
}

static struct value variable_value(const struct environment *environment, struct str name)
{
    const struct viewpoint *view = environment->context;
    const struct value named = value_of_name(environment, name);
    struct value value = named.assumed ? named : value_text(S(""));

    if (named.kind == VALUE_NUMBER)
        return named;
    bool found = apply_changes(view, view->file, name, view->at, &value);
    /* What the file sets further down counts only where this place is evaluated later. */
    const bool is_deferred =
        view->file->language == LANGUAGE_MAKE || (view->choice && view->choice->in_function);
    EACH (file, view->project->files)
        if (!found && (*file != view->file || is_deferred) && !is_folder_above(view->file, *file))
            found = apply_changes(view, *file, name, UINT32_MAX, &value);
    if (!found)
        return named;
    if (named.kind == VALUE_VERSION && value.kind != VALUE_NUMBER &&
        !(value.assumed && value.kind == VALUE_TEXT))
        return names_release(value.text) ? value_pinned(named, value.text) : named;
    return value.assumed ? value : value_resting(overridable(value), named.assumed);
}

/* A function whose calls are not in sight may be run. */
static struct value is_called(struct project *project, struct str function)
{
    struct value any = value_truth(false, true);

    EACH (file, project->files)
        EACH (call, variable_named(*file, function)->uses) {
            const struct value reached = choice_value(project, call->clause->choice, NULL);

            if (!reached.assumed || is_true(reached))
                return value_open(false);
            any = value_combine(OP_OR, any, reached);
        }
    return any.assumed ? any : value_open(false);
}

struct value value_at(struct project *project, const struct choice *choice, uint32_t at,
                      struct str condition, struct version_test *test)
{
    const struct viewpoint view = {project, project->files.items[0], at, choice};
    struct environment environment = environment_at(&view);

    environment.test = test;
    return condition_value(&environment, view.file->language, condition);
}

struct value own_value(struct project *project, const struct choice *choice)
{
    const struct viewpoint view = {project, choice->file, choice->start, choice->parent};
    const struct environment environment = environment_at(&view);
    struct value *slot;

    if (!choice->condition.len && !choice->function.len)
        return choice->is_else ? value_truth(true, false) : value_open(false);
    const struct value *known = recall(project, choice, &slot);
    if (known)
        return *known;
    project->depth++;
    if (choice->function.len)
        *slot = is_called(project, choice->function);
    else if (str_starts(choice->condition, "\"$<")) /* of a generator expression only names count */
        *slot = value_open(value_of_name(&environment, choice->condition).assumed);
    else
        *slot = condition_value(&environment, choice->file->language, choice->condition);
    project->depth--;
    return *slot;
}

struct value choice_value(struct project *project, const struct choice *choice,
                          const struct choice *given)
{
    struct value value = value_truth(true, false);

    for (; choice && !choice_within(given, choice); choice = choice->parent) {
        value = value_combine(OP_AND, value, own_value(project, choice));
        for (const struct choice *failed = choice->previous; failed; failed = failed->previous)
            value = value_combine(OP_AND, value, value_not(own_value(project, failed)));
    }
    return value;
}

static bool takes_out(const struct clause *change, struct str word)
{
    EACH (removed, change->words) {
        const struct str text = text_in(change->file, removed->text);
        struct regex *regex = change->role == ROLE_FILTER ? regex_new(intern(text)) : NULL;

        if (regex ? regex_check(regex, &(struct error){0}) && regex_test(regex, word)
                  : str_eq(text, word))
            return true;
    }
    return false;
}

static bool is_used_between(const struct clause *first, const struct clause *second)
{
    EACH (use, variable_named(first->file, first->name)->uses)
        if (use->at > first->text.end && use->at < second->text.start &&
            passes_on(use, first->name))
            return true;
    return false;
}

bool is_superseded(struct project *project, const struct clause *clause, const struct word *word)
{
    if (!assigns(clause))
        return false;
    EACH (later, variable_named(clause->file, clause->name)->changes) {
        const struct clause *change = *later;
        const bool removes = change->role == ROLE_REMOVE || change->role == ROLE_FILTER;

        if (change->order <= clause->order ||
            !(removes ? word && takes_out(change, text_in(clause->file, word->text))
                      : resets(change)))
            continue;
        const struct value taken = choice_value(project, change->choice, clause->choice);
        if (is_true(taken) && (taken.assumed || removes) && !is_used_between(clause, change))
            return true;
    }
    return false;
}

bool is_dead(struct project *project, const struct choice *choice)
{
    const struct value value = choice_value(project, choice, NULL);

    return is_false(value) && value.assumed;
}

static bool is_unread_within(struct project *project, const struct clause *clause, unsigned depth)
{
    bool any = false;

    while (clause->parent && !assigns(clause))
        clause = clause->parent;
    if (!assigns(clause) || !depth || tools_of(project, clause))
        return false;
    EACH (file, project->files)
        EACH (use, variable_named(*file, clause->name)->uses) {
            any |= is_inert(use->clause) &&
                   str_is(use->clause->command, "set_property"); /* if only as a menu */
            if (!passes_on(use, clause->name))
                continue;
            if (!is_dead(project, use->clause->choice) &&
                !is_superseded(project, use->clause, NULL) &&
                !is_unread_within(project, use->clause, depth - 1))
                return false;
            any = true;
        }
    return any;
}

bool takes_effect(struct project *project, const struct clause *clause, const struct word *word)
{
    enum { VARIABLES_FOLLOWED = 3 };

    return !is_inert(clause) && !is_superseded(project, clause, word) &&
           !is_unread_within(project, clause, VARIABLES_FOLLOWED);
}
