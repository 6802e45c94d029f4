/* index.h - what a name means, in the files that are compiled together with one file.
 *
 * Each file is summarised once for all threads, and only when it may hold a name that is looked up.
 * The answers hold every #if branch; model/configurations/ says which builds read each. */
#pragma once

#include "model/symbols/macros.h"
#include "model/symbols/summary.h"
#include "project/graph.h"

/* The index as one file sees it. It belongs to one thread, and its answers to its arena. Start one
 * with its first five fields. */
struct index_view {
    struct arena *arena;
    struct tree *tree;
    struct file *file;
    const struct tokens *tokens; /* the file's; it may be lexed later, but before a lookup */
    bool is_edited;              /* that text is not the one that was read */
    const struct file_summary *summary;
    const struct map *macros;
    struct file_set related, included;
    struct map macros_by_name, symbols_by_name, aliases_by_name, opened_by_macros;
    const strings *using_directives; /* those of the included files */
};

/* The file, what includes it, and all that those include. */
const struct file_set *index_related(struct index_view *view);
/* The file and what it includes. */
const struct file_set *index_included(struct index_view *view);
const struct file_summary *index_summary(struct index_view *view, struct file *file);

/* False if the file has neither a using-directive nor a namespace alias, which few have. */
bool index_may_redirect(struct tree *tree, struct file *file);

/* Each #define and #undef of the name in the related files. */
const macro_list *index_macros(struct index_view *view, struct str name);
bool index_has_macro(struct index_view *view, struct str name);
/* The name's definition if all of them are alike; else NULL. */
const struct macro *index_only_macro(struct index_view *view, struct str name);
/* Each declaration of the name there, outside functions and in any scope. */
const symbol_list *index_symbols(struct index_view *view, struct str name);
/* The start of that list, at least `wanted` long unless it is whole. A later call may extend it. */
const symbol_list *index_some_symbols(struct index_view *view, struct str name, size_t wanted);
/* Those in one file, which need not be related, join the list. */
void index_add_symbols(struct arena *arena, struct tree *tree, struct file *file, struct str name,
                       symbol_list *list);
void index_add_macros(struct arena *arena, struct tree *tree, struct file *file, struct str name,
                      macro_list *list);
