#include "model/functions/macros.h"
#include "model/functions/callees.h"
#include "syntax/phrase/syntax.h"

enum { DEPTH_LIMIT = 4 };

static enum macro_role role_within(struct program_file *file, struct str name, unsigned depth);

static enum macro_role role_of(const struct call_site *macro, unsigned depth)
{
    const struct tokens *tokens = macro->file->functions.tokens;
    const struct range body = macro_body(tokens, macro->name);
    const size_t last = body.end - 1;
    int open = 0;

    for (size_t at = body.start; at < body.end; at++)
        open += token_is(tokens, at, "{") - token_is(tokens, at, "}");
    if (open)
        return open > 0 ? MACRO_OPENS_BLOCK : MACRO_CLOSES_BLOCK;
    const size_t word = token_is(tokens, last, ")") && tokens->items[last].partner
                            ? tokens->items[last].partner - 1
                            : last;
    if (word < body.start || !is_word(*token_text(tokens, word).ptr))
        return MACRO_PLAIN;
    if (token_among(tokens, word, "if constexpr") && word < last)
        return MACRO_HEADS_IF;
    if (token_among(tokens, word, "for switch else") ||
        (token_is(tokens, word, "while") && !token_among(tokens, word - 1, "} ;")))
        return MACRO_HEADS_OTHER;
    return depth < DEPTH_LIMIT && token_kind(tokens, word) == TOKEN_NAME
               ? role_within(macro->file, token_text(tokens, word), depth + 1)
               : MACRO_PLAIN;
}

static enum macro_role role_within(struct program_file *file, struct str name, unsigned depth)
{
    const call_sites *macros = macros_named(file, name);
    enum macro_role role = MACRO_PLAIN;

    EACH (macro, *macros)
        role = role ? role : role_of(macro, depth);
    return role;
}

enum macro_role macro_role(struct program_file *file, struct str name)
{
    return role_within(file, name, 0);
}

static const struct function *model_of(const struct call_site *macro)
{
    return function_defined_at(&macro->file->functions, macro->name);
}

typedef LIST(const struct function *) definitions;

/* Adds the definitions of the macro, and of all that those use. */
static void add_definitions(struct arena *arena, struct program_file *file, struct str name,
                            struct map *seen, definitions *all)
{
    const call_sites *macros = macros_named(file, name);

    if (!macros->count || !map_add(arena, seen, name))
        return;
    EACH (macro, *macros) {
        const struct function *model = model_of(macro);

        PUSH(arena, *all, model);
        EACH (variable, model->variables)
            if (!(*variable)->declared_at)
                add_definitions(arena, file, (*variable)->name, seen, all);
    }
}

static definitions definitions_of(struct arena *arena, struct program_file *file, struct str name)
{
    definitions all = {0};

    add_definitions(arena, file, name, &(struct map){0}, &all);
    return all;
}

/* What the head of a statement declares hides its namesakes in the body. */
static bool is_changed_for_user(const struct function *macro, const struct c_variable *variable)
{
    if (variable->declared_at)
        return variable->parameter < 0 && macro_role(macro->file, function_name(macro));
    EACH (change, variable->changes)
        if (change->access != ACCESS_PASS || call_may_change(macro, variable, change))
            return true;
    return false;
}

static int compare_places(const void *a, const void *b)
{
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static bool any_changes(const definitions *macros, struct str name)
{
    EACH (macro, *macros)
        EACH (variable, (*macro)->variables)
            if (str_eq((*variable)->name, name) && is_changed_for_user(*macro, *variable))
                return true;
    return false;
}

struct macro_use {
    const struct c_variable *name;
    definitions all;
};

/* Those of one function. */
struct macro_uses {
    LIST(struct macro_use) list;
    struct map changes; /* by a variable's name, once asked for */
};

static struct macro_uses *macro_uses_of(const struct function *function)
{
    struct program *program = function->file->program;
    struct macro_uses *uses = map_get(&program->macro_changes, function_key(function));

    if (uses)
        return uses;
    map_put(program->arena, &program->macro_changes, function_key(function),
            uses = NEW(program->arena, struct macro_uses));
    EACH (variable, function->variables) {
        const definitions all =
            (*variable)->declared_at
                ? (definitions){0}
                : definitions_of(program->arena, function->file, (*variable)->name);

        if (all.count)
            PUSH(program->arena, uses->list, {*variable, all});
    }
    return uses;
}

const token_places *changes_by_macros(const struct function *function, struct str name)
{
    struct arena *arena = function->file->program->arena;
    struct macro_uses *uses = macro_uses_of(function);
    token_places *places = map_get(&uses->changes, name);

    if (places)
        return places;
    map_put(arena, &uses->changes, str_copy(arena, name), places = NEW(arena, token_places));
    EACH (use, uses->list)
        if (any_changes(&use->all, name))
            EACH (mention, use->name->mentions)
                PUSH(arena, *places, mention->at);
    SORT(*places, compare_places);
    return places;
}

bool expands_pure(struct program_file *file, struct range span)
{
    const struct tokens *tokens = file->functions.tokens;
    struct arena scratch = {0};
    bool pure = is_pure(tokens, span.start, span.end);

    for (size_t at = span.start; pure && at < span.end; at++) {
        const definitions all = token_kind(tokens, at) == TOKEN_NAME && !local_declaration(file, at)
                                    ? definitions_of(&scratch, file, token_text(tokens, at))
                                    : (definitions){0};

        EACH (macro, all)
            pure &= is_pure((*macro)->tokens, (*macro)->body->start, (*macro)->end);
    }
    arena_release(&scratch);
    return pure;
}

void add_free_names(struct arena *arena, struct program_file *file, struct str macro,
                    strings *names)
{
    const definitions all = definitions_of(arena, file, macro);

    EACH (definition, all)
        EACH (variable, (*definition)->variables)
            if (!(*variable)->declared_at)
                strings_add_new(arena, names, str_cstr(arena, (*variable)->name));
}
