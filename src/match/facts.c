/* The facts that a condition can ask for, each made into a subject. */
#include "base/text.h"
#include "match/written.h"
#include "source/lines.h"
#include "source/scope.h"
#include "source/syntax.h"

const struct facts *facts_about(struct evaluation *e, const struct capture *place)
{
    const struct facts *facts =
        sema_ask(e->knowledge->sema, &place->source->version, place->start, place->end);

    e->pending |= !facts;
    return facts;
}

static enum truth as_text(const char *text, struct subject *result)
{
    *result = (struct subject){.place = {.text = str_of(text)}};
    return YES;
}

static enum truth as_flag(bool flag, struct subject *result)
{
    return as_text(flag ? "true" : "false", result);
}

static enum truth as_lines(struct arena *arena, struct str lines, struct subject *result)
{
    *result = (struct subject){.several = true};
    for (struct str line; str_next(&lines, '\n', &line);)
        PUSH(arena, result->others, str_cstr(arena, line));
    return YES;
}

static enum truth as_type(const struct type_facts *type, struct subject *result)
{
    *result = (struct subject){.others = type->names, .several = true, .type = type};
    return YES;
}

static enum truth ask_libclang(struct evaluation *e, enum fact fact, const struct capture *place,
                               struct subject *result)
{
    const struct facts *facts = facts_about(e, place);
    const char *shown =
        text_squeeze(e->arena, str_slice(place->text, 0, MIN(place->text.len, 60))).ptr;
    const struct type_facts *type;

    if (!facts)
        return doubt(e, "libclang has not answered");
    switch (fact) {
    case FACT_TYPE:
        type = facts->type ? facts->type : written_type(e, place);
        return type ? as_type(type, result)
                    : doubt(e, "the type of '%s' could not be determined", shown);
    case FACT_RETURNS:
        type = facts->returns ? facts->returns : written_return_type(e, place);
        return type ? as_type(type, result)
                    : doubt(e, "the function's return type could not be determined");
    case FACT_DIAGNOSTIC:
        return facts->reached ? as_text(facts->diagnostic, result)
                              : doubt(e, "libclang did not reach this place");
    case FACT_SPACE:
        return *facts->space ? as_text(facts->space, result)
                             : doubt(e, "it is not known whether this is host or device code");
    case FACT_FUNCTION:
        return as_text(facts->function, result);
    default:
        if (!*facts->declared_in)
            return doubt(e, "it is not known what '%s' refers to", shown);
        return as_text(fact == FACT_REFERS_TO ? facts->refers_to : facts->declared_in, result);
    }
}

static const char *dialect_of(struct arena *arena, const struct source *source)
{
    struct file_set users = {.arena = arena};
    struct file *file = source->version.file;
    unsigned seen = 0;

    if (dialect_of_name(file->name) == DIALECT_HEADER)
        graph_add_including(source->tree, file, &users);
    file_set_add(&users, file);
    EACH (user, users.list)
        seen |= 1U << dialect_of_name((*user)->name);
    return seen & 1U << DIALECT_C                                              ? "c"
           : seen & 1U << DIALECT_CUDA || str_ends(str_of(file->name), ".cuh") ? "cuda"
                                                                               : "c++";
}

static void add_guard(struct buf *out, const struct source *source, const struct branch *branch,
                      bool failed)
{
    static const char *const forms[] = {"", "defined ", "!defined "};

    if (branch->kind != BRANCH_ELSE)
        buf_printf(
            out, "%s %s%s\n", failed ? "else" : "if", forms[branch->kind],
            text_squeeze(out->arena, str_slice(source->text, branch->condition, branch->body)).ptr);
}

static struct str guards_around(struct arena *arena, struct source *source, size_t offset,
                                bool innermost_only)
{
    const struct outline *outline = source_outline(source);
    const struct branch *branches = outline->branches.items;
    struct buf out = {.arena = arena};

    for (int32_t at = branch_at(outline, offset); at != NO_BRANCH && at != outline->guard;
         at = innermost_only ? NO_BRANCH : branches[at].parent)
        for (int32_t i = at; i != NO_BRANCH; i = branches[i].previous)
            add_guard(&out, source, &branches[i], i != at);
    return buf_str(&out);
}

/* The same for every place in a branch, so a source keeps them. */
static const struct subject *guards_at(struct source *source, size_t offset)
{
    const int32_t branch = branch_at(source_outline(source), offset);
    const struct str key = {(const char *)&branch, sizeof branch};
    struct subject *guards = map_get(&source->found, key);

    if (!guards) {
        guards = NEW(source->arena, struct subject);
        as_lines(source->arena, guards_around(source->arena, source, offset, false), guards);
        map_put(source->arena, &source->found, str_copy(source->arena, key), guards);
    }
    return guards;
}

/* The conditions of the #if that the directive on this line continues or ends. */
static struct str guards_closed(struct arena *arena, struct source *source, size_t offset)
{
    const size_t hash = token_at(&source->tokens, line_start(source->text, offset));

    if (token_kind(&source->tokens, hash) != TOKEN_DIRECTIVE ||
        !token_among(&source->tokens, hash + 1, "else elif endif") || hash == 1)
        return S("");
    return guards_around(arena, source, source->tokens.items[hash].start - 1, true);
}

static const char *directive_around(struct arena *arena, const struct tokens *tokens, size_t at)
{
    if (!tokens->items[at].in_directive)
        return "none";
    while (token_kind(tokens, at) != TOKEN_DIRECTIVE)
        at = tokens->items[at].parent;
    return str_cstr(arena, token_text(tokens, at + 1));
}

static bool is_statement(const struct tokens *tokens, struct range span)
{
    return (token_is(tokens, span.end, ";") || token_is(tokens, span.end - 1, ";")) &&
           !token_is(tokens, tokens->items[span.start].parent, "(") &&
           (statement_start(tokens, span.start) == span.start || is_lone_body(tokens, span.start));
}

static enum truth from_tokens(struct evaluation *e, enum fact fact, const struct capture *place,
                              struct subject *result)
{
    struct source *source = place->source;
    const struct tokens *tokens = &source->tokens;
    const struct range span = source_tokens(source, place->start, place->end);
    const struct str path =
        is_one_of(*place->text.ptr, "<\"") ? string_content(place->text) : place->text;
    size_t name;

    switch (fact) {
    case FACT_FUNCTION:
        name = function_around(tokens, span.start).name;
        return token_kind(tokens, name) == TOKEN_NAME && !token_is(tokens, name, "operator") &&
                       !token_is(tokens, name - 1, "operator")
                   ? as_text(str_cstr(e->arena, token_text(tokens, name)), result)
                   : ask_libclang(e, fact, place, result);
    case FACT_SPACE:
        return written_space(place) ? as_text(written_space(place), result)
                                    : ask_libclang(e, fact, place, result);
    case FACT_DIALECT:
        return as_text(dialect_of(e->arena, source), result);
    case FACT_PATH:
        return as_text(source->version.file->name, result);
    case FACT_LINE:
        *result =
            (struct subject){.place = {.source = source,
                                       .start = (uint32_t)line_start(source->text, place->start),
                                       .end = (uint32_t)line_end(source->text, place->start)}};
        result->place.text = str_slice(source->text, result->place.start, result->place.end);
        return YES;
    case FACT_GUARD:
        if (tokens->language != LANGUAGE_CUDA)
            return as_lines(e->arena, S(""), result);
        *result = *guards_at(source, place->start);
        return YES;
    case FACT_CLOSES:
        return as_lines(e->arena, guards_closed(e->arena, source, place->start), result);
    case FACT_CONDITION:
        return as_lines(e->arena, enclosing_conditions(e->arena, tokens, span.start), result);
    case FACT_DIRECTIVE:
        return as_text(directive_around(e->arena, tokens, span.start), result);
    case FACT_PURE:
        return as_flag(is_pure(tokens, span.start, span.end), result);
    case FACT_WRITTEN:
        return as_flag(is_written(tokens, span.start, span.end), result);
    case FACT_STATEMENT:
        return as_flag(is_statement(tokens, span), result);
    case FACT_DECLARATION:
        return as_flag(is_declared_at(tokens, span.start), result);
    case FACT_IN_TREE:
        return as_flag(graph_resolve(source->tree, source->version.file, str_cstr(e->arena, path),
                                     *place->text.ptr == '<'),
                       result);
    default:
        return ask_libclang(e, fact, place, result);
    }
}

enum truth establish(struct evaluation *e, enum fact fact, const struct subject *of,
                     struct subject *result)
{
    if (of->type && fact >= FACT_POINTS_TO && fact <= FACT_FIELDS) {
        if (fact == FACT_POINTS_TO)
            return of->type->pointee ? as_type(of->type->pointee, result) : NO;
        return as_text(fact == FACT_KIND       ? of->type->kind
                       : fact == FACT_SPELLING ? of->type->spelling
                                               : of->type->fields,
                       result);
    }
    if (!of->place.source)
        return doubt(e, "a condition asks about the place of a text that is not in the source");
    if (fact != FACT_OWN)
        return from_tokens(e, fact, &of->place, result);
    const enum truth own = is_own(e, &of->place);
    return own == UNKNOWN ? UNKNOWN : as_flag(own == YES, result);
}
