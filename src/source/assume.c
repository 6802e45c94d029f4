/* Evaluates #if conditions over ranges of values, so that an unknown macro leaves them open. */
#include "base/fs.h"
#include "source/outline.h"
#include "source/syntax.h"
#include "source/words.h"

#include <limits.h>
#include <stdlib.h>

struct value {
    double low, high;
};

struct evaluation {
    const struct tokens *tokens;
    const assumptions *assumed;
    bool other_pass; /* the one in which some macros are undefined */
    size_t at;
    unsigned depth;
    bool relevant; /* an assumed macro took part */
};

static const struct value anything = {LONG_MIN, (double)LONG_MAX}, either = {0, 1};

static struct value truth(bool surely, bool surely_not)
{
    return (struct value){surely, !surely_not};
}

static bool is_true(struct value v)
{
    return v.low > 0 || v.high < 0;
}

static bool is_false(struct value v)
{
    return v.low == 0 && v.high == 0;
}

static struct value negated(struct value v)
{
    return truth(is_false(v), is_true(v));
}

static const struct assumption *take_macro(struct evaluation *e)
{
    size_t at = e->at;

    e->at += token_kind(e->tokens, at) != TOKEN_EDGE;
    EACH (assumption, *e->assumed)
        if (token_is(e->tokens, at, assumption->macro)) {
            e->relevant = true;
            return assumption;
        }
    return NULL;
}

static bool take_token(struct evaluation *e, const char *text)
{
    bool found = token_is(e->tokens, e->at, text);

    e->at += found;
    return found;
}

static struct value take_defined(struct evaluation *e)
{
    bool bracketed = take_token(e, "(");
    const struct assumption *macro = take_macro(e);

    if (bracketed)
        take_token(e, ")");
    if (macro && macro->undefined_in_a_pass)
        return truth(!e->other_pass, e->other_pass);
    return macro && macro->always_defined ? truth(true, false) : either;
}

static struct value take_expression(struct evaluation *e, enum precedence looser_than);

static struct value take_operand(struct evaluation *e)
{
    if (take_token(e, "!"))
        return negated(take_expression(e, PRECEDENCE_UNARY));
    if (take_token(e, "defined"))
        return take_defined(e);
    if (take_token(e, "(")) {
        struct value inner = take_expression(e, PRECEDENCE_NONE);

        return take_token(e, ")") ? inner : anything;
    }
    if (token_kind(e->tokens, e->at) == TOKEN_NUMBER) {
        double number = (double)strtol(token_text(e->tokens, e->at++).ptr, NULL, 0);

        return (struct value){number, number};
    }
    const struct assumption *macro = take_macro(e);
    if (token_is(e->tokens, e->at, "("))
        e->at = unit_end(e->tokens, e->at);
    if (macro && macro->undefined_in_a_pass && e->other_pass)
        return (struct value){0, 0};
    return macro ? (struct value){(double)macro->low, (double)macro->high} : anything;
}

static struct value arithmetic(struct str op, struct value a, struct value b)
{
    if (str_is(op, "+"))
        return (struct value){a.low + b.low, a.high + b.high};
    if (str_is(op, "-"))
        return (struct value){a.low - b.high, a.high - b.low};
    if (str_is(op, "*") && a.low >= 0 && b.low >= 0)
        return (struct value){a.low * b.low, a.high * b.high};
    if (str_is(op, "/") && a.low >= 0 && b.low > 0 && a.high < 1e15)
        return (struct value){(double)(long)(a.low / b.high), (double)(long)(a.high / b.low)};
    return anything;
}

static struct value combine(struct str op, struct value a, struct value b)
{
    struct value equal =
        truth(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);

    if (str_is(op, "&&"))
        return truth(is_true(a) && is_true(b), is_false(a) || is_false(b));
    if (str_is(op, "||"))
        return truth(is_true(a) || is_true(b), is_false(a) && is_false(b));
    if (str_among(op, "== !="))
        return str_is(op, "==") ? equal : negated(equal);
    if (str_among(op, "< >=")) {
        struct value less = truth(a.high < b.low, a.low >= b.high);

        return str_is(op, "<") ? less : negated(less);
    }
    if (str_among(op, "> <="))
        return combine(str_is(op, ">") ? S("<") : S(">="), b, a);
    return arithmetic(op, a, b);
}

static struct value take_expression(struct evaluation *e, enum precedence looser_than)
{
    if (++e->depth > 100)
        return anything;
    struct value left = take_operand(e);
    for (struct binary op; (op = binary_at(e->tokens, e->at)).precedence > looser_than;) {
        struct str text = op.width > 1 ? S(">>") : token_text(e->tokens, e->at);

        e->at += op.width;
        left = combine(text, left, take_expression(e, op.precedence));
    }
    e->depth--;
    return left;
}

/* Few conditions do, and the others need no lexing. */
static bool may_name_one_of(struct str condition, const assumptions *assumed)
{
    for (struct str rest = condition, word; next_word(&rest, &word);)
        EACH (assumption, *assumed)
            if (*word.ptr == *assumption->macro && str_is(word, assumption->macro))
                return true;
    return str_has(condition, '\\');
}

static struct value evaluate(struct arena *arena, struct str text, const struct branch *branch,
                             const assumptions *assumed, bool other_pass)
{
    const struct str condition = str_slice(text, branch->condition, branch->body);

    if (!may_name_one_of(condition, assumed))
        return either;
    struct tokens tokens = lex(arena, LANGUAGE_CUDA, fs_padded(arena, condition));
    struct evaluation e = {&tokens, assumed, other_pass, 1, 0, false};
    struct value value =
        branch->kind == BRANCH_IF ? take_expression(&e, PRECEDENCE_NONE) : take_defined(&e);

    if (!e.relevant || e.at != tokens.count - 1 || branch->kind == BRANCH_ELSE)
        return either;
    return branch->kind == BRANCH_IFNDEF ? negated(value) : value;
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
