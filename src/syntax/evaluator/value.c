#include "syntax/evaluator/value.h"

#include <limits.h>
#include <stdlib.h>

struct value value_open(bool assumed)
{
    return (struct value){VALUE_OPEN, .assumed = assumed};
}

struct value value_number(double low, double high)
{
    return (struct value){VALUE_NUMBER, low, .high = high};
}

struct value value_text(struct str text)
{
    return (struct value){VALUE_TEXT, .text = text};
}

struct value value_truth(bool surely, bool surely_not)
{
    return value_number(surely, !surely_not);
}

struct value value_minor(void)
{
    return value_resting(value_number(0, 99), true);
}

struct value value_pinned(struct value version, struct str release)
{
    return (struct value){VALUE_OPEN, version.low, version.high, release, .assumed = true};
}

struct value value_resting(struct value value, bool assumed)
{
    value.assumed |= assumed;
    return value;
}

bool is_true(struct value value)
{
    return value.kind == VALUE_NUMBER ? value.low > 0 || value.high < 0
                                      : value.kind == VALUE_TEXT && value.text.len;
}

bool is_false(struct value value)
{
    return value.kind == VALUE_NUMBER ? value.low == 0 && value.high == 0
                                      : value.kind == VALUE_TEXT && !value.text.len;
}

bool is_doubtful(struct value value)
{
    return value.assumed && value.kind != VALUE_VERSION && !is_true(value) && !is_false(value);
}

static bool rests_on_toolkit(struct value value)
{
    return value.assumed && value.kind != VALUE_VERSION;
}

struct value value_not(struct value value)
{
    return value_resting(value_truth(is_false(value), is_true(value)), rests_on_toolkit(value));
}

static struct value both(struct value a, struct value b)
{
    const struct value result = value_truth(is_true(a) && is_true(b), is_false(a) || is_false(b));

    if (is_true(result) || is_false(result))
        return value_resting(result, rests_on_toolkit(a) || rests_on_toolkit(b));
    return value_resting(result, is_doubtful(a) || is_doubtful(b));
}

struct release {
    double version; /* as in CUDA_VERSION; 0 for none */
    bool major_only, has_patch;
};

static unsigned take_digits(struct str *text, size_t limit)
{
    unsigned number = 0;

    for (; limit && text->len && is_digit(*text->ptr); limit--, *text = str_from(*text, 1))
        number = number * 10 + (unsigned)(*text->ptr - '0');
    return number;
}

/* Reads 9, 90, 9.0, 9000, 11, 112, 1102, 11.2 and 11020, after any other text. */
static struct release release_in(struct str text)
{
    size_t digits = 0;

    while (text.len && !is_one_of(*text.ptr, "123456789"))
        text = str_from(text, 1);
    while (digits < text.len && is_digit(text.ptr[digits]))
        digits++;
    if (!digits || digits > 5 || (digits == 1 && *text.ptr <= '2'))
        return (struct release){0};
    const size_t major_digits = *text.ptr <= '2' ? MIN(digits, 2) : 1;
    const double major = 1000.0 * take_digits(&text, major_digits);
    if (digits > major_digits)
        return (struct release){.version = major + take_digits(&text, 3) *
                                                       (digits - major_digits < 3 ? 10 : 1)};
    text = str_from(text, str_starts(text, "\\"));
    if (text.len < 2 || *text.ptr != '.' || !is_digit(text.ptr[1]))
        return (struct release){major, .major_only = true};
    text = str_from(text, 1);
    const double version = major + 10 * take_digits(&text, 2);
    return (struct release){version, .has_patch = text.len > 1 && *text.ptr == '.' &&
                                                  is_digit(text.ptr[1]) && !str_is(text, ".0")};
}

bool names_release(struct str text)
{
    return release_in(text).version > 0;
}

static struct value as_number(struct value value)
{
    char digits[32] = "", *end;

    if (value.kind == VALUE_NUMBER)
        return value;
    if (value.kind == VALUE_TEXT && value.text.len && value.text.len < sizeof digits &&
        is_digit(*value.text.ptr)) {
        memcpy(digits, value.text.ptr, value.text.len);
        const double number = strtod(digits, &end);

        if (!*end)
            return value_number(number, number);
    }
    return value_number(LONG_MIN, (double)LONG_MAX);
}

static struct value equal(struct value a, struct value b)
{
    return value_truth(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);
}

static struct value compare_numbers(enum operation operation, struct value a, struct value b)
{
    switch (operation) {
    case OP_EQUAL:
        return equal(a, b);
    case OP_LESS:
        return value_truth(a.high < b.low, a.low >= b.high);
    case OP_GREATER:
        return compare_numbers(OP_LESS, b, a);
    default:
        return value_open(false);
    }
}

static double major_of(double version)
{
    return (double)(long)(version / 1000) * 1000;
}

static struct value compare_version(enum operation operation, struct value version,
                                    struct value other)
{
    enum { TWO_DIGITS = 10000 };
    const struct release release = release_in(other.text);

    /* Against nothing, it asks whether there is a toolkit at all. */
    if (!release.version)
        return value_open(other.kind != VALUE_TEXT);
    if (operation == OP_MATCHES && (str_has(other.text, '[') || str_has(other.text, '|')))
        return value_open(true);
    const bool is_order = operation == OP_LESS || operation == OP_GREATER;
    /* The version may be no more than its major number. */
    if (release.major_only)
        version =
            value_number(major_of(version.low), is_order ? version.high : major_of(version.high));
    if (is_order && other.order != ORDER_AS_NUMBER && release.version < TWO_DIGITS &&
        version.high >= TWO_DIGITS)
        return value_resting(other.order == ORDER_AS_TEXT && version.low >= TWO_DIGITS
                                 ? value_truth(operation == OP_LESS, operation != OP_LESS)
                                 : value_open(true),
                             true);
    return value_resting(
        compare_numbers(
            is_order ? operation : OP_EQUAL, version,
            value_number(release.version, release.version + (release.has_patch ? 9 : 0))),
        true);
}

/* Whether `other` names a release that is neither the toolkit's nor like the one that is pinned. */
static bool pinned_differs(struct value pinned, struct value other)
{
    return pinned.kind == VALUE_OPEN && pinned.high && other.kind == VALUE_TEXT &&
           names_release(other.text) &&
           major_of(release_in(pinned.text).version) != major_of(release_in(other.text).version) &&
           is_false(compare_version(OP_EQUAL, pinned, other));
}

static struct value compare(enum operation operation, struct value a, struct value b)
{
    const bool assumed = a.assumed || b.assumed;

    if (operation == OP_EQUAL && (pinned_differs(a, b) || pinned_differs(b, a)))
        return value_resting(value_truth(false, true), true);
    if (a.kind == VALUE_VERSION)
        return compare_version(operation, a, b);
    if (b.kind == VALUE_VERSION)
        return compare_version(operation == OP_LESS      ? OP_GREATER
                               : operation == OP_GREATER ? OP_LESS
                                                         : operation,
                               b, a);
    const struct value x = as_number(a), y = as_number(b);
    if (operation == OP_EQUAL && a.kind != VALUE_OPEN && b.kind != VALUE_OPEN &&
        ((a.kind == VALUE_TEXT && x.low != x.high) || (b.kind == VALUE_TEXT && y.low != y.high))) {
        const bool alike = a.kind == b.kind && str_eq(a.text, b.text);

        return value_resting(value_truth(alike, !alike), assumed);
    }
    return value_resting(compare_numbers(operation, x, y), assumed);
}

static struct value arithmetic(enum operation operation, struct value a, struct value b)
{
    if (operation == OP_PLUS)
        return value_number(a.low + b.low, a.high + b.high);
    if (operation == OP_MINUS)
        return value_number(a.low - b.high, a.high - b.low);
    if (operation == OP_TIMES && a.low >= 0 && b.low >= 0 && a.high < 1e30 && b.high < 1e30)
        return value_number(a.low * b.low, a.high * b.high);
    if (operation == OP_DIVIDE && a.low >= 0 && b.low >= 1 && a.high < 1e15)
        return value_number((double)(long)(a.low / b.high), (double)(long)(a.high / b.low));
    return value_open(false);
}

/* As in major * 10 + minor, which only spells the version another way. */
static bool respells(enum operation operation, struct value b)
{
    return operation == OP_TIMES || operation == OP_DIVIDE ||
           (operation == OP_PLUS && (b.assumed || str_is(b.text, ".")));
}

struct value value_combine(enum operation operation, struct value a, struct value b)
{
    switch (operation) {
    case OP_AND:
        return both(a, b);
    case OP_OR:
        return value_not(both(value_not(a), value_not(b)));
    case OP_UNEQUAL:
        return value_not(compare(OP_EQUAL, a, b));
    case OP_AT_LEAST:
        return value_not(compare(OP_LESS, a, b));
    case OP_AT_MOST:
        return value_not(compare(OP_GREATER, a, b));
    case OP_EQUAL:
    case OP_MATCHES:
    case OP_LESS:
    case OP_GREATER:
        return compare(operation, a, b);
    default:
        if (a.kind == VALUE_VERSION && respells(operation, b))
            return a;
        if (b.kind == VALUE_VERSION && operation == OP_TIMES)
            return b;
        return value_resting(arithmetic(operation, as_number(a), as_number(b)),
                             a.assumed || b.assumed);
    }
}

struct value value_choose(struct value condition, struct value then, struct value otherwise)
{
    const struct value chosen = is_true(condition) ? then : otherwise;

    if (is_true(condition) || is_false(condition))
        return value_resting(chosen, condition.assumed && chosen.kind != VALUE_OPEN);
    /* Where there is a toolkit, the variable holds its version. */
    if (!is_doubtful(condition) && (then.kind == VALUE_VERSION || otherwise.kind == VALUE_VERSION))
        return then.kind == VALUE_VERSION ? then : otherwise;
    return value_open(is_doubtful(condition) || then.assumed || otherwise.assumed);
}

struct value value_join(struct arena *arena, struct value a, struct value b)
{
    if (a.kind == VALUE_TEXT && !a.text.len)
        return value_resting(b, a.assumed);
    if (b.kind == VALUE_TEXT && !b.text.len)
        return value_resting(a, b.assumed);
    if (a.kind == VALUE_TEXT && b.kind == VALUE_TEXT && a.text.len + b.text.len < 1000)
        return value_resting(
            value_text(str_of(format(arena, "%.*s%.*s", SPAN(a.text), SPAN(b.text)))),
            a.assumed || b.assumed);
    if (str_has(a.text, '/') || str_has(b.text, '/'))
        return value_open(false); /* a path */
    if (a.kind == VALUE_VERSION || (b.kind == VALUE_VERSION && a.kind == VALUE_TEXT))
        return a.kind == VALUE_VERSION ? a : b;
    return value_open(rests_on_toolkit(a) || rests_on_toolkit(b));
}

struct value value_derive(struct value from)
{
    return from.kind == VALUE_VERSION ? from : value_open(from.assumed);
}
