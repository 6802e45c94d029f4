/* The items that surely go along with one: those of its statement, of the statements that append to
 * the same variable, and of the one list that this variable is put into. */
#include "model/buildfile/project.h"

enum { CHAIN_LIMIT = 6, SIBLING_LIMIT = 2000 };

struct gathering {
    struct project *project;
    struct arena *arena;
    bool (*is_item)(struct project *, struct str variable);
    struct str generator; /* the condition of the $<...> that the item is in */
    const struct choice *given;
    const struct clause *chain[CHAIN_LIMIT]; /* from the clause asked about outwards */
    size_t links;
    siblings members;
};

const struct word *generator_around(const struct clause *clause)
{
    return clause->parent && clause->choice != clause->parent->choice &&
                   clause->file->language == LANGUAGE_CMAKE
               ? word_at(clause->parent, clause->text.start)
               : NULL;
}

const struct clause *generator_in(const struct clause *clause, const struct word *word)
{
    const struct clause *inner = str_starts(text_in(clause->file, word->text), "$<")
                                     ? clause_at(clause->file, word->text.end - 2)
                                     : NULL;

    return inner && inner->parent == clause && generator_around(inner) ? inner : NULL;
}

static bool is_sure(const struct gathering *g, const struct clause *clause)
{
    return is_true(choice_value(g->project, clause->choice, g->given));
}

/* Leaves out the uses that only carry the variable's old words over. NULL for none or several. */
static const struct use *only_use(const struct gathering *g, struct str name)
{
    const struct use *only = NULL;

    EACH (file, g->project->files)
        EACH (use, variable_named(*file, name)->uses)
            if (passes_on(use, name)) {
                if (only)
                    return NULL;
                only = use;
            }
    return only;
}

static const struct clause *link_for(const struct gathering *g, struct str name)
{
    for (size_t i = 0; i < g->links; i++)
        if (assigns(g->chain[i]) && str_eq(g->chain[i]->name, name))
            return g->chain[i];
    return NULL;
}

static void add_variable(struct gathering *g, struct str name, uint32_t before, bool independent,
                         unsigned depth);

static void add_words(struct gathering *g, const struct clause *clause, bool independent,
                      unsigned depth)
{
    independent |= !is_true(choice_value(g->project, g->given, clause->choice));
    EACH (word, clause->words) {
        const struct item item = item_holding(clause, word);
        const struct clause *inner = generator_in(clause, word);

        if (item.word != word || g->members.count > SIBLING_LIMIT ||
            is_superseded(g->project, clause, word))
            continue;
        if (inner && str_eq(inner->name, g->generator))
            add_words(g, inner, independent, depth);
        else if (!word->variable.len || (g->is_item && g->is_item(g->project, word->variable)))
            PUSH(g->arena, g->members, {item, independent});
        else if (!str_eq(word->variable, clause->name) && depth < CHAIN_LIMIT)
            add_variable(g, word->variable, word->text.start,
                         independent || !only_use(g, word->variable), depth + 1);
    }
}

/* The first use after the clause, from which on further appends may not be passed with it. */
static uint32_t next_use(const struct clause *clause)
{
    EACH (use, variable_named(clause->file, clause->name)->uses)
        if (use->at > clause->text.end && passes_on(use, clause->name))
            return use->at;
    return UINT32_MAX;
}

static void add_variable(struct gathering *g, struct str name, uint32_t before, bool independent,
                         unsigned depth)
{
    const struct build_file *file = g->chain[0]->file;
    const struct clause *link = link_for(g, name);
    const size_t known = g->members.count;
    bool passed = false;

    if (file->language == LANGUAGE_MAKE)
        before = UINT32_MAX;
    else if (link)
        before = next_use(link);
    EACH (change, variable_named(file, name)->changes) {
        const struct clause *clause = *change;
        const bool starts_anew = resets(clause) || clause->role == ROLE_DEFAULT;

        if (clause != link && (!assigns(clause) || clause->text.start > before ||
                               is_false(choice_value(g->project, clause->choice, g->given))))
            continue;
        if (starts_anew && passed)
            return;
        if (starts_anew)
            g->members.count = known;
        if (clause == link || is_sure(g, clause))
            add_words(g, clause, independent, depth);
        passed |= clause == link;
    }
}

/* The clause that takes this variable's words among its own, if that is all that is done with them.
 */
static const struct clause *next_link(const struct gathering *g, const struct clause *clause)
{
    const struct use *use = assigns(clause) ? only_use(g, clause->name) : NULL;

    if (!use || use->clause->file != clause->file || !str_is(use->form, "@") ||
        !is_sure(g, use->clause) || link_for(g, use->clause->name))
        return NULL;
    const struct word *word = word_at(use->clause, use->at);
    return word && word->variable.len ? use->clause : NULL;
}

static bool gather(struct gathering *g, const struct item *item)
{
    const struct clause *top = g->chain[g->links - 1];

    g->members.count = 0;
    if (assigns(top))
        add_variable(g, top->name, UINT32_MAX, false, 0);
    else
        add_words(g, top, false, 0);
    EACH (member, g->members)
        if (member->item.word == item->word)
            return true;
    return false;
}

siblings siblings_of(struct project *project, struct arena *arena, const struct item *item,
                     bool (*is_item)(struct project *, struct str variable))
{
    const struct clause *clause =
        generator_around(item->clause) ? item->clause->parent : item->clause;
    struct gathering g = {project,        arena,    is_item,   item->clause->name,
                          clause->choice, {clause}, .links = 1};

    for (const struct clause *link;
         g.links < CHAIN_LIMIT && (link = next_link(&g, g.chain[g.links - 1]));)
        g.chain[g.links++] = link;
    /* An outer list counts only if the item is seen to arrive in it. */
    while (!gather(&g, item))
        if (!--g.links) {
            g.members.count = 0;
            PUSH(arena, g.members, {*item, false});
            break;
        }
    return g.members;
}
