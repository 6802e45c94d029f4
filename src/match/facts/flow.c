/* Facts from a function's model. */
#include "match/facts/flow.h"
#include "base/text.h"
#include "match/facts/build_project.h"
#include "match/facts/unbuilt.h"
#include "match/reach.h"
#include "model/functions/reach.h"
#include "syntax/evaluator/directive.h"
#include "syntax/lex/lines.h"
#include "syntax/phrase/syntax.h"

static const struct subject_kind statement_subject = {"a statement", .is_place = true};

struct flow_model *flow_model_of(const struct evaluation *e, struct source *source)
{
    if (!source->flow) {
        source_lex(source);
        source->flow = NEW(source->arena, struct flow_model);
        source->flow->program.arena = source->arena;
        source->flow->file = program_add(&source->flow->program, source_index(source));
        source->flow->file->tags = source->index;
    }
    source->flow->program.reach = source_reach(e, source);
    return source->flow;
}

struct routine routine_of(const struct evaluation *e, const struct capture *place)
{
    struct program_file *file = flow_model_of(e, place->source)->file;

    return routine_at(file, token_at(file->functions.tokens, place->start));
}

struct source *source_of_file(struct source *origin, const struct program_file *file)
{
    struct flow_model *model = origin->flow;
    struct source *source =
        file == model->file ? origin : map_get(&model->sources, file_key(file->file));

    if (!source) {
        source = source_open(origin->arena, origin->tree, (struct version){.file = file->file},
                             file->functions.tokens->text);
        source->tokens = *file->functions.tokens;
        map_put(origin->arena, &model->sources, file_key(file->file), source);
    }
    return source;
}

enum truth with_flow(struct evaluation *e, subjects *out, struct flow_subject payload)
{
    LAST(*out).flow = arena_copy(e->arena, &payload, sizeof payload);
    return YES;
}

static struct str squeezed(struct arena *arena, const struct tokens *tokens, struct range span)
{
    return span.end > span.start
               ? text_squeeze(arena, str_slice(tokens->text, tokens->items[span.start].start,
                                               tokens->items[span.end - 1].end))
               : S("");
}

static enum truth condition(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const size_t at = subject_tokens(of).start;
    struct subject all = {.several = true};

    if (!is_c(of))
        return build_conditions(e, of, out);
    struct routine routine = routine_of(e, &of->place);
    for (size_t from = at;; routine = routine_at(routine.file, from)) {
        for (const struct statement *s = statement_at(routine.function, from); s->parent;
             s = s->parent)
            if (s->parent->kind == STATEMENT_IF || s->parent->kind == STATEMENT_LOOP)
                PUSH(e->arena, all.others,
                     format(e->arena, "%s %.*s", s->previous ? "else" : "if",
                            SPAN(squeezed(e->arena, tokens, s->parent->head))));
        /* A lambda lies under the conditions of the function around it. */
        if (routine.function->kind != FUNCTION_LAMBDA)
            return yield(e, out, all);
        from = routine.function->head.start;
    }
}

static enum truth statement(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    const struct range span = subject_tokens(of);
    const bool ended = token_is(tokens, span.end, ";") || token_is(tokens, span.end - 1, ";");

    if (!is_c(of) || !ended)
        return yield_flag(e, out, false);
    /* The model leaves the blocks in a macro's arguments unread. */
    return yield_flag(e, out,
                      statement_at(routine_of(e, &of->place).function, span.start)->start ==
                              span.start ||
                          (token_is(tokens, tokens->items[span.start].parent, "{") &&
                           (statement_start(tokens, span.start) == span.start ||
                            is_lone_body(tokens, span.start))));
}

static enum truth written(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct range span = subject_tokens(of);

    return yield_flag(e, out, is_written(&of->place.source->tokens, span.start, span.end));
}

static enum truth declaration(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_flag(e, out, is_declared_at(&of->place.source->tokens, subject_tokens(of).start));
}

static enum truth within(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (!is_c(of))
        return NO;
    const struct function *function = routine_of(e, &of->place).function;
    const size_t at = subject_tokens(of).start;
    for (const struct statement *s = statement_at(function, at); s->parent; s = s->parent) {
        if (s->kind == STATEMENT_LOOP && !loop_repeats(function, s, at))
            continue;
        yield_tokens(e, out, of->place.source, range_of(s->start, s->end));
        with_flow(e, out, (struct flow_subject){function, .statement = s});
    }
    return function->too_deep ? doubt(e, "the statements here nest too deep to be read") : YES;
}

static enum truth form(struct evaluation *e, const struct subject *of, subjects *out)
{
    static const char *const forms[] = {"simple", "jump",   "label",  "block",       "if",
                                        "loop",   "switch", "headed", "alternatives"};

    return yield_text(e, out, str_of(forms[of->flow->statement->kind]));
}

static enum truth head(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct range span = of->flow->statement->head;

    return span.end > span.start ? yield_tokens(e, out, of->place.source, span) : NO;
}

static enum truth following(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct statement *next = of->flow->statement->next;

    if (!next || next->parent->kind != STATEMENT_BLOCK)
        return NO;
    yield_tokens(e, out, of->place.source, range_of(next->start, next->end));
    return with_flow(e, out, (struct flow_subject){of->flow->function, .statement = next});
}

static enum truth enclosed_by(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;

    for (size_t at = subject_tokens(of).start; is_c(of) && (at = tokens->items[at].parent);) {
        if (!token_is(tokens, at, "{"))
            continue;
        const struct function_tokens function = function_of_body(tokens, at);
        if (function.body == at) {
            yield_text(e, out,
                       function.name ? str_of(format(e->arena, "function %.*s",
                                                     SPAN(token_text(tokens, function.name))))
                                     : S("lambda"));
            continue;
        }
        size_t word = statement_start(tokens, at), name = 0;
        while (word < at && !token_among(tokens, word, "namespace struct class union ="))
            word = unit_end(tokens, word);
        for (size_t i = word + 1; i < at && !token_among(tokens, i, ": final");
             i = unit_end(tokens, i))
            name = token_kind(tokens, i) == TOKEN_NAME && !token_is(tokens, i + 1, "(") ? i : name;
        if (word < at && !token_is(tokens, word, "="))
            yield_text(
                e, out,
                str_trim(str_of(format(e->arena, "%s %.*s",
                                       token_is(tokens, word, "namespace") ? "namespace" : "class",
                                       SPAN(token_text(tokens, name))))));
    }
    return YES;
}

/* NULL unless the subject starts with a variable of its function. */
static const struct c_variable *local_variable(struct evaluation *e, const struct subject *of)
{
    const struct c_variable *variable =
        is_c(of) ? variable_at(routine_of(e, &of->place).function, subject_tokens(of).start) : NULL;

    return variable && variable->declared_at ? variable : NULL;
}

static enum truth definition(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct range span = subject_tokens(of);
    const struct c_mention *mention =
        local_variable(e, of) && span.end == span.start + 1
            ? reaching_definition(e->arena, routine_of(e, &of->place).function, span.start)
            : NULL;
    const struct outline *outline = mention ? source_outline(of->place.source) : NULL;

    if (!mention ||
        !branch_covers(outline,
                       branch_at(outline, of->place.source->tokens.items[mention->at].start),
                       of->place.start))
        return NO;
    return yield_tokens(e, out, of->place.source, mention->value);
}

static enum truth uses(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct c_variable *variable = local_variable(e, of);

    if (!variable)
        return doubt(e, "'%s' is no variable of this function, so not all its uses are in sight",
                     subject_shown(e, of));
    EACH (mention, variable->mentions)
        if (mention->access != ACCESS_DECLARE)
            yield_tokens(e, out, of->place.source, range_of(mention->at, mention->at + 1));
    return YES;
}

static enum truth storage(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct c_variable *variable = local_variable(e, of);

    return yield_text(e, out,
                      !variable                ? S("outer")
                      : variable->is_reference ? S("reference")
                      : variable->is_pointer   ? S("pointer")
                      : variable->is_static    ? S("static")
                                               : S("value"));
}

static enum truth declarator(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct c_variable *variable = local_variable(e, of);

    return variable ? yield_tokens(e, out, of->place.source,
                                   range_of(variable->declared_at, variable->declared_at + 1))
                    : NO;
}

static enum truth variables(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct range span = subject_tokens(of);

    for (size_t at = span.start; is_c(of) && at < span.end; at++)
        if (variable_at(routine_of(e, &of->place).function, at))
            yield_tokens(e, out, of->place.source, range_of(at, at + 1));
    return YES;
}

static enum truth whole_lines(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct str text = of->place.source->text;

    return yield_flag(e, out,
                      (first_on_line(text, of->place.start) ||
                       token_at(&of->place.source->tokens, of->place.start) == 1) &&
                          last_on_line(text, of->place.end));
}

static void add_branch(struct evaluation *e, struct source *source, const struct branch *branch,
                       subjects *out)
{
    struct reach_view *view = source_reach(e, source);

    if (reach_of(view, view->all->items, source->version.file, branch->body) == REACH_POSSIBLE &&
        !needs_idle_switch(e, source, branch->body))
        yield_place(e, out, source, (struct range){branch->body, branch->end});
}

static void add_other_branches(struct evaluation *e, struct source *source, int32_t own,
                               subjects *out)
{
    const struct outline *outline = source_outline(source);
    const struct branch *all = outline->branches.items;

    for (int32_t i = all[own].previous; i != NO_BRANCH; i = all[i].previous)
        add_branch(e, source, &all[i], out);
    for (size_t i = (size_t)own + 1; i < outline->branches.count && all[i].start <= all[own].end;
         i++)
        if (all[i].previous == own) {
            own = (int32_t)i;
            add_branch(e, source, &all[i], out);
        }
}

static enum truth other_branches(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;
    const struct outline *outline = is_c(of) ? source_outline(source) : NULL;
    int32_t own = outline ? branch_at(outline, of->place.start) : NO_BRANCH;

    while (own != NO_BRANCH) {
        const struct branch *branch = &outline->branches.items[own];

        add_other_branches(e, source, own, out);
        own = branch->parent;
        if (own != NO_BRANCH && token_at(&source->tokens, branch->start) >
                                    token_at(&source->tokens, outline->branches.items[own].body))
            break;
    }
    return YES;
}

static enum truth pass(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;

    for (int host = 0; host < 2 && is_c(of); host++)
        if (pass_may_reach(source_reach(e, source), e->pack->configurations.items, of->place.start,
                           host))
            yield_text(e, out, host ? S("host") : S("device"));
    return YES;
}

const struct fact flow_facts[] = {
    {"condition", condition,
     .doc =
         "Each enclosing if or loop, as `if CONDITION`, or `else CONDITION` where it has failed."},
    {"statement", statement, .values = "true false", .doc = "`true` when it is a whole statement."},
    {"written", written, .values = "true false",
     .doc = "`true` when it is assigned to, stepped, or has its address taken."},
    {"declaration", declaration, .values = "true false",
     .doc = "`true` when the name is declared here."},
    {"within", within, .gives = &statement_subject,
     .doc = "Each statement around it in its function, innermost first; a loop only if it repeats "
            "it."},
    {"form", form, &statement_subject,
     .values = "simple jump label block if loop switch headed alternatives",
     .doc =
         "What kind of statement it is. `headed` is a block after a macro, `alternatives` an #if."},
    {"head", head, &statement_subject, .gives = &place_subject,
     .doc = "A statement's own expression: what is in its parentheses, or after `return`."},
    {"next", following, &statement_subject, .gives = &statement_subject,
     .doc = "The statement after it in its block."},
    {"enclosed-by", enclosed_by,
     .doc = "Innermost first: `function NAME`, `lambda`, `class NAME`, `namespace NAME`."},
    {"definition", definition, .gives = &place_subject,
     .doc = "The value that the local variable was given last, if it has that on every path."},
    {"declarator", declarator, .gives = &place_subject,
     .doc = "Where the local variable or parameter that it starts with is declared."},
    {"uses", uses, .gives = &place_subject,
     .doc = "Each mention of that variable; unknown for any other name."},
    {"storage", storage, .values = "value pointer reference static outer",
     .doc = "How that variable is declared; `outer` when the function does not declare it."},
    {"variables", variables, .gives = &place_subject,
     .doc = "Each name within it that may be a variable: no member, keyword or qualified name."},
    {"whole-lines", whole_lines, .values = "true false",
     .doc = "`true` when it shares its first and its last line with nothing else."},
    {"other-branches", other_branches, .gives = &place_subject,
     .doc = "The text of each other branch of its #if, and of an #if whose branch starts with that "
            "one, that the target may take."},
    {"pass", pass, .values = "host device",
     .doc = "Each pass of nvcc that may take its #if branch, given what the pack assumes."},
    {0},
};
