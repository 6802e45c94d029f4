#include "match/written.h"
#include "match/facts/clang.h"
#include "match/found.h"
#include "model/symbols/lookup.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

/* As the macro in `DEPRECATED status f()` does, which is then no part of the type. */
static bool precedes_type_name(const struct tokens *tokens, size_t at, size_t name)
{
    while (++at < name && token_kind(tokens, at) == TOKEN_NAME)
        if (is_identifier(tokens, at) && !looks_like_macro(token_text(tokens, at)) &&
            !token_among(tokens, at, TYPE_QUALIFIERS))
            return true;
    return false;
}

/* The type in front of a declared name, less qualifiers and calling conventions. */
static const char *type_before(struct arena *arena, const struct tokens *tokens, size_t name)
{
    const size_t parent = tokens->items[name].parent;
    size_t start = token_is(tokens, parent, "(") ? parent + 1 : statement_start(tokens, name);
    struct buf type = {.arena = arena};

    for (size_t at = start; at < name; at = unit_end(tokens, at))
        if (token_is(tokens, at, ",")) {
            if (!token_is(tokens, parent, "("))
                return NULL;
            start = at + 1;
        }
    for (size_t at = start; at < name; at++) {
        const struct str word = token_text(tokens, at);

        if (token_among(tokens, at, "template typedef auto decltype ( <"))
            return NULL;
        if (!str_among(word, TYPE_QUALIFIERS) && token_kind(tokens, at) != TOKEN_STRING &&
            !(looks_like_macro(word) && (type.len || precedes_type_name(tokens, at, name))))
            buf_printf(&type, "%.*s ", SPAN(word));
    }
    return type.len ? str_cstr(arena, comparable(arena, buf_str(&type))) : NULL;
}

static bool is_in_effect(struct evaluation *e, struct source *source, struct file *file,
                         uint32_t offset)
{
    const struct pack *pack = e->pack;

    return (!pack->header_generated || !pack_has_header(pack, file->name)) &&
           (!pack->assumed.count || reach_of(source_reach(e, source), pack->configurations.items,
                                             file, offset) == REACH_POSSIBLE);
}

macro_list macros_in_effect(struct evaluation *e, struct source *source, struct str name)
{
    const macro_list *all = index_macros(source_index(source), name);
    macro_list kept = {0};

    EACH (macro, *all)
        if (!(*macro)->is_undef && is_in_effect(e, source, (*macro)->file, (*macro)->offset))
            PUSH(e->arena, kept, *macro);
    return kept;
}

symbol_list symbols_in_effect(struct evaluation *e, struct source *source, const symbol_list *all)
{
    symbol_list kept = {0};

    EACH (symbol, *all)
        if (is_in_effect(e, source, (*symbol)->file, (*symbol)->offset))
            PUSH(e->arena, kept, *symbol);
    return kept;
}

struct source *related_source(struct evaluation *e, struct source *source, struct file *file)
{
    return file == source->version.file ? source : other_source(e, source->tree, file);
}

size_t template_parameter_of(const struct tokens *tokens, size_t at)
{
    for (size_t inner = at; inner; inner = tokens->items[inner].parent) {
        size_t head = statement_start(tokens, inner);

        for (; token_is(tokens, head, "template"); head = unit_end(tokens, head + 1))
            for (size_t i = head + 2, end = unit_end(tokens, head + 1); i < end; i++)
                if (token_among(tokens, i + 1, ", > =") &&
                    str_eq(token_text(tokens, i), token_text(tokens, at)) &&
                    (token_kind(tokens, i - 1) == TOKEN_NAME || token_is(tokens, i - 1, "...")))
                    return i;
    }
    return 0;
}

static enum truth is_own_macro(struct evaluation *e, struct source *source, size_t at)
{
    const struct str name = token_text(&source->tokens, at);
    const macro_list macros = macros_in_effect(e, source, name);

    EACH (macro, macros)
        if (!depends_on_switch(source_reach(e, source), *macro, source->tokens.items[at].start))
            return YES;
    return macros.count
               ? doubt(e, "the project defines '%.*s' as a macro in some builds", SPAN(name))
               : NO;
}

static bool is_surely_there(struct evaluation *e, struct source *source, struct range span,
                            const struct index_symbol *symbol)
{
    return !symbol->in_macro &&
           !depends_on_switch(source_reach(e, source),
                              &(struct macro){token_text(&source->tokens, span.end - 1),
                                              .file = symbol->file, .offset = symbol->offset},
                              source->tokens.items[span.start].start);
}

/* A function may only overload the library's. */
static bool hides_library(const struct index_symbol *symbol, struct range span)
{
    return symbol->kind != SYMBOL_FUNCTION || owner_name(symbol).len || span.end > span.start + 2;
}

/* One such declaration settles it, and spares the other files their summaries. */
static bool is_plainly_own(struct evaluation *e, struct source *source, struct range span)
{
    struct plain_lookup lookup = {source_index(source), .at = span.end - 1};

    for (const struct index_symbol *symbol; (symbol = next_plainly_meant(&lookup));)
        if (hides_library(symbol, span) && is_in_effect(e, source, symbol->file, symbol->offset) &&
            is_surely_there(e, source, span, symbol))
            return true;
    return false;
}

/* libclang chooses between overloads, and sees which branches and headers a unit reads. */
static enum truth is_own_symbol(struct evaluation *e, struct source *source, struct range span)
{
    if (is_plainly_own(e, source, span))
        return YES;
    const struct tokens *tokens = &source->tokens;
    const struct str name = token_text(tokens, span.end - 1);
    const struct lookup lookup = index_lookup(source_index(source), span.end - 1);
    const symbol_list found = symbols_in_effect(e, source, &lookup.found);
    bool surely_there = false;

    EACH (symbol, found) {
        const bool there = is_surely_there(e, source, span, *symbol);

        if (there && hides_library(*symbol, span))
            return YES;
        surely_there |= there;
    }
    if (!found.count && !lookup.is_open)
        return NO;
    const struct facts *facts =
        facts_about(e, &(struct capture){.source = source,
                                         .start = tokens->items[span.start].start,
                                         .end = tokens->items[span.end - 1].end});
    if (facts && *facts->declared_in && !(surely_there && same(facts->declared_in, "nowhere")))
        return same(facts->declared_in, "project") ? YES : NO;
    return facts && surely_there ? YES
                                 : doubt(e,
                                         "the project declares a '%.*s' too, and libclang could "
                                         "not tell which is meant",
                                         SPAN(name));
}

enum truth is_own(struct evaluation *e, const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    struct range span = source_tokens(place->source, place->start, place->end);
    size_t name = span.start + token_is(tokens, span.start, "::");
    const size_t first = name;

    while (name + 2 < span.end && token_is(tokens, name + 1, "::"))
        name += 2;
    if ((name == first ? is_qualified(tokens, name) : is_member_access(tokens, first)) ||
        is_declared_at(tokens, name))
        return YES;
    const enum truth macro = is_own_macro(e, place->source, name);
    if (macro != NO)
        return macro;
    if (name == span.start &&
        (local_declaration_of(tokens, name) || template_parameter_of(tokens, name)))
        return YES;
    span.end = (uint32_t)name + 1;
    return is_own_symbol(e, place->source, span);
}

static bool project_has_kind(struct evaluation *e, struct source *source, struct str name,
                             enum symbol_kind kind)
{
    const symbol_list symbols =
        symbols_in_effect(e, source, index_symbols(source_index(source), name));

    EACH (symbol, symbols)
        if ((*symbol)->kind == kind)
            return true;
    return false;
}

/* As written before the name in all its declarations; NULL when there is none, or they differ. */
static const char *declared_type(struct evaluation *e, struct source *source, size_t name)
{
    const struct lookup lookup = index_lookup(source_index(source), name);
    const symbol_list symbols = symbols_in_effect(e, source, &lookup.found);
    const char *agreed = NULL;

    EACH (symbol, symbols) {
        const struct source *holder = related_source(e, source, (*symbol)->file);
        const char *type = holder ? type_before(e->arena, &holder->tokens,
                                                token_at(&holder->tokens, (*symbol)->offset))
                                  : NULL;

        if (!type || (agreed && !same(agreed, type)))
            return NULL;
        agreed = type;
    }
    return agreed;
}

static const char *builtin_kind(struct str type)
{
    struct str first = type, rest = type;

    str_next(&rest, ' ', &first);
    if (str_among(type, "void bool"))
        return str_is(type, "void") ? "void" : "bool";
    if (str_ends(type, "double") || str_is(type, "float"))
        return "float";
    if (str_among(first, "unsigned size_t"))
        return "unsigned";
    return str_among(first, "int long short signed") ? "signed" : "";
}

static bool is_template_word(const struct tokens *tokens, struct str name)
{
    for (size_t at = 2; at + 1 < tokens->count; at++)
        if (str_eq(token_text(tokens, at), name) && token_among(tokens, at - 1, "typename class") &&
            token_among(tokens, at + 1, ", > ="))
            return true;
    return false;
}

static const struct type_facts *type_named(struct evaluation *e, struct source *source,
                                           const char *written)
{
    if (!written)
        return NULL;
    const struct str name = str_of(written);
    struct type_facts *type = NEW(e->arena, struct type_facts);
    *type = type_unknown();
    type->kind = builtin_kind(name);
    type->spelling = written;
    type->partial = !*type->kind;
    PUSH(e->arena, type->names, written);
    if (str_ends(name, "*")) {
        type->kind = "pointer";
        type->partial = true;
        type->pointee = type_named(e, source, str_cstr(e->arena, str_slice(name, 0, name.len - 1)));
        /* const was dropped, so a pointer to a built-in type could be either. */
        return type->pointee && !*type->pointee->kind && !str_starts(name, "char") ? type : NULL;
    }
    if (*type->kind)
        return type;
    return name.len <= 2 || str_has(name, ' ') || macros_in_effect(e, source, name).count ||
                   project_has_kind(e, source, name, SYMBOL_ALIAS) ||
                   is_template_word(&source->tokens, name)
               ? NULL
               : type;
}

const struct type_facts *written_type(struct evaluation *e, const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    struct range span = source_tokens(place->source, place->start, place->end);

    while (token_is(tokens, span.start, "(") && unit_end(tokens, span.start) == span.end)
        span = (struct range){span.start + 1, span.end - 1};
    const bool starred = token_is(tokens, span.start, "*");
    const size_t name = span.start + starred;
    const bool indexed = name + 1 < span.end && token_is(tokens, name + 1, "[");
    if (token_kind(tokens, name) != TOKEN_NAME ||
        (indexed ? unit_end(tokens, name + 1) : name + 1) != span.end || (starred && indexed))
        return NULL;
    const size_t nearest = source_declaration_of(place->source, name);
    /* A function may have overloads, which must all agree. */
    const size_t local =
        token_is(tokens, nearest + 1, "(") && !function_around(tokens, nearest).body ? 0 : nearest;
    if (!local && tokens->items[name].in_directive)
        return NULL;
    const struct type_facts *type = type_named(e, place->source,
                                               local ? type_before(e->arena, tokens, local)
                                                     : declared_type(e, place->source, name));
    if (local && token_is(tokens, local + 1, "["))
        return starred || indexed ? type : NULL;
    return type && (starred || indexed) ? type->pointee : type;
}

const struct type_facts *written_return_type(struct evaluation *e, const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    const struct function_tokens function = function_around(tokens, token_at(tokens, place->start));

    if (!function.name || token_is(tokens, function.name - 1, "::"))
        return NULL;
    for (size_t at = function.start; at < function.name; at++)
        if (token_among(tokens, at, "& &&"))
            return NULL;
    return type_named(e, place->source, type_before(e->arena, tokens, function.name));
}

bool written_as_return_type(struct evaluation *e, const struct capture *value,
                            const struct capture *place)
{
    const struct type_facts *returned = written_return_type(e, place),
                            *type = returned ? written_type(e, value) : NULL;

    return type && !type->pointee && same(type->spelling, returned->spelling) &&
           !project_has_kind(e, place->source, str_of(type->spelling), SYMBOL_CLASS);
}
