#include "match/reach.h"
#include "match/facts/build_project.h"
#include "match/facts/family.h"
#include "syntax/evaluator/directive.h"
#include "syntax/phrase/scope.h"

struct index_view *source_index(struct source *source)
{
    if (!source->symbols) {
        source->symbols = NEW(source->arena, struct index_view);
        *source->symbols =
            (struct index_view){source->arena, source->tree, source->version.file, &source->tokens,
                                .is_edited = source->version.text.ptr};
    }
    return source->symbols;
}

struct reach_view *source_reach(const struct evaluation *e, struct source *source)
{
    const struct str key = str_of(e->pack->source->name);
    struct reach_view *view = map_get(&source->reach, key);

    if (!view) {
        map_put(source->arena, &source->reach, key, view = NEW(source->arena, struct reach_view));
        *view = (struct reach_view){source_index(source), &e->pack->configurations,
                                    .evidence = &e->knowledge->evidence};
    }
    e->knowledge->evidence.arena = lasting();
    return view;
}

static bool is_code(const struct source *source)
{
    return source->tokens.language == LANGUAGE_CUDA;
}

enum reach match_reach(const struct evaluation *e)
{
    if ((!e->pack->assumed.count && e->pack->configurations.count == 1) || !e->match ||
        !is_code(e->match->source))
        return REACH_POSSIBLE;
    struct reach_view *view = source_reach(e, e->match->source);
    const enum reach reach = reach_of(view, view->all->items, view->index->file, e->match->start);
    return reach && lies_in_unused_macro(view, e->match->start) ? REACH_NEVER : reach;
}

bool is_passed_over(const struct evaluation *e, const struct rule *rule)
{
    struct evaluation apart = evaluation_start(e->arena, e->knowledge, e->pack, e->match);

    return e->pack->passed_over && !rule->awaits && evaluate(&apart, e->pack->passed_over) == YES;
}

/* A build cannot read a statement that uses what it does not have. */
static bool statement_needs_more(struct reach_view *view, const struct configuration *configuration,
                                 const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    const struct range span = source_tokens(place->source, place->start, place->end);

    for (size_t at = statement_start(tokens, span.start);
         at < span.end && !tokens->items[span.start].in_directive; at++)
        if (token_kind(tokens, at) == TOKEN_NAME && !is_member_access(tokens, at) &&
            !source_declaration_of(place->source, at) &&
            lacks_name(view, configuration, token_text(tokens, at)))
            return true;
    return false;
}

/* Its `while` is about the whole project, so one answer serves every place. */
static bool is_in_force(const struct evaluation *e, const struct configuration *configuration,
                        const struct capture *place)
{
    const struct str key = {(const char *)&configuration->in_force, sizeof(void *)};
    struct map *answers = &e->knowledge->evidence.by_configuration;
    const char *known = configuration->in_force ? map_get(answers, key) : "yes";

    if (!known) {
        struct evaluation apart = evaluation_start(e->arena, e->knowledge, e->pack,
                                                   &(struct match){.source = place->source});

        map_put(lasting(), answers, key,
                known = evaluate(&apart, configuration->in_force) == NO ? "" : "yes");
    }
    return *known;
}

enum truth configuration_reads(struct evaluation *e, const struct configuration *configuration,
                               const struct capture *place)
{
    const struct assumption *toolkit = assumption_about(&configuration->assumed, S("CUDA_VERSION"));

    if (!is_in_force(e, configuration, place))
        return NO;
    if (!is_code(place->source))
        return toolkit ? build_place_reached(e, place, toolkit->low, toolkit->high) : NO;
    struct reach_view *view = source_reach(e, place->source);
    return project_has(view, configuration) &&
                   reach_of(view, configuration, place->source->version.file, place->start) &&
                   !(configuration->lacks && statement_needs_more(view, configuration, place))
               ? YES
               : NO;
}

const struct configuration *foreign_reader(struct evaluation *e)
{
    const struct capture match = capture_of_match(e->match);

    EACH (configuration, e->pack->configurations)
        if (configuration->headers && configuration_reads(e, configuration, &match) == YES)
            return configuration;
    return NULL;
}

static enum truth configuration(struct evaluation *e, const struct subject *of, subjects *out)
{
    enum truth result = YES;

    EACH (one, e->pack->configurations) {
        const enum truth reads = configuration_reads(e, one, &of->place);

        if (reads == YES)
            yield_text(e, out, str_of(one->name));
        result = reads == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

static enum truth needs_macro(struct evaluation *e, const struct subject *of, subjects *out)
{
    if (!is_code(of->place.source))
        return NO;
    const strings names = macros_needed_at(source_reach(e, of->place.source), of->place.start);
    return yield_any_of(e, out, names);
}

const struct fact configuration_facts[] = {
    {"needs-macro", needs_macro, .looks_beyond = true,
     .doc = "Each macro that an enclosing `#if` tests, and without which its branch is not taken."},
    {"configuration", configuration, .looks_beyond = true,
     .doc =
         "Each of the pack's [configurations](writing-rules.md#configurations) that the project "
         "has, "
         "and that may read this place, in a source or a build file. The pack's own is `target`."},
    {0},
};
