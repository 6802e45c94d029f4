#include "fix/rename/occurrences.h"
#include "base/fs.h"

static bool holds_one(struct str text, const strings *names)
{
    EACH (name, *names)
        if (str_find(text, str_of(*name)) != NOT_FOUND)
            return true;
    return false;
}

static bool is_one(struct str word, const strings *names)
{
    EACH (name, *names)
        if (str_is(word, *name))
            return true;
    return false;
}

static void add_occurrences(struct occurrences *all, struct file *file, struct str text,
                            const strings *names)
{
    struct arena *arena = &all->arena;
    struct holder *holder = NEW(arena, struct holder);
    const struct tokens *tokens = &holder->tokens;
    const struct facts nothing = facts_unknown(),
                       *unknown = arena_copy(arena, &nothing, sizeof nothing);

    *holder = (struct holder){{.file = file},
                              lex(arena, LANGUAGE_CUDA, text),
                              .index = {arena, all->plan->tree, file, tokens}};
    for (size_t at = 1; at + 1 < tokens->count; at++)
        if (token_kind(tokens, at) == TOKEN_NAME && token_kind(tokens, at - 1) != TOKEN_DIRECTIVE &&
            is_one(token_text(tokens, at), names)) {
            PUSH(arena, all->list, NEW(arena, struct occurrence));
            *LAST(all->list) = (struct occurrence){holder,
                                                   at,
                                                   {tokens->items[at].start, tokens->items[at].end},
                                                   token_text(tokens, at),
                                                   .facts = unknown};
            holder->count++;
        }
    if (!holder->count)
        return;
    PUSH(arena, all->holders, holder);
    map_put(arena, &all->by_file, file_key(file), holder);
}

void occurrences_find(struct occurrences *all, const strings *names)
{
    struct tree *tree = all->plan->tree;
    size_t first = 0;

    EACH (file, *tree_files(tree)) {
        struct arena scratch = {0};
        struct str text;

        if (file_language(tree, *file) == LANGUAGE_CUDA &&
            file_read(tree, *file, &scratch, &text, &(struct error){0}) && holds_one(text, names))
            add_occurrences(all, *file, fs_padded(&all->arena, text), names);
        arena_release(&scratch);
    }
    EACH (holder, all->holders) {
        (*holder)->first = all->list.items + first;
        first += (*holder)->count;
    }
}

void occurrences_resolve(struct occurrences *all)
{
    struct sema *sema = all->plan->sema;

    EACH (each, all->list)
        if ((*each)->is_asked)
            sema_ask_about(sema, &(*each)->holder->version, (*each)->bytes, TOPIC_NAME);
    sema_answer(sema);
    EACH (each, all->list)
        if ((*each)->is_asked)
            (*each)->facts =
                sema_ask_about(sema, &(*each)->holder->version, (*each)->bytes, TOPIC_NAME);
}

struct occurrence *occurrence_at(const struct occurrences *all, const struct file *file,
                                 uint32_t offset)
{
    const struct holder *holder = file ? map_get(&all->by_file, file_key(file)) : NULL;
    size_t at;

    if (!holder)
        return NULL;
    FIRST_WHERE(at, holder->count, holder->first[at]->bytes.start >= offset);
    return at < holder->count && holder->first[at]->bytes.start == offset ? holder->first[at]
                                                                          : NULL;
}

const struct index_symbol *symbol_declared_at(struct index_view *view, struct str name,
                                              uint32_t offset)
{
    const struct index_symbol *symbol = map_get(&index_summary(view, view->file)->symbols, name);

    while (symbol && symbol->offset != offset)
        symbol = symbol->earlier;
    return symbol;
}

const struct index_symbol *symbol_declared(const struct occurrence *occurrence)
{
    return symbol_declared_at(&occurrence->holder->index, occurrence->name,
                              occurrence->bytes.start);
}

const char *occurrence_label(const struct occurrences *all, const struct occurrence *occurrence)
{
    struct line_counter counter = {.text = occurrence->holder->tokens.text};

    return format(lasting(), "%s:%u", file_label(all->plan->tree, occurrence->holder->version.file),
                  position_of(&counter, occurrence->bytes.start).line);
}

static struct str key_of(struct arena *arena, const struct declared *declared)
{
    return str_of(format(arena, "%s %u %s", declared->name, declared->offset, declared->path));
}

void family_add(struct family *family, const struct declared *declared)
{
    if (map_add(family->arena, &family->keys, key_of(family->arena, declared)))
        PUSH(family->arena, family->members, declared);
}

bool family_has(const struct family *family, const struct declared *declared)
{
    return map_get(&family->keys, key_of(family->arena, declared));
}

static void join_if_related(struct family *family, const struct referent *referent)
{
    bool is_related = family_has(family, &referent->self);

    EACH (base, referent->overrides)
        is_related = is_related || family_has(family, base);
    if (!is_related)
        return;
    family_add(family, &referent->self);
    EACH (base, referent->overrides)
        family_add(family, base);
}

void family_close(struct family *family, const struct occurrences *all)
{
    for (size_t known = 0; known < family->members.count;) {
        known = family->members.count;
        EACH (each, all->list)
            EACH (referent, (*each)->facts->referents)
                if (referent->overrides.count)
                    join_if_related(family, referent);
    }
}
