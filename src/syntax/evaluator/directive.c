#include "syntax/evaluator/directive.h"
#include "base/fs.h"
#include "syntax/lex/words.h"

#include <stdlib.h>

struct directive_reader {
    struct macro_oracle *oracle;
    const struct tokens *tokens;
    size_t at;
};

static bool take_token(struct directive_reader *r, const char *text)
{
    const bool found = token_is(r->tokens, r->at, text);

    r->at += found;
    return found;
}

static struct value take_defined(struct directive_reader *r)
{
    const bool bracketed = take_token(r, "(");
    const struct str name = token_text(r->tokens, r->at);

    r->at += token_kind(r->tokens, r->at) != TOKEN_EDGE;
    if (bracketed)
        take_token(r, ")");
    return name.len ? r->oracle->is_defined(r->oracle, name) : value_open(false);
}

static struct value take_operand(struct directive_reader *r)
{
    if (take_token(r, "defined"))
        return take_defined(r);
    const size_t at = r->at++;
    if (token_kind(r->tokens, at) == TOKEN_NUMBER) {
        const double number = (double)strtol(token_text(r->tokens, at).ptr, NULL, 0);

        return value_number(number, number);
    }
    if (token_is(r->tokens, r->at, "("))
        r->at = unit_end(r->tokens, r->at);
    return token_kind(r->tokens, at) == TOKEN_NAME ? r->oracle->value(r->oracle, r->tokens, at)
                                                   : value_open(false);
}

static struct term take_term(struct directive_reader *r)
{
    const struct binary binary = binary_at(r->tokens, r->at);
    struct term term = term_of(token_text(r->tokens, r->at));

    if (token_kind(r->tokens, r->at) == TOKEN_NAME && !token_among(r->tokens, r->at, "and or not"))
        term.operation = OP_NONE;
    if (binary.width > 1 || (binary.precedence && term.operation == OP_NONE))
        term = (struct term){OP_OTHER, .precedence = binary.precedence};
    if (term.operation == OP_NONE)
        return (struct term){.value = take_operand(r)};
    if (term.operation == OP_NOT)
        term.precedence = PRECEDENCE_UNARY;
    r->at += MAX(binary.width, 1);
    return term;
}

static struct value read_condition(struct macro_oracle *oracle, struct str condition, bool of_ifdef)
{
    const struct tokens tokens = lex(oracle->arena, LANGUAGE_CUDA, condition);
    struct directive_reader r = {oracle, &tokens, 1};
    terms row = {0};

    if (of_ifdef)
        return take_defined(&r);
    while (r.at + 1 < tokens.count)
        PUSH(oracle->arena, row, take_term(&r));
    return row.count ? terms_value(&row) : value_open(false);
}

struct value directive_value(struct macro_oracle *oracle, struct str condition)
{
    return read_condition(oracle, condition, false);
}

struct value branch_value(struct macro_oracle *oracle, struct str text, const struct branch *branch)
{
    if (branch->kind == BRANCH_ELSE)
        return value_number(1, 1);
    const struct value value = read_condition(
        oracle, fs_padded(oracle->arena, str_slice(text, branch->condition, branch->body)),
        branch->kind != BRANCH_IF);
    return branch->kind == BRANCH_IFNDEF ? value_not(value) : value;
}

const struct assumption *assumption_about(const assumptions *assumed, struct str macro)
{
    EACH (assumption, *assumed)
        if (macro.len && *macro.ptr == *assumption->macro && str_is(macro, assumption->macro))
            return assumption;
    return NULL;
}

struct value assumed_defined(const struct assumption *macro, bool other_pass)
{
    return value_resting(macro->undefined_in_a_pass
                             ? value_truth(!other_pass, other_pass)
                             : value_truth(macro->always_defined, macro->absent),
                         true);
}

struct value assumed_value(const struct assumption *macro, bool other_pass)
{
    return value_resting(macro->undefined_in_a_pass && other_pass
                             ? value_number(0, 0)
                             : value_number((double)macro->low, (double)macro->high),
                         true);
}

struct assuming {
    struct macro_oracle oracle;
    const assumptions *assumed;
    bool other_pass;
};

static struct value defined_by_assumption(struct macro_oracle *oracle, struct str name)
{
    const struct assuming *a = (const struct assuming *)oracle;
    const struct assumption *macro = assumption_about(a->assumed, name);

    return macro ? assumed_defined(macro, a->other_pass) : value_truth(false, false);
}

static struct value value_by_assumption(struct macro_oracle *oracle, const struct tokens *tokens,
                                        size_t at)
{
    const struct assuming *a = (const struct assuming *)oracle;
    const struct assumption *macro = assumption_about(a->assumed, token_text(tokens, at));

    return macro ? assumed_value(macro, a->other_pass) : value_open(false);
}

/* Few conditions do, and the others need no lexing. */
static bool may_name_one_of(struct str condition, const assumptions *assumed)
{
    for (struct str rest = condition, word; next_word(&rest, &word);)
        if (assumption_about(assumed, word))
            return true;
    return str_has(condition, '\\');
}

static struct value evaluate(struct arena *arena, struct str text, const struct branch *branch,
                             const assumptions *assumed, bool other_pass)
{
    struct assuming a = {{arena, defined_by_assumption, value_by_assumption}, assumed, other_pass};

    if (!may_name_one_of(str_slice(text, branch->condition, branch->body), assumed))
        return value_open(false);
    const struct value value = branch_value(&a.oracle, text, branch);
    return value.assumed ? value : value_open(false);
}

static bool ruled_out_in(const struct outline *outline, struct str text, size_t offset,
                         const assumptions *assumed, bool other_pass)
{
    const struct branch *branches = outline->branches.items;
    struct arena scratch = {0};
    bool dead = false;

    for (int32_t at = branch_at(outline, offset); !dead && at != NO_BRANCH;
         at = branches[at].parent) {
        dead = at != outline->guard &&
               is_false(evaluate(&scratch, text, &branches[at], assumed, other_pass));
        for (int32_t i = branches[at].previous; !dead && i != NO_BRANCH; i = branches[i].previous)
            dead = is_true(evaluate(&scratch, text, &branches[i], assumed, other_pass));
    }
    arena_release(&scratch);
    return dead;
}

bool ruled_out(const struct outline *outline, struct str text, size_t offset,
               const assumptions *assumed)
{
    return ruled_out_in(outline, text, offset, assumed, false) &&
           ruled_out_in(outline, text, offset, assumed, true);
}
