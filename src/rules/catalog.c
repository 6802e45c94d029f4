#include "rules/catalog.h"
#include "base/fs.h"
#include "base/path.h"
#include "rules/rule_file.h"

#include <errno.h>
#include <strings.h>

static const char file_keys[] =
    "rules pack doc opt-in part-of params terms conditions assume settled configurations "
    "passes-over parse-with header blocks blocks-from include-in-branch dependencies";

struct pack_source *catalog_pack(const struct catalog *catalog, struct str name)
{
    EACH (pack, catalog->packs)
        if (str_is(name, (*pack)->name))
            return *pack;
    return NULL;
}

static struct pack_source *open_pack(struct catalog *catalog, struct str name)
{
    struct pack_source *pack = catalog_pack(catalog, name);

    if (!pack) {
        pack = NEW(lasting(), struct pack_source);
        *pack = (struct pack_source){.name = str_cstr(lasting(), name), .doc = ""};
        PUSH(lasting(), catalog->packs, pack);
    }
    return pack;
}

static bool is_id_part(struct str part)
{
    for (size_t i = 0; i < part.len; i++)
        if (!is_word(part.ptr[i]) && part.ptr[i] != '-' && part.ptr[i] != '+')
            return false;
    return part.len;
}

static bool add_rule(struct catalog *catalog, const struct node *node, bool shipped, bool replacing,
                     struct pack_source *part, struct pack_source **pack, struct error *err)
{
    const struct node *id = node_get(node, "id");
    struct rule_source rule = {.id = "", .node = node, .shipped = shipped};

    if (!node_expect_map(node, NULL, err) || !node_text(id, &rule.id, err))
        return false;
    if (!id)
        return fail_at(err, node->at, "the rule has no id");
    struct str name = str_of(rule.id), pack_name = {0};
    if (!str_next(&name, '/', &pack_name) || !is_id_part(pack_name) || !is_id_part(name))
        return fail_at(err, id->at, "bad id '%s': write pack/name in letters, digits, - and _",
                       rule.id);
    rule.pack = open_pack(catalog, pack_name);
    *pack = rule.pack = part && part->whole == rule.pack ? part : rule.pack;
    if (map_add(lasting(), &catalog->ids, str_of(rule.id))) {
        PUSH(lasting(), catalog->rules, rule);
        return true;
    }
    EACH (other, catalog->rules) {
        if (!same(other->id, rule.id))
            continue;
        if (!replacing || !other->shipped)
            return fail_at(err, id->at, "id '%s' is already used at %s:%u", rule.id,
                           other->node->at.path, other->node->at.line);
        *other = rule;
    }
    return true;
}

static bool join_whole(struct catalog *catalog, struct pack_source *part, const struct node *name,
                       struct error *err)
{
    const char *text = "";

    if (!node_text(name, &text, err))
        return false;
    if (!part)
        return fail_at(err, name->at, "'part-of' needs 'pack' beside it");
    const struct pack_source *whole = open_pack(catalog, str_of(text));
    if (part->whole && part->whole != whole)
        return fail_at(err, name->at, "'%s' is already part of '%s'", part->name,
                       part->whole->name);
    for (const struct pack_source *above = whole; above; above = above->whole)
        if (above == part)
            return fail_at(err, name->at, "'%s' would be part of itself", part->name);
    part->whole = whole;
    part->part_of = name;
    return true;
}

bool catalog_add(struct catalog *catalog, const struct node *file, bool shipped, bool replacing,
                 struct error *err)
{
    const struct node *rules = node_get(file, "rules");
    struct pack_source *pack = NULL, *first = NULL;
    const char *name = NULL;

    if (file->kind == NODE_NULL)
        return fail_at(err, file->at, "the rule file is empty; it needs a list under 'rules'");
    if (!node_expect_map(file, file_keys, err) || !node_text(node_get(file, "pack"), &name, err))
        return false;
    if (rules ? rules->kind != NODE_LIST : !name)
        return fail_at(err, rules ? rules->at : file->at, "expected a list under 'rules'");
    const struct node *part_of = node_get(file, "part-of");
    struct pack_source *part = part_of && name ? open_pack(catalog, str_of(name)) : NULL;
    if (part_of && !join_whole(catalog, part, part_of, err))
        return false;
    EACH (rule, node_as_list(rules)) {
        if (!add_rule(catalog, rule, shipped, replacing, part, &pack, err))
            return false;
        first = first ? first : pack;
    }
    pack = name ? open_pack(catalog, str_of(name)) : first;
    if (!pack)
        return true;
    PUSH(lasting(), pack->files, file);
    return node_text(node_get(file, "doc"), &pack->doc, err) &&
           node_bool(node_get(file, "opt-in"), &pack->opt_in, err);
}

bool is_shipped_file(const struct node *file)
{
    EACH (shipped, shipped_rule_files)
        if (shipped == file)
            return true;
    return false;
}

bool catalog_add_shipped(struct catalog *catalog, struct error *err)
{
    EACH (file, shipped_rule_files)
        if (!catalog_add(catalog, file, true, false, err))
            return false;
    return true;
}

static bool add_file(struct catalog *catalog, const char *path, bool replacing, struct error *err)
{
    struct node *file = NEW(lasting(), struct node);
    const char *real = fs_real_path(lasting(), path = rule_file_of(lasting(), path));

    /* The config and the command line may name the same file. */
    if (real && !map_add(lasting(), &catalog->ids, str_of(real)))
        return true;
    return rule_file_load(lasting(), path, file, err) &&
           catalog_add(catalog, file, false, replacing, err);
}

static bool add_folder(struct catalog *catalog, const char *folder, bool replacing, size_t *found,
                       struct error *err)
{
    strings names = {0};

    if (!fs_list(lasting(), folder, &names))
        return fail(err, "cannot read %s: %s", folder, strerror(errno));
    EACH (name, names) {
        const char *path = path_join(lasting(), folder, *name), *ending = path_ending(*name);
        bool is_rules = !strcasecmp(ending, ".yaml") || !strcasecmp(ending, ".yml");

        if (**name == '.')
            continue;
        *found += is_rules;
        if (fs_is_folder(path) ? !add_folder(catalog, path, replacing, found, err)
                               : is_rules && !add_file(catalog, path, replacing, err))
            return false;
    }
    return true;
}

bool catalog_add_path(struct catalog *catalog, const char *path, bool replacing, struct error *err)
{
    struct str folder = str_of(path);
    size_t found = 0;

    if (!fs_is_folder(path))
        return add_file(catalog, path, replacing, err);
    folder.len -= folder.len > 1 && str_ends(folder, "/");
    return add_folder(catalog, str_cstr(lasting(), folder), replacing, &found, err) &&
           (found || fail(err, "%s holds no .yaml or .yml file", path));
}

bool id_covers(const char *id, const char *rule_id)
{
    size_t len = strlen(id);

    return strncmp(id, rule_id, len) == 0 && (!rule_id[len] || rule_id[len] == '/');
}

bool id_selects(const char *id, const struct rule_source *rule)
{
    for (const struct pack_source *pack = rule->pack; pack; pack = pack->whole)
        if (same(id, pack->name))
            return true;
    return id_covers(id, rule->id);
}

bool catalog_check_id(const struct catalog *catalog, const char *id, struct error *err)
{
    strings known = {0};

    if (catalog_pack(catalog, str_of(id)) || (*id != '/' && map_get(&catalog->ids, str_of(id))))
        return true;
    EACH (pack, catalog->packs)
        PUSH(lasting(), known, (*pack)->name);
    EACH (rule, catalog->rules)
        PUSH(lasting(), known, rule->id);
    const char *hint = suggestion(id, &known);
    return fail(err, "unknown rule or pack '%s'%s", id,
                *hint ? hint : "; 'cushift rules' lists them");
}
