#include "model/symbols/summary.h"
#include "base/fs.h"
#include "model/symbols/glance.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

#define ATTRIBUTES                                                                                 \
    "__attribute__ __declspec __launch_bounds__ __align__ alignas __cluster_dims__ __maxnreg__ "   \
    "_Pragma __pragma noexcept throw requires explicit asm __asm__"
#define SPECIFIERS                                                                                 \
    "static extern inline constexpr const volatile virtual mutable typename __host__ __device__ "  \
    "__global__ __constant__ __shared__ __managed__ __forceinline__ __inline__ __restrict__ "      \
    "thread_local typedef"

struct summary_reader {
    struct arena *arena;
    struct file_summary *summary;
    struct file *file;
    const struct tokens *tokens;
};

/* A declaration as far as it has been read. */
struct declaring {
    const struct symbol_scope *scope;
    size_t end; /* of the block */
    bool has_type, after_macro, is_typedef, is_specialisation;
    bool is_static, is_const, is_constexpr;
};

static void read_block(struct summary_reader *r, const struct symbol_scope *scope, size_t at,
                       size_t end);

struct str last_name(const char *path)
{
    const char *colon = strrchr(path, ':');

    return str_of(colon ? colon + 1 : path);
}

const char *qualifier_before(struct arena *arena, const struct tokens *tokens, size_t at,
                             size_t *start)
{
    const char *path = "";

    *start = at;
    for (at -= token_among(tokens, at - 1, "template ~"); token_is(tokens, at - 1, "::");) {
        const size_t opener = token_is(tokens, at - 2, ">") ? angle_opener(tokens, at - 2) : 0;

        *start = at - 1;
        at = opener ? opener - 1 : at - 2;
        /* A macro before a leading :: is a specifier, unless it touches it. */
        if (!is_identifier(tokens, at) || (looks_like_macro(token_text(tokens, at)) && !opener &&
                                           tokens->items[at].end < tokens->items[at + 1].start &&
                                           !str_ends(token_text(tokens, at), "QUALIFIER")))
            break;
        path = format(arena, "%.*s%s%s", SPAN(token_text(tokens, at)), *path ? "::" : "", path);
        *start = at;
    }
    return path;
}

/* A bracket that #if branches leave open reaches to the end of the block around it. */
static size_t closer_of(const struct tokens *tokens, size_t opener, size_t end)
{
    return tokens->items[opener].partner ? tokens->items[opener].partner : end;
}

static struct symbol_scope *open_scope(struct summary_reader *r, enum scope_kind kind,
                                       const char *name, const struct symbol_scope *outer,
                                       struct range span)
{
    struct symbol_scope *scope = NEW(r->arena, struct symbol_scope);
    const struct token *tokens = r->tokens->items;

    *scope = (struct symbol_scope){
        kind, name, {tokens[span.start].start, tokens[span.end].end}, .outer = outer};
    PUSH(r->arena, r->summary->scopes, scope);
    return scope;
}

static struct index_symbol *declare(struct summary_reader *r, const struct declaring *d,
                                    enum symbol_kind kind, size_t at)
{
    struct index_symbol *symbol = NEW(r->arena, struct index_symbol);
    const struct index_symbol *earlier = map_get(&r->summary->symbols, token_text(r->tokens, at));

    *symbol = (struct index_symbol){
        earlier ? earlier->name : str_copy(r->arena, token_text(r->tokens, at)),
        d->is_typedef && kind <= SYMBOL_FUNCTION ? SYMBOL_ALIAS : kind,
        r->file,
        r->tokens->items[at].start,
        d->scope,
        .target = "",
        .is_constant = kind == SYMBOL_ENUMERATOR ||
                       (kind == SYMBOL_VARIABLE &&
                        (d->is_constexpr || (d->is_const && (d->is_static || !d->scope ||
                                                             d->scope->kind != SCOPE_OF_CLASS)))),
        .is_specialisation = d->is_specialisation,
        .in_macro = r->tokens->items[at].in_directive,
        .earlier = earlier};
    if (!is_mere_use(r->tokens->text, symbol->offset, r->tokens->items[at].end))
        map_put(r->arena, &r->summary->symbols, symbol->name, symbol);
    return symbol;
}

/* A name with a qualifier belongs to the scope that this names, up to the token `end`. */
static struct index_symbol *declare_qualified(struct summary_reader *r, const struct declaring *d,
                                              enum symbol_kind kind, size_t at, size_t end)
{
    const char *qualifier = qualifier_before(r->arena, r->tokens, at, &(size_t){0});
    struct index_symbol *symbol = declare(r, d, kind, at);

    if (*qualifier)
        symbol->scope = open_scope(r, SCOPE_OF_QUALIFIER, qualifier, d->scope,
                                   (struct range){(uint32_t)at, (uint32_t)end});
    return symbol;
}

static size_t skip_to(const struct tokens *tokens, size_t at, size_t end, const char *stops)
{
    while (at < end && !token_listed(tokens, at, stops))
        at = unit_end(tokens, at);
    return MIN(at, end);
}

static const char *path_between(struct summary_reader *r, size_t start, size_t end)
{
    struct buf path = {.arena = r->arena};

    for (size_t at = start + token_is(r->tokens, start, "::"); at < end; at++)
        buf_add(&path, token_text(r->tokens, at));
    return buf_str(&path).ptr;
}

static size_t read_namespace(struct summary_reader *r, const struct declaring *d, size_t keyword)
{
    const struct tokens *tokens = r->tokens;
    const size_t stop = skip_to(tokens, keyword, d->end, "{ = ;"),
                 closer = closer_of(tokens, stop, d->end);
    struct declaring inner = {.scope = d->scope};

    if (token_is(tokens, stop, "=")) {
        const size_t end = skip_to(tokens, stop, d->end, ";");

        declare(r, &inner, SYMBOL_NAMESPACE_ALIAS, stop - 1)->target =
            path_between(r, stop + 1, end);
        return end;
    }
    if (stop == d->end || !token_is(tokens, stop, "{"))
        return stop;
    for (size_t at = keyword + 1; at < stop; at++)
        if (is_identifier(tokens, at) && token_among(tokens, at - 1, "namespace ::") &&
            !(at == keyword + 1 && token_is(tokens, keyword - 1, "inline")))
            inner.scope = open_scope(r, SCOPE_OF_NAMESPACE,
                                     declare(r, &inner, SYMBOL_NAMESPACE, at)->name.ptr,
                                     inner.scope, (struct range){(uint32_t)stop, (uint32_t)closer});
    read_block(r, inner.scope, stop + 1, closer);
    return closer + 1;
}

static size_t read_using(struct summary_reader *r, const struct declaring *d, size_t keyword)
{
    const struct tokens *tokens = r->tokens;
    const size_t end = skip_to(tokens, keyword, d->end, ";");

    if (token_is(tokens, keyword + 1, "namespace") || end <= keyword + 1)
        return end;
    if (token_is(tokens, keyword + 2, "="))
        declare(r, d, SYMBOL_ALIAS, keyword + 1);
    else if (is_identifier(tokens, end - 1))
        declare(r, d, SYMBOL_USING, end - 1)->target =
            qualifier_before(r->arena, tokens, end - 1, &(size_t){0});
    return end;
}

static void read_enumerators(struct summary_reader *r, const struct symbol_scope *scope, size_t at,
                             size_t end)
{
    for (bool expected = true; at < end; at = unit_end(r->tokens, at)) {
        if (token_kind(r->tokens, at) == TOKEN_DIRECTIVE)
            continue;
        if (expected && token_kind(r->tokens, at) == TOKEN_NAME)
            declare(r, &(struct declaring){.scope = scope}, SYMBOL_ENUMERATOR, at);
        expected = token_is(r->tokens, at, ",");
    }
}

static strings bases_between(struct summary_reader *r, size_t at, size_t end)
{
    strings bases = {0};

    for (size_t name = 0; at <= end; at = unit_end(r->tokens, at)) {
        name = is_identifier(r->tokens, at) ? at : name;
        if (name && (at == end || token_is(r->tokens, at, ",")))
            PUSH(r->arena, bases, str_cstr(r->arena, token_text(r->tokens, name)));
    }
    return bases;
}

/* Gives the token after the body, or after the keyword where the class is only named. */
static size_t read_class(struct summary_reader *r, struct declaring *d, size_t keyword)
{
    const struct tokens *tokens = r->tokens;
    const bool is_enum = token_is(tokens, keyword, "enum");
    const size_t first =
        keyword + 1 + (is_enum && token_among(tokens, keyword + 1, "class struct"));
    size_t at = first, name = 0;

    for (; at < d->end &&
           (token_kind(tokens, at) == TOKEN_NAME || token_among(tokens, at, ":: < [") ||
            (token_is(tokens, at, "(") && (looks_like_macro(token_text(tokens, at - 1)) ||
                                           token_among(tokens, at - 1, ATTRIBUTES))));
         at = unit_end(tokens, at))
        if (is_identifier(tokens, at) && !token_is(tokens, at, "final") &&
            !token_is(tokens, at + 1, "("))
            name = at;
    const size_t body = token_is(tokens, at, ":") ? skip_to(tokens, at, d->end, "{ ;") : at;
    if (name && name == first && token_is(tokens, body, ";"))
        declare(r, d, SYMBOL_CLASS, name);
    if (body >= d->end || !token_is(tokens, body, "{"))
        return first;
    const size_t closer = closer_of(tokens, body, d->end);
    const struct symbol_scope *scope = d->scope;
    if (name) {
        struct index_symbol *symbol = declare_qualified(r, d, SYMBOL_CLASS, name, closer);

        symbol->is_definition = true;
        symbol->is_specialisation |= token_is(tokens, name + 1, "<");
        scope = symbol->scope;
        if (!is_enum || first > keyword + 1) {
            struct symbol_scope *own = open_scope(r, SCOPE_OF_CLASS, symbol->name.ptr, scope,
                                                  (struct range){(uint32_t)body, (uint32_t)closer});
            own->bases = bases_between(r, at, body);
            symbol->body = scope = own;
        }
    } else if (!is_enum) {
        scope = scope && scope->kind == SCOPE_OF_CLASS
                    ? scope
                    : open_scope(r, SCOPE_OF_CLASS, "", scope,
                                 (struct range){(uint32_t)body, (uint32_t)closer});
    }
    (is_enum ? read_enumerators : read_block)(r, scope, body + 1, closer);
    d->has_type = true;
    return closer + 1;
}

/* The body of the function whose parameters end before `at`, or else what ends its declarator. */
static size_t body_or_end(const struct tokens *tokens, size_t at, size_t end)
{
    for (bool in_initialisers = false; at < end; at = unit_end(tokens, at)) {
        in_initialisers |= token_is(tokens, at, ":");
        if (token_is(tokens, at, ";") || (!in_initialisers && token_is(tokens, at, ",")) ||
            token_among(tokens, at, "namespace template") ||
            (token_is(tokens, at, "{") &&
             !(in_initialisers &&
               (token_kind(tokens, at - 1) == TOKEN_NAME || token_is(tokens, at - 1, ">")))))
            return at;
    }
    return end;
}

static void forget_declaration(struct declaring *d)
{
    *d = (struct declaring){d->scope, .end = d->end};
}

static size_t read_function(struct summary_reader *r, struct declaring *d, size_t name,
                            size_t opener)
{
    const struct tokens *tokens = r->tokens;
    const size_t stop = body_or_end(tokens, unit_end(tokens, opener), d->end);
    const bool has_body = stop < d->end && token_is(tokens, stop, "{");
    const enum token_kind first = token_kind(tokens, opener + 1);
    const size_t end = has_body && tokens->items[stop].partner ? tokens->items[stop].partner : stop;

    declare_qualified(
        r, d, first == TOKEN_NUMBER || first == TOKEN_STRING ? SYMBOL_VARIABLE : SYMBOL_FUNCTION,
        name, end)
        ->is_definition = has_body;
    if (has_body)
        forget_declaration(d);
    return end + has_body;
}

/* A macro that stands where a declaration starts. */
static size_t read_macro_use(struct summary_reader *r, struct declaring *d, size_t name)
{
    const struct tokens *tokens = r->tokens;
    const size_t end = token_is(tokens, name + 1, "(") ? unit_end(tokens, name + 1) : name + 1;
    const struct range bytes = {tokens->items[name].start, tokens->items[end - 1].end};
    const struct str gap = str_slice(tokens->text, bytes.end, tokens->items[end].start);

    if (!tokens->items[name].in_directive && (!d->scope || d->scope->kind == SCOPE_OF_NAMESPACE) &&
        (str_has(gap, '\n') || token_is(tokens, end, ";") || end >= d->end))
        PUSH(r->arena, r->summary->lone_macros,
             {fs_padded(r->arena, str_slice(tokens->text, bytes.start, bytes.end)), bytes});
    d->after_macro = true;
    return end;
}

static bool is_constructor(const struct summary_reader *r, const struct declaring *d, size_t name)
{
    return token_among(r->tokens, name - 1, ":: ~") ||
           (d->scope && d->scope->kind == SCOPE_OF_CLASS &&
            token_is(r->tokens, name, d->scope->name));
}

/* The name in `(*name)` or `(CALL *name)`; or 0. */
static size_t pointer_name(const struct tokens *tokens, size_t opener)
{
    const size_t closer = token_is(tokens, opener, "(") ? tokens->items[opener].partner : 0;

    return closer > opener + 2 && token_among(tokens, closer - 2, "* &") &&
                   is_identifier(tokens, closer - 1) && token_among(tokens, closer + 1, "( [")
               ? closer - 1
               : 0;
}

static size_t read_name(struct summary_reader *r, struct declaring *d, size_t at)
{
    const struct tokens *tokens = r->tokens;
    const size_t next = token_is(tokens, at + 1, "<") ? unit_end(tokens, at + 1) : at + 1;
    const bool is_macro = looks_like_macro(token_text(tokens, at)) && next == at + 1;
    const bool typed = d->has_type || d->after_macro;

    if (token_is(tokens, next, "::"))
        return next + 1;
    if (token_is(tokens, next, "(") && !pointer_name(tokens, next)) {
        const size_t after = unit_end(tokens, next);
        const bool decorates = is_macro && token_kind(tokens, after) == TOKEN_NAME &&
                               !token_among(tokens, after, "const noexcept override final throw");

        if (!decorates &&
            (d->has_type || (d->after_macro && !is_macro) || is_constructor(r, d, at)))
            return read_function(r, d, at, next);
        return d->has_type || next > at + 1 ? after : read_macro_use(r, d, at);
    }
    if (typed && next == at + 1 && token_among(tokens, next, "; , = [ { :") &&
        (d->has_type || !is_macro)) {
        declare_qualified(r, d, SYMBOL_VARIABLE, at, at);
        d->has_type = true;
        return skip_to(tokens, next, d->end, "; ,");
    }
    if (is_macro && !d->has_type && !token_among(tokens, next, "* &"))
        return read_macro_use(r, d, at);
    d->has_type = true;
    return next;
}

/* Unlike template arguments, these angles are known to pair. */
static size_t template_head_end(const struct tokens *tokens, size_t at)
{
    for (int depth = 0; !token_among(tokens, at, "; {") && token_kind(tokens, at) != TOKEN_EDGE;
         at = MAX(at, tokens->items[at].partner) + 1)
        if (!(depth += token_is(tokens, at, "<") - token_is(tokens, at, ">")))
            return at + 1;
    return at;
}

static size_t read_word(struct summary_reader *r, struct declaring *d, size_t at)
{
    const struct tokens *tokens = r->tokens;
    const struct str word = token_text(tokens, at);

    if (token_among(tokens, at, SPECIFIERS)) {
        d->is_typedef |= str_is(word, "typedef");
        d->is_static |= str_is(word, "static");
        d->is_const |= str_is(word, "const");
        d->is_constexpr |= token_among(tokens, at, "constexpr __constant__");
        return at + 1;
    }
    if (token_among(tokens, at, ATTRIBUTES " decltype")) {
        d->has_type |= str_is(word, "decltype");
        return token_is(tokens, at + 1, "(") ? unit_end(tokens, at + 1) : at + 1;
    }
    if (token_among(tokens, at, "struct class union enum"))
        return read_class(r, d, at);
    if (token_among(tokens, at, "namespace using template public protected private"))
        forget_declaration(d);
    if (token_among(tokens, at, "namespace using"))
        return (*word.ptr == 'n' ? read_namespace : read_using)(r, d, at);
    if (str_is(word, "template")) {
        d->is_specialisation = token_is(tokens, at + 2, ">") || !token_is(tokens, at + 1, "<");
        return token_is(tokens, at + 1, "<") ? template_head_end(tokens, at + 1) : at + 1;
    }
    if (str_is(word, "operator"))
        return read_function(r, d, at, skip_to(tokens, at + 2, d->end, "("));
    /* The statements of a macro's body declare nothing. */
    if (token_among(tokens, at, "friend static_assert") || !is_plain_name(tokens, at))
        return skip_to(tokens, at, d->end, "; {");
    if (is_identifier(tokens, at))
        return read_name(r, d, at);
    d->has_type |= !token_among(tokens, at, "public protected private");
    return at + 1;
}

static void read_directive(struct summary_reader *r, const struct declaring *d, size_t hash)
{
    const struct tokens *tokens = r->tokens;

    if (token_is(tokens, hash + 1, "define") && token_kind(tokens, hash + 2) == TOKEN_NAME)
        read_block(r, d->scope, statement_start(tokens, hash + 2), tokens->items[hash].partner);
}

static void read_block(struct summary_reader *r, const struct symbol_scope *scope, size_t at,
                       size_t end)
{
    const struct tokens *tokens = r->tokens;
    struct declaring d = {scope, .end = end};

    while (at < end) {
        const enum token_kind kind = token_kind(tokens, at);
        const size_t pointer = kind == TOKEN_OPEN && d.has_type ? pointer_name(tokens, at) : 0;

        if (kind == TOKEN_NAME) {
            const size_t next = read_word(r, &d, at);

            at = MAX(at + 1, next);
            continue;
        }
        if (kind == TOKEN_DIRECTIVE)
            read_directive(r, &d, at);
        else if (pointer)
            declare(r, &d, SYMBOL_VARIABLE, pointer);
        else if (token_is(tokens, at, "{") && token_kind(tokens, at - 1) == TOKEN_STRING)
            read_block(r, scope, at + 1, closer_of(tokens, at, end));
        if (token_is(tokens, at, "{") && token_kind(tokens, at - 1) == TOKEN_STRING &&
            !tokens->items[at].partner)
            return;
        if (token_among(tokens, at, "; { }"))
            forget_declaration(&d);
        else if (kind == TOKEN_PUNCT && !token_among(tokens, at, "* & && :: ~ , : ..."))
            at = skip_to(tokens, at + 1, end, "; {") - 1; /* an expression */
        at = kind == TOKEN_PUNCT ? at + 1 : unit_end(tokens, at);
    }
}

/* These count in functions too. */
static void read_using_directives(struct summary_reader *r)
{
    const struct tokens *tokens = r->tokens;

    for (size_t at = 1; at + 2 < tokens->count; at++) {
        if (!token_is(tokens, at, "using") || !token_is(tokens, at + 1, "namespace"))
            continue;
        const size_t block = tokens->items[at].parent, last = tokens->count - 1;
        size_t end = at + 2;
        while (token_kind(tokens, end) == TOKEN_NAME || token_is(tokens, end, "::"))
            end++;
        const bool lasts = !token_is(tokens, block, "{") || !function_around(tokens, at).body;
        PUSH(r->arena, r->summary->using_directives,
             {str_of(path_between(r, at + 2, end)),
              {tokens->items[at].start,
               lasts ? UINT32_MAX : tokens->items[closer_of(tokens, block, last)].end}});
    }
}

struct file_summary *summarise(struct arena *arena, struct file *file, const struct tokens *tokens)
{
    struct summary_reader r = {arena, NEW(arena, struct file_summary), file, tokens};

    if (tokens->language == LANGUAGE_CUDA && !tokens->problem) {
        read_block(&r, NULL, 1, tokens->count - 1);
        read_using_directives(&r);
    }
    return r.summary;
}

const struct symbol_scope *scope_at(const struct file_summary *summary, size_t offset)
{
    size_t after;

    FIRST_WHERE(after, summary->scopes.count, summary->scopes.items[after]->bytes.start > offset);
    const struct symbol_scope *scope = after ? summary->scopes.items[after - 1] : NULL;
    while (scope && scope->bytes.end <= offset)
        scope = scope->outer;
    return scope;
}

struct str owner_name(const struct index_symbol *symbol)
{
    return symbol->scope && symbol->scope->kind != SCOPE_OF_NAMESPACE
               ? last_name(symbol->scope->name)
               : S("");
}
