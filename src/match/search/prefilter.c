#include "match/search/prefilter.h"
#include "base/bits.h"

/* A bit for each choice of words. Further choices are left to holds_words_of_pattern. */
typedef uint32_t choice_bits;
enum { CHOICE_LIMIT = 32 };

struct entry {
    const struct rule *rule;
    size_t pattern; /* its place in the rule */
    bool complete;  /* all its choices have a bit */
    unsigned languages;
};

struct word_use {
    uint32_t entry;
    choice_bits choice;
};

typedef LIST(struct word_use) uses;

struct prefilter {
    LIST(struct entry) entries;   /* all patterns of all rules */
    LIST(choice_bits) needed;     /* for each entry */
    LIST(uint64_t) unconditional; /* a set: the entries that need no word */
    LIST(uses) uses;              /* for each word */
    unsigned wordless;            /* the languages with a pattern that no word announces */
};

static bool can_be_noted(const word_choice *choice)
{
    EACH (word, *choice)
        if (str_has(*word, '*') && !fits_dictionary(*word))
            return false;
    return true;
}

static void add_use(struct prefilter *prefilter, uint32_t word, choice_bits choice)
{
    while (prefilter->uses.count <= word)
        PUSH(lasting(), prefilter->uses, {0});
    PUSH(lasting(), prefilter->uses.items[word], {(uint32_t)prefilter->entries.count, choice});
}

static void add_pattern(struct prefilter *prefilter, struct dictionary *dictionary,
                        const struct rule *rule, const struct pattern *pattern)
{
    const struct finder *finder = &rule->finder;
    const bool in_comments =
        finder_sees_comments(finder) &&
        finder->languages & (language_bit(LANGUAGE_CUDA) | language_bit(LANGUAGE_TEXT));
    /* A rule for a few paths must not slow down the scan of everyone's comments. */
    const bool deferred = in_comments && finder->paths.count;
    choice_bits needed = 0;
    unsigned taken = 0;

    EACH (choice, pattern->words) {
        if (taken == CHOICE_LIMIT || !can_be_noted(choice))
            continue;
        const choice_bits bit = 1U << taken++;
        EACH (word, *choice) {
            add_use(prefilter, dictionary_add(dictionary, IN_CODE, *word), bit);
            if (in_comments && !deferred)
                add_use(prefilter, dictionary_add(dictionary, IN_COMMENTS, *word), bit);
        }
        needed |= deferred ? 0 : bit;
    }
    prefilter->wordless |= taken ? 0 : finder->languages;
    if (prefilter->entries.count % 64 == 0)
        PUSH(lasting(), prefilter->unconditional, 0);
    if (!needed)
        set_bit(prefilter->unconditional.items, prefilter->entries.count);
    PUSH(lasting(), prefilter->needed, needed);
    PUSH(lasting(), prefilter->entries,
         {rule, (size_t)(pattern - finder->patterns.items),
          !deferred && taken == pattern->words.count, finder->languages});
}

const struct prefilter *prefilter_open(const struct ruleset *rules, struct dictionary *dictionary)
{
    struct prefilter *prefilter = NEW(lasting(), struct prefilter);

    EACH (rule, rules->rules)
        EACH (pattern, (*rule)->finder.patterns)
            add_pattern(prefilter, dictionary, *rule, pattern);
    return prefilter;
}

static void add_candidate(struct arena *arena, candidates *list, const struct entry *entry)
{
    if (!list->count || LAST(*list).rule != entry->rule)
        PUSH(arena, *list,
             {entry->rule, NEW_ARRAY(arena, bool, entry->rule->finder.patterns.count), true});
    LAST(*list).possible[entry->pattern] = true;
    LAST(*list).confirmed &= entry->complete;
}

/* The set of entries whose words are all there. */
static const uint64_t *announced(struct arena *arena, const struct prefilter *prefilter,
                                 const struct word_set *words)
{
    const size_t count = prefilter->entries.count;
    choice_bits *missing = arena_copy(arena, prefilter->needed.items, count * sizeof *missing);
    uint64_t *set = arena_copy(arena, prefilter->unconditional.items,
                               prefilter->unconditional.count * sizeof *set);

    for (size_t i = 0; words->everything && i < count; i++)
        set_bit(set, i);
    for (uint32_t i = 0; i < words->count; i++)
        if (words->numbers[i] < prefilter->uses.count)
            EACH (use, prefilter->uses.items[words->numbers[i]])
                if (!(missing[use->entry] &= ~use->choice))
                    set_bit(set, use->entry);
    return set;
}

candidates prefilter_choose(struct arena *arena, const struct prefilter *prefilter,
                            const struct file *file, const struct word_set *words)
{
    const uint64_t *set = announced(arena, prefilter, words);
    const unsigned seeing = languages_seeing(file->language, file->name);
    const struct rule *asked = NULL;
    bool applies = false;
    candidates list = {0};

    EACH_BIT (i, set, prefilter->entries.count) {
        const struct entry *entry = &prefilter->entries.items[i];

        if (!(entry->languages & seeing))
            continue;
        applies = entry->rule == asked ? applies : finder_applies(&entry->rule->finder, file);
        asked = entry->rule;
        if (applies)
            add_candidate(arena, &list, entry);
    }
    return list;
}

bool prefilter_is_open_for(const struct prefilter *prefilter, enum language language)
{
    return prefilter->wordless & languages_seeing(language, NULL);
}
