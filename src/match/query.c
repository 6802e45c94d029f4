/* Conditions that look for a second pattern: has, inside, contains, follows, precedes, reached-by.
 */
#include "base/path.h"
#include "match/evaluate.h"
#include "source/scope.h"

struct found {
    matches list;
    uint32_t longest;
};

/* The matches beyond one source, as far as they have been looked for. */
struct around {
    matches list;
    const files *others; /* NULL until the source's own matches are used up */
    size_t next;
};

struct kept_source {
    struct arena arena;
    struct source *source;
};

static const struct found nothing;

static struct str key_for(const struct evaluation *e, const struct query *query, const char *reach)
{
    struct buf key = {.arena = e->arena};

    buf_add(&key, (struct str){(const char *)&(uintptr_t){(uintptr_t)query}, sizeof(uintptr_t)});
    buf_adds(&key, reach);
    return buf_str(&key);
}

static const struct found *found_in(struct evaluation *e, const struct query *query,
                                    struct source *source)
{
    const struct str key = key_for(e, query, "here");
    struct found *found = map_get(&source->found, key);
    matches all = {0};

    if (found)
        return found;
    map_put(source->arena, &source->found, str_copy(source->arena, key),
            found = NEW(source->arena, struct found));
    if (finder_applies(&query->finder, source->version.file) &&
        holds_words_of(source, &query->finder))
        e->too_costly |= !find_all(source, &query->finder, NULL, &all);
    found->list = (matches){all.items, 0, all.capacity};
    EACH (match, all)
        if (!source_rules_out(source, match->start, &e->pack->assumed)) {
            found->longest = MAX(found->longest, match->end - match->start);
            all.items[found->list.count++] = *match;
        }
    return found;
}

/* Another file stays in memory only when something was found in it. */
static const struct found *found_elsewhere(struct evaluation *e, const struct query *query,
                                           struct tree *tree, struct file *file)
{
    struct knowledge *knowledge = e->knowledge;
    const uintptr_t pair[] = {(uintptr_t)query, file->id};
    const struct str key = {(const char *)pair, sizeof pair};
    const struct found *found = map_get(&knowledge->found, key);
    struct kept_source *kept = map_get(&knowledge->sources, file_key(file));
    struct str text;

    if (found)
        return found;
    found = kept ? found_in(e, query, kept->source) : &nothing;
    if (!kept) {
        kept = NEW(&knowledge->arena, struct kept_source);
        if (file_read(tree, file, &kept->arena, &text, &(struct error){0}))
            found = found_in(e, query,
                             kept->source = source_open(&kept->arena, tree,
                                                        (struct version){.file = file}, text));
        if (found->list.count) {
            map_put(&knowledge->arena, &knowledge->sources, file_key(file), kept);
            PUSH(&knowledge->arena, knowledge->source_arenas, &kept->arena);
            knowledge->kept_bytes += kept->source->text.len;
        } else {
            found = &nothing;
            arena_release(&kept->arena);
        }
    }
    map_put(&knowledge->arena, &knowledge->found, str_copy(&knowledge->arena, key), found);
    return found;
}

/* Matches point from one source into another, so all go together. What one file needs always
 * fits twice, or each file would read it all again. */
void knowledge_trim(struct knowledge *knowledge)
{
    enum { TEXT_KEPT = 1 << 20 };

    knowledge->largest_step =
        MAX(knowledge->largest_step, knowledge->kept_bytes - knowledge->bytes_at_trim);
    if (knowledge->kept_bytes > MAX(TEXT_KEPT, 2 * knowledge->largest_step)) {
        EACH (arena, knowledge->source_arenas)
            arena_release(*arena);
        arena_release(&knowledge->arena);
        *knowledge =
            (struct knowledge){knowledge->sema, knowledge->sieves, knowledge->declared,
                               knowledge->matching, .largest_step = knowledge->largest_step};
    }
    knowledge->bytes_at_trim = knowledge->kept_bytes;
}

/* The same for every query, so a source keeps them. */
static const files *related_files(enum scope scope, struct source *source)
{
    const struct str key = scope == SCOPE_INCLUDES ? S("included") : S("related");
    struct file_set *set = map_get(&source->found, key);

    if (!set) {
        map_put(source->arena, &source->found, key, set = NEW(source->arena, struct file_set));
        set->arena = source->arena;
        if (scope == SCOPE_INCLUDES)
            graph_add_included(source->tree, source->version.file, NULL, set);
        else
            graph_add_related(source->tree, source->version.file, set);
    }
    return &set->list;
}

/* The same for every source of a folder, so the thread keeps them. */
static const files *matching_files(struct evaluation *e, const struct query *query,
                                   const struct source *source)
{
    struct tree *tree = source->tree;
    const bool nearby = query->scope == SCOPE_FOLDER;
    const char *folder = nearby ? path_folder(e->arena, source->version.file->path) : "";
    const struct str key = key_for(e, query, format(e->arena, "files in %s", folder));
    struct file_set candidates = {.arena = e->arena};
    files *list = map_get(&e->knowledge->matching, key);

    if (list)
        return list;
    map_put(lasting(), &e->knowledge->matching, str_copy(lasting(), key),
            list = NEW(lasting(), files));
    const bool *sifted = nearby ? NULL : sift_tree(e->knowledge->sieves, tree, &query->finder);
    const files *all = tree_files(tree);
    EACH (file, *all) {
        if (nearby ? !path_below(folder, (*file)->path) : !sifted[file - all->items])
            continue;
        if (file_language(tree, *file) == LANGUAGE_CUDA && nearby)
            graph_add_included(tree, *file, NULL, &candidates);
        file_set_add(&candidates, *file);
    }
    EACH (file, candidates.list)
        if (finder_applies(&query->finder, *file) &&
            noted_words_suit(tree, *file, &query->finder) != NO &&
            found_elsewhere(e, query, tree, *file)->list.count)
            PUSH(lasting(), *list, *file);
    return list;
}

static void add_matches(struct arena *arena, matches *list, const matches *more)
{
    EACH (match, *more)
        PUSH(arena, *list, *match);
}

static struct around *around_of(struct evaluation *e, const struct query *query,
                                struct source *source)
{
    const struct str key = key_for(e, query, "around");
    struct around *around = map_get(&source->found, key);

    if (!around) {
        map_put(source->arena, &source->found, str_copy(source->arena, key),
                around = NEW(source->arena, struct around));
        add_matches(source->arena, &around->list, &found_in(e, query, source)->list);
    }
    return around;
}

/* Adds the matches of the next file that has any. Most conditions are settled by the first. */
static bool look_further(struct evaluation *e, const struct query *query, struct source *source,
                         struct around *around)
{
    const size_t known = around->list.count;

    if (!around->others)
        around->others = query->scope < SCOPE_FOLDER ? related_files(query->scope, source)
                                                     : matching_files(e, query, source);
    while (around->list.count == known && around->next < around->others->count) {
        struct file *file = around->others->items[around->next++];
        const bool generated = e->pack->header_generated && same(file->name, e->pack->header);

        if (file != source->version.file && !generated &&
            noted_words_suit(source->tree, file, &query->finder) != NO &&
            finder_applies(&query->finder, file))
            add_matches(source->arena, &around->list,
                        &found_elsewhere(e, query, source->tree, file)->list);
    }
    return around->list.count > known;
}

/* The bytes in which a candidate must start. */
static struct range window(const struct query *query, const struct found *found,
                           const struct capture *place)
{
    const struct tokens *tokens = &place->source->tokens;
    const struct range span = source_tokens(place->source, place->start, place->end);
    struct function_tokens function;

    if (query->relation == RELATION_INSIDE || query->relation == RELATION_FOLLOWS) {
        const uint32_t from = query->relation == RELATION_INSIDE
                                  ? place->start
                                  : MIN(tokens->items[span.start - 1].end, place->start);

        return (struct range){from - MIN(from, found->longest), place->start + 1};
    }
    if (query->relation == RELATION_CONTAINS)
        return (struct range){place->start, place->end};
    if (query->relation == RELATION_PRECEDES)
        return (struct range){place->end, MAX(tokens->items[span.end].start, place->end) + 1};
    if (query->relation == RELATION_HAS && query->scope != SCOPE_FUNCTION)
        return (struct range){query->scope == SCOPE_AFTER ? place->end : 0,
                              query->scope == SCOPE_BEFORE ? place->start : UINT32_MAX};
    function = function_around(tokens, span.start);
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

static enum truth holds_around(struct evaluation *e, const struct query *query,
                               struct source *source)
{
    struct around *around = around_of(e, query, source);
    enum truth result = NO;

    for (size_t i = 0; i < around->list.count || look_further(e, query, source, around); i++) {
        const enum truth truth = try_candidate(e, query, &around->list.items[i], &(bool){false});

        if (truth == YES)
            return YES;
        result = truth == UNKNOWN ? UNKNOWN : result;
    }
    return result;
}

enum truth evaluate_query(struct evaluation *e, const struct query *query,
                          const struct subject *subject)
{
    const struct capture *place = &subject->place;

    if (!place->source)
        return doubt(e, "a condition looks around a text that is not in the source");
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
