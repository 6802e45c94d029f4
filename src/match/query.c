/* Conditions that look for a second pattern: has, inside, contains, follows, precedes, reached-by.
 */
#include "match/found.h"
#include "syntax/phrase/scope.h"

/* The bytes in which a candidate must start. */
static struct range window(const struct query *query, const struct found *found,
                           const struct capture *place)
{
    if (query->relation == RELATION_CONTAINS)
        return (struct range){place->start, place->end};
    if (query->relation == RELATION_HAS && query->scope != SCOPE_FUNCTION)
        return (struct range){query->scope == SCOPE_AFTER ? place->end : 0,
                              query->scope == SCOPE_BEFORE ? place->start : UINT32_MAX};
    const struct tokens *tokens = source_lex(place->source);
    const struct range span = source_tokens(place->source, place->start, place->end);

    if (query->relation == RELATION_INSIDE || query->relation == RELATION_FOLLOWS) {
        const uint32_t from = query->relation == RELATION_INSIDE
                                  ? place->start
                                  : MIN(tokens->items[span.start - 1].end, place->start);

        return (struct range){from - MIN(from, found->longest), place->start + 1};
    }
    if (query->relation == RELATION_PRECEDES)
        return (struct range){place->end, MAX(tokens->items[span.end].start, place->end) + 1};
    const struct function_tokens function = function_around(tokens, span.start);
    if (!function.body)
        return (struct range){0};
    const uint32_t end = tokens->items[function.body].partner
                             ? tokens->items[tokens->items[function.body].partner].end
                             : UINT32_MAX;
    return (struct range){tokens->items[function.start].start,
                          query->relation == RELATION_HAS ? end : place->start};
}

static bool is_related(const struct query *query, const struct match *match,
                       const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;

    switch (query->relation) {
    case RELATION_INSIDE:
        return match->end >= place->end;
    case RELATION_CONTAINS:
        return match->end <= place->end;
    case RELATION_FOLLOWS:
        return match->end <= place->start &&
               token_at(tokens, match->end) >= token_at(tokens, place->start);
    default:
        return true;
    }
}

static size_t first_starting_at(const matches *list, uint32_t offset)
{
    size_t low;

    FIRST_WHERE(low, list->count, list->items[low].start >= offset);
    return low;
}

/* A capture that is already bound must take the same text again. */
static bool unify(struct evaluation *e, const struct match *match)
{
    const captures outer = e->captures;

    EACH (capture, match->captures) {
        const bool anonymous = str_is(capture->name, "_") || is_digit(*capture->name.ptr);
        const struct capture *known =
            anonymous
                ? NULL
                : capture_named(&(captures){e->captures.items, outer.count, 0}, capture->name);

        if (known &&
            !str_eq(comparable(e->arena, known->text), comparable(e->arena, capture->text)))
            return false;
        if (!known && !anonymous)
            PUSH(e->arena, e->captures, *capture);
    }
    return true;
}

static enum truth try_candidate(struct evaluation *e, const struct query *query,
                                const struct match *match, bool *unified)
{
    const size_t bound = e->captures.count;
    enum truth truth = NO;

    if ((*unified = unify(e, match))) {
        const size_t inner = e->captures.count;

        PUSH(e->arena, e->captures, capture_of_match(match));
        truth = evaluate(e, query->finder.where);
        e->captures.items[inner].name = S(""); /* MATCH is the outer one again */
    }
    if (truth != YES)
        e->captures.count = bound;
    return truth;
}

/* Where only texts are bound, a match that failed would fail again, whatever the subject. Without
 * this count, a question about the unit would be put to each of its matches for each subject. */
static size_t *failing_count(struct evaluation *e, struct source *source, struct around *around)
{
    struct buf key = {.arena = e->arena};

    EACH (capture, e->captures) {
        if (!capture->name.len || str_is(capture->name, "MATCH"))
            continue;
        if (capture->source)
            return NEW(e->arena, size_t);
        buf_printf(&key, "%.*s %zu ", SPAN(capture->name), capture->text.len);
        buf_add(&key, capture->text);
    }
    size_t *count = map_get(&around->failing, buf_str(&key));
    if (!count)
        map_put(source->arena, &around->failing, str_copy(source->arena, buf_str(&key)),
                count = NEW(source->arena, size_t));
    return count;
}

static enum truth holds_around(struct evaluation *e, const struct query *query,
                               struct source *source)
{
    struct around *around = around_of(e, query, source);
    size_t *failing = e->trace ? NEW(e->arena, size_t) : failing_count(e, source, around);
    enum truth result = NO;

    for (size_t i = *failing; i < around->list.count || look_further(e, query, source, around);
         i++) {
        const enum truth truth = try_candidate(e, query, &around->list.items[i], &(bool){false});

        if (truth == YES)
            return YES;
        result = truth == UNKNOWN ? UNKNOWN : result;
        *failing = result == NO ? i + 1 : *failing;
    }
    return result;
}

enum truth evaluate_query(struct evaluation *e, const struct query *query,
                          const struct subject *subject)
{
    const struct capture *place = &subject->place;

    if (!place->source)
        return doubt(e, "a condition looks around a text that is not in the source");
    if (e->stays_near &&
        (query->scope >= SCOPE_INCLUDES || query->relation == RELATION_REACHED_BY) &&
        !looks_at_known_files(e, query, place->source->tree))
        return give_up(e);
    if (query->scope >= SCOPE_INCLUDES)
        return holds_around(e, query, place->source);
    const bool nearest_first = query->relation == RELATION_REACHED_BY ||
                               query->relation == RELATION_INSIDE || query->scope == SCOPE_BEFORE;
    const struct found *found = found_in(e, query, place->source);
    const struct range range = found->list.count ? window(query, found, place) : (struct range){0};
    const size_t first = first_starting_at(&found->list, range.start),
                 last = first_starting_at(&found->list, range.end);
    enum truth result = NO;

    for (size_t i = first; i < last; i++) {
        const struct match *match = &found->list.items[nearest_first ? last - 1 - (i - first) : i];
        bool unified;

        if (!is_related(query, match, place))
            continue;
        const enum truth truth = try_candidate(e, query, match, &unified);
        if (query->relation == RELATION_REACHED_BY && unified)
            return truth == YES && !flows_to(e, query, match, place) ? NO : truth;
        if (truth == YES)
            return YES;
        result = truth == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}
