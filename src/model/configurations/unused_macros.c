/* Macros that the target never expands. */
#include "model/configurations/evaluation.h"
#include "syntax/lex/words.h"

enum { USE_DEPTH_LIMIT = 8 };

/* The token that names the macro in whose body the token lies, or 0. */
static size_t macro_around(const struct tokens *tokens, size_t at)
{
    size_t hash = at;

    while (tokens->items[hash].in_directive && token_kind(tokens, hash) != TOKEN_DIRECTIVE)
        hash = tokens->items[hash].parent;
    return hash + 2 < at && token_kind(tokens, hash) == TOKEN_DIRECTIVE &&
                   token_is(tokens, hash + 1, "define")
               ? hash + 2
               : 0;
}

static bool is_held(struct reach_view *view, struct str word)
{
    const files *related = &index_related(view->index)->list;

    EACH (file, *related)
        if (file_may_hold(view->index->tree, *file, word))
            return true;
    return false;
}

/* A name beside ## may be a part of this one, if the rest is a word of the code or is pasted too.
 */
static bool may_be_pasted_into(struct reach_view *view, const struct tokens *tokens, size_t at,
                               struct str name)
{
    const struct str part = token_text(tokens, at);

    if (part.len < 2 || part.len >= name.len)
        return false;
    if (token_is(tokens, at + 1, "##") && str_eq(str_slice(name, 0, part.len), part))
        return token_is(tokens, at + 3, "##") || is_held(view, str_from(name, part.len));
    return token_is(tokens, at - 1, "##") && str_eq(str_from(name, name.len - part.len), part) &&
           (token_is(tokens, at - 3, "##") ||
            is_held(view, str_slice(name, 0, name.len - part.len)));
}

static bool is_expanded(struct reach_view *view, struct str name, unsigned depth);

static bool expands(struct reach_view *view, struct file *file, struct str name, unsigned depth)
{
    struct conditional_file *known = conditional_file(view, file);

    if (str_find(known->text, name) == NOT_FOUND && str_find(known->text, S("##")) == NOT_FOUND)
        return false;
    if (!known->tokens.count)
        known->tokens = lex(view->index->arena, LANGUAGE_CUDA, known->text);
    const struct tokens *tokens = &known->tokens;
    for (size_t at = 1; at + 1 < tokens->count; at++) {
        if (token_kind(tokens, at) != TOKEN_NAME ||
            !(str_eq(token_text(tokens, at), name) || may_be_pasted_into(view, tokens, at, name)) ||
            (tokens->items[at].in_directive &&
             token_among(tokens, at - 1, "define undef ifdef ifndef")))
            continue;
        const size_t outer = macro_around(tokens, at);
        if (reach_of(view, view->all->items, file, tokens->items[at].start) &&
            (!outer || is_expanded(view, token_text(tokens, outer), depth + 1)))
            return true;
    }
    return tokens->problem;
}

static bool is_expanded(struct reach_view *view, struct str name, unsigned depth)
{
    const char *known = map_get(&view->expanded, name);
    const files *related = &index_related(view->index)->list;
    bool expanded = false;

    if (known || depth > USE_DEPTH_LIMIT)
        return !known || *known;
    map_put(view->index->arena, &view->expanded, name, "yes");
    EACH (file, *related)
        expanded = expanded || (file_language(view->index->tree, *file) == LANGUAGE_CUDA &&
                                expands(view, *file, name, depth));
    map_put(view->index->arena, &view->expanded, name, expanded ? "yes" : "");
    return expanded;
}

/* Code outside the tree may expand the macros of such a header. A source has them for itself, if it
 * is seen to use them at all. */
static bool may_be_public(const struct index_view *index, struct str name)
{
    const struct tokens *tokens = index->tokens;
    struct file *file = index->file;

    for (size_t at = 1; file->dialect != DIALECT_HEADER && at < tokens->count; at++)
        if (!tokens->items[at].in_directive && str_eq(token_text(tokens, at), name))
            return false;
    /* A table that spells HIP's names in CUDA serves the project's own code. */
    return !str_starts(name, "hip") &&
           (!graph_includers(index->tree, file)->count ||
            str_starts(str_of(file->name), "include/") || strstr(file->name, "/include/"));
}

bool lies_in_unused_macro(struct reach_view *view, size_t offset)
{
    const struct index_view *index = view->index;
    const size_t name = macro_around(index->tokens, token_at(index->tokens, offset));

    return name && !may_be_public(index, token_text(index->tokens, name)) &&
           !is_expanded(view, token_text(index->tokens, name), 0);
}
