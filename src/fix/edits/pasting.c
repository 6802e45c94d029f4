#include "fix/edits/pasting.h"
#include "base/fs.h"
#include "match/reach.h"

/* Stands for the argument in each expansion, so that it is told from its namesakes. */
#define TRACED "cushift_traced_argument"

struct tracing {
    struct index_view *index;
    struct arena arena;
    unsigned expansions_left;
};

/* No macro names so many parameters, and to trace each of a long table would take quadratic time.
 */
static bool lies_amid_table(const struct tokens *tokens, size_t at)
{
    enum { MOST_PARAMETERS = 127 };
    const size_t opener = tokens->items[at].parent;
    size_t commas = 0;

    for (size_t i = opener + 1; i < at && commas < MOST_PARAMETERS; i++)
        if (token_is(tokens, i, "(") && tokens->items[i].partner)
            i = tokens->items[i].partner;
        else
            commas += token_is(tokens, i, ",");
    return commas == MOST_PARAMETERS && at + 1 != tokens->items[opener].partner;
}

/* The name of the call in which the token starts or ends an argument, or 0. */
static size_t callee_touching(const struct tokens *tokens, size_t at)
{
    const size_t opener = tokens->items[at].parent;

    return token_is(tokens, opener, "(") && tokens->items[opener].partner &&
                   token_kind(tokens, opener - 1) == TOKEN_NAME &&
                   (token_among(tokens, at - 1, "( ,") || token_among(tokens, at + 1, ", )"))
               ? opener - 1
               : 0;
}

/* The call, with the token `at` as TRACED and its other tokens as they are. */
static struct tokens traced_call(struct arena *arena, const struct tokens *tokens, size_t callee,
                                 size_t at)
{
    struct buf text = {.arena = arena};

    for (size_t i = callee; i <= tokens->items[callee + 1].partner; i++)
        buf_printf(&text, "%.*s ", SPAN(i == at ? S(TRACED) : token_text(tokens, i)));
    return lex(arena, LANGUAGE_CUDA, fs_padded(arena, buf_str(&text)));
}

static bool is_pasted(struct tracing *t, const struct tokens *tokens, size_t at, unsigned depth);

static bool is_pasted_further_on(struct tracing *t, const struct macro *macro,
                                 const struct tokens *call, unsigned depth)
{
    size_t end;
    const struct str text = macro_expand(&t->arena, macro, call, 1, &end);

    if (!text.ptr)
        return false;
    /* A macro without parameters leaves the arguments to the name that it stands for. */
    const char *whole = str_concat(&t->arena, text, str_from(call->text, call->items[end].start));
    const struct tokens inner = lex(&t->arena, LANGUAGE_CUDA, fs_padded(&t->arena, str_of(whole)));
    for (size_t i = 1; i < inner.count; i++)
        if (token_is(&inner, i, TRACED) && is_pasted(t, &inner, i, depth))
            return true;
    return false;
}

/* `depth` says through how many more macros to follow it. */
static bool is_pasted(struct tracing *t, const struct tokens *tokens, size_t at, unsigned depth)
{
    const size_t callee = callee_touching(tokens, at);

    if (!callee || lies_amid_table(tokens, at))
        return false;
    const macro_list *macros = index_macros(t->index, token_text(tokens, callee));
    const struct tokens call = macros->count && depth && t->expansions_left
                                   ? traced_call(&t->arena, tokens, callee, at)
                                   : (struct tokens){0};
    EACH (macro, *macros) {
        if (macro_argument_fate(*macro, tokens, callee, at) == ARGUMENT_PASTED)
            return true;
        if (!depth || !t->expansions_left)
            continue;
        t->expansions_left--;
        if (is_pasted_further_on(t, *macro, &call, depth - 1))
            return true;
    }
    return false;
}

bool is_pasted_argument(const struct capture *place, bool stays_a_macro)
{
    enum { DEPTH_LIMIT = 8, EXPANSION_LIMIT = 100 };
    struct source *source = place->source;
    const struct range span = source_tokens(source, place->start, place->end);
    struct tracing t = {source_index(source), .expansions_left = EXPANSION_LIMIT};
    const bool pasted = source->tokens.language == LANGUAGE_CUDA && span.end == span.start + 1 &&
                        is_pasted(&t, &source->tokens, span.start, stays_a_macro ? 0 : DEPTH_LIMIT);

    arena_release(&t.arena);
    return pasted;
}
