/* lookup.h - which of the index's symbols a name can mean at its place.
 *
 * A path is written "a::b", without a leading "::"; that of the global namespace is "". It follows
 * the macros that open and close namespaces. One that is not in sight counts if it is spelt like
 * CUB_NAMESPACE_BEGIN. Places are tokens of the view's file. */
#pragma once

#include "model/symbols/index.h"

/* The namespaces and classes around the symbol. */
const char *symbol_path(struct index_view *view, const struct index_symbol *symbol);
/* Where the name is looked up: in what its qualifier names, through aliases and macros; or else in
 * the scopes around it, and where a using-directive or a using-declaration of it leads. */
strings lookup_paths(struct index_view *view, size_t at);

struct lookup {
    symbol_list found; /* for a member access, the members of any class */
    bool is_open; /* its arguments, or a base that is not in sight, may lead to another symbol */
};

/* The variables of functions are not in the index: see declaration_of in syntax/phrase/scope.h. */
struct lookup index_lookup(struct index_view *view, size_t at);

/* Some of what index_lookup finds, one at a time: what lies outside classes and needs no
 * using-declaration. It summarises no more files than that takes. */
struct plain_lookup {
    struct index_view *view;
    size_t at, passed;
    strings paths;
};

const struct index_symbol *next_plainly_meant(struct plain_lookup *lookup); /* or NULL */
