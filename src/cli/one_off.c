#include "cli/one_off.h"
#include "fix/rename/rename.h"

#include <unistd.h>

/* These keys of a rule may stand in --where beside its conditions. */
#define RULE_KEYS "unless members language paths includes"

static struct node text_node(const char *option, const char *text)
{
    return node_from_text((struct location){option, 1, 1}, text);
}

static struct node node_of(enum node_kind kind, const node_list *items)
{
    return node_from_items(kind, (struct location){"--where", 1, 1}, items);
}

static bool add_conditions(node_list *rule, const char *yaml, struct error *err)
{
    node_list conditions = {0};
    struct node where;

    if (!yaml_parse("--where", str_of(yaml), &where, err))
        return false;
    if (where.kind == NODE_LIST) {
        node_add_entry(lasting(), rule, "where", where);
        return true;
    }
    if (where.kind != NODE_MAP)
        return fail(err, "--where takes conditions in YAML, such as 'P: {type: acme::Pool}'");
    EACH_KEY (key, &where) {
        node_list *owner = str_among(str_of(key->text), RULE_KEYS) ? rule : &conditions;

        PUSH(lasting(), *owner, key[0]);
        PUSH(lasting(), *owner, key[1]);
    }
    if (conditions.count)
        node_add_entry(lasting(), rule, "where", node_of(NODE_MAP, &conditions));
    return true;
}

/* In double quotes a shell makes its process id of the $$ in $$$ARGS. A short one may be a number
 * that the user means. */
static bool holds_shell_id(const char *code)
{
    const char *id = format(lasting(), "%d", (int)getppid()), *at = code ? strstr(code, id) : NULL;

    return strlen(id) > 3 && at && (at == code || !is_word(at[-1])) && !is_digit(at[strlen(id)]);
}

static bool check_options(const struct options *options, struct error *err)
{
    if (holds_shell_id(options->pattern) || holds_shell_id(options->rewrite))
        return fail(err, "the shell has put its process id where $$$ stood; use single quotes");
    if (options->rewrite && *options->rewrite &&
        str_ends(str_trim(str_of(options->pattern)), ";") && !strpbrk(options->rewrite, ";}#"))
        warning("the pattern ends in ';' and the rewrite does not, so each site loses its ';'");
    return true;
}

static bool choose_renames(const struct options *options, struct rule_choice *choice,
                           struct error *err)
{
    node_list names = {0};

    if (options->pattern || options->rewrite || options->where)
        return fail(err, "--rename and a pattern do not go together; run one after the other");
    if (options->since || options->staged)
        return fail(err, "--rename changes every use, so it cannot be limited to a change");
    EACH (text, options->renames) {
        struct renaming renaming;

        if (!renaming_parse(lasting(), *text, &renaming, err))
            return false;
        PUSH(lasting(), names, text_node("--rename", renaming.old));
    }
    choice->select = choice->ignore = (strings){0};
    choice->given = (settings){0};
    PUSH(lasting(), choice->select, RENAME_PACK);
    PUSH(lasting(), choice->given,
         {RENAME_PACK ".names", node_of(NODE_LIST, &names), options->cwd});
    return true;
}

bool one_off_choose(const struct options *options, struct catalog *catalog,
                    struct rule_choice *choice, struct error *err)
{
    node_list rule = {0}, rules = {0}, file = {0};

    if (options->renames.count)
        return choose_renames(options, choice, err);
    if (!options->pattern)
        return (!options->rewrite && !options->where) ||
               fail(err, "%s needs a pattern; give it with -e",
                    options->rewrite ? "--rewrite" : "--where");
    node_add_entry(lasting(), &rule, "id", text_node("--pattern", ONE_OFF_ID));
    node_add_entry(lasting(), &rule, "summary",
                   text_node("--pattern", "The pattern of the command line"));
    node_add_entry(lasting(), &rule, "message",
                   text_node("--pattern", "$MATCH matches the pattern"));
    node_add_entry(lasting(), &rule, "once", text_node("--pattern", "true"));
    node_add_entry(lasting(), &rule, "pattern", text_node("--pattern", options->pattern));
    if (options->rewrite)
        node_add_entry(lasting(), &rule, "fix", text_node("--rewrite", options->rewrite));
    if (!check_options(options, err) ||
        (options->where && !add_conditions(&rule, options->where, err)))
        return false;
    PUSH(lasting(), rules, node_of(NODE_MAP, &rule));
    node_add_entry(lasting(), &file, "rules", node_of(NODE_LIST, &rules));
    const struct node whole = node_of(NODE_MAP, &file);
    choice->select = choice->ignore = (strings){0};
    PUSH(lasting(), choice->select, ONE_OFF_ID);
    return catalog_add(catalog, arena_copy(lasting(), &whole, sizeof whole), false, false, err);
}
