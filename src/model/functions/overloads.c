#include "model/functions/overloads.h"
#include "base/text.h"
#include "syntax/phrase/syntax.h"

struct gathering {
    struct arena *arena;
    const struct declaration *own;
    bool on_device;   /* it is marked so, and so host code is none of its business */
    struct map taken; /* members and calls, by their name's token */
    struct overloads all;
};

static bool is_taken(const struct gathering *g, const struct program_file *file, size_t at)
{
    const struct token *token = &file->functions.tokens->items[at];

    return map_get(&g->taken, (struct str){(const char *)&token, sizeof(void *)});
}

static void take(struct gathering *g, const struct program_file *file, size_t at)
{
    const struct token *token = &file->functions.tokens->items[at];

    map_put(g->arena, &g->taken,
            str_copy(g->arena, (struct str){(const char *)&token, sizeof(void *)}), token);
}

static void add_member(struct gathering *g, const struct declaration *declaration)
{
    if (is_taken(g, declaration->file, declaration->name) ||
        declaration->is_macro != g->own->is_macro)
        return;
    const enum space space =
        declaration->is_macro ? SPACE_DEVICE : space_of(declaration->file, declaration->name);
    if (declaration != g->own && (space == SPACE_KERNEL || (space == SPACE_HOST && g->on_device)))
        return;
    take(g, declaration->file, declaration->name);
    PUSH(g->arena, g->all.members, declaration);
}

static bool calls_member(const struct gathering *g, const struct call_site *call)
{
    const struct function *caller = routine_at(call->file, call->name).function;
    const callees *meant = callees_at(call->file, call->name);
    bool member = false;

    EACH (callee, *meant)
        member |= is_taken(g, (*callee)->file, (*callee)->name);
    return member && !is_switched_off(call->file, call->name) &&
           (!g->on_device || caller->kind == FUNCTION_MACRO ||
            space_of(call->file, head_of(caller)) != SPACE_HOST);
}

/* Each member may be seen from files that the others are not compiled with. */
static void gather_around(struct gathering *g, const struct declaration *member)
{
    const struct str name = token_text(member->file->functions.tokens, member->name);
    const struct meaning *meaning = meaning_of(member->file, name);
    const struct symbol *symbol = symbol_named(member->file, name);

    EACH (other, meaning->declarations)
        if (str_eq(other->owner, member->owner) &&
            (other->is_macro ||
             other->signature.parameters.count == member->signature.parameters.count))
            add_member(g, other);
    EACH (call, symbol->calls) {
        if (is_taken(g, call->file, call->name) || !calls_member(g, call))
            continue;
        take(g, call->file, call->name);
        PUSH(g->arena, g->all.calls, *call);
        const callees *meant = callees_at(call->file, call->name);
        EACH (callee, *meant)
            add_member(g, *callee);
    }
    g->all.is_referred_to |= symbol->is_addressed || (symbol->is_referred_to && !member->owner.len);
}

static void describe(struct gathering *g, const struct declaration *member)
{
    const struct str name = token_text(member->file->functions.tokens, member->name);
    const struct meaning *meaning = meaning_of(member->file, name);

    EACH (other, meaning->declarations)
        g->all.has_outsiders |=
            str_eq(other->owner, member->owner) && !is_taken(g, other->file, other->name);
    g->all.is_builtin |= !member->is_macro && !member->owner.len && builtin_named(name);
    g->all.constructs |= str_eq(member->owner, name);
    g->all.open |= member->signature.variadic ||
                   (!member->is_macro &&
                    member->signature.parameters.count != g->own->signature.parameters.count);
}

struct overloads overloads_of(struct arena *arena, struct routine routine)
{
    const struct function *function = routine.function;
    const struct meaning *meaning = meaning_of(routine.file, function_name(function));
    struct gathering g = {.arena = arena};

    EACH (declaration, meaning->declarations)
        g.own = is_definition_of(declaration, function) ? declaration : g.own;
    if (!g.own || token_is(function->tokens, g.own->name - 1, "operator"))
        return g.all;
    g.on_device = !g.own->is_macro && space_of(routine.file, g.own->name) != SPACE_HOST;
    add_member(&g, g.own);
    for (size_t i = 0; i < g.all.members.count; i++)
        gather_around(&g, g.all.members.items[i]);
    EACH (member, g.all.members)
        describe(&g, *member);
    return g.all;
}

static struct str types_of(struct arena *arena, const struct declaration *declaration)
{
    const struct tokens *tokens = declaration->file->functions.tokens;
    struct buf types = {.arena = arena};

    EACH (parameter, declaration->signature.parameters) {
        const size_t name = parameter_name(tokens, *parameter, false),
                     value = default_of(tokens, *parameter);

        for (size_t at = parameter->start; at < (value ? value - 1 : parameter->end); at++)
            if (at != name && !token_among(tokens, at, "const __restrict__"))
                buf_printf(&types, "%.*s ", SPAN(token_text(tokens, at)));
        buf_addc(&types, ',');
    }
    return buf_str(&types);
}

bool takes_default(struct arena *arena, const struct overloads *family,
                   const struct declaration *own)
{
    const struct tokens *tokens = own->file->functions.tokens;

    if (token_is(tokens, own->name - 1, "::") || head_has(own, "template") ||
        own->opener > own->name + 1)
        return false;
    EACH (other, family->members) {
        const struct declaration *prototype = *other;
        const bool earlier =
            prototype->file == own->file ? prototype->name < own->name : own->is_defined;

        if (!prototype->is_defined && earlier && str_eq(prototype->owner, own->owner) &&
            (!own->owner.len ||
             (prototype->file == own->file &&
              tokens->items[own->name].parent == tokens->items[prototype->name].parent)) &&
            str_eq(types_of(arena, prototype), types_of(arena, own)))
            return false;
    }
    return true;
}

const char *defaults_left_out(struct arena *arena, const struct overloads *family, size_t count)
{
    struct buf text = {.arena = arena};

    EACH (member, family->members) {
        const struct tokens *tokens = (*member)->file->functions.tokens;
        const struct c_signature *signature = &(*member)->signature;

        if (signature->required > count)
            continue;
        for (size_t i = count; i < signature->parameters.count; i++) {
            const struct range parameter = signature->parameters.items[i],
                               value = bytes_of(
                                   tokens, range_of(default_of(tokens, parameter), parameter.end));

            buf_printf(&text, "%.*s, ",
                       SPAN(text_squeeze(arena, str_slice(tokens->text, value.start, value.end))));
        }
        break;
    }
    return buf_str(&text).ptr;
}
