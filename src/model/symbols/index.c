#include "model/symbols/index.h"
#include "base/fs.h"
#include "base/parallel.h"
#include "base/regex.h"
#include "model/symbols/glance.h"

const struct file_set *index_related(struct index_view *view)
{
    view->related.arena = view->arena;
    if (!view->related.list.count)
        graph_add_related(view->tree, view->file, &view->related);
    return &view->related;
}

const struct file_set *index_included(struct index_view *view)
{
    view->included.arena = view->arena;
    if (!view->included.list.count)
        graph_add_included(view->tree, view->file, NULL, &view->included);
    return &view->included;
}

static struct str code_of(struct arena *arena, struct tree *tree, struct file *file)
{
    struct str text;

    return file_language(tree, file) == LANGUAGE_CUDA &&
                   file_read(tree, file, arena, &text, &(struct error){0})
               ? text
               : fs_padded(arena, S(""));
}

/* What all threads share lasts as long as the tree. */
static const struct file_summary *summary_of(struct tree *tree, struct file *file,
                                             const struct tokens *at_hand)
{
    if (!file->summary) {
        struct arena scratch = {0};
        const struct tokens tokens =
            at_hand ? *at_hand : lex(&scratch, LANGUAGE_CUDA, code_of(&scratch, tree, file));

        SET_ONCE(file->summary, (const struct file_summary *)summarise(lasting(), file, &tokens));
        arena_release(&scratch);
    }
    return file->summary;
}

static const struct map *macros_in(struct arena *arena, struct file *file, struct str text)
{
    const struct map macros = macros_of_text(arena, file, text);

    return arena_copy(arena, &macros, sizeof macros);
}

const struct file_summary *index_summary(struct index_view *view, struct file *file)
{
    if (file != view->file || !view->is_edited)
        return summary_of(view->tree, file,
                          file == view->file && view->tokens->count ? view->tokens : NULL);
    if (!view->summary)
        view->summary = summarise(view->arena, file, view->tokens);
    return view->summary;
}

bool index_may_redirect(struct tree *tree, struct file *file)
{
    static struct regex *_Atomic slot;

    if (!file->redirects) {
        struct arena scratch = {0};
        /* Either ends in a semicolon, where a definition opens a brace. */
        struct regex *redirection = regex_once(&slot, "\\bnamespace\\s[^;{}]*+;");

        file->redirects = regex_test(redirection, code_of(&scratch, tree, file)) ? "yes" : "";
        arena_release(&scratch);
    }
    return *file->redirects;
}

static void add_symbols(struct arena *arena, const struct file_summary *summary, struct str name,
                        symbol_list *list)
{
    for (const struct index_symbol *symbol = map_get(&summary->symbols, name); symbol;
         symbol = symbol->earlier)
        PUSH(arena, *list, symbol);
}

static void add_macros(struct arena *arena, const struct map *macros, struct str name,
                       macro_list *list)
{
    for (const struct macro *macro = map_get(macros, name); macro; macro = macro->earlier)
        PUSH(arena, *list, macro);
}

/* The names that a glance has found a file not to declare. */
struct undeclared {
    struct str name;
    const struct undeclared *earlier;
};

/* A file that is asked about often is better summarised. */
static bool is_worth_summarising(struct tree *tree, struct file *file, struct str name)
{
    enum { GLANCE_LIMIT = 12 };
    const struct undeclared *known = file->undeclared;
    struct arena scratch = {0};
    size_t count = 0;

    for (const struct undeclared *each = known; each; each = each->earlier, count++)
        if (str_eq(each->name, name))
            return false;
    const bool worth = count == GLANCE_LIMIT || file_words(tree, file, NULL)->spliced ||
                       may_declare(code_of(&scratch, tree, file), name);
    if (!worth)
        file->undeclared = arena_copy(
            lasting(), &(struct undeclared){str_copy(lasting(), name), known}, sizeof *known);
    arena_release(&scratch);
    return worth;
}

void index_add_symbols(struct arena *arena, struct tree *tree, struct file *file, struct str name,
                       symbol_list *list)
{
    if (file->summary ||
        (file_may_hold(tree, file, name) && is_worth_summarising(tree, file, name)))
        add_symbols(arena, summary_of(tree, file, NULL), name, list);
}

void index_add_macros(struct arena *arena, struct tree *tree, struct file *file, struct str name,
                      macro_list *list)
{
    if (!file->macros) {
        struct arena scratch = {0};

        if (!file_may_define(tree, file, name))
            return;
        SET_ONCE(file->macros, macros_in(lasting(), file, code_of(&scratch, tree, file)));
        arena_release(&scratch);
    }
    add_macros(arena, file->macros, name, list);
}

const macro_list *index_macros(struct index_view *view, struct str name)
{
    macro_list *list = map_get(&view->macros_by_name, name);

    if (list)
        return list;
    map_put(view->arena, &view->macros_by_name, str_copy(view->arena, name),
            list = NEW(view->arena, macro_list));
    if (view->is_edited && !view->macros)
        view->macros = macros_in(view->arena, view->file, view->tokens->text);
    const files *related = &index_related(view)->list;
    EACH (file, *related)
        if (*file == view->file && view->is_edited)
            add_macros(view->arena, view->macros, name, list);
        else
            index_add_macros(view->arena, view->tree, *file, name, list);
    return list;
}

bool index_has_macro(struct index_view *view, struct str name)
{
    const macro_list *all = index_macros(view, name);

    EACH (macro, *all)
        if (!(*macro)->is_undef)
            return true;
    return false;
}

const struct macro *index_only_macro(struct index_view *view, struct str name)
{
    const macro_list *all = index_macros(view, name);
    const struct macro *only = NULL;

    EACH (macro, *all) {
        if ((*macro)->is_undef)
            continue;
        if (only && (!str_eq(only->parameters, (*macro)->parameters) ||
                     !str_eq(only->body, (*macro)->body)))
            return NULL;
        only = *macro;
    }
    return only;
}

/* What the related files declare under one name, as far as they have been asked. */
struct named_symbols {
    symbol_list list;
    size_t files_asked;
};

const symbol_list *index_some_symbols(struct index_view *view, struct str name, size_t wanted)
{
    struct named_symbols *known = map_get(&view->symbols_by_name, name);
    const files *related = &index_related(view)->list;

    if (!known)
        map_put(view->arena, &view->symbols_by_name, str_copy(view->arena, name),
                known = NEW(view->arena, struct named_symbols));
    while (known->list.count < wanted && known->files_asked < related->count) {
        struct file *file = related->items[known->files_asked++];

        if (file == view->file)
            add_symbols(view->arena, index_summary(view, file), name, &known->list);
        else
            index_add_symbols(view->arena, view->tree, file, name, &known->list);
    }
    return &known->list;
}

const symbol_list *index_symbols(struct index_view *view, struct str name)
{
    return index_some_symbols(view, name, SIZE_MAX);
}
