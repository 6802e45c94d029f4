#include "rules/rule.h"
#include "rules/rename.h"

#define REMEDY_KEYS "message safety fix edits includes blocks group braces required once at"

struct rule_compiler {
    struct test_compiler tests;
    struct rule *rule;
    struct error *err;
};

static bool compile_code(struct rule_compiler *c, const struct node *node,
                         const struct template **out)
{
    return template_compile(node, c->tests.bound, c->rule->finder.language, out, c->err);
}

static bool compile_words(struct rule_compiler *c, const struct node *node,
                          const struct template **out)
{
    return template_compile(node, c->tests.bound, LANGUAGE_TEXT, out, c->err);
}

static bool compile_action(struct rule_compiler *c, const struct node *node, struct remedy *remedy)
{
    static const struct {
        const char *capture, *text;
    } forms[] = {{"replace", "with"},    {"remove", NULL},     {"after", "add-item"},
                 {"before", "add-item"}, {"into", "add-item"}, {"before", "insert"},
                 {"after", "insert"},    {"branch", "if"}};

    const struct node *each = node_get(node, "each");

    if (!node_expect_map(
            node, "replace with remove add-item insert before after into each branch if", c->err))
        return false;
    for (enum action_kind kind = 0; kind < COUNT(forms); kind++) {
        const struct node *capture = node_get(node, forms[kind].capture);
        const struct node *text = forms[kind].text ? node_get(node, forms[kind].text) : NULL;
        struct action action = {.kind = kind, .capture = ""};

        if (!capture || !text != !forms[kind].text ||
            node->count != (text ? 4U : 2U) + (each ? 2 : 0))
            continue;
        if (!node_text(capture, &action.capture, c->err) || !compile_code(c, text, &action.text) ||
            !node_bool(each, &action.each, c->err))
            return false;
        action.capture += strspn(action.capture, "$");
        PUSH(lasting(), remedy->actions, action);
        return strings_have(c->tests.bound, action.capture) ||
               fail_at(c->err, capture->at, "$%s is not bound by the pattern or a condition",
                       action.capture);
    }
    return fail_at(
        c->err, node->at,
        "an edit is one of {replace, with}, {remove}, {add-item, after}, "
        "{add-item, before}, {add-item, into}, {insert, before}, {insert, after} and {branch, if}");
}

/* `block` comes with its chooser, if it has one. */
static bool compile_block(struct rule_compiler *c, const struct node *name, struct block block,
                          unsigned depth, struct remedy *remedy)
{
    const struct pack *pack = c->rule->pack;
    const struct node *source = map_get(&pack->blocks, str_of(name->text));
    const struct block wanted = block;
    struct node node;

    if (!source)
        return fail_at(c->err, name->at, "the pack has no block '%s'%s", name->text,
                       suggestion(name->text, &pack->block_order));
    if (depth > pack->block_order.count)
        return fail_at(c->err, name->at, "block '%s' needs itself", name->text);
    if (!pack_expand(pack, source, &node, c->err) ||
        (node.kind == NODE_MAP && !node_expect_map(&node, "text needs between", c->err)))
        return false;
    if (!node_texts(node_get(&node, "between"), &block.between, c->err))
        return false;
    if (node_get(&node, "between") && block.between.count != 2)
        return fail_at(c->err, node_get(&node, "between")->at,
                       "'between' takes an opening and a closing text");
    while (!same(pack->block_order.items[block.rank], name->text))
        block.rank++;
    EACH (known, remedy->blocks)
        if (known->rank == block.rank && known->choice == block.choice)
            return true;
    EACH (needed, node_as_list(node_get(&node, "needs")))
        if (!compile_block(c, needed, wanted, depth + 1, remedy))
            return false;
    if (!compile_words(c, node_get(&node, "text") ? node_get(&node, "text") : &node, &block.text))
        return false;
    PUSH(lasting(), remedy->blocks, block);
    return true;
}

/* A name such as `call-$NAME` stands for each block whose name starts like it. */
static bool compile_blocks_named(struct rule_compiler *c, const struct node *name,
                                 struct remedy *remedy)
{
    const size_t known = remedy->blocks.count, stem = strcspn(name->text, "$");
    struct block block = {0};

    if (!name->text[stem])
        return compile_block(c, name, block, 0, remedy);
    if (!compile_words(c, name, &block.chooser))
        return false;
    EACH (choice, c->rule->pack->block_order) {
        const struct node chosen = node_from_text(name->at, block.choice = *choice);

        if (strncmp(*choice, name->text, stem) == 0 && !compile_block(c, &chosen, block, 0, remedy))
            return false;
    }
    return remedy->blocks.count > known ||
           fail_at(c->err, name->at, "no block's name starts with '%.*s'", (int)stem, name->text);
}

/* A case's own value for a key, or else the rule's. */
static const struct node *inherited(const struct node *node, const struct node *rule,
                                    const char *key)
{
    return node_get(node, key) ? node_get(node, key) : node_get(rule, key);
}

static bool compile_remedy(struct rule_compiler *c, const struct node *node,
                           const struct node *rule, struct remedy *remedy)
{
    const bool edits = node_get(node, "fix") || node_get(node, "edits");
    /* Where all fixes are in cases, the rule's includes and blocks are theirs alone. */
    const struct node *extras = edits                                      ? rule
                                : node != rule || !node_get(rule, "cases") ? node
                                                                           : NULL;
    const struct node *message = inherited(node, rule, "message");
    int safety = SAFETY_SAFE;

    remedy->at = node->at;
    remedy->required = true;
    if (!compile_words(c, message ? message : node_get(rule, "id"), &remedy->message) ||
        !compile_words(c, inherited(node, rule, "group"), &remedy->group) ||
        !compile_code(c, node_get(node, "fix"), &remedy->fix) ||
        !node_choice(inherited(node, rule, "safety"), "safe unsafe", &safety, c->err) ||
        !node_bool(inherited(node, rule, "required"), &remedy->required, c->err) ||
        !node_bool(inherited(node, rule, "once"), &remedy->once, c->err) ||
        !node_number(inherited(node, rule, "braces"), &remedy->braces, c->err))
        return false;
    const struct node *place = inherited(node, rule, "at");
    if (place && (!node_text(place, &remedy->place, c->err) ||
                  ((node != rule || !node_get(rule, "cases")) &&
                   !expect_bound(&c->tests, place, remedy->place))))
        return false;
    remedy->safety = (enum safety)safety;
    EACH (action, node_as_list(node_get(node, "edits")))
        if (!compile_action(c, action, remedy))
            return false;
    EACH (include, node_as_list(extras ? inherited(node, extras, "includes") : NULL)) {
        PUSH(lasting(), remedy->includes, NULL);
        if (!compile_words(c, include, &LAST(remedy->includes)))
            return false;
    }
    EACH (block, node_as_list(extras ? inherited(node, extras, "blocks") : NULL))
        if (!compile_blocks_named(c, block, remedy))
            return false;
    return true;
}

static bool compile_remedies(struct rule_compiler *c, const struct node *rule)
{
    strings *bound = c->tests.bound;
    const size_t shared = bound->count;

    EACH (node, node_as_list(node_get(rule, "cases"))) {
        struct remedy remedy = {0};

        if (!node_expect_map(node, "where " REMEDY_KEYS, c->err) ||
            !test_compile(&c->tests, node_get(node, "where"), &remedy.where) ||
            !compile_remedy(c, node, rule, &remedy))
            return false;
        PUSH(lasting(), c->rule->remedies, remedy);
        bound->count = shared;
    }
    PUSH(lasting(), c->rule->remedies, {0});
    return compile_remedy(c, rule, rule, &LAST(c->rule->remedies));
}

static bool compile_flag_change(struct rule_compiler *c, const struct node *node)
{
    const struct node *reaching = node_get(node, "reaching"), *match = node_get(node, "regex");
    struct flag_change change = {0};
    const char *with = "";

    if (!node_expect_map(node, "regex with reaching", c->err) ||
        !node_text(node_get(node, "with"), &with, c->err))
        return false;
    if (!match)
        return fail_at(c->err, node->at, "an entry of 'flags' needs a regex");
    if (!regex_from_node(match, c->tests.trusted, NULL, &change.substitution.regex, c->err) ||
        (reaching && !regex_from_node(reaching, c->tests.trusted, NULL, &change.reaching, c->err)))
        return false;
    change.substitution.with = str_of(with);
    PUSH(lasting(), c->rule->flag_changes, change);
    return c->tests.trusted || !*with ||
           substitution_check(change.substitution.regex, node_get(node, "with"), c->err);
}

static bool check_example(const struct node *example, struct error *err)
{
    static const char *const texts[] = {"before", "after", "keep", "path"};

    if (!node_expect_map(example,
                         "before after keep path set select files files-after build-output "
                         "build-command compiles status",
                         err) ||
        !node_bool(node_get(example, "compiles"), &(bool){true}, err))
        return false;
    if (!node_get(example, "keep") == !node_get(example, "before") ||
        (node_get(example, "keep") && node_get(example, "after")))
        return fail_at(err, example->at,
                       "an example has either 'before', with or without 'after', or 'keep'");
    if (node_get(example, "keep") && node_get(example, "status"))
        return fail_at(err, example->at, "an example with 'keep' has no finding, and so no status");
    EACH (status, node_as_list(node_get(example, "status")))
        if (!node_choice(status, EXAMPLE_STATUSES, &(int){0}, err))
            return false;
    for (size_t i = 0; i < COUNT(texts); i++)
        if (!node_text(node_get(example, texts[i]), &(const char *){""}, err))
            return false;
    return true;
}

/* For each edit with `each`: the place, and whatever its text takes from the same subject. */
static void gather_for_edits(const struct rule *rule)
{
    strings all = {0};

    EACH (remedy, rule->remedies) {
        strings wanted = {0};

        EACH (action, remedy->actions) {
            if (action->each)
                strings_add_new(lasting(), &wanted, action->capture);
            if (action->each && action->text)
                EACH (part, action->text->parts)
                    if (part->is_capture)
                        strings_add_new(lasting(), &wanted, intern(part->text));
        }
        EACH (name, wanted) {
            test_gather((struct test *)remedy->where, *name);
            strings_add_new(lasting(), &all, *name);
        }
    }
    EACH (name, all)
        test_gather((struct test *)rule->finder.where, *name);
}

bool rule_compile(const struct rule_source *source, const struct pack *pack, bool trusted,
                  struct rule *rule, struct error *err)
{
    strings bound = {0};
    struct rule_compiler c = {test_compiler_start(pack, &rule->finder, &bound, trusted, err), rule,
                              err};
    struct node *node = NEW(lasting(), struct node);

    *rule = (struct rule){source->id,
                          source->id,
                          "",
                          pack,
                          .examples = node_get(source->node, "examples"),
                          .shipped = source->shipped};
    PUSH(lasting(), bound, "MATCH");
    if (!node_expect_map(source->node,
                         "id summary doc rename mentions preserves pasted cases flags examples "
                         "error " FINDER_KEYS " " REMEDY_KEYS,
                         err) ||
        !pack_expand(pack, source->node, node, err) || !spell_out_rename(node, err) ||
        !node_text(node_get(node, "message"), &rule->summary, err) ||
        !node_text(node_get(node, "summary"), &rule->summary, err) ||
        !node_text(node_get(node, "doc"), &rule->doc, err) ||
        !node_bool(node_get(node, "preserves"), &rule->preserves, err) ||
        !node_bool(node_get(node, "pasted"), &rule->pasted, err) ||
        !finder_compile(node, NULL, trusted, &bound, &rule->finder, err) ||
        !awaited_compile(node_get(node, "error"), trusted, &bound, &rule->awaits, err) ||
        !test_compile(&c.tests, node_get(node, "where"), &rule->finder.where) ||
        !compile_remedies(&c, node))
        return false;
    gather_for_edits(rule);
    rule->file_tests = file_tests_of(&rule->finder);
    rule->required = LAST(rule->remedies).required;
    EACH (change, node_as_list(node_get(node, "flags")))
        if (!compile_flag_change(&c, change))
            return false;
    EACH (example, node_as_list(trusted ? NULL : rule->examples))
        if (!check_example(example, err))
            return false;
    return true;
}

bool rule_has_trait(const struct rule *rule, enum test_trait trait)
{
    enum { KNOWN = 1 << 8 };
    unsigned traits = rule->traits;

    if (!traits && !rule->unfinished) {
        traits = KNOWN | test_traits(rule->finder.where);
        EACH (remedy, rule->remedies)
            traits |= test_traits(remedy->where);
        ((struct rule *)rule)->traits = traits;
    }
    return traits & trait;
}

const char *rule_fix_kind(const struct rule *rule)
{
    static const char *const kinds[] = {"manual", "safe", "unsafe", "safe or unsafe"};
    unsigned seen = 0;

    EACH (remedy, rule->remedies)
        seen |= (unsigned)remedy_fixes(remedy) << remedy->safety;
    return kinds[seen];
}
