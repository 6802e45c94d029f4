/* Facts about functions as wholes, and the calls between them. */
#include "match/facts/flow.h"
#include "match/reach.h"
#include "model/functions/callees.h"
#include "model/functions/ending.h"
#include "syntax/phrase/syntax.h"

static enum truth argument_of(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const struct range span = subject_tokens(of);
    const size_t callee = callee_of(tokens, tokens->items[span.start].parent);

    return callee && token_among(tokens, span.start - 1, "( ,") &&
                   token_among(tokens, span.end, ", )")
               ? yield_tokens(e, out, of->place.source, range_of(callee, callee + 1))
               : NO;
}

static enum truth marked_as(struct evaluation *e, const struct subject *of, subjects *out)
{
    static const char *const spaces[] = {"host", "", "device", "kernel"};
    const struct function_tokens head =
        function_around(&of->place.source->tokens, subject_tokens(of).start);

    if (!is_c(of) || !head.body)
        return NO;
    const enum space space =
        space_of(flow_model_of(e, of->place.source)->file, head.name ? head.name : head.start);
    return yield_text(e, out, space == SPACE_UNKNOWN ? S("unseen") : str_of(spaces[space]));
}

static enum truth defined_function(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const size_t name = subject_tokens(of).end - 1;
    const struct function *function =
        is_c(of) ? function_defined_at(&flow_model_of(e, of->place.source)->file->functions, name)
                 : NULL;

    if (!function || function->kind != FUNCTION_NAMED)
        return NO;
    return yield_place(
        e, out, of->place.source,
        bytes_with_comment(tokens, range_of(function->head.start,
                                            function->end + token_is(tokens, function->end, ";"))));
}

static enum truth callers(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (!is_c(of))
        return NO;
    const struct routine routine = routine_of(e, &of->place);
    if (!routine.function->head.name)
        return doubt(e, "the code around this has no name, so its callers cannot be found");
    const struct symbol *symbol = symbol_named(routine.file, function_name(routine.function));
    EACH (call, symbol->calls)
        if (call_may_mean(call, routine.function))
            yield_tokens(e, out, source_of_file(of->place.source, call->file),
                         range_of(call->name, unit_end(call->file->functions.tokens,
                                                       MAX(call->opener, call->name))));
    return symbol->is_referred_to
               ? doubt(e, "the address of '%.*s' is taken, so not all its callers are in sight",
                       SPAN(function_name(routine.function)))
               : YES;
}

static enum truth overloads(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (!is_c(of))
        return NO;
    struct program_file *file = flow_model_of(e, of->place.source)->file;
    const struct meaning *meaning =
        meaning_of(file, token_text(file->functions.tokens, subject_tokens(of).start));
    EACH (each, meaning->declarations) {
        struct source *source = source_of_file(of->place.source, each->file);

        if (!source_rules_out(source, source->tokens.items[each->name].start, &e->pack->assumed))
            yield_tokens(e, out, source,
                         range_of(each->name, each->is_defined
                                                  ? declared_function(each)->end
                                                  : unit_end(&source->tokens, each->opener)));
    }
    return YES;
}

static enum truth whole_call(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const size_t name = subject_tokens(of).start, opener = call_opener(tokens, name);

    return opener ? yield_tokens(e, out, of->place.source, range_of(name, unit_end(tokens, opener)))
                  : NO;
}

static enum truth expansion(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const size_t at = subject_tokens(of).start;
    const struct macro *macro =
        is_c(of) ? index_only_macro(source_index(of->place.source), token_text(tokens, at)) : NULL;
    const struct str text = macro && macro->parameters.len
                                ? macro_expand(e->arena, macro, tokens, at, &(size_t){0})
                                : S("");

    return text.len ? yield_text(e, out, text) : NO;
}

static void yield_declaration(struct evaluation *e, struct source *source, size_t name,
                              subjects *out)
{
    const struct tokens *tokens = &source->tokens;
    const size_t list = tokens->items[name].parent;
    size_t start = token_is(tokens, list, "(") ? name : statement_start(tokens, name);

    while (token_is(tokens, list, "(") && start > list + 1 && !token_is(tokens, start - 1, ","))
        start--;
    yield_tokens(e, out, source, range_of(start, name + 1));
}

/* One scope declares a name twice only in the branches of an #if. */
static void yield_local(struct evaluation *e, struct source *source,
                        const struct function *function, size_t name, subjects *out)
{
    const struct c_variable *last = variable_at(function, name);

    yield_declaration(e, source, last->declared_at, out);
    for (size_t i = last->scope ? last->index : 0; i--;) {
        const struct c_variable *earlier = function->variables.items[i];

        if (earlier->namesake == last && earlier->scope == last->scope)
            yield_declaration(e, source, (last = earlier)->declared_at, out);
    }
}

static enum truth declared_nearby(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const struct range span = subject_tokens(of);

    for (size_t at = span.start; is_c(of) && at < span.end;
         at = token_is(tokens, at, "[") ? unit_end(tokens, at) : at + 1) {
        if (token_kind(tokens, at) != TOKEN_NAME)
            continue;
        struct program_file *file = flow_model_of(e, of->place.source)->file;
        const struct function *function = declaring_function(file, at);
        if (function)
            yield_local(e, of->place.source, function, at, out);
        else
            for (const struct index_symbol *outer = outer_declaration(file, token_text(tokens, at));
                 outer; outer = outer->earlier)
                yield_declaration(e, of->place.source, token_at(tokens, outer->offset), out);
    }
    return YES;
}

/* NULL unless it falls off its end. */
static const struct function *falling_function(struct program_file *file, size_t name)
{
    const struct function *function = function_defined_at(&file->functions, name);

    return function && function->kind == FUNCTION_NAMED && falls_off_end(function) ? function
                                                                                   : NULL;
}

static enum truth falls_off(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct flow_model *model = is_c(of) ? flow_model_of(e, of->place.source) : NULL;
    const size_t name = subject_tokens(of).end - 1;
    const struct function *function = model && falling_function(file_alone(&model->program), name)
                                          ? falling_function(model->file, name)
                                          : NULL;

    if (!function)
        return NO;
    const struct statement *last = function->body->child;
    while (last && last->next)
        last = last->next;
    return yield_tokens(e, out, of->place.source,
                        last ? range_of(last->start, last->end)
                             : range_of(function->end - 1, function->end));
}

const struct fact caller_facts[] = {
    {"argument-of", argument_of, .gives = &place_subject,
     .doc = "The name of the function or macro that it is a whole argument of."},
    {"marked-as", marked_as, .values = "host device kernel unseen", .looks_beyond = true,
     .doc = "How its function is marked, also through macros; `unseen` for a macro that is not in "
            "sight."},
    {"defines", defined_function, .gives = &place_subject,
     .doc = "The whole definition of the function whose name ends it, with a comment on its last "
            "line."},
    {"falls-off", falls_off, .gives = &place_subject, .looks_beyond = true,
     .doc = "The last statement, or else the closing brace, of the function whose name ends it, if "
            "control plainly can run on to that brace."},
    {"callers", callers, .gives = &place_subject, .looks_beyond = true,
     .doc = "Each call of the function or macro around it, in the files compiled with it. Unknown "
            "once its address is taken."},
    {"overloads", overloads, .gives = &place_subject, .looks_beyond = true,
     .doc = "Each function or macro of its name in those files, from the name on."},
    {"declared-nearby", declared_nearby, .gives = &place_subject,
     .doc =
         "For each name in it outside subscripts, each declaration in this file that it may refer "
         "to, as far as the name. It is never unknown, so it can spare a file from libclang."},
    {"whole-call", whole_call, .gives = &place_subject,
     .doc = "The call that it starts, with its arguments."},
    {"expansion", expansion, .looks_beyond = true,
     .doc =
         "What the use of a macro that it starts stands for, one level deep and on one line. None "
         "unless the macro has one definition, with parameters."},
    {0},
};
