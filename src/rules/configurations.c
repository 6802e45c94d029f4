#include "rules/configurations.h"
#include "rules/condition.h"
#include "syntax/evaluator/directive.h"

#include <limits.h>
#include <stdlib.h>

/* Under `scale: [1000, 10]`, the version 12.4 is 12040. */
static bool read_bound(const struct node *node, const struct node *scale, long *bound,
                       struct error *err)
{
    const char *text = "";

    if (!node || !scale)
        return node_number(node, bound, err);
    if (!node_text(node, &text, err))
        return false;
    *bound = 0;
    EACH (item, node_as_list(scale)) {
        long factor = 0;
        char *end;

        if (!node_number(item, &factor, err))
            return false;
        const unsigned long part = strtoul(text, &end, 10);
        *bound += (long)MIN(part, SHRT_MAX) * MIN(labs(factor), INT_MAX);
        text = end + (*end == '.');
    }
    return !text[strspn(text, "0123456789.")] ||
           fail_at(err, node->at, "expected a version such as 12.0, found '%s'", node->text);
}

static bool read_assumptions(const struct node *table, assumptions *assumed, struct error *err)
{
    if (!table || !node_expect_map(table, NULL, err))
        return !table;
    EACH_KEY (key, table) {
        const struct node *range = key + 1;
        struct assumption assumption = {key->text, 0, INT_MAX, .always_defined = true};

        if (!node_expect_map(range, "min max scale always-defined undefined-in-a-pass", err) ||
            !read_bound(node_get(range, "min"), node_get(range, "scale"), &assumption.low, err) ||
            !read_bound(node_get(range, "max"), node_get(range, "scale"), &assumption.high, err) ||
            !node_bool(node_get(range, "always-defined"), &assumption.always_defined, err) ||
            !node_bool(node_get(range, "undefined-in-a-pass"), &assumption.undefined_in_a_pass,
                       err))
            return false;
        PUSH(lasting(), *assumed, assumption);
    }
    return true;
}

static bool read_regex(const struct node *map, const char *key, bool trusted, struct regex **out,
                       struct error *err)
{
    return !node_get(map, key) || regex_from_node(node_get(map, key), trusted, NULL, out, err);
}

static bool read_test(struct pack *pack, const struct node *node, bool trusted,
                      const struct test **test, struct error *err)
{
    strings bound = {0};
    struct test_compiler compiler = test_compiler_start(
        pack, &(struct finder){.languages = language_bit(LANGUAGE_CUDA), .language = LANGUAGE_CUDA},
        &bound, trusted, err);

    return test_compile(&compiler, node, test);
}

static bool read_configuration(struct pack *pack, const struct node *key, bool trusted,
                               struct configuration *c, struct error *err)
{
    const struct node *node = key + 1;

    *c = (struct configuration){key->text, .title = key->text};
    return node_expect_map(node, "title while assume defines switches headers lacks only never",
                           err) &&
           node_text(node_get(node, "title"), &c->title, err) &&
           read_test(pack, node_get(node, "while"), trusted, &c->in_force, err) &&
           read_assumptions(node_get(node, "assume"), &c->assumed, err) &&
           node_texts(node_get(node, "defines"), &c->defines, err) &&
           node_texts(node_get(node, "only"), &c->only, err) &&
           node_texts(node_get(node, "never"), &c->never, err) &&
           read_regex(node, "switches", trusted, &c->switches, err) &&
           read_regex(node, "headers", trusted, &c->headers, err) &&
           read_regex(node, "lacks", trusted, &c->lacks, err);
}

/* `hip: {from: cuda13}`. The other pack's own imports are not followed, so there is no cycle. */
static bool import_configuration(const struct catalog *catalog, const struct node *key,
                                 struct configuration *c, struct error *err)
{
    const char *name = "";

    if (!node_expect_map(key + 1, "from", err) || !node_text(node_get(key + 1, "from"), &name, err))
        return false;
    const struct pack_source *source = catalog_pack(catalog, str_of(name));
    struct pack *other = NEW(lasting(), struct pack);
    if (source &&
        !pack_configure(source, &(struct pack_setup){&(settings){0}, .root = "/"}, other, err))
        return false;
    EACH (known, other->configurations)
        if (same(known->name, key->text)) {
            *c = *known;
            return true;
        }
    return fail_at(err, key->at, "there is no pack '%s' with a configuration '%s'", name,
                   key->text);
}

static bool read_expanded(const struct pack *pack, const struct node *file, const char *key,
                          const struct node **out, struct error *err)
{
    struct node *expanded = node_get(file, key) ? NEW(lasting(), struct node) : NULL;

    *out = expanded;
    return !expanded || (pack_expand(pack, node_get(file, key), expanded, err) &&
                         node_expect_map(expanded, NULL, err));
}

/* Each name is that of a macro, and may have `=NUMBER` after it. */
static bool settle(struct pack *pack, const struct node *names, bool absent, struct error *err)
{
    strings list = {0};

    if (!node_texts(names, &list, err))
        return false;
    EACH (item, list) {
        const char *value = strchr(*item, '=');
        struct assumption macro = {str_cstr(lasting(), (struct str){*item, strcspn(*item, "=")}),
                                   .low = value    ? strtol(value + 1, NULL, 0)
                                          : absent ? 0
                                                   : INT_MIN,
                                   .always_defined = !absent, .settled = true, .absent = absent};

        macro.high = value || absent ? macro.low : INT_MAX;
        const struct assumption *known =
            assumption_about(&pack->configurations.items->assumed, str_of(macro.macro));
        if (known && (known->absent != absent || known->low != macro.low))
            return fail_at(err, names->at, "%s is settled in two ways", macro.macro);
        EACH (configuration, pack->configurations)
            PUSH(lasting(), configuration->assumed, macro);
    }
    return true;
}

/* A later file's takes the place of one of the same name. */
static void put_configuration(struct pack *pack, struct configuration configuration)
{
    EACH (known, pack->configurations)
        if (known != pack->configurations.items && same(known->name, configuration.name)) {
            *known = configuration;
            return;
        }
    PUSH(lasting(), pack->configurations, configuration);
}

bool configurations_read(struct pack *pack, const struct node *file, struct error *err)
{
    const struct node *assumed, *table, *settled, *passed_over;

    if (!read_expanded(pack, file, "assume", &assumed, err) ||
        !read_expanded(pack, file, "configurations", &table, err) ||
        !read_expanded(pack, file, "settled", &settled, err) ||
        !read_expanded(pack, file, "passes-over", &passed_over, err) ||
        (passed_over && !(node_expect_map(passed_over, "where note", err) &&
                          node_text(node_get(passed_over, "note"), &pack->passed_over_note, err) &&
                          read_test(pack, node_get(passed_over, "where"), is_shipped_file(file),
                                    &pack->passed_over, err))) ||
        !read_assumptions(assumed, &pack->configurations.items->assumed, err))
        return false;
    for (size_t i = 0; table && i < table->count; i += 2) {
        const struct node *key = &table->items[i];
        struct configuration c;

        if (node_get(key + 1, "from"))
            continue;
        if (!read_configuration(pack, key, is_shipped_file(file), &c, err))
            return false;
        put_configuration(pack, c);
    }
    const bool ok = !settled || (node_expect_map(settled, "defined undefined", err) &&
                                 settle(pack, node_get(settled, "defined"), false, err) &&
                                 settle(pack, node_get(settled, "undefined"), true, err));
    pack->assumed = pack->configurations.items->assumed;
    return ok;
}

static bool import_all(const struct catalog *catalog, const struct node *table, struct pack *pack,
                       struct error *err)
{
    EACH_KEY (key, table) {
        struct configuration c;

        if (!node_get(key + 1, "from"))
            continue;
        if (!import_configuration(catalog, key, &c, err))
            return false;
        EACH (macro, pack->assumed)
            if (macro->settled)
                PUSH(lasting(), c.assumed, *macro);
        put_configuration(pack, c);
    }
    return true;
}

bool configurations_import(const struct catalog *catalog, struct pack *pack, struct error *err)
{
    for (const struct pack_source *source = pack->source; source; source = source->whole)
        EACH (file, source->files)
            if (node_get(*file, "configurations") &&
                !import_all(catalog, node_get(*file, "configurations"), pack, err))
                return false;
    return true;
}
