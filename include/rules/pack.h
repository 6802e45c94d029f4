/* pack.h - a pack with its parameters set, and the {{name}} references to them. */
#pragma once

#include "base/path.h"
#include "model/configurations/configuration.h"
#include "project/units/dependency.h"
#include "rules/catalog.h"
#include "syntax/lex/outline.h"

/* One --set, or one entry of the config's `set`. */
struct setting {
    const char *name; /* PACK.NAME */
    struct node value;
    const char *folder; /* what a path in it is relative to */
};

typedef LIST(struct setting) settings;

struct param {
    const char *name, *doc;
    const struct node *value;
};

struct pack {
    const struct pack_source *source;
    LIST(struct param) params;
    const struct pack *whole;         /* the pack that it is part of, or NULL */
    struct map values, terms, blocks; /* name to node */
    struct map conditions;            /* name to `struct shared_condition` */
    strings block_order, condition_names;
    const char *missing;            /* a required parameter that has no value, or NULL */
    assumptions assumed;            /* those of the target */
    configurations configurations;  /* with the target first */
    const struct test *passed_over; /* where its rules raise no finding; or NULL */
    const char *passed_over_note;   /* what the user is told then */
    const char *parse_with;
    const char *header, *header_preamble; /* where blocks go, relative to the root; or NULL */
    bool header_generated;                /* no rule touches it */
    const char
        *header_guard; /* the macro that guards a new header; NULL for one made of its name */
    const char *header_outdated_rule; /* reports the blocks of another release in it; or NULL */
    bool guards_blocks;    /* each block has a guard of its own, and the header has none */
    bool header_is_pinned; /* the user has set a path */
    bool include_in_branch;
    dependencies dependencies;
};

/* Whether the file at this path from the root is its header, which may lie among public ones. */
static inline bool pack_has_header(const struct pack *pack, const char *name)
{
    return pack->header &&
           same(pack->header,
                pack->header_is_pinned || strchr(pack->header, '/') ? name : path_name(name));
}

/* What packs are configured with. */
struct pack_setup {
    const settings *given;
    const char *root;
    struct map wholes; /* by name: each is configured once for all its parts */
};

bool pack_configure(const struct pack_source *source, struct pack_setup *setup, struct pack *pack,
                    struct error *err);
/* Fails, naming the nearest, on a setting for a pack or parameter that does not exist. */
bool settings_check(const struct catalog *catalog, const settings *given, struct error *err);
/* A copy of `node` with every {{name}} replaced. Nodes without one are shared. */
bool pack_expand(const struct pack *pack, const struct node *node, struct node *out,
                 struct error *err);
