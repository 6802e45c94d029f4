/* Which overload a user's parameter list names, and which overloads a call can reach. */
#include "base/fs.h"
#include "fix/rename/occurrences.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/syntax.h"

/* What a parameter list may leave out, as long as it fits only one overload. */
enum { WITHOUT_SCOPES = 1, WITHOUT_QUALIFIERS = 2, LENIENCIES = 4 };

referent_list referents_named(struct occurrences *all, const char *name)
{
    struct family seen = {.arena = &all->arena};
    referent_list list = {0};

    EACH (each, all->list)
        EACH (referent, (*each)->facts->referents)
            if ((same(referent->self.name, name) || same(referent->name_in_enum, name)) &&
                !family_has(&seen, &referent->self)) {
                family_add(&seen, &referent->self);
                PUSH(&all->arena, list, referent);
            }
    return list;
}

/* Without its name and default, and with one spelling for `T const &` and `const T &`, or `long
 * int` and `long`. */
static void add_parameter(struct buf *key, const struct tokens *tokens, size_t start, size_t end,
                          unsigned leniency)
{
    bool is_const = false, has_type = false;

    for (size_t at = start; at < end && !token_is(tokens, at, "="); at++) {
        const bool is_scope = token_is(tokens, at, "::") || token_is(tokens, at + 1, "::");
        const bool ends_declarator =
            at + 1 == end || token_among(tokens, at + 1, "[ =") ||
            (token_is(tokens, at + 1, ")") && token_among(tokens, at - 1, "* &"));
        const bool is_name = ends_declarator && has_type && is_identifier(tokens, at) &&
                             !token_is(tokens, at - 1, "::");

        if (token_is(tokens, at, "const")) {
            is_const = true;
        } else if (!is_name && !(is_scope && leniency & WITHOUT_SCOPES) &&
                   !token_among(tokens, at, "struct class enum typename __restrict __restrict__") &&
                   !(token_is(tokens, at, "int") &&
                     token_among(tokens, at - 1, "unsigned long short"))) {
            if (token_among(tokens, at, "* & && , < >") && is_const)
                buf_adds(key, "const ");
            is_const &= !token_among(tokens, at, "* & && , < >");
            buf_printf(key, "%.*s ", SPAN(token_text(tokens, at)));
            has_type = true;
        }
    }
}

/* The same text for the usual spellings of one parameter list. */
static const char *key_of(struct arena *arena, const char *list, unsigned leniency)
{
    const struct tokens tokens = lex(arena, LANGUAGE_CUDA, fs_padded(arena, str_of(list)));
    const size_t closer = tokens.items[1].partner;
    struct buf key = {.arena = arena};

    buf_adds(&key, "(");
    for (size_t start = 2, end; start < closer; start = end + 1) {
        for (end = start; end < closer && !token_is(&tokens, end, ",");)
            end = unit_end(&tokens, end);
        if (closer != 3 || !token_is(&tokens, start, "void"))
            add_parameter(&key, &tokens, start, end, leniency);
        buf_adds(&key, end < closer ? ", " : "");
    }
    for (size_t at = closer + 1; at + 1 < tokens.count && !(leniency & WITHOUT_QUALIFIERS); at++)
        if (token_among(&tokens, at, "const & &&"))
            buf_printf(&key, ") %.*s", SPAN(token_text(&tokens, at)));
    return key.ptr;
}

referent_list overloads_fitting(struct arena *arena, const referent_list *list,
                                const char *parameters)
{
    const unsigned tries =
        str_ends(str_trim(str_of(parameters)), ")") ? LENIENCIES : WITHOUT_QUALIFIERS;
    referent_list fitting = {0};
    strings types = {0};

    if (!*parameters)
        return *list;
    for (unsigned leniency = 0; leniency < tries && !types.count; leniency++) {
        const char *wanted = key_of(arena, parameters, leniency);

        EACH (each, *list) {
            const struct overload *overload = &(*each)->overload;

            if (*overload->written && (same(wanted, key_of(arena, overload->written, leniency)) ||
                                       same(wanted, key_of(arena, overload->canonical, leniency))))
                PUSH(arena, types, overload->canonical);
        }
    }
    /* Units may declare one function each in their own spelling. */
    EACH (each, *list)
        if (strings_have(&types, (*each)->overload.canonical))
            PUSH(arena, fitting, *each);
    return fitting;
}

strings overload_labels(struct arena *arena, const referent_list *list)
{
    struct map seen = {0};
    strings labels = {0};

    EACH (each, *list)
        if (*(*each)->overload.written &&
            map_add(arena, &seen, str_of((*each)->overload.canonical)))
            PUSH(arena, labels,
                 format(arena, "%s%s", (*each)->self.name, (*each)->overload.written));
    return labels;
}

/* False if it is no call, or if a pack or a macro hides how many arguments it has. A comma between
 * < and > counts only for the end of the range. */
static bool count_arguments(const struct occurrence *call, struct range *count)
{
    const struct tokens *tokens = &call->holder->tokens;
    const size_t opener =
        token_is(tokens, call->at + 1, "<") ? unit_end(tokens, call->at + 1) : call->at + 1;
    const size_t closer = tokens->items[opener].partner;

    if (!token_is(tokens, opener, "(") || !closer)
        return false;
    count->start = count->end = closer > opener + 1;
    for (size_t at = opener + 1, unit = at; at < closer; at++) {
        if (tokens->items[at].parent == opener) {
            if (token_among(tokens, at, "... __VA_ARGS__") ||
                token_kind(tokens, at) == TOKEN_DIRECTIVE ||
                (token_kind(tokens, at) == TOKEN_NAME &&
                 index_has_macro(&call->holder->index, token_text(tokens, at))))
                return false;
            count->end += token_is(tokens, at, ",");
        }
        if (at == unit) {
            count->start += token_is(tokens, at, ",");
            unit = unit_end(tokens, at);
        }
    }
    return true;
}

static bool takes(const struct occurrence *call, const struct overload *overload)
{
    struct range count;

    return !count_arguments(call, &count) ||
           (count.start <= overload->most && overload->least <= count.end);
}

bool may_call(const struct occurrence *occurrence, const struct referent *function)
{
    /* What libclang has chosen needs no second opinion. */
    if (!occurrence->facts->is_overload_set)
        EACH (referent, occurrence->facts->referents)
            if (same_declaration(&referent->self, &function->self))
                return true;
    return takes(occurrence, &function->overload);
}

/* Whether a build may have the call and lack the declaration. */
static bool is_conditional(struct tree *tree, const struct occurrence *declaration,
                           const struct occurrence *call)
{
    const struct holder *holder = declaration->holder;
    const struct outline *outline = file_outline(tree, holder->version.file, &holder->tokens.text);
    const int32_t branch = branch_at(outline, declaration->bytes.start);

    return !is_unconditional(outline, branch) &&
           !(call->holder == holder && branch_at(outline, call->bytes.start) == branch);
}

const char *risk_from_overloads(const struct occurrences *all, const struct rename_job *job,
                                const struct occurrence *call)
{
    struct tree *tree = all->plan->tree;
    const char *risk = NULL;
    bool has_rival = false;

    if (!job->overloads.count || symbol_declared(call))
        return NULL;
    EACH (each, job->overloads) {
        const struct declared *self = &(*each)->self;
        const struct occurrence *declaration =
            occurrence_at(all, tree_lookup(tree, self->path), self->offset);

        if (!declaration || !takes(call, &(*each)->overload))
            continue;
        has_rival |= !family_has(&job->family, self);
        if ((*each)->overload.is_invalid)
            risk = format(lasting(),
                          "which overload is meant, as that of %s has a type that is not known,",
                          occurrence_label(all, declaration));
        else if (is_conditional(tree, declaration, call))
            risk =
                format(lasting(), "which overload is meant, as only some builds have that of %s,",
                       occurrence_label(all, declaration));
    }
    return has_rival ? risk : NULL;
}
