/* Facts about what the project's text makes of a name: its macros, and its declared type. They need
 * no parse, so they also hold for types that no longer exist. */
#include "match/facts/flow.h"
#include "match/written.h"
#include "model/symbols/lookup.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/syntax.h"

enum { ALIAS_LIMIT = 16 };
/* Each `T::type` may lead to every other, so depth alone is no bound. */
enum { DECLARED_TYPE_LIMIT = 256 };

static const struct subject_kind macro_subject = {"a macro", false},
                                 formal_subject = {"a macro's parameter", false};

/* One #define, and one of its parameters. */
struct macro_use {
    struct source *source;
    size_t name, position;
};

static enum truth yield_macro(struct evaluation *e, subjects *out, struct macro_use use)
{
    yield_flag(e, out, use.name);
    LAST(*out).macro = use.name ? arena_copy(e->arena, &use, sizeof use) : NULL;
    return YES;
}

static enum truth macro(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *origin = of->place.source;

    if (!is_c(of))
        return NO;
    const macro_list all =
        macros_in_effect(e, origin, token_text(&origin->tokens, subject_tokens(of).start));
    EACH (each, all) {
        struct source *source = related_source(e, origin, (*each)->file);

        if (source)
            yield_macro(
                e, out,
                (struct macro_use){source, .name = token_at(&source->tokens, (*each)->offset)});
    }
    return out->count ? YES : yield_macro(e, out, (struct macro_use){0});
}

static ranges formals_of(struct evaluation *e, const struct macro_use *use)
{
    const struct tokens *tokens = &use->source->tokens;

    return statement_start(tokens, use->name) > use->name + 1
               ? bracket_items(e->arena, tokens, use->name + 1)
               : (ranges){0};
}

static enum truth body(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (!of->macro)
        return NO;
    const struct tokens *tokens = &of->macro->source->tokens;
    return yield_tokens(e, out, of->macro->source,
                        range_of(statement_start(tokens, of->macro->name),
                                 tokens->items[of->macro->name - 2].partner));
}

static enum truth formals(struct evaluation *e, const struct subject *of, subjects *out)
{
    const ranges all = of->macro ? formals_of(e, of->macro) : (ranges){0};

    EACH (formal, all)
        yield_tokens(e, out, of->macro->source, *formal);
    return YES;
}

static enum truth macro_parameter(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;
    const struct tokens *tokens = &source->tokens;
    size_t hash = subject_tokens(of).start;

    if (!is_c(of))
        return NO;
    while (hash && token_kind(tokens, hash) != TOKEN_DIRECTIVE)
        hash = tokens->items[hash].parent;
    const ranges all = hash && token_is(tokens, hash + 1, "define")
                           ? formals_of(e, &(struct macro_use){source, .name = hash + 2})
                           : (ranges){0};
    for (size_t i = 0; i < all.count; i++)
        if (str_eq(token_text(tokens, all.items[i].start), of->place.text))
            return yield_macro(e, out, (struct macro_use){source, hash + 2, i});
    return yield_macro(e, out, (struct macro_use){0});
}

static enum truth arguments(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct macro_use *use = of->macro;

    if (!use)
        return NO;
    const struct symbol *symbol = symbol_named(flow_model_of(e, use->source)->file,
                                               token_text(&use->source->tokens, use->name));
    EACH (call, symbol->calls) {
        const ranges given =
            call->opener ? bracket_items(e->arena, call->file->functions.tokens, call->opener)
                         : (ranges){0};

        if (use->position < given.count)
            yield_tokens(e, out, source_of_file(use->source, call->file),
                         given.items[use->position]);
    }
    return YES;
}

/* The type that the name at `name` is declared with, or stands for, without qualifiers, * and &. */
static struct range declared_type(const struct tokens *tokens, size_t name)
{
    const size_t parent = tokens->items[name].parent;
    size_t start = statement_start(tokens, name);

    if (token_among(tokens, name - 1, "using define"))
        start = name + 1 + token_is(tokens, name - 1, "using");
    else if (token_is(tokens, parent, "("))
        for (size_t at = start = parent + 1; at < name; at = unit_end(tokens, at))
            start =
                token_is(tokens, at, ",") && !token_is(tokens, parent - 1, "for") ? at + 1 : start;
    if (token_is(tokens, start, "template"))
        start = unit_end(tokens, start + 1);
    while (token_among(tokens, start, TYPE_QUALIFIERS " typedef mutable") ||
           token_kind(tokens, start) == TOKEN_STRING)
        start++;
    size_t end = specifiers_end(tokens, start);
    while (end > start && token_among(tokens, end - 1, "const volatile"))
        end--;
    return range_of(start, start <= name && name < end ? start : end);
}

/* As A and B do in `typedef struct {...} A, *B;`, whose type has no other name to follow. */
static bool follows_class_body(const struct tokens *tokens, size_t name)
{
    size_t at = name - 1;

    while (token_is(tokens, at, "*") || token_is(tokens, at, ",") ||
           (is_identifier(tokens, at) && token_is(tokens, at + 1, ",")))
        at--;
    return token_is(tokens, at, "}");
}

static enum truth follow(struct evaluation *e, struct source *source, size_t name, unsigned depth,
                         subjects *out);

static enum truth yield_declared(struct evaluation *e, struct source *source, size_t name,
                                 unsigned depth, subjects *out)
{
    const struct tokens *tokens = &source->tokens;
    const struct range type = declared_type(tokens, name);

    if (depth && token_among(tokens, name - 1, "struct class union enum") &&
        token_among(tokens, name + 1, "{ : ; final"))
        return YES;
    if (follows_class_body(tokens, name))
        return YES;
    if (type.start == type.end || token_among(tokens, type.start, "auto decltype") ||
        depth == ALIAS_LIMIT || out->count >= DECLARED_TYPE_LIMIT)
        return doubt(e, "the declaration of '%.*s' does not show its type",
                     SPAN(token_text(tokens, name)));
    yield_tokens(e, out, source, type);
    return is_identifier(tokens, type.end - 1) && !is_type_word(tokens, type.end - 1)
               ? follow(e, source, type.end - 1, depth + 1, out)
               : YES;
}

static enum truth follow_to(struct evaluation *e, struct source *source, struct file *file,
                            uint32_t offset, unsigned depth, subjects *out)
{
    struct source *holder = related_source(e, source, file);

    return holder ? yield_declared(e, holder, token_at(&holder->tokens, offset), depth, out) : NO;
}

/* At a depth above 0 the name is a type's, which the project need not declare. */
static enum truth follow(struct evaluation *e, struct source *source, size_t name, unsigned depth,
                         subjects *out)
{
    const struct tokens *tokens = &source->tokens;
    const struct str text = token_text(tokens, name);
    const bool plain = !is_qualified(tokens, name);
    const size_t local = !plain  ? 0
                         : depth ? local_declaration_of(tokens, name)
                                 : source_declaration_of(source, name);
    enum truth result = NO;

    if (local)
        return yield_declared(e, source, local, depth, out);
    if (plain && template_parameter_of(tokens, name))
        return doubt(e, "'%.*s' is a template's parameter", SPAN(text));
    const struct lookup lookup = index_lookup(source_index(source), name);
    /* A macro's body is used elsewhere, and `T::name` may lead anywhere. */
    const symbol_list symbols = symbols_in_effect(
        e, source,
        lookup.found.count || (plain && !lookup.is_open && !tokens->items[name].in_directive)
            ? &lookup.found
            : index_symbols(source_index(source), text));
    const macro_list macros = macros_in_effect(e, source, text);
    EACH (symbol, symbols)
        if ((*symbol)->kind <= SYMBOL_ALIAS) {
            const enum truth one =
                follow_to(e, source, (*symbol)->file, (*symbol)->offset, depth, out);

            result = result == UNKNOWN ? UNKNOWN : one;
        }
    EACH (macro, macros) {
        const enum truth one = follow_to(e, source, (*macro)->file, (*macro)->offset, depth, out);

        result = result == UNKNOWN ? UNKNOWN : one;
    }
    return result != NO || depth ? result
                                 : doubt(e, "no declaration of '%.*s' is in sight", SPAN(text));
}

static enum truth declared_as(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const struct range span = subject_tokens(of);
    size_t name = 0;

    for (size_t at = span.start; at < span.end; at = unit_end(tokens, at))
        name = token_kind(tokens, at) == TOKEN_NAME ? at : name;
    if (!is_c(of) || !name || loosest_operator(tokens, span.start, span.end) < PRECEDENCE_UNARY)
        return doubt(e, "'%s' is no name with a declaration", subject_shown(e, of));
    return follow(e, of->place.source, name, 0, out);
}

/* The last name of a subject such as `cub::Sum` or `a::b<int>(x)`. */
static size_t name_token(const struct subject *of)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const struct range span = subject_tokens(of);
    size_t name = span.start + token_is(tokens, span.start, "::");

    while (name + 2 < span.end && token_is(tokens, name + 1, "::"))
        name += 2;
    return name;
}

static enum truth namespace(struct evaluation *e, const struct subject *of, subjects *out) {
    const strings paths = is_c(of) ? lookup_paths(source_index(of->place.source), name_token(of))
                                   : (strings){0};

    EACH (path, paths) yield_text(e, out, str_of(*path));
    return YES;
}

static enum truth whole_name(struct evaluation *e, const struct subject *of, subjects *out)
{
    const size_t name = name_token(of);
    size_t start;

    qualifier_before(e->arena, &of->place.source->tokens, name, &start);
    return yield_tokens(e, out, of->place.source, range_of(start, name + 1));
}

const struct fact name_facts[] = {
    {"namespace", namespace, .looks_beyond = true, .only_in_c = true,
     .doc = "Each namespace or class in which the name is looked up, as `a::b`: what its qualifier "
            "names, "
            "through aliases and macros; or else the scopes around it, the global one (an empty "
            "text), and where `using` leads. "
            "None for a member access."},
    {"whole-name", whole_name, .gives = &place_subject, .only_in_c = true,
     .doc = "The name with all its qualifiers, as a place."},
    {"macro", macro, .gives = &macro_subject, .values = "true false", .looks_beyond = true,
     .doc = "`true` for each `#define` of the name in the files compiled with it; else `false`."},
    {"body", body, .of = &macro_subject, .gives = &place_subject, .doc = "What it expands to."},
    {"parameters", formals, .of = &macro_subject, .gives = &place_subject,
     .doc = "Each of its parameters."},
    {"macro-parameter", macro_parameter, .gives = &formal_subject, .values = "true false",
     .doc = "`true` for a parameter of the enclosing `#define`."},
    {"arguments", arguments, .of = &formal_subject, .gives = &place_subject, .looks_beyond = true,
     .doc = "What each use of the macro passes for it."},
    {"declared-as", declared_as, .gives = &place_subject, .looks_beyond = true,
     .doc = "The type in the name's declaration, and each that its typedefs and macros lead to, as "
            "places. The type need not exist."},
    {0},
};
