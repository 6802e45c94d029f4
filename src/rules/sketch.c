#include "base/lifetime.h"
#include "rules/rename.h"
#include "rules/rule.h"

#include <pthread.h>

/* Of the conditions, a finder reads only the values that a capture may have. */
static struct node allowed_values(const struct node *where)
{
    node_list parts = {0};

    EACH (part, node_as_list(where)) {
        node_list kept = {0};

        if (part->kind != NODE_MAP) {
            PUSH(lasting(), parts, *part);
            continue;
        }
        EACH_KEY (key, part) {
            const struct node *values = key[1].kind == NODE_MAP ? node_get(key + 1, "in") : key + 1;

            if (values && is_capture_name(key->text)) {
                PUSH(lasting(), kept, *key);
                PUSH(lasting(), kept,
                     {NODE_MAP, .count = 2, .text = "",
                      .items =
                          arena_copy(lasting(), (struct node[]){{NODE_TEXT, .text = "in"}, *values},
                                     2 * sizeof *values)});
                LAST(kept) = values == key + 1 ? *values : LAST(kept);
            }
        }
        PUSH(lasting(), parts, node_from_items(NODE_MAP, part->at, &kept));
    }
    return node_from_items(NODE_LIST, where->at, &parts);
}

bool rule_sketch(const struct rule_source *source, const struct pack *pack, struct rule *rule,
                 struct error *err)
{
    struct node *node = NEW(lasting(), struct node);
    strings bound = {0};
    node_list kept = {0};

    *rule = (struct rule){source->id,
                          source->id,
                          "",
                          pack,
                          .shipped = true,
                          .required = true,
                          .unfinished = source,
                          .lifetime = lifetime_current()};
    EACH_KEY (key, source->node)
        if (str_among(str_of(key->text),
                      FINDER_KEYS " rename mentions summary doc error required")) {
            PUSH(lasting(), kept, *key);
            PUSH(lasting(), kept, same(key->text, "where") ? allowed_values(key + 1) : key[1]);
        }
    const struct node part = node_from_items(NODE_MAP, source->node->at, &kept);
    return pack_expand(pack, &part, node, err) && spell_out_rename(node, err) &&
           node_text(node_get(node, "summary"), &rule->summary, err) &&
           node_text(node_get(node, "doc"), &rule->doc, err) &&
           node_bool(node_get(node, "required"), &rule->required, err) &&
           awaited_compile(node_get(node, "error"), true, &bound, &rule->awaits, err) &&
           finder_compile(node, NULL, true, &bound, &rule->finder, err);
}

bool rule_finish(const struct rule *rule, struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct rule *sketch = (struct rule *)rule, whole;
    bool ok = true;

    if (!rule->unfinished)
        return true;
    struct lifetime *outer = lifetime_enter(rule->lifetime);
    pthread_mutex_lock(&lock);
    if (rule->unfinished && (ok = rule_compile(rule->unfinished, rule->pack, true, &whole, err))) {
        sketch->finder.where = whole.finder.where;
        sketch->remedies = whole.remedies;
        sketch->file_tests = whole.file_tests;
        sketch->flag_changes = whole.flag_changes;
        sketch->preserves = whole.preserves;
        sketch->pasted = whole.pasted;
        sketch->unfinished = NULL;
    }
    pthread_mutex_unlock(&lock);
    lifetime_enter(outer);
    return ok;
}
