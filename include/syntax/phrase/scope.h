/* scope.h - statements, functions and declarations of C, judged from tokens alone. */
#pragma once

#include "syntax/lex/lexer.h"

struct function_tokens {
    size_t start;            /* of its head */
    size_t name;             /* 0 for a lambda */
    size_t parameters, body; /* the "(" and the "{"; body is 0 outside any function */
};

/* The innermost function or lambda around a token. */
struct function_tokens function_around(const struct tokens *tokens, size_t at);
/* The same for what follows a "{". It is that function's own if `body` is the "{". */
struct function_tokens function_of_body(const struct tokens *tokens, size_t at);
/* The first token after the last ";", brace, label or directive before `at`, outside parentheses.
 */
size_t statement_start(const struct tokens *tokens, size_t at);
/* The ";" that ends the statement, or the token that stops the search for it. */
size_t statement_end(const struct tokens *tokens, size_t at);
/* Whether what starts at `at` is the body, without braces, of an if, an else or a loop. */
bool is_lone_body(const struct tokens *tokens, size_t at);
/* Whether the name at `at` is being declared or defined there, also as a macro. */
bool is_declared_at(const struct tokens *tokens, size_t at);
/* The nearest declaration in scope of the name at `at`, or 0. */
size_t declaration_of(const struct tokens *tokens, size_t at);
/* The same, within the function and the lambdas around it. */
size_t local_declaration_of(const struct tokens *tokens, size_t at);
/* Whether the name at `at` follows the "." or "->" of a member access. */
bool is_member_access(const struct tokens *tokens, size_t at);
/* Whether it follows one of those, or a qualifier. */
bool is_qualified(const struct tokens *tokens, size_t at);

/* A token that a search for one name has passed, and what the search went on to find. */
struct waypoint {
    size_t at, parameters; /* the second is of the function in which it started */
    size_t declaration;
};

/* As declaration_of, but it stops at the waypoint and leaves a new one. Start with a zeroed one. */
size_t declaration_by_waypoint(const struct tokens *tokens, size_t at, struct waypoint *known);
