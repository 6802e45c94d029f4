/* fit.h - whether the fix of a token pattern can stand where its match does. */
#pragma once

#include "match/evaluate.h"
#include "syntax/phrase/syntax.h"

/* Whether the match only declares a function, and the fix is an expression that no declaration can
 * become, such as `$X * 2` or `CHECK(f($X))`. */
bool is_for_calls_only(const struct match *match, const struct template *fix);
/* Why it cannot, or NULL. */
const char *misfit(const struct match *match, const struct template *fix);
/* The # of the directive that holds the token, or 0. */
size_t enclosing_directive(const struct tokens *tokens, size_t at);
/* Whether the tokens stand between a ( or a comma, and a comma or a ). */
bool is_whole_argument(const struct tokens *tokens, struct range span);
/* The name of the function or macro of which the token is a whole argument, or 0. */
size_t callee_taking(const struct tokens *tokens, size_t at);
/* Whether the match is the lone statement under an if, else or loop, and the fix is not one. */
bool needs_braces(const struct match *match, const struct template *fix);

/* An expression that one fix rewrites and another makes an operand. Whichever of the two is
 * worked out last adds the parentheses. */
struct operand {
    enum precedence becomes, must_be; /* PRECEDENCE_NONE while no fix has a say */
    struct operand *stands_for;       /* the match that a fix reduces to this */
};

struct operand *operand_at(struct source *source, uint32_t start, uint32_t end);
/* Notes that it will stand in the place of these tokens. */
void operand_place(struct operand *operand, const struct tokens *tokens, struct range span);
