/* pack.h - a pack with its parameters set, and the {{name}} references to them. */
#pragma once

#include "rules/catalog.h"
#include "source/outline.h"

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
    struct map values, terms, blocks; /* name to node */
    strings block_order;
    const char *missing; /* a required parameter that has no value, or NULL */
    assumptions assumed;
    const char *parse_with;
    const char *header, *header_preamble; /* where blocks go, relative to the root; or NULL */
    bool header_generated;                /* no rule touches it */
    bool include_in_branch;
};

bool pack_configure(const struct pack_source *source, const settings *given, const char *root,
                    struct pack *pack, struct error *err);
/* Fails, naming the nearest, on a setting for a pack or parameter that does not exist. */
bool settings_check(const struct catalog *catalog, const settings *given, struct error *err);
/* A copy of `node` with every {{name}} replaced. Nodes without one are shared. */
bool pack_expand(const struct pack *pack, const struct node *node, struct node *out,
                 struct error *err);
