#include "model/warps/values.h"
#include "model/functions/callees.h"
#include "model/functions/macros.h"
#include "syntax/lex/number.h"
#include "syntax/phrase/phrase.h"
#include "syntax/phrase/syntax.h"

enum { SPENDING_LIMIT = 200, STEP_LIMIT = 1 << 30 };

static const char integer_words[] =
    "int unsigned long short size_t ptrdiff_t uint int32_t uint32_t int64_t uint64_t";
static const struct lane_value unknown = {.known = false};

struct lane_value exactly(int64_t number)
{
    struct lane_value value = {true, .may_be_negative = number < 0};

    for (size_t i = 0; i < WARP_SIZE; i++)
        value.lanes[i] = number;
    return value;
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

/* Whether all lanes lie between the same two multiples of `step`. */
static bool share_a_step(const struct lane_value *value, int64_t step)
{
    for (size_t i = 1; i < WARP_SIZE; i++)
        if (floor_quotient(value->lanes[i], step) != floor_quotient(value->lanes[0], step))
            return false;
    return true;
}

bool is_same_in_all(const struct lane_value *value)
{
    return value->known &&
           memcmp(value->lanes, value->lanes + 1, sizeof value->lanes - sizeof *value->lanes) == 0;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    for (a %= STEP_LIMIT, b %= STEP_LIMIT; b;) {
        const int64_t rest = a % b;

        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* Two characters at most. */
#define SIGN(first, second) ((first) << 8 | (second))

static int64_t compute(int sign, int64_t a, int64_t b)
{
    switch (sign) {
    case SIGN('+', 0):
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case SIGN('-', 0):
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case SIGN('*', 0):
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case SIGN('/', 0):
        return b > 0 ? a / b : 0;
    case SIGN('%', 0):
        return b > 0 ? a % b + (a % b < 0 ? b : 0) : 0;
    case SIGN('<', '<'):
        return (int64_t)((uint64_t)a << (b & 63));
    case SIGN('>', '>'):
        return a >> (b & 63);
    case SIGN('&', 0):
        return a & b;
    case SIGN('|', 0):
        return a | b;
    case SIGN('^', 0):
        return a ^ b;
    case SIGN('<', 0):
        return a < b;
    case SIGN('>', 0):
        return a > b;
    case SIGN('<', '='):
        return a <= b;
    case SIGN('>', '='):
        return a >= b;
    case SIGN('=', '='):
        return a == b;
    case SIGN('!', '='):
        return a != b;
    case SIGN('&', '&'):
        return a && b;
    default:
        return a || b;
    }
}

static struct lane_value lane_by_lane(int sign, struct lane_value a, const struct lane_value *b)
{
    const bool alike = is_same_in_all(&a) && is_same_in_all(b);
    const int64_t first = compute(sign, a.lanes[0], b->lanes[0]);
    bool negative = false;

    for (size_t i = 0; i < WARP_SIZE; i++)
        negative |= (a.lanes[i] = alike ? first : compute(sign, a.lanes[i], b->lanes[i])) < 0;
    a.may_be_negative = negative || (a.may_be_negative && (a.step || b->step));
    return a;
}

/* The same unknown multiple of `step` in all lanes. */
static struct lane_value some_multiple(struct lane_value like, int64_t step)
{
    memset(like.lanes, 0, sizeof like.lanes);
    like.step = step > 0 && step < STEP_LIMIT ? step : 1;
    return like;
}

/* `a` differs between lanes and holds an unknown, and `b` is a positive constant. */
static struct lane_value by_constant(int sign, struct lane_value a, const struct lane_value *b)
{
    const bool shifts = sign == SIGN('<', '<') || sign == SIGN('>', '>');
    const int64_t number = shifts ? compute(SIGN('<', '<'), 1, b->lanes[0]) : b->lanes[0];

    if (sign == SIGN('&', 0) && number % WARP_SIZE == 0)
        return a.step % WARP_SIZE == 0 && share_a_step(&a, WARP_SIZE) ? some_multiple(a, WARP_SIZE)
                                                                      : unknown;
    if (number <= 0 || number >= STEP_LIMIT)
        return unknown;
    if (sign == SIGN('*', 0) || sign == SIGN('<', '<')) {
        a.step *= number;
        return a.step < STEP_LIMIT ? lane_by_lane(sign, a, b) : unknown;
    }
    if (sign == SIGN('/', 0) || sign == SIGN('>', '>'))
        return share_a_step(&a, common_divisor(a.step, number)) ? some_multiple(a, 1) : unknown;
    const bool masks = sign == SIGN('&', 0) && !(number & (number + 1));
    if ((sign != SIGN('%', 0) && !masks) || a.step % (number + masks))
        return unknown;
    a.step = 0;
    return lane_by_lane(sign, a, b);
}

static struct lane_value prove(int sign, struct lane_value a, struct lane_value b)
{
    const bool uniform = is_same_in_all(&a) && is_same_in_all(&b);

    a.may_be_real = b.may_be_real = a.may_be_real || b.may_be_real;
    a.may_be_negative = b.may_be_negative = a.may_be_negative || b.may_be_negative;
    if (a.may_be_real)
        return uniform ? some_multiple(a, 1) : unknown;
    if (sign == SIGN('+', 0) || sign == SIGN('-', 0)) {
        a.step = common_divisor(a.step, b.step);
        a.may_be_negative |= sign == SIGN('-', 0);
        return lane_by_lane(sign, a, &b);
    }
    /* Types are not known, and below zero the signed and the unsigned part ways. */
    if (!uniform && a.may_be_negative && sign != SIGN('&', 0))
        return unknown;
    if (!a.step && !b.step)
        return lane_by_lane(sign, a, &b);
    if (uniform)
        return some_multiple(a, sign == SIGN('*', 0) ? common_divisor(a.step, a.lanes[0]) *
                                                           common_divisor(b.step, b.lanes[0])
                                                     : 1);
    const bool below = sign == SIGN('<', 0) || sign == SIGN('>', '=');
    if (below || sign == SIGN('>', 0) || sign == SIGN('<', '=')) {
        const struct lane_value gap = lane_by_lane(SIGN('-', 0), below ? a : b, below ? &b : &a);

        return share_a_step(&gap, common_divisor(a.step, b.step)) ? some_multiple(a, 1) : unknown;
    }
    if (sign == SIGN('*', 0) && !a.step && is_same_in_all(&a))
        return by_constant(sign, b, &a);
    return !b.step && is_same_in_all(&b) ? by_constant(sign, a, &b) : unknown;
}

/* Whether another sample might have made this side of && or || leave the matter to the other. */
static bool decides_by_chance(int sign, const struct lane_value *side)
{
    return side->samples && is_same_in_all(side) && !side->lanes[0] == (sign == SIGN('&', '&'));
}

static struct lane_value try(int sign, struct lane_value a, struct lane_value b)
{
    const bool joins = sign == SIGN('&', '&') || sign == SIGN('|', '|');

    if (joins && a.known && b.known && decides_by_chance(sign, &a) != decides_by_chance(sign, &b)) {
        const struct lane_value other = decides_by_chance(sign, &a) ? b : a;

        a = b = other;
    } else if (sign == SIGN('&', '&') && a.known != b.known) {
        a = b = a.known ? a : b;
        a.unsure = true;
    }
    if (!a.known || !b.known)
        return unknown;
    a.samples |= b.samples;
    a.unsure |= b.unsure;
    if ((sign == SIGN('%', 0) || sign == SIGN('/', 0)) && !is_same_in_all(&a) &&
        b.lanes[0] & (b.lanes[0] - 1))
        a.samples |= SAMPLE_OF_PATTERN;
    struct lane_value result = lane_by_lane(sign, a, &b);
    /* A test for one thread, which the samples missed, picks the first lane. */
    if ((sign == SIGN('=', '=') || sign == SIGN('!', '=')) && is_same_in_all(&result) &&
        is_same_in_all(&a) != is_same_in_all(&b))
        result.lanes[0] = sign == SIGN('=', '=');
    /* No later warp comes under a limit that the first is already past. */
    if (sign == SIGN('<', 0) && result.samples == SAMPLE_OF_POSITION && is_same_in_all(&b) &&
        a.lanes[0] < a.lanes[1] && is_same_in_all(&result) && !result.lanes[0])
        result.samples = 0;
    return result;
}

struct lane_value combine(const struct valuation *v, struct str sign, struct lane_value a,
                          const struct lane_value *b)
{
    const int code = SIGN(sign.ptr[0], sign.len > 1 ? sign.ptr[1] : 0);

    if (!word_among(sign, "+ - * / % << >> & | ^ < > <= >= == != && ||"))
        return unknown;
    if (!v->proves)
        return try(code, a, *b);
    struct lane_value result = a.known && b->known ? prove(code, a, *b) : unknown;
    result.spread = spread_join(a.spread, b->spread);
    return result;
}

static size_t postfix_end(const struct tokens *tokens, size_t at, size_t end)
{
    for (at++; at < end;) {
        if (token_among(tokens, at, ". -> ::"))
            at += 2;
        else if (token_among(tokens, at, "( [") ||
                 (token_is(tokens, at, "<") && unit_end(tokens, at) < end &&
                  unit_end(tokens, at) > at + 1 &&
                  token_among(tokens, unit_end(tokens, at), "( ::")))
            at = unit_end(tokens, at);
        else
            break;
    }
    return MIN(at, end);
}

static struct lane_value literal(struct str text)
{
    struct arena scratch = {0};
    double number = 0;
    const bool hexadecimal = text.len > 1 && (text.ptr[1] | 32) == 'x';
    const bool whole = !str_has(text, '.') &&
                       (hexadecimal || (!str_has(text, 'e') && !str_has(text, 'E'))) &&
                       leading_number(&scratch, text, true, &number) && number <= UINT32_MAX;
    struct lane_value value = exactly(whole ? (int64_t)number : 0);

    arena_release(&scratch);
    value.may_be_real = !whole;
    value.step = !whole;
    return value;
}

static struct lane_value read_unary(struct valuation *v, size_t *at, size_t end)
{
    const struct tokens *tokens = v->file->functions.tokens;
    const size_t start = (*at)++;

    if (start >= end || ++v->spent > SPENDING_LIMIT)
        return unknown;
    if (token_kind(tokens, start) == TOKEN_NUMBER)
        return literal(token_text(tokens, start));
    if (token_among(tokens, start, "true false"))
        return exactly(token_is(tokens, start, "true"));
    if (token_kind(tokens, start) == TOKEN_NAME) {
        *at = postfix_end(tokens, start, end);
        return token_is(tokens, start, "warpSize") ? exactly(WARP_SIZE)
                                                   : v->operand(v, range_of(start, *at));
    }
    if (token_is(tokens, start, "(")) {
        *at = unit_end(tokens, start);
        if (token_listed(tokens, start + 1, integer_words) &&
            token_listed(tokens, *at - 2, integer_words))
            return read_unary(v, at, end);
        return *at > start + 1 ? value_of(v, range_of(start + 1, *at - 1)) : unknown;
    }
    if (!token_among(tokens, start, "! ~ - * &"))
        return unknown;
    const struct lane_value operand = read_unary(v, at, end);
    return token_is(tokens, start, "!")   ? combine(v, S("=="), exactly(0), &operand)
           : token_is(tokens, start, "~") ? combine(v, S("-"), exactly(-1), &operand)
           : token_is(tokens, start, "-") ? combine(v, S("-"), exactly(0), &operand)
                                          : unknown;
}

static struct lane_value read_binary(struct valuation *v, size_t *at, size_t end,
                                     enum precedence floor)
{
    const struct tokens *tokens = v->file->functions.tokens;
    struct lane_value left = read_unary(v, at, end);

    while (*at < end && v->spent <= SPENDING_LIMIT && (left.known || !v->proves)) {
        /* In `t < 32 && n > 0` the angles would pass for a template's. */
        const struct binary op = token_is(tokens, *at, "<")
                                     ? (struct binary){PRECEDENCE_COMPARISON, 1}
                                     : binary_at(tokens, *at);
        const struct str sign = op.width == 2 ? S(">>") : token_text(tokens, *at);

        if (op.precedence <= floor)
            break;
        *at += op.width;
        const struct lane_value right = read_binary(v, at, end, op.precedence);
        left = combine(v, sign, left, &right);
    }
    return left;
}

struct lane_value value_of(struct valuation *v, struct range span)
{
    size_t at = span.start;
    const struct lane_value value = read_binary(v, &at, span.end, PRECEDENCE_CONDITIONAL);

    return at == span.end ? value : unknown;
}

static bool is_integer(const struct tokens *tokens, size_t name)
{
    if (token_is(tokens, name - 1, ","))
        for (name = statement_start(tokens, name); token_kind(tokens, name + 1) == TOKEN_NAME;)
            name++;
    return token_listed(tokens, name - 1 - token_is(tokens, name - 1, "const"), integer_words);
}

static struct range definition_of(const struct call_site *place, bool is_macro)
{
    const struct tokens *tokens = place->file->functions.tokens;
    const struct range none = {0};

    if (!is_macro)
        return token_is(tokens, place->name + 1, "=") &&
                       (is_integer(tokens, place->name) ||
                        token_among(tokens, place->name - 1, "{ ,"))
                   ? range_of(place->name + 2,
                              expression_end(tokens, place->name + 2, PRECEDENCE_COMMA))
                   : none;
    const struct range body = macro_body(tokens, place->name);
    return !place->opener && loosest_operator(tokens, body.start, body.end) >= PRECEDENCE_UNARY
               ? body
               : none;
}

struct lane_value value_of_constant(struct valuation *v, size_t at)
{
    const struct tokens *tokens = v->file->functions.tokens;
    const call_sites *macros = macros_named(v->file, token_text(tokens, at));

    if (!macros->count && (!is_identifier(tokens, at) || token_is(tokens, at, "nullptr")))
        return unknown;
    const struct meaning *meaning =
        macros->count ? NULL : meaning_of(v->file, token_text(tokens, at));
    struct lane_value value = unknown;

    if (meaning && (!meaning->is_constant || is_template_parameter(tokens, at)))
        return unknown;
    for (size_t i = 0; i < (meaning ? meaning->values.count : macros->count); i++) {
        const struct index_symbol *constant = meaning ? meaning->values.items[i] : NULL;
        const struct call_site place =
            constant ? site_at(v->file, constant->file, constant->offset) : macros->items[i];
        struct valuation inner = {place.file, NULL, v->operand, v->context, v->proves, v->spent};
        const struct range span = definition_of(&place, !constant);
        const struct lane_value one = span.end > span.start ? value_of(&inner, span) : unknown;

        v->spent = inner.spent;
        if (!one.known || (value.known && (one.step || value.step ||
                                           memcmp(one.lanes, value.lanes, sizeof one.lanes) != 0)))
            return unknown;
        value = one;
    }
    return value;
}

struct range settled_value(const struct function *function, const struct c_variable *variable)
{
    const struct range none = {0};

    if (!variable || !variable->scope || variable->is_reference || variable->escapes ||
        (variable->is_static && !variable->is_const) ||
        changes_by_macros(function, variable->name)->count)
        return none;
    for (size_t i = 1; i < variable->changes.count; i++)
        if (variable->changes.items[i].access != ACCESS_PASS ||
            call_may_change(function, variable, &variable->changes.items[i]))
            return none;
    return token_is(function->tokens, variable->declared_at + 1, ":")
               ? none
               : variable->changes.items[0].value;
}

static struct lane_value position(const struct tokens *tokens, size_t at)
{
    const bool in_x = token_is(tokens, at + 2, "x");
    struct lane_value value = some_multiple(exactly(0), 1);

    if (token_is(tokens, at, "threadIdx"))
        value.spread.shape = SHAPE_ALIGNED;
    else if (token_is(tokens, at, "blockDim") && in_x)
        value.spread.shape = SHAPE_WHOLE_WARPS;
    if (!value.spread.shape || !in_x)
        return value;
    value.step = WARP_SIZE;
    for (size_t i = 0; i < WARP_SIZE && token_is(tokens, at, "threadIdx"); i++)
        value.lanes[i] = (int64_t)i;
    return value;
}

static struct lane_value proven_operand(struct valuation *v, struct range span)
{
    const struct tokens *tokens = v->file->functions.tokens;
    const struct c_variable *variable = v->function ? variable_at(v->function, span.start) : NULL;
    const size_t declared = variable ? variable->declared_at : 0;
    const bool alone = span.end == span.start + 1, on_host = v->context;
    const bool whole = alone && declared && is_integer(tokens, declared);
    struct lane_value value = unknown;

    if (span.end == span.start + 3 && !declared &&
        token_among(tokens, span.start, "threadIdx blockIdx blockDim gridDim"))
        return position(tokens, span.start);
    if (alone && !declared && !(v->function && local_declaration(v->file, span.start)))
        value = value_of_constant(v, span.start);
    else if (whole || (alone && declared && token_is(tokens, declared - 1, "auto")))
        value = value_of(v, settled_value(v->function, variable));
    if (value.known || !v->function)
        return value;
    value = some_multiple(exactly(0), 1);
    value.may_be_real = !whole;
    if (!on_host)
        value.spread = spread_by_names((struct routine){v->file, v->function}, span, false);
    return value.spread.differs ? unknown : value;
}

struct lane_value proven_value(struct routine routine, struct range span, bool on_host)
{
    struct valuation v = {
        routine.file, routine.function, proven_operand, on_host ? &v : NULL, true, 0};

    return value_of(&v, span);
}
