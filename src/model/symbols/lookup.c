#include "model/symbols/lookup.h"
#include "base/truth.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

#include <ctype.h>

enum { DEPTH_LIMIT = 8 };

/* The namespaces that the macros of one file open. */
struct opened {
    LIST(struct symbol_scope) scopes; /* by start */
    LIST(size_t) open;                /* the braces that are open: places in `scopes` */
};

static const char *joined(struct arena *arena, const char *outer, const char *inner)
{
    return !*outer ? inner : !*inner ? outer : format(arena, "%s::%s", outer, inner);
}

static void push_scope(struct arena *arena, struct opened *opened, const char *name, uint32_t at)
{
    PUSH(arena, opened->open, opened->scopes.count);
    PUSH(arena, opened->scopes, {SCOPE_OF_NAMESPACE, name, .bytes = {at, UINT32_MAX}});
}

static void pop_scope(struct opened *opened, uint32_t at)
{
    if (opened->open.count && opened->scopes.items)
        opened->scopes.items[opened->open.items[--opened->open.count]].bytes.end = at;
}

static void follow_spelling(struct arena *arena, struct opened *opened, struct str name,
                            uint32_t at)
{
    if (str_ends(name, "_NAMESPACE_END"))
        pop_scope(opened, at);
    if (!str_ends(name, "_NAMESPACE_BEGIN"))
        return;
    char *lower =
        (char *)str_cstr(arena, str_slice(name, 0, name.len - strlen("_NAMESPACE_BEGIN")));
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    push_scope(arena, opened, lower, at);
}

/* Of several definitions, one that does something. */
static const struct macro *fullest_macro(struct index_view *view, struct str name)
{
    const macro_list *all = index_macros(view, name);
    const struct macro *best = NULL;

    EACH (macro, *all)
        if (!(*macro)->is_undef && (!best || (*macro)->body.len > best->body.len))
            best = *macro;
    return best;
}

static void follow_macros(struct index_view *view, struct opened *opened, struct str text,
                          uint32_t offset, unsigned depth)
{
    const struct tokens tokens = lex(view->arena, LANGUAGE_CUDA, text);

    for (size_t at = 1; at + 1 < tokens.count; at = MAX(at, tokens.items[at].partner) + 1) {
        const struct str word = token_text(&tokens, at);
        const bool named = token_is(&tokens, at + 1, "{") || token_is(&tokens, at - 1, "namespace");
        const struct macro *macro = looks_like_macro(word) && !named && depth < DEPTH_LIMIT
                                        ? fullest_macro(view, word)
                                        : NULL;
        size_t end, start;

        if (macro && (text = macro_expand(view->arena, macro, &tokens, at, &end)).ptr) {
            follow_macros(view, opened, text, offset, depth + 1);
            at = end - 1;
        } else if (tokens.items[at].partner) {
            continue;
        } else if (str_is(word, "{")) {
            const char *outer = qualifier_before(view->arena, &tokens, at - 1, &start);
            const bool has_name = token_is(&tokens, start - 1, "namespace") &&
                                  !token_is(&tokens, start - 2 + (start < 2), "inline");

            push_scope(view->arena, opened,
                       has_name ? joined(view->arena, outer,
                                         str_cstr(view->arena, token_text(&tokens, at - 1)))
                                : "",
                       offset);
        } else if (str_is(word, "}")) {
            pop_scope(opened, offset);
        } else {
            follow_spelling(view->arena, opened, word, offset);
        }
    }
}

static const struct opened *opened_by_macros(struct index_view *view, struct file *file)
{
    struct opened *opened = map_get(&view->opened_by_macros, file_key(file));

    if (opened)
        return opened;
    map_put(view->arena, &view->opened_by_macros, file_key(file),
            opened = NEW(view->arena, struct opened));
    const struct file_summary *summary = index_summary(view, file);
    EACH (use, summary->lone_macros)
        follow_macros(view, opened, use->text, use->bytes.start, 0);
    return opened;
}

/* Of a place that lies in `scope`, which may be NULL. */
static const char *path_at(struct index_view *view, struct file *file,
                           const struct symbol_scope *scope, uint32_t offset)
{
    const char *path =
        scope ? joined(view->arena, path_at(view, file, scope->outer, scope->bytes.start),
                       scope->name)
              : "";
    const struct opened *opened = opened_by_macros(view, file);

    EACH (by_macro, opened->scopes)
        if (by_macro->bytes.start <= offset && offset < by_macro->bytes.end &&
            (!scope || by_macro->bytes.start > scope->bytes.start))
            path = joined(view->arena, path, by_macro->name);
    return path;
}

const char *symbol_path(struct index_view *view, const struct index_symbol *symbol)
{
    return path_at(view, symbol->file, symbol->scope, symbol->offset);
}

/* A namespace's name is in most files, and to summarise them all would be slow. */
static const symbol_list *possible_aliases(struct index_view *view, struct str name)
{
    const struct file_set *related = index_related(view);
    symbol_list *list = map_get(&view->aliases_by_name, name);

    if (list || view->is_edited)
        return list ? list : index_symbols(view, name);
    list = NEW(view->arena, symbol_list);
    EACH (file, related->list)
        if (index_may_redirect(view->tree, *file))
            index_add_symbols(view->arena, view->tree, *file, name, list);
    map_put(view->arena, &view->aliases_by_name, str_copy(view->arena, name), list);
    return list;
}

/* Adds the path, and what it stands for where one of its names is an alias or a macro. */
static void add_meanings(struct index_view *view, const char *path, unsigned depth, strings *paths)
{
    struct arena *arena = view->arena;

    path += str_starts(str_of(path), "::") ? 2 : 0;
    if (strings_have(paths, path) || depth > DEPTH_LIMIT)
        return;
    PUSH(arena, *paths, path);
    for (const char *at = path, *end; *at; at = end + strspn(end, ":")) {
        const struct str name = {at, (size_t)((end = strchrnul(at, ':')) - at)};
        const macro_list *macros = index_macros(view, name);
        const symbol_list *symbols = possible_aliases(view, name);

        EACH (macro, *macros)
            if ((*macro)->body.len && !(*macro)->parameters.len && !str_has((*macro)->body, ' '))
                add_meanings(
                    view,
                    format(arena, "%.*s%.*s%s", (int)(at - path), path, SPAN((*macro)->body), end),
                    depth + 1, paths);
        EACH (symbol, *symbols)
            if ((*symbol)->kind == SYMBOL_NAMESPACE_ALIAS)
                add_meanings(view, format(arena, "%s%s", (*symbol)->target, end), depth + 1, paths);
    }
}

static const strings *included_directives(struct index_view *view)
{
    if (view->using_directives)
        return view->using_directives;
    strings *paths = NEW(view->arena, strings);
    const files *included = &index_included(view)->list;
    EACH (file, *included)
        if (*file != view->file && index_may_redirect(view->tree, *file))
            EACH (directive, index_summary(view, *file)->using_directives)
                if (directive->bytes.end == UINT32_MAX)
                    add_meanings(view, directive->text.ptr, 0, paths);
    return view->using_directives = paths;
}

static void add_outward(struct arena *arena, const char *path, strings *paths)
{
    for (struct str rest = str_of(path); rest.len;) {
        strings_add_new(arena, paths, str_cstr(arena, rest));
        while (rest.len && rest.ptr[--rest.len] != ':') {
        }
        rest.len -= rest.len > 0;
    }
}

static bool path_ends(const char *path, const char *ending)
{
    const struct str whole = str_of(path), end = str_of(ending);

    return str_eq(whole, end) || (end.len && str_ends(whole, ending) &&
                                  str_ends(str_slice(whole, 0, whole.len - end.len), ":"));
}

static bool fits_one(const char *path, const strings *paths)
{
    EACH (candidate, *paths)
        if (path_ends(path, *candidate) || (*path && path_ends(*candidate, path)))
            return true;
    return false;
}

/* A using-declaration in the function, as in `using std::swap;`. */
static void add_local_using(struct index_view *view, size_t at, strings *paths)
{
    const struct tokens *tokens = view->tokens;
    const struct function_tokens function = function_around(tokens, at);
    size_t start;

    for (size_t i = function.body; i && i < at; i++)
        if (token_is(tokens, i + 1, ";") && token_is(tokens, i - 1, "::") &&
            str_eq(token_text(tokens, i), token_text(tokens, at))) {
            const char *qualifier = qualifier_before(view->arena, tokens, i, &start);

            if (token_is(tokens, start - 1, "using"))
                add_meanings(view, qualifier, 0, paths);
        }
}

static void add_unqualified_paths(struct index_view *view, size_t at, strings *paths)
{
    const struct file_summary *summary = index_summary(view, view->file);
    const uint32_t offset = view->tokens->items[at].start;
    const strings *included = included_directives(view);

    add_outward(view->arena, path_at(view, view->file, scope_at(summary, offset), offset), paths);
    PUSH(view->arena, *paths, "");
    EACH (directive, summary->using_directives)
        if (directive->bytes.start < offset && offset < directive->bytes.end)
            add_meanings(view, directive->text.ptr, 0, paths);
    EACH (path, *included)
        strings_add_new(view->arena, paths, *path);
    add_local_using(view, at, paths);
}

/* False for a member. It leaves out where a using-declaration of the name leads. */
static bool add_direct_paths(struct index_view *view, size_t at, strings *paths)
{
    size_t start;
    const char *qualifier = qualifier_before(view->arena, view->tokens, at, &start);

    if (is_member_access(view->tokens, start))
        return false;
    if (start < at)
        add_meanings(view, qualifier, 0, paths);
    else
        add_unqualified_paths(view, at, paths);
    return true;
}

const struct index_symbol *next_plainly_meant(struct plain_lookup *lookup)
{
    struct index_view *view = lookup->view;
    const struct str name = token_text(view->tokens, lookup->at);

    for (const symbol_list *symbols;
         (symbols = index_some_symbols(view, name, lookup->passed + 1))->count > lookup->passed;) {
        const struct index_symbol *symbol = symbols->items[lookup->passed++];

        if (symbol->kind == SYMBOL_USING || symbol->is_specialisation ||
            (symbol->scope && symbol->scope->kind == SCOPE_OF_CLASS))
            continue;
        if (!lookup->paths.count && !add_direct_paths(view, lookup->at, &lookup->paths))
            break;
        if (fits_one(symbol_path(view, symbol), &lookup->paths))
            return symbol;
    }
    return NULL;
}

strings lookup_paths(struct index_view *view, size_t at)
{
    strings paths = {0};

    if (!add_direct_paths(view, at, &paths))
        return paths;
    const symbol_list *symbols = index_symbols(view, token_text(view->tokens, at));
    EACH (symbol, *symbols)
        if ((*symbol)->kind == SYMBOL_USING && fits_one(symbol_path(view, *symbol), &paths))
            add_meanings(view, (*symbol)->target, 0, &paths);
    return paths;
}

/* Whether `base` is this class or one that it derives from. Unknown if a base is not in sight. */
static enum truth derives(struct index_view *view, struct str class, struct str base,
                          unsigned depth)
{
    const symbol_list *symbols = index_symbols(view, class);
    enum truth result = NO;
    bool seen = false;

    if (str_eq(class, base))
        return YES;
    EACH (symbol, *symbols) {
        seen |= (*symbol)->body || (*symbol)->kind == SYMBOL_NAMESPACE;
        if (!(*symbol)->body || depth == DEPTH_LIMIT)
            continue;
        EACH (name, (*symbol)->body->bases) {
            const enum truth one =
                str_is(class, *name) ? NO : derives(view, str_of(*name), base, depth + 1);

            if (one == YES)
                return YES;
            result = one == UNKNOWN ? UNKNOWN : result;
        }
    }
    return seen || !depth ? result : UNKNOWN;
}

static bool opens_namespace(struct index_view *view, struct str name)
{
    const struct index_symbol *symbol = map_get(&index_summary(view, view->file)->symbols, name);
    bool only = symbol;

    for (; symbol; symbol = symbol->earlier)
        only &= symbol->kind == SYMBOL_NAMESPACE;
    return only;
}

/* Whether a member of this class is in sight from one of the paths. */
static enum truth sees_members_of(struct index_view *view, struct str owner, const strings *paths)
{
    enum truth result = NO;

    EACH (path, *paths) {
        const enum truth one = **path && !opens_namespace(view, last_name(*path))
                                   ? derives(view, last_name(*path), owner, 0)
                                   : NO;

        if (one == YES)
            return YES;
        result = one == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

struct lookup index_lookup(struct index_view *view, size_t at)
{
    const struct tokens *tokens = view->tokens;
    const symbol_list *symbols = index_symbols(view, token_text(tokens, at));
    const bool is_member = is_member_access(tokens, at);
    const strings paths = symbols->count ? lookup_paths(view, at) : (strings){0};
    const bool is_plain_call =
        !is_member && !token_is(tokens, at - 1, "::") && token_among(tokens, at + 1, "( <");
    struct lookup lookup = {0};

    EACH (each, *symbols) {
        const struct index_symbol *symbol = *each;
        const bool in_class = symbol->scope && symbol->scope->kind == SCOPE_OF_CLASS;
        enum truth seen = NO;

        if (symbol->kind == SYMBOL_USING || symbol->is_specialisation)
            continue;
        if (is_member)
            seen = owner_name(symbol).len || in_class ? YES : NO;
        else if (in_class)
            seen = sees_members_of(view, owner_name(symbol), &paths);
        else if (fits_one(symbol_path(view, symbol), &paths))
            seen = YES;
        else if (is_plain_call && symbol->kind == SYMBOL_FUNCTION && !owner_name(symbol).len)
            seen = UNKNOWN;
        if (seen == YES)
            PUSH(view->arena, lookup.found, symbol);
        lookup.is_open |= seen == UNKNOWN;
    }
    return lookup;
}
