#include "match/prospect.h"

struct prospect narrow_patterns(struct source *source, const struct candidate *candidate)
{
    const struct finder *finder = &candidate->rule->finder;
    struct prospect left = {0};

    for (size_t i = 0; i < finder->patterns.count; i++) {
        const struct pattern *pattern = &finder->patterns.items[i];

        candidate->possible[i] =
            candidate->possible[i] &&
            (candidate->confirmed || holds_words_of_pattern(source, finder, pattern)) &&
            (pattern->kind != PATTERN_TOKENS || may_match_unlexed(source, pattern));
        if (!candidate->possible[i])
            continue;
        left.any = true;
        left.tokens_expected |= pattern->kind == PATTERN_TOKENS && pattern->words.count;
        left.announced |= pattern->kind != PATTERN_REGEX || pattern->words.count;
    }
    return left;
}

/* These tests may take the include graph, which pays only where there are many sources to spare.
 * In build files only a first test is worth it, once the rule has had much text to search. */
static bool are_file_tests_due(const struct scanner *scanner, const struct source *source,
                               const struct rule *rule, bool is_source)
{
    enum { MUCH_TEXT = 16 << 10 };

    if (is_source)
        return scanner->tree->targets.count >= MANY_FILES;
    const size_t before = atomic_fetch_add(&scanner->searched[rule->order], source->text.len);
    return before + source->text.len >= MUCH_TEXT;
}

static bool fails_one(const struct scanner *scanner, struct knowledge *knowledge,
                      struct source *source, const struct rule *rule, bool stays_near)
{
    const enum language language = source->version.file->language;
    const bool is_source = language == LANGUAGE_CUDA || language == LANGUAGE_TEXT;
    const struct match nowhere = {.source = source};
    struct arena scratch = {0};
    bool fails = false;

    if (!source->version.text.ptr && scanner->ruled_out[rule->order])
        return true;
    if (!are_file_tests_due(scanner, source, rule, is_source) ||
        !rule_finish(rule, &(struct error){0}))
        return false;
    for (size_t i = 0; !fails && i < rule->file_tests.count; i++) {
        const struct file_test *each = &rule->file_tests.items[i];
        struct evaluation e = evaluation_start(&scratch, knowledge, rule->pack, &nowhere);

        e.stays_near = stays_near;
        fails = (is_source || is_first_test(rule->finder.where, each->test)) &&
                evaluate(&e, each->test) == NO && !e.too_costly;
        if (fails && each->extent == ABOUT_TREE && !source->version.text.ptr)
            scanner->ruled_out[rule->order] = true;
    }
    arena_release(&scratch);
    return fails;
}

bool fails_file_test(const struct scanner *scanner, struct knowledge *knowledge,
                     struct source *source, const struct rule *rule)
{
    return fails_one(scanner, knowledge, source, rule, false);
}

static bool is_settled_at_sight(const struct scanner *scanner, struct knowledge *knowledge,
                                struct source *source, const struct candidate *candidate)
{
    const struct rule *rule = candidate->rule;
    const struct prospect left = narrow_patterns(source, candidate);
    matches all = {0};

    if (!left.any || (rule->awaits && (!scanner->errors || !scanner->errors->count)))
        return true;
    if (left.announced || rule->awaits)
        return fails_one(scanner, knowledge, source, rule, true);
    /* It matches wherever the rule does, and needs no tokens. */
    struct finder wider = rule->finder;
    wider.region = finder_sees_comments(&wider) ? REGION_ANYWHERE : REGION_UNCOMMENTED;
    wider.unless = NULL;
    return find_lazily(source, &wider, candidate->possible, &all) && !all.count &&
           !source->tokens.problem;
}

const bool *take_first_look(struct arena *arena, const struct scanner *scanner, unsigned worker,
                            struct file *file, struct str text)
{
    struct knowledge *knowledge = &scanner->knowledge[worker];
    struct arena scratch = {0};
    struct source *source =
        source_open(&scratch, scanner->tree, (struct version){.file = file}, text);

    file_note_skim(scanner->tree, file, text, source_skim(source));
    const struct word_set *words = source_words(source);
    const candidates rules = prefilter_choose(&scratch, scanner->prefilter, file, words);
    const bool may_suppress = word_set_has(words, scanner->suppression_word);
    size_t passed = 0;

    /* The text is needed again for the first rule that stays, and the others can wait for that. */
    while (!may_suppress && passed < rules.count &&
           is_settled_at_sight(scanner, knowledge, source, &rules.items[passed]))
        passed++;
    bool *settled = may_suppress || passed < rules.count
                        ? NEW_ARRAY(arena, bool, order_limit(scanner->rules))
                        : NULL;
    for (size_t i = 0; settled && i < passed; i++)
        settled[rules.items[i].rule->order] = true;
    if (settled) {
        file_keep(scanner->tree, file, text);
        file_keep_skim(scanner->tree, file, source_skim(source));
    }
    arena_release(&scratch);
    knowledge_trim(knowledge);
    return settled;
}

bool is_cleared(const struct scanner *scanner, const struct file *file)
{
    struct arena scratch = {0};
    const struct word_set *words = file->words;
    bool cleared = words && !word_set_has(words, scanner->suppression_word);
    const candidates left =
        cleared ? prefilter_choose(&scratch, scanner->prefilter, file, words) : (candidates){0};

    EACH (candidate, left)
        cleared = cleared && scanner->ruled_out[candidate->rule->order];
    arena_release(&scratch);
    return cleared;
}
