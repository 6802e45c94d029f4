/* The uniformity of expressions. */
#include "model/functions/callees.h"
#include "model/warps/values.h"
#include "syntax/phrase/syntax.h"

static const char same_in_a_block[] = "blockIdx blockDim gridDim warpSize";
static const char votes[] =
    "__ballot __any __all __syncthreads_count __syncthreads_and __syncthreads_or";
static const char masked_votes[] = "__ballot_sync __any_sync __all_sync";

static struct lane_spread inner_spread(struct routine routine, struct range span, bool refines)
{
    return refines ? expression_spread(routine, span) : spread_by_names(routine, span, false);
}

/* A name that a macro takes for a constant may be a variable where the macro is used. */
static bool uses_local(const struct function *user, const struct function *macro)
{
    EACH (variable, macro->variables)
        EACH (local, user->variables)
            if (!(*variable)->declared_at && (*local)->declared_at &&
                str_eq((*local)->name, (*variable)->name))
                return true;
    return false;
}

/* What the definitions that the name at `at` may mean give for its arguments. */
static struct lane_spread result_spread(struct routine routine, size_t at, bool is_builtin,
                                        bool refines)
{
    const size_t opener = call_opener(routine.function->tokens, at);
    const callees *all = callees_at(routine.file, at);
    struct lane_spread inner = {0};
    struct arena scratch = {0};
    bool defined = is_builtin;

    EACH (each, *all) {
        const struct declaration *callee = *each;

        if (!callee->is_defined || inner.differs)
            continue;
        const struct function *body = declared_function(callee);
        const struct function_spread *summary = spread_of((struct routine){callee->file, body});
        const bool fits = summary->complete && !callee->opener == !opener &&
                          !(callee->is_macro && uses_local(routine.function, body));
        inner = spread_join(inner, fits ? summary->result : DIFFERS);
        defined = true;
    }
    struct lane_spread result = {inner.differs || !defined, 0, inner.shape};
    const ranges items =
        opener ? bracket_items(&scratch, routine.function->tokens, opener) : (ranges){0};
    for (size_t i = 0; i < items.count && !result.differs; i++)
        if (is_builtin || (i < PARAMETER_LIMIT && inner.parameters >> i & 1))
            result = spread_join(result, inner_spread(routine, items.items[i], refines));
    arena_release(&scratch);
    return result;
}

static bool names_all_lanes(const struct tokens *tokens, size_t at)
{
    const struct str text = token_text(tokens, at);

    return token_is(tokens, at + 1, ",") && text.len >= 10 &&
           str_eq_nocase(str_slice(text, 0, 10), S("0xffffffff"));
}

static struct lane_spread call_spread(struct routine routine, size_t name, size_t opener,
                                      bool refines)
{
    const struct tokens *tokens = routine.function->tokens;
    const struct c_variable *variable = variable_at(routine.function, name);
    const struct str callee = token_text(tokens, name);

    if (token_among(tokens, name - 1, ". ->") || (variable && variable->declared_at))
        return DIFFERS;
    if (str_among(callee, votes) ||
        (str_among(callee, masked_votes) && names_all_lanes(tokens, opener + 1)))
        return (struct lane_spread){0};
    if (!str_is(callee, "__shfl"))
        return result_spread(
            routine, name,
            is_type_word(tokens, name) || builtin_named(callee) == BUILTIN_ARITHMETIC, refines);
    /* All lanes read the same one, unless a width parts the warp. */
    struct arena scratch = {0};
    const ranges items = bracket_items(&scratch, tokens, opener);
    const struct lane_spread lane =
        items.count == 2 ? inner_spread(routine, items.items[1], refines) : DIFFERS;
    arena_release(&scratch);
    return lane;
}

static struct lane_spread name_spread(struct routine routine, size_t at)
{
    const struct c_variable *variable = variable_at(routine.function, at);
    const struct tokens *tokens = routine.function->tokens;

    if (!variable && token_is(tokens, at - 1, "::") && !token_among(tokens, at + 1, ":: <"))
        return (struct lane_spread){
            .differs = token_is(tokens, at, "threadIdx") ||
                       meaning_of(routine.file, token_text(tokens, at))->is_variable};
    if (!variable)
        return (struct lane_spread){0};
    const struct lane_spread own = spread_of(routine)->variables[variable->index];
    if (variable->declared_at || own.differs || str_among(variable->name, same_in_a_block) ||
        builtin_named(variable->name) == BUILTIN_ARITHMETIC || is_template_parameter(tokens, at))
        return own;
    if (str_is(variable->name, "threadIdx") || local_declaration(routine.file, at))
        return DIFFERS;
    const struct meaning *meaning = meaning_of(routine.file, variable->name);
    if (meaning->is_macro)
        return spread_join(own, result_spread(routine, at, false, false));
    /* A name in capitals that no file defines comes from the command line. */
    return meaning->is_constant || (looks_like_macro(variable->name) && !meaning->is_variable)
               ? own
               : DIFFERS;
}

struct lane_spread spread_by_names(struct routine routine, struct range span, bool refines)
{
    const struct tokens *tokens = routine.function->tokens;
    struct lane_spread spread = {0};

    for (size_t at = span.start; at < span.end && !spread.differs; at++) {
        const size_t opener = call_opener(tokens, at);

        if (token_kind(tokens, at) == TOKEN_DIRECTIVE) {
            at = tokens->items[at].partner;
        } else if (opener) {
            if (!token_among(tokens, at, "sizeof alignof decltype"))
                spread = spread_join(spread, is_plain_name(tokens, at)
                                                 ? call_spread(routine, at, opener, refines)
                                                 : (struct lane_spread){0});
            at = is_plain_name(tokens, at) || token_is(tokens, at, "sizeof")
                     ? tokens->items[opener].partner
                     : at;
        } else if (token_kind(tokens, at) == TOKEN_NAME) {
            spread = spread_join(spread, name_spread(routine, at));
        } else {
            spread.differs |= token_among(tokens, at, "[ -> ->* ##") ||
                              (token_is(tokens, at, "*") && !ends_operand(tokens, at - 1));
        }
    }
    return spread;
}

struct lane_spread expression_spread(struct routine routine, struct range span)
{
    const struct lane_spread spread = spread_by_names(routine, span, true);

    if (!spread.differs)
        return spread;
    const struct lane_value value = proven_value(routine, span, false);
    return is_same_in_all(&value) ? value.spread : spread;
}

bool is_macro_loop(struct routine routine, const struct statement *statement)
{
    const struct tokens *tokens = routine.function->tokens;

    if (statement->kind != STATEMENT_HEADED || statement->child->next ||
        statement->head.end > unit_end(tokens, statement->start + 1))
        return false;
    const struct meaning *meaning = meaning_of(routine.file, token_text(tokens, statement->start));
    EACH (macro, meaning->declarations) {
        const struct function *body = macro->is_macro ? declared_function(macro) : NULL;
        size_t loops = 0, branches = 0;

        if (body)
            EACH (inner, body->statements) {
                loops += (*inner)->kind == STATEMENT_LOOP;
                branches += (*inner)->kind == STATEMENT_IF || (*inner)->kind == STATEMENT_SWITCH;
            }
        if (loops != 1 || branches)
            return false;
    }
    return meaning->is_macro;
}
