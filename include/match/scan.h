/* scan.h - applies all rules to one text.
 *
 * One pass over the bytes finds which rules can match at all; the text is lexed only if one of
 * them needs it. */
#pragma once

#include "match/evaluate.h"
#include "match/finding.h"
#include "match/search/prefilter.h"

/* From here on, work that spares files is worth more than a quick start. */
enum { MANY_FILES = 100 };

struct scanner {
    struct tree *tree;
    const struct ruleset *rules;
    struct dictionary dictionary;
    unsigned always_wanted;             /* the languages with a rule for files of any name */
    LIST(const struct finder *) choosy; /* those of the other rules */
    const struct prefilter *prefilter;
    struct knowledge *knowledge; /* one for each worker */
    const build_errors *errors;  /* those that rules may wait for; or NULL */
    bool only_required;
    uint32_t suppression_word;
    uint32_t first_prefetched; /* the words from this number on announce no rule */
    atomic_size_t *searched;   /* the bytes of build files, for each rule by its order */
    atomic_bool *ruled_out;    /* by a test of the whole tree, for each rule by its order */
    atomic_bool *wants_graph;  /* some finding adds an include */
};

enum scan_result {
    SCAN_DONE,
    SCAN_PENDING, /* scan again after sema_answer */
    SCAN_FAILED,
};

/* The size of an array that is indexed by a rule's order. A set may have gaps in that. */
static inline size_t order_limit(const struct ruleset *rules)
{
    size_t limit = 0;

    EACH (rule, rules->rules)
        limit = MAX(limit, (*rule)->order + 1);
    return limit;
}

struct scanner *scanner_open(struct tree *tree, const struct ruleset *rules, struct sema *sema);
bool scanner_wants(const struct scanner *scanner, const struct file *file);
/* Whether any rule could match where this text is part of a file. It must be padded as by fs_read.
 */
bool scanner_may_match(const struct scanner *scanner, const struct file *file, struct str text);
/* Findings come in order, with their positions, and with STATUS_UNSAFE for an unsafe fix. */
enum scan_result scan_text(const struct scanner *scanner, unsigned worker, struct version version,
                           struct str text, findings *found, struct error *err);
/* The same, for a text that may be scanned several times. After SCAN_PENDING, `found` has the
 * findings of the rules that asked nothing, and `settled` says, by their order, which those are.
 * Given both again, it runs only the others. Start with NULL in `settled`. */
enum scan_result scan_further(const struct scanner *scanner, unsigned worker,
                              struct version version, struct str text, findings *found,
                              const bool **settled, struct error *err);
/* The finding for one match; NULL when the rule does not apply, or the evaluation is pending. */
struct finding *judge_match(struct evaluation *e, const struct rule *rule,
                            const struct match *match);
