/* syntax.h - how far an expression reaches, judged from tokens alone.
 *
 * Arguments and results are token indexes; an "end" is one past the last token. */
#pragma once

#include "syntax/lex/lexer.h"

/* From loosest to tightest. */
enum precedence {
    PRECEDENCE_NONE,
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_MEMBER_POINTER,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX,
};

struct binary {
    enum precedence precedence; /* PRECEDENCE_NONE when there is no binary operator */
    size_t width;               /* in tokens: ">>" has two */
};

struct binary binary_at(const struct tokens *tokens, size_t at);
/* Whether a value ends with this token, so that an operator after it is binary. */
bool ends_operand(const struct tokens *tokens, size_t at);
/* Whether this ")" ends a cast. */
bool closes_cast(const struct tokens *tokens, size_t at);
/* A name that is no keyword of a statement or operator. */
bool is_plain_name(const struct tokens *tokens, size_t at);
/* Whether it is the name in a #define. */
bool names_a_macro(const struct tokens *tokens, size_t at);
/* A name in capitals, as macros and constants have. */
bool looks_like_macro(struct str name);
/* The end of one token, or of the brackets, template arguments or directive that it opens. */
size_t unit_end(const struct tokens *tokens, size_t at);
/* The "<" whose template arguments this ">" closes, or 0. */
size_t angle_opener(const struct tokens *tokens, size_t at);
/* The start of the expression that ends at `end` and holds no operator as loose as `floor`. */
size_t expression_start(const struct tokens *tokens, size_t end, enum precedence floor);
/* The end of such an expression that starts at `start`. */
size_t expression_end(const struct tokens *tokens, size_t start, enum precedence floor);
/* The loosest operator outside brackets; PRECEDENCE_POSTFIX when there is none. */
enum precedence loosest_operator(const struct tokens *tokens, size_t start, size_t end);
/* Whether an expression of that precedence needs parentheses in the place of these tokens. */
bool needs_parentheses(const struct tokens *tokens, size_t start, size_t end,
                       enum precedence precedence);
/* Whether the tokens are all that a #define expands to, and so may land beside any operator. */
bool is_macro_body(const struct tokens *tokens, size_t start, size_t end);
/* Whether a macro's parameter is a whole argument of a call here, and so may be any expression. */
bool passes_macro_parameter(const struct tokens *tokens, size_t at);
/* Whether the tokens hold no call, assignment, ++ or --. */
bool is_pure(const struct tokens *tokens, size_t start, size_t end);
/* Whether these tokens are assigned to, stepped or have their address taken. */
bool is_written(const struct tokens *tokens, size_t start, size_t end);
