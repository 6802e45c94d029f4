#include "match/prefetch.h"
#include "rules/shared.h"

static size_t shortest_word(const word_choice *choice)
{
    size_t shortest = SIZE_MAX;

    EACH (word, *choice)
        shortest = MIN(shortest, fits_dictionary(*word) ? word->len : 0);
    return shortest;
}

/* One choice of each pattern rules most files out, and long words are rare. */
static void add_words(const struct finder *finder, struct dictionary *dictionary)
{
    EACH (pattern, finder->patterns) {
        word_choice best = {0};
        size_t longest = 0;

        EACH (choice, pattern->words)
            if (shortest_word(choice) > longest) {
                best = *choice;
                longest = shortest_word(choice);
            }
        EACH (word, best)
            dictionary_add(dictionary, IN_CODE, *word);
    }
}

/* Reads the rule as it is written, since most rules are not compiled until they match. */
static void search(const struct pack *pack, const struct node *node, const char *scopes,
                   struct dictionary *dictionary)
{
    const struct node *scope = node->kind == NODE_MAP ? node_get(node, "scope") : NULL;
    struct finder finder = {0};
    struct node expanded;

    if (scope && scope->kind == NODE_TEXT && str_among(str_of(scope->text), scopes) &&
        !node_get(node, "paths") && pack_expand(pack, node, &expanded, &(struct error){0}) &&
        finder_compile(&expanded, NULL, true, &(strings){0}, &finder, &(struct error){0}) &&
        finder.languages & language_bit(LANGUAGE_CUDA))
        add_words(&finder, dictionary);
    EACH (item, *node)
        if (item->count)
            search(pack, item, scopes, dictionary);
}

void prefetch_words(const struct ruleset *rules, struct dictionary *dictionary)
{
    /* A small dictionary is scanned much faster, which a few more words would spoil. */
    const bool is_small = dictionary_is_small(dictionary);
    const char *scopes = is_small ? "tree" : "tree unit includes";
    struct arena scratch = {0};
    struct map chosen = {0};

    for (struct str rest = S(INCLUDES_BEYOND_SKIM), word; !is_small && str_next(&rest, ' ', &word);)
        dictionary_add(dictionary, IN_CODE, word);
    EACH (rule, rules->rules) {
        const struct pack *pack = (*rule)->pack;

        map_put(&scratch, &chosen, str_of((*rule)->id), *rule);
        if (!is_small && map_add(&scratch, &chosen, str_of(pack->source->name)))
            EACH (name, pack->condition_names) {
                const struct shared_condition *shared = map_get(&pack->conditions, str_of(*name));

                search(pack, shared->where, scopes, dictionary);
            }
    }
    EACH (source, rules->catalog->rules) {
        const struct rule *rule = map_get(&chosen, str_of(source->id));

        if (rule)
            search(rule->pack, source->node, scopes, dictionary);
    }
    arena_release(&scratch);
}
