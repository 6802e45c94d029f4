#include "match/scan.h"
#include "base/parallel.h"
#include "match/suppress.h"

typedef LIST(size_t) numbers;

enum glance { GLANCE_NONE, GLANCE_CLEAR, GLANCE_OPEN };

/* A pattern's word choices, as numbers of the dictionary. */
struct pattern_words {
    LIST(numbers) choices;
};

struct rule_words {
    struct pattern_words *patterns;
};

struct scan {
    const struct scanner *scanner;
    struct knowledge *knowledge;
    struct arena arena;
    struct version version;
    struct str text;
    bool *seen;
    struct source *source; /* NULL until some rule needs the tokens */
    findings found;
    bool pending;
};

static void learn_words(struct scanner *scanner, const struct rule *rule, struct rule_words *words)
{
    words->patterns = NEW_ARRAY(lasting(), struct pattern_words, rule->finder.patterns.count);
    for (size_t i = 0; i < rule->finder.patterns.count; i++) {
        const struct pattern *pattern = &rule->finder.patterns.items[i];

        scanner->wordless |= pattern->words.count ? 0 : rule->finder.languages;
        EACH (choice, pattern->words) {
            numbers list = {0};

            EACH (word, *choice)
                PUSH(lasting(), list, dictionary_add(&scanner->dictionary, *word));
            PUSH(lasting(), words->patterns[i].choices, list);
        }
    }
}

/* A rule that looks at the whole tree is close to a finding, which will need the include graph. */
static void glance_at(const void *context, struct file *file, struct str text)
{
    const struct scanner *scanner = context;

    if (file->language == LANGUAGE_CUDA)
        file_includes(scanner->tree, file, &text);
    if (file->target && file->id < scanner->file_count && !scanner->glances[file->id])
        scanner->glances[file->id] = scanner_wants(scanner, file) && !encoding_problem(text) &&
                                             !scanner_may_match(scanner, file, text)
                                         ? GLANCE_CLEAR
                                         : GLANCE_OPEN;
}

bool scanner_has_cleared(const struct scanner *scanner, const struct file *file)
{
    return file->id < scanner->file_count && scanner->glances[file->id] == GLANCE_CLEAR;
}

struct scanner *scanner_open(struct tree *tree, const struct ruleset *rules, struct sema *sema)
{
    struct scanner *scanner = NEW(lasting(), struct scanner);

    scanner->tree = tree;
    scanner->rules = rules;
    scanner->wants_graph = NEW(lasting(), atomic_bool);
    scanner->file_count = tree->file_count;
    scanner->glances = NEW_ARRAY(lasting(), atomic_uchar, tree->file_count);
    scanner->words = NEW_ARRAY(lasting(), struct rule_words, rules->rules.count);
    scanner->knowledge = NEW_ARRAY(lasting(), struct knowledge, parallel_jobs());
    struct sieves *sieves = NEW(lasting(), struct sieves);
    *sieves = (struct sieves){.on_read = glance_at, .context = scanner};
    pthread_mutex_init(&sieves->lock, NULL);
    for (unsigned worker = 0; worker < parallel_jobs(); worker++)
        scanner->knowledge[worker] = (struct knowledge){sema, .sieves = sieves};
    scanner->suppression_word = dictionary_add(&scanner->dictionary, S(SUPPRESSION_WORD));
    for (size_t i = 0; i < rules->rules.count; i++)
        learn_words(scanner, rules->rules.items[i], &scanner->words[i]);
    return scanner;
}

bool scanner_wants(const struct scanner *scanner, const struct file *file)
{
    EACH (rule, scanner->rules->rules)
        if (file->language == LANGUAGE_BY_CONTENT || finder_applies(&(*rule)->finder, file))
            return true;
    return false;
}

static bool has_wordless_rule(const struct scanner *scanner, const struct file *file)
{
    return scanner->wordless & (language_bit(file->language) | language_bit(LANGUAGE_TEXT));
}

bool scanner_may_match(const struct scanner *scanner, const struct file *file, struct str text)
{
    struct arena scratch = {0};
    const bool any = has_wordless_rule(scanner, file) ||
                     dictionary_scan(&scanner->dictionary, text,
                                     NEW_ARRAY(&scratch, bool, scanner->dictionary.numbers.count));

    arena_release(&scratch);
    return any;
}

static bool has_words(const struct pattern_words *words, const bool *seen)
{
    EACH (choice, words->choices) {
        bool any = false;

        EACH (number, *choice)
            any |= seen[*number];
        if (!any)
            return false;
    }
    return true;
}

static struct source *lexed(struct scan *scan)
{
    if (!scan->source)
        scan->source = source_open(&scan->arena, scan->scanner->tree, scan->version, scan->text);
    return scan->source;
}

static bool is_generated_header(const struct ruleset *rules, const struct file *file)
{
    EACH (pack, rules->packs)
        if ((*pack)->header_generated && (*pack)->header && same((*pack)->header, file->name))
            return true;
    return false;
}

/* A header that only ruled-out branches include is ruled out as a whole. */
static bool is_ruled_out_header(struct scan *scan, const struct pack *pack)
{
    struct tree *tree = scan->scanner->tree;
    struct file *file = scan->version.file;
    bool included = false;

    if (!pack->assumed.count || scan->source->tokens.language != LANGUAGE_CUDA ||
        dialect_of_name(file->name) != DIALECT_HEADER)
        return false;
    EACH (includer, *graph_includers(tree, file))
        EACH (link, *graph_links(tree, *includer)) {
            struct str text;

            if (link_file(link) == file &&
                (link->include->branch == NO_BRANCH ||
                 !file_read(tree, *includer, &scan->arena, &text, &(struct error){0}) ||
                 !ruled_out(file_outline(tree, *includer, &text), text, link->include->start,
                            &pack->assumed)))
                return false;
            included |= link_file(link) == file;
        }
    return included;
}

static bool judge_all(struct scan *scan, const struct rule *rule, const matches *all)
{
    struct source *source = scan->source;
    const struct match *taken = NULL;

    EACH (match, *all) {
        struct arena scratch = {0};

        if ((taken && taken->start == match->start && taken->pattern != match->pattern) ||
            (rule->pack->assumed.count && source->tokens.language == LANGUAGE_CUDA &&
             ruled_out(source_outline(source), source->text, match->start, &rule->pack->assumed)))
            continue;
        struct evaluation e = evaluation_start(&scratch, scan->knowledge, rule->pack, match);
        struct finding *finding = judge_match(&e, rule, match);
        /* Asked only now, since it takes the whole include graph. */
        if (finding && !taken && is_ruled_out_header(scan, rule->pack)) {
            arena_release(&scratch);
            break;
        }
        if (finding) {
            PUSH(lasting(), scan->found, finding);
            taken = match;
        }
        scan->pending |= e.pending;
        arena_release(&scratch);
        if (e.too_costly)
            return false;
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

static bool apply_rule(struct scan *scan, size_t index, struct error *err)
{
    const struct rule *rule = scan->scanner->rules->rules.items[index];
    const struct finder *finder = &rule->finder;
    const size_t first = scan->found.count;
    bool any = false, tokens_expected = false;
    matches all = {0};

    if (!finder_applies(finder, scan->version.file))
        return true;
    bool *possible = NEW_ARRAY(&scan->arena, bool, finder->patterns.count);
    for (size_t i = 0; i < finder->patterns.count; i++) {
        const struct pattern *pattern = &finder->patterns.items[i];

        any |= possible[i] = has_words(&scan->scanner->words[index].patterns[i], scan->seen);
        tokens_expected |= possible[i] && pattern->kind == PATTERN_TOKENS && pattern->words.count;
    }
    if (!any)
        return true;
    const struct tokens *tokens = &lexed(scan)->tokens;
    const char *label = file_label(scan->scanner->tree, scan->version.file);
    if (tokens->problem && tokens->language == LANGUAGE_CUDA)
        return fail(
            err, "%s:%u: %s", label,
            position_of(&(struct line_counter){.text = scan->text}, tokens->problem_at).line,
            tokens->problem);
    const bool searched = find_all(scan->source, finder, possible, &all);
    if ((all.count || tokens->problem) && !rule_finish(rule, err))
        return false;
    if (!searched || !judge_all(scan, rule, &all))
        return fail(
            err, "%s: rule %s backtracks past the limit; make its pattern or regex less ambiguous",
            label, rule->id);
    if (tokens->problem && finder->language != LANGUAGE_TEXT)
        report_unreadable(scan, rule, first, tokens_expected);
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

enum scan_result scan_text(const struct scanner *scanner, unsigned worker, struct version version,
                           struct str text, findings *found, struct error *err)
{
    struct scan scan = {scanner, &scanner->knowledge[worker], .version = version, .text = text};
    bool ok = true;

    scan.seen = NEW_ARRAY(&scan.arena, bool, scanner->dictionary.numbers.count);
    if ((dictionary_scan(&scanner->dictionary, text, scan.seen) ||
         has_wordless_rule(scanner, version.file)) &&
        !is_generated_header(scanner->rules, version.file)) {
        for (size_t i = 0; ok && i < scanner->rules->rules.count; i++)
            ok = apply_rule(&scan, i, err);
        if (ok && !scan.pending && scan.seen[scanner->suppression_word])
            apply_suppressions(lexed(&scan), scanner->rules, &scan.found);
    }
    /* The include graph is about to need it, and the text is at hand. */
    EACH (finding, scan.found)
        if ((*finding)->includes.count || (*finding)->blocks.count)
            *scanner->wants_graph = true;
    if (*scanner->wants_graph && !version.text.ptr && version.file->language == LANGUAGE_CUDA)
        file_includes(scanner->tree, version.file, &text);
    findings_sort(&scan.found);
    locate(&scan);
    arena_release(&scan.arena);
    knowledge_trim(scan.knowledge);
    *found = ok && !scan.pending ? scan.found : (findings){0};
    return !ok ? SCAN_FAILED : scan.pending ? SCAN_PENDING : SCAN_DONE;
}
