/* value.h - what is known of a value in a condition, and the operators on such values.
 *
 * A condition is true, false or open. A value is `assumed` when it follows from what is taken for
 * granted about the toolkit. Only such a value rules a branch out, since the user can set any other
 * switch; one that is assumed and still open is a test of the toolkit that could not be decided. */
#pragma once

#include "syntax/phrase/syntax.h"

enum value_kind {
    VALUE_OPEN,   /* `text` is its default, if it has one */
    VALUE_NUMBER, /* from `low` to `high` */
    VALUE_TEXT,
    VALUE_VERSION, /* the toolkit's, as in CUDA_VERSION; it is spelled like what it is compared to
                    */
};

/* How a text is ordered against the version. As text, 13.0 is less than 9.0. */
enum order { ORDER_AS_NUMBER, ORDER_AS_TEXT, ORDER_UNCLEAR };

struct value {
    enum value_kind kind;
    double low, high;
    struct str text;
    bool assumed;
    enum order order;
};

struct value value_open(bool assumed);
struct value value_number(double low, double high);
struct value value_text(struct str text);
struct value value_truth(bool surely, bool surely_not);
/* The second part of the toolkit's version. */
struct value value_minor(void);
/* A version that a file sets by hand to `release`, and that the user may set to the toolkit's. */
struct value value_pinned(struct value version, struct str release);
/* The same value, which also rests on an assumption if `assumed`. */
struct value value_resting(struct value value, bool assumed);

/* An empty text is false. A bare version only asks whether there is a toolkit, and is open. */
bool is_true(struct value value);
bool is_false(struct value value);
/* A test of the toolkit that could not be decided. */
bool is_doubtful(struct value value);

enum operation {
    OP_NONE, /* an operand */
    OP_OTHER,
    OP_OPEN,
    OP_CLOSE,
    OP_NOT,
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_MATCHES,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_PLUS,
    OP_MINUS,
    OP_TIMES,
    OP_DIVIDE,
};

struct value value_not(struct value value);
struct value value_combine(enum operation operation, struct value a, struct value b);
struct value value_choose(struct value condition, struct value then, struct value otherwise);
/* One text after the other. */
struct value value_join(struct arena *arena, struct value a, struct value b);
/* What some function makes of it: the version stays the version, and the rest is open. */
struct value value_derive(struct value from);
/* Whether the text holds a number that could be a release of the toolkit. */
bool names_release(struct str text);

/* Each language turns its condition into a row of these, and one parser evaluates the row. */
struct term {
    enum operation operation;
    enum precedence
        precedence; /* for OP_NOT: that of the loosest operator which it does not span */
    struct value value;
    struct str text; /* as it is written, where the language says so */
};

typedef LIST(struct term) terms;

/* The operator of any language that is spelled so; an operand for any other text. */
struct term term_of(struct str spelling);
/* Open when the row is no expression. */
struct value terms_value(const terms *row);
