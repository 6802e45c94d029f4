#include "rules/pack.h"
#include "base/path.h"
#include "base/regex.h"
#include "rules/configurations.h"
#include "rules/shared.h"

/* "a,b" for a list, and "a=1,b=2" for a table. Commas inside brackets belong to the value. */
static bool parse_items(const struct node *text, enum node_kind kind, node_list *items,
                        struct error *err)
{
    int depth = 0;

    for (const char *start = text->text, *at = start; *start; at++) {
        depth += is_one_of(*at, "({[") - is_one_of(*at, ")}]");
        if (*at && (*at != ',' || depth))
            continue;
        struct str item = {start, (size_t)(at - start)}, key = {0};
        if (kind == NODE_MAP && (!str_has(item, '=') || !str_next(&item, '=', &key)))
            return fail_at(err, text->at, "expected KEY=VALUE, found '%.*s'", SPAN(item));
        if (kind == NODE_MAP)
            PUSH(lasting(), *items, node_from_text(text->at, str_cstr(lasting(), str_trim(key))));
        PUSH(lasting(), *items, node_from_text(text->at, str_cstr(lasting(), str_trim(item))));
        start = *at ? at + 1 : at;
    }
    return true;
}

static bool shape_like(const struct node *usual, const struct setting *setting, struct node *value,
                       struct error *err)
{
    node_list items = {0};

    *value = setting->value;
    if (!usual || usual->kind <= NODE_TEXT)
        return node_text(value, &(const char *){""}, err);
    if (value->kind == NODE_TEXT) {
        if (!parse_items(value, usual->kind, &items, err))
            return false;
        *value = node_from_items(usual->kind, value->at, &items);
    }
    return value->kind == usual->kind || fail_at(err, value->at, "%s takes %s", setting->name,
                                                 usual->kind == NODE_MAP ? "a mapping" : "a list");
}

/* For a table, later rows win. */
static void prepend_default(const struct node *usual, struct node *value)
{
    node_list items = {0};

    EACH (item, *usual)
        PUSH(lasting(), items, *item);
    EACH (item, *value)
        PUSH(lasting(), items, *item);
    value->items = items.items;
    value->count = (unsigned)items.count;
}

static bool check_form(const struct node *declaration, const struct setting *setting,
                       const struct node *value, struct error *err)
{
    const struct node *form = node_get(declaration, "regex");
    struct regex *regex;

    if (!form || !regex_from_node(form, false, NULL, &regex, err))
        return !form;
    EACH (item, node_as_list(value))
        if (!regex_test(regex, str_of(item->text)))
            return fail_at(err, item->at, "%s: '%s' does not match %s", setting->name, item->text,
                           form->text);
    return true;
}

static bool apply_setting(const struct node *declaration, const struct setting *setting,
                          const char *root, struct node *value, struct error *err)
{
    const struct node *usual = node_get(declaration, "default");
    bool is_path = false, extends = false;

    if (!node_bool(node_get(declaration, "path"), &is_path, err) ||
        !node_bool(node_get(declaration, "extends"), &extends, err) ||
        !shape_like(usual, setting, value, err) || !check_form(declaration, setting, value, err))
        return false;
    if (extends && usual && usual->kind > NODE_TEXT)
        prepend_default(usual, value);
    const char *inside =
        is_path ? path_below(root, path_resolve(lasting(), setting->folder, value->text))
                : value->text;
    if (!inside || (is_path && !*inside))
        return fail_at(err, value->at, "%s: '%s' is not a file inside the tree", setting->name,
                       value->text);
    value->text = inside;
    return true;
}

static bool add_param(struct pack *pack, const struct node *key, const settings *given,
                      const char *root, struct error *err)
{
    const struct node *declaration = key + 1, *usual = node_get(declaration, "default");
    const char *full_name = format(lasting(), "%s.%s", pack->source->name, key->text);
    struct node *value = NEW(lasting(), struct node);
    struct param param = {key->text, "", value};
    bool set = usual;

    if (!node_expect_map(declaration, "default doc regex path extends", err) ||
        !node_text(node_get(declaration, "doc"), &param.doc, err))
        return false;
    /* Its name stands in for a missing value, so that the rules can still be listed. */
    *value = usual ? *usual : *key;
    EACH (setting, *given)
        if (same(setting->name, full_name)) {
            if (!apply_setting(declaration, setting, root, value, err))
                return false;
            set = true;
            pack->header_is_pinned |= node_get(declaration, "path") != NULL;
        }
    if (!set)
        pack->missing = full_name;
    if (!map_get(&pack->values, str_of(key->text)))
        PUSH(lasting(), pack->params, param);
    map_put(lasting(), &pack->values, str_of(key->text), value);
    return true;
}

static bool add_to_table(struct pack *pack, struct str section, const struct node *key,
                         const settings *given, const char *root, struct error *err)
{
    if (str_is(section, "params"))
        return add_param(pack, key, given, root, err);
    if (str_is(section, "blocks"))
        PUSH(lasting(), pack->block_order, key->text);
    map_put(lasting(), str_is(section, "terms") ? &pack->terms : &pack->blocks, str_of(key->text),
            key + 1);
    return true;
}

static bool read_tables(struct pack *pack, const struct node *file, const settings *given,
                        const char *root, struct error *err)
{
    EACH_KEY (section, file) {
        if (!str_among(str_of(section->text), "params terms conditions blocks"))
            continue;
        if (!node_expect_map(section + 1, NULL, err))
            return false;
        EACH_KEY (key, section + 1)
            if (same(section->text, "conditions")
                    ? !shared_declare(pack, key, is_shipped_file(file), err)
                    : !add_to_table(pack, str_of(section->text), key, given, root, err))
                return false;
    }
    return true;
}

static bool read_options(struct pack *pack, const struct node *file, struct error *err)
{
    const char *declarations = "";
    struct node header;

    if (!node_text(node_get(file, "parse-with"), &declarations, err) ||
        !node_bool(node_get(file, "include-in-branch"), &pack->include_in_branch, err) ||
        !dependencies_read(node_get(file, "dependencies"), &pack->dependencies, err))
        return false;
    if (*declarations)
        pack->parse_with = format(lasting(), "%s%s\n", pack->parse_with, declarations);
    if (!node_get(file, "header"))
        return true;
    return pack_expand(pack, node_get(file, "header"), &header, err) &&
           node_expect_map(&header, "path preamble generated guard guard-blocks outdated", err) &&
           node_text(node_get(&header, "guard"), &pack->header_guard, err) &&
           node_bool(node_get(&header, "guard-blocks"), &pack->guards_blocks, err) &&
           node_text(node_get(&header, "outdated"), &pack->header_outdated_rule, err) &&
           node_text(node_get(&header, "path"), &pack->header, err) &&
           node_text(node_get(&header, "preamble"), &pack->header_preamble, err) &&
           node_bool(node_get(&header, "generated"), &pack->header_generated, err);
}

bool pack_configure(const struct pack_source *source, struct pack_setup *setup, struct pack *pack,
                    struct error *err)
{
    *pack = (struct pack){.source = source, .parse_with = "", .header_preamble = ""};
    if (source->whole) {
        struct pack *whole = map_get(&setup->wholes, str_of(source->whole->name));

        if (!whole &&
            !pack_configure(source->whole, setup, whole = NEW(lasting(), struct pack), err))
            return false;
        map_put(lasting(), &setup->wholes, str_of(source->whole->name), whole);
        pack->whole = whole;
        pack->passed_over = whole->passed_over;
        pack->passed_over_note = whole->passed_over_note;
        EACH (configuration, whole->configurations)
            PUSH(lasting(), pack->configurations, *configuration);
        /* So that what this pack adds goes into a list of its own. */
        EACH (configuration, pack->configurations) {
            assumptions *own = &configuration->assumed;

            own->items = arena_copy(lasting(), own->items, own->count * sizeof *own->items);
            own->capacity = own->count;
        }
    } else {
        PUSH(lasting(), pack->configurations, {"target", .title = source->name});
    }
    EACH (file, source->files)
        if (!read_tables(pack, *file, setup->given, setup->root, err))
            return false;
    EACH (file, source->files)
        if (!configurations_read(pack, *file, err) || !read_options(pack, *file, err))
            return false;
    return true;
}

bool settings_check(const struct catalog *catalog, const settings *given, struct error *err)
{
    strings known = {0};

    EACH (pack, catalog->packs)
        EACH (file, (*pack)->files) {
            const struct node *params = node_get(*file, "params");

            if (given->count && params && params->kind == NODE_MAP)
                EACH_KEY (key, params)
                    PUSH(lasting(), known, format(lasting(), "%s.%s", (*pack)->name, key->text));
        }
    EACH (setting, *given)
        if (!strings_have(&known, setting->name))
            return fail_at(err, setting->value.at, "unknown parameter '%s'%s", setting->name,
                           suggestion(setting->name, &known));
    return true;
}
