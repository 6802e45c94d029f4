#include "match/found.h"
#include "base/path.h"
#include "base/regex_syntax.h"
#include "match/reach.h"
#include "project/units/language_inference.h"

static const struct found nothing;

static struct str key_for(const struct evaluation *e, const struct query *query, const char *reach)
{
    struct buf key = {.arena = e->arena};

    buf_add(&key, (struct str){(const char *)(uint64_t[]){query->identity, (uintptr_t)e->pack},
                               2 * sizeof(uint64_t)});
    buf_adds(&key, reach);
    return buf_str(&key);
}

/* `pattern: $NAME:name` matches every name. Other files are searched only for the one bound. */
static const char *sought_name(const struct evaluation *e, const struct query *query)
{
    const struct finder *finder = &query->finder;
    const struct pattern *only = finder->patterns.items;
    const struct capture *bound = query->scope >= SCOPE_INCLUDES && finder->patterns.count == 1 &&
                                          !finder->unless && only->elements.count == 1 &&
                                          only->elements.items->takes == CAPTURE_NAME
                                      ? capture_named(&e->captures, only->elements.items->text)
                                      : NULL;

    return bound && !str_is(bound->name, "_") && fits_dictionary(bound->text) &&
                   !str_has(bound->text, '*')
               ? str_cstr(e->arena, bound->text)
               : "";
}

const struct found *found_in(struct evaluation *e, const struct query *query, struct source *source)
{
    const char *name = sought_name(e, query);
    const struct str key = key_for(e, query, name);
    struct found *found = map_get(&source->found, key);
    matches all = {0};

    if (found) {
        e->too_costly |= found->too_costly;
        return found;
    }
    map_put(source->arena, &source->found, str_copy(source->arena, key),
            found = NEW(source->arena, struct found));
    if (finder_applies(&query->finder, source->version.file) &&
        holds_words_of(source, &query->finder))
        found->too_costly =
            *name ? !find_tokens(source, query->finder.patterns.items, str_of(name), &all)
            : query->any_will_do ? !find_any(source, &query->finder, &e->pack->assumed, &all)
                                 : !find_lazily(source, &query->finder, NULL, &all);
    e->too_costly |= found->too_costly;
    found->list = (matches){all.items, 0, all.capacity};
    EACH (match, all)
        if (!source_rules_out(source, match->start, &e->pack->assumed)) {
            found->longest = MAX(found->longest, match->end - match->start);
            all.items[found->list.count++] = *match;
        }
    return found;
}

/* NULL if it cannot be read. */
static struct source *open_source(struct arena *arena, struct tree *tree, struct file *file)
{
    struct str text;

    return file_read(tree, file, arena, &text, &(struct error){0})
               ? source_open(arena, tree, (struct version){.file = file}, text)
               : NULL;
}

static void keep(struct knowledge *knowledge, struct source *source)
{
    map_put(&knowledge->arena, &knowledge->sources, file_key(source->version.file), source);
    knowledge->kept_bytes += source->text.len;
}

struct source *other_source(struct evaluation *e, struct tree *tree, struct file *file)
{
    struct source *source = map_get(&e->knowledge->sources, file_key(file));

    if (!source && (source = open_source(&e->knowledge->arena, tree, file)))
        keep(e->knowledge, source);
    if (source)
        source_lex(source);
    return source;
}

/* Another file stays in memory only when something was found in it. */
static const struct found *found_elsewhere(struct evaluation *e, const struct query *query,
                                           struct tree *tree, struct file *file)
{
    struct knowledge *knowledge = e->knowledge;
    const uint64_t parts[] = {query->identity, (uintptr_t)e->pack, file->id,
                              str_hash(str_of(sought_name(e, query)))};
    const struct str key = {(const char *)parts, sizeof parts};
    const struct found *found = map_get(&knowledge->found, key);
    struct source *source = map_get(&knowledge->sources, file_key(file));

    if (found)
        return found;
    found = source ? found_in(e, query, source) : &nothing;
    if (!source) {
        struct arena *own = NEW(&knowledge->arena, struct arena);

        if ((source = open_source(own, tree, file)))
            found = found_in(e, query, source);
        if (source && (found->list.count || found->too_costly)) {
            keep(knowledge, source);
            PUSH(&knowledge->arena, knowledge->source_arenas, own);
        } else {
            found = &nothing;
            arena_release(own);
        }
    }
    map_put(&knowledge->arena, &knowledge->found, str_copy(&knowledge->arena, key), found);
    return found;
}

void knowledge_release(struct knowledge *knowledge)
{
    EACH (arena, knowledge->source_arenas)
        arena_release(*arena);
    arena_release(&knowledge->arena);
}

/* Matches point from one source into another, so all go together. What one file needs always
 * fits twice, or each file would read it all again. */
void knowledge_trim(struct knowledge *knowledge)
{
    enum { TEXT_KEPT = 1 << 20 };

    knowledge->largest_step =
        MAX(knowledge->largest_step, knowledge->kept_bytes - knowledge->bytes_at_trim);
    if (knowledge->kept_bytes > MAX(TEXT_KEPT, 2 * knowledge->largest_step)) {
        knowledge_release(knowledge);
        *knowledge = (struct knowledge){
            knowledge->sema,    knowledge->sieves,   knowledge->matching,
            knowledge->answers, knowledge->evidence, .largest_step = knowledge->largest_step};
    }
    knowledge->bytes_at_trim = knowledge->kept_bytes;
}

/* The same for every source of a folder, so the thread keeps them. */
static const files *candidate_files(struct evaluation *e, const struct query *query,
                                    const struct source *source, struct sieve *sieve)
{
    struct tree *tree = source->tree;
    const bool nearby = query->scope == SCOPE_FOLDER;
    const char *folder = nearby ? path_folder(e->arena, source->version.file->path) : "";
    const struct str key = key_for(e, query, str_concat(e->arena, S("files in "), str_of(folder)));
    struct file_set candidates = {.arena = e->arena};
    files *list = map_get(&e->knowledge->matching, key);

    if (list)
        return list;
    map_put(lasting(), &e->knowledge->matching, str_copy(lasting(), key),
            list = NEW(lasting(), files));
    if (!nearby)
        sift_tree(sieve);
    EACH (file, *tree_files(tree)) {
        if (nearby ? !path_below(folder, (*file)->path) : !sieve_passes(sieve, *file))
            continue;
        if (file_language(tree, *file) == LANGUAGE_CUDA && nearby)
            graph_add_included(tree, *file, NULL, &candidates);
        file_set_add(&candidates, *file);
    }
    EACH (file, candidates.list)
        if (sieve_passes(sieve, *file))
            PUSH(lasting(), *list, *file);
    return list;
}

static void add_matches(struct arena *arena, struct around *around, const struct found *more)
{
    EACH (match, more->list)
        PUSH(arena, around->list, *match);
    around->too_costly |= more->too_costly;
}

static bool always_captures(const struct finder *finder, struct str name)
{
    EACH (pattern, finder->patterns) {
        bool takes = pattern->kind == PATTERN_REGEX && !finder_sees_comments(finder) &&
                     group_takes_whole_word(regex_text(pattern->regex), name);

        EACH (element, pattern->elements)
            takes |= element->kind == ELEMENT_ONE && str_eq(element->text, name);
        if (!takes)
            return false;
    }
    return finder->language == LANGUAGE_CUDA;
}

/* A word that every match must hold, since it must take a bound capture's text again; or none. */
static struct str bound_word(const struct evaluation *e, const struct finder *finder)
{
    struct str word = S("");

    EACH (capture, e->captures)
        if (!str_is(capture->name, "_") && always_captures(finder, capture->name))
            next_word(&(struct str){capture->text.ptr, capture->text.len}, &word);
    return word;
}

struct around *around_of(struct evaluation *e, const struct query *query, struct source *source)
{
    const struct str word = bound_word(e, &query->finder);
    const struct str key = key_for(e, query, str_cstr(e->arena, word));
    struct around *around = map_get(&source->around, key);

    if (!around) {
        map_put(source->arena, &source->around, str_copy(source->arena, key),
                around = NEW(source->arena, struct around));
        around->word = str_copy(source->arena, word);
        add_matches(source->arena, around, found_in(e, query, source));
    }
    e->too_costly |= around->too_costly;
    return around;
}

static bool is_worth_a_look(const struct evaluation *e, const struct query *query,
                            const struct source *source, const struct around *around,
                            struct file *file)
{
    return file != source->version.file && sieve_passes(around->sieve, file) &&
           (query->finder.paths.count || !e->pack->header_generated ||
            !pack_has_header(e->pack, file->name)) &&
           (!around->word.len || file_language(source->tree, file) != LANGUAGE_CUDA ||
            file_may_hold(source->tree, file, around->word));
}

bool look_further(struct evaluation *e, const struct query *query, struct source *source,
                  struct around *around)
{
    const size_t known = around->list.count;

    if (!around->others) {
        around->sieve = sieve_for(e->knowledge->sieves, source->tree, query, e->pack);
        around->others =
            query->scope == SCOPE_INCLUDES ? &index_included(source_index(source))->list
            : query->scope == SCOPE_UNIT   ? &index_related(source_index(source))->list
                                           : candidate_files(e, query, source, around->sieve);
    }
    while (around->list.count == known && around->next < around->others->count) {
        struct file *file = around->others->items[around->next++];

        if (!is_worth_a_look(e, query, source, around, file))
            continue;
        const struct found *found = found_elsewhere(e, query, source->tree, file);
        add_matches(source->arena, around, found);
        e->too_costly |= found->too_costly;
        if (!found->list.count && !found->too_costly && !*sought_name(e, query))
            sieve_strike_out(around->sieve, file);
    }
    return around->list.count > known;
}

bool looks_at_known_files(struct evaluation *e, const struct query *query, struct tree *tree)
{
    if (query->scope != SCOPE_TREE || !query->finder.paths.count)
        return false;
    const struct str key = key_for(e, query, "known files");
    const char *answer = map_get(&e->knowledge->matching, key);
    if (!answer) {
        answer = "yes";
        EACH (file, *tree_files(tree))
            if (!has_final_language(*file) && finder_takes_name(&query->finder, *file))
                answer = "";
        map_put(lasting(), &e->knowledge->matching, str_copy(lasting(), key), answer);
    }
    return *answer;
}

enum truth *kept_answer(struct evaluation *e, const struct test *call, struct source *source)
{
    if (!source || e->trace || call->binds.count || call_extent(call) == ABOUT_MATCH)
        return NULL;
    const struct test *body = &call->call->body;
    /* Calls that are alike share the parts of one body. */
    const void *const parts[] = {body->children.count ? body->children.items : body, e->pack};
    const struct str key = {(const char *)parts, sizeof parts};
    const bool is_general = call_extent(call) == ABOUT_TREE && !source->version.text.ptr;
    struct map *answers = is_general ? &e->knowledge->answers : &source->answers;
    struct arena *arena = is_general ? lasting() : source->arena;
    enum truth *answer = map_get(answers, key);

    if (!answer) {
        map_put(arena, answers, str_copy(arena, key), answer = NEW(arena, enum truth));
        *answer = UNKNOWN;
    }
    return answer;
}
