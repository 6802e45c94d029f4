#include "match/scan.h"
#include "base/lifetime.h"
#include "base/parallel.h"
#include "match/found.h"
#include "match/matching_errors.h"
#include "match/prefetch.h"
#include "match/prospect.h"
#include "match/suppress.h"

struct scan {
    const struct scanner *scanner;
    struct knowledge *knowledge;
    struct arena arena;
    struct version version;
    struct str text;
    struct source *source;
    findings found;
    bool pending;
};

static void release_knowledge(void *thing)
{
    knowledge_release(thing);
}

struct scanner *scanner_open(struct tree *tree, const struct ruleset *rules, struct sema *sema)
{
    struct scanner *scanner = NEW(lasting(), struct scanner);
    struct sieves *sieves = NEW(lasting(), struct sieves);

    scanner->tree = tree;
    scanner->rules = rules;
    scanner->wants_graph = NEW(lasting(), atomic_bool);
    scanner->searched = NEW_ARRAY(lasting(), atomic_size_t, order_limit(rules));
    scanner->ruled_out = NEW_ARRAY(lasting(), atomic_bool, order_limit(rules));
    scanner->knowledge = NEW_ARRAY(lasting(), struct knowledge, parallel_jobs());
    pthread_mutex_init(&sieves->lock, NULL);
    for (unsigned worker = 0; worker < parallel_jobs(); worker++) {
        scanner->knowledge[worker] = (struct knowledge){sema, .sieves = sieves};
        at_lifetime_end(release_knowledge, &scanner->knowledge[worker]);
    }
    EACH (rule, rules->rules)
        if (!(*rule)->finder.paths.count && (*rule)->finder.patterns.count &&
            (*rule)->finder.patterns.items->kind != PATTERN_FILE)
            scanner->always_wanted |= (*rule)->finder.languages;
        else
            PUSH(lasting(), scanner->choosy, &(*rule)->finder);
    scanner->prefilter = prefilter_open(rules, &scanner->dictionary);
    scanner->suppression_word =
        dictionary_add(&scanner->dictionary, IN_COMMENTS, S(SUPPRESSION_WORD));
    EACH (rule, rules->rules)
        if (rule == rules->rules.items || (*rule)->pack != rule[-1]->pack)
            EACH (assumption, (*rule)->pack->assumed)
                dictionary_add(&scanner->dictionary, IN_CODE, str_of(assumption->macro));
    scanner->first_prefetched = scanner->dictionary.count;
    if (tree->targets.count >= MANY_FILES) {
        scanner->dictionary.signs = true;
        prefetch_words(rules, &scanner->dictionary);
    }
    tree->dictionary = &scanner->dictionary;
    return scanner;
}

bool scanner_wants(const struct scanner *scanner, const struct file *file)
{
    if (scanner->always_wanted & languages_seeing(file->language, file->name))
        return true;
    EACH (finder, scanner->choosy)
        if (finder_applies(*finder, file))
            return true;
    return file->language == LANGUAGE_BY_CONTENT && scanner->rules->rules.count;
}

bool scanner_may_match(const struct scanner *scanner, const struct file *file, struct str text)
{
    struct arena scratch = {0};
    const struct word_set *words = dictionary_scan(&scratch, &scanner->dictionary, text, NULL);
    bool any = words->spliced || prefilter_is_open_for(scanner->prefilter, file->language);

    for (uint32_t i = 0; i < words->count; i++)
        any |= words->numbers[i] < scanner->first_prefetched;
    arena_release(&scratch);
    return any;
}

static bool is_generated_header(const struct ruleset *rules, const struct file *file)
{
    EACH (pack, rules->packs)
        if ((*pack)->header_generated && pack_has_header(*pack, file->name))
            return true;
    return false;
}

/* Adds the findings of one match. False when a limit on backtracking was passed. */
static bool judge_for_errors(struct scan *scan, const struct rule *rule, const struct match *match)
{
    struct arena scratch = {0};
    const error_bindings list = errors_matching(&scratch, rule, match, scan->scanner->errors);
    bool too_costly = false;

    EACH (bound, list) {
        struct evaluation e = evaluation_start(&scratch, scan->knowledge, rule->pack, match);

        EACH (capture, *bound)
            PUSH(&scratch, e.captures, *capture);
        struct finding *finding = judge_match(&e, rule, match);
        if (finding && !repeats_a_finding(&scan->found, finding)) {
            finding->suppressed = finding->optional && scan->scanner->only_required;
            PUSH(lasting(), scan->found, finding);
        }
        scan->pending |= e.questions.count > 0;
        too_costly |= e.too_costly;
    }
    arena_release(&scratch);
    return !too_costly;
}

static bool judge_all(struct scan *scan, const struct rule *rule, const matches *all)
{
    const struct match *taken = NULL;

    EACH (match, *all) {
        const size_t known = scan->found.count;

        if ((taken && taken->start == match->start && taken->pattern != match->pattern) ||
            source_rules_out(scan->source, match->start, &rule->pack->assumed))
            continue;
        if (!judge_for_errors(scan, rule, match))
            return false;
        if (scan->found.count > known)
            taken = match;
    }
    return true;
}

/* In a file that cannot be understood, a rule whose words are there may well have missed. */
static void report_unreadable(struct scan *scan, const struct rule *rule, size_t first,
                              bool tokens_expected)
{
    const struct tokens *tokens = &scan->source->tokens;
    const struct position at =
        position_of(&(struct line_counter){.text = scan->text}, tokens->problem_at);
    const char *note =
        format(lasting(), "the file cannot be understood, and is left as it is: line %u: %s",
               at.line, tokens->problem);

    if (tokens_expected && !scan->found.count) {
        PUSH(lasting(), scan->found, NEW(lasting(), struct finding));
        *LAST(scan->found) =
            (struct finding){rule, scan->version.file, tokens->problem_at, tokens->problem_at,
                             .message = "the rule could not be checked"};
    }
    for (size_t i = first; i < scan->found.count; i++)
        finding_give_up(scan->found.items[i], note);
}

static void warn_of_no_break_space(const struct scan *scan)
{
    const struct tokens *tokens = &scan->source->tokens;

    if (!tokens->count || tokens->language != LANGUAGE_CUDA)
        return;
    const size_t at = no_break_space_in_name(tokens);
    if (at != NOT_FOUND)
        warning("%s:%u: a no-break space hides the name beside it from the rules; replace each "
                "with a plain one",
                file_label(scan->scanner->tree, scan->version.file),
                position_of(&(struct line_counter){.text = scan->text}, at).line);
}

static bool is_refused(const struct tokens *tokens)
{
    return tokens->problem && tokens->language == LANGUAGE_CUDA;
}

static bool apply_rule(struct scan *scan, const struct candidate *candidate, struct error *err)
{
    const struct rule *rule = candidate->rule;
    const struct tokens *tokens = &scan->source->tokens;
    const size_t first = scan->found.count;
    const struct prospect left = narrow_patterns(scan->source, candidate);
    matches all = {0};

    if (!left.any || fails_file_test(scan->scanner, scan->knowledge, scan->source, rule))
        return true;
    if (left.tokens_expected)
        source_lex(scan->source);
    const bool searched =
        !is_refused(tokens) &&
        find_near_errors(scan->source, rule, candidate->possible, scan->scanner->errors, &all);
    const char *label = file_label(scan->scanner->tree, scan->version.file);
    if (is_refused(tokens))
        return fail(
            err, "%s:%u: %s", label,
            position_of(&(struct line_counter){.text = scan->text}, tokens->problem_at).line,
            tokens->problem);
    if ((all.count || tokens->problem) && !rule_finish(rule, err))
        return false;
    if (!searched || !judge_all(scan, rule, &all))
        return fail(
            err, "%s: rule %s backtracks past the limit; make its pattern or regex less ambiguous",
            label, rule->id);
    if (tokens->problem && rule->finder.language != LANGUAGE_TEXT)
        report_unreadable(scan, rule, first, left.tokens_expected);
    return true;
}

static void locate(const struct scan *scan)
{
    struct line_counter counter = {.text = scan->text};

    EACH (item, scan->found) {
        struct finding *finding = *item;

        finding->from = position_of(&counter, finding->start);
        finding->to = position_of((struct line_counter[]){counter}, finding->end);
    }
}

/* Adding includes will take the graph, and the text is at hand now. */
static void prepare_for_includes(const struct scan *scan)
{
    EACH (finding, scan->found)
        if ((*finding)->includes.count || (*finding)->blocks.count)
            *scan->scanner->wants_graph = true;
    if (*scan->scanner->wants_graph)
        file_includes(scan->scanner->tree, scan->version.file, &scan->text);
}

/* Drops the findings of a rule that must wait for an answer, and notes the others as settled. */
static bool apply_rules(struct scan *scan, const candidates *rules, const bool **settled,
                        struct error *err)
{
    const size_t count = order_limit(scan->scanner->rules);
    bool *done =
        *settled ? arena_copy(&scan->arena, *settled, count) : NEW_ARRAY(&scan->arena, bool, count);
    bool any_pending = false;

    EACH (candidate, *rules) {
        const size_t known = scan->found.count;

        if (done[candidate->rule->order])
            continue;
        scan->pending = false;
        if (!apply_rule(scan, candidate, err))
            return false;
        scan->found.count = scan->pending ? known : scan->found.count;
        done[candidate->rule->order] = !scan->pending;
        any_pending |= scan->pending;
    }
    scan->pending = any_pending;
    *settled = any_pending ? arena_copy(lasting(), done, count) : NULL;
    return true;
}

enum scan_result scan_further(const struct scanner *scanner, unsigned worker,
                              struct version version, struct str text, findings *found,
                              const bool **settled, struct error *err)
{
    struct scan scan = {scanner, &scanner->knowledge[worker], .version = version, .text = text};
    bool ok = true;

    if (*settled)
        EACH (finding, *found)
            PUSH(lasting(), scan.found, *finding);
    scan.source = source_open(&scan.arena, scanner->tree, version, text);
    const struct word_set *words = source_words(scan.source);
    if (!is_generated_header(scanner->rules, version.file)) {
        const candidates rules =
            prefilter_choose(&scan.arena, scanner->prefilter, version.file, words);

        ok = apply_rules(&scan, &rules, settled, err);
        if (ok && !scan.pending && word_set_has(words, scanner->suppression_word))
            apply_suppressions(scan.source, scanner->rules, &scan.found);
        if (!version.text.ptr)
            warn_of_no_break_space(&scan);
    }
    if (!version.text.ptr && version.file->language == LANGUAGE_CUDA)
        prepare_for_includes(&scan);
    findings_sort(&scan.found);
    locate(&scan);
    arena_release(&scan.arena);
    knowledge_trim(scan.knowledge);
    *found = ok ? scan.found : (findings){0};
    return !ok ? SCAN_FAILED : scan.pending ? SCAN_PENDING : SCAN_DONE;
}

enum scan_result scan_text(const struct scanner *scanner, unsigned worker, struct version version,
                           struct str text, findings *found, struct error *err)
{
    return scan_further(scanner, worker, version, text, found, &(const bool *){0}, err);
}
