#include "rules/configurations.h"
#include "rules/rule.h"

static bool any_selects(const strings *ids, const struct rule_source *rule)
{
    EACH (id, *ids)
        if (id_selects(*id, rule))
            return true;
    return false;
}

static bool check_ids(const struct catalog *catalog, const strings *ids, struct error *err)
{
    EACH (id, *ids)
        if (!catalog_check_id(catalog, *id, err))
            return false;
    return true;
}

static bool is_opt_in(const struct pack_source *pack)
{
    return pack && (pack->opt_in || is_opt_in(pack->whole));
}

static bool is_wanted(const struct rule_choice *choice, const struct rule_source *rule,
                      const struct pack *pack)
{
    if (any_selects(&choice->ignore, rule))
        return false;
    if (choice->select.count)
        return any_selects(&choice->select, rule);
    return choice->everything || (!is_opt_in(rule->pack) && (!pack->missing || !rule->shipped));
}

static bool add_pack(const struct catalog *catalog, const struct pack_source *source,
                     const struct rule_choice *choice, struct pack_setup *setup,
                     struct ruleset *set, struct error *err)
{
    struct pack *pack = NEW(lasting(), struct pack);

    if (source->whole && !source->whole->files.count)
        return fail_at(err, source->part_of->at, "there is no pack '%s'", source->whole->name);
    if (!pack_configure(source, setup, pack, err) || !configurations_import(catalog, pack, err))
        return false;
    PUSH(lasting(), set->packs, pack);
    EACH (entry, catalog->rules) {
        const bool wanted = entry->pack == source && is_wanted(choice, entry, pack);

        /* A mistake in a user's file is reported whether or not its rule is selected. */
        if (entry->pack != source || (!wanted && entry->shipped))
            continue;
        struct rule *rule = NEW(lasting(), struct rule);
        if (entry->shipped && choice->lazy
                ? !rule_sketch(entry, pack, rule, err)
                : !rule_compile(entry, pack, entry->shipped && !choice->strict, rule, err))
            return false;
        if (wanted && pack->missing && !choice->everything)
            return fail(err, "%s needs a value for %s: give it with --set %s=VALUE", entry->id,
                        pack->missing, pack->missing);
        rule->order = set->rules.count;
        if (wanted)
            PUSH(lasting(), set->rules, rule);
    }
    return true;
}

bool ruleset_choose(const struct catalog *catalog, const struct rule_choice *choice,
                    struct ruleset *set, struct error *err)
{
    struct pack_setup setup = {&choice->given, .root = choice->root};

    *set = (struct ruleset){.catalog = catalog};
    if (!check_ids(catalog, &choice->select, err) || !check_ids(catalog, &choice->ignore, err) ||
        !settings_check(catalog, &choice->given, err))
        return false;
    EACH (pack, catalog->packs)
        if (!add_pack(catalog, *pack, choice, &setup, set, err))
            return false;
    return true;
}
