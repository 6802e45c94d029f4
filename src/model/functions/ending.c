#include "model/functions/ending.h"
#include "model/functions/callees.h"
#include "syntax/phrase/syntax.h"

enum { CALL_DEPTH = 3 };

static bool completes(const struct function *function, const struct statement *statement,
                      unsigned depth);

static bool holds_word(const struct function *function, const struct statement *statement,
                       const char *words)
{
    for (size_t at = statement->start; at < statement->end; at++)
        if (token_kind(function->tokens, at) == TOKEN_NAME &&
            token_listed(function->tokens, at, words))
            return true;
    return false;
}

static bool suggests_no_return(struct str name)
{
    static const char *const parts[] = {
        "exit", "abort",     "throw",  "fail",  "fatal",       "error",   "panic", "die",
        "trap", "terminate", "assert", "raise", "unreachable", "longjmp", "asm",   "return"};

    for (size_t i = 0; i < COUNT(parts); i++)
        for (size_t at = 0, length = strlen(parts[i]); at + length <= name.len; at++)
            if (str_eq_nocase(str_slice(name, at, at + length), str_of(parts[i])))
                return true;
    return false;
}

static bool callee_returns(const struct declaration *callee, unsigned depth)
{
    const struct function *body = declared_function(callee);

    if (head_has(callee, "noreturn __noreturn__ _Noreturn"))
        return false;
    if (!body || depth == CALL_DEPTH)
        return !body;
    const bool has_return = holds_word(body, body->body, "return");
    return callee->is_macro ? !has_return && completes(body, body->body, depth + 1)
                            : has_return || completes(body, body->body, depth + 1);
}

static bool simple_completes(const struct function *function, const struct statement *statement,
                             unsigned depth)
{
    const struct tokens *tokens = function->tokens;
    size_t name = statement->start;

    while (name + 2 < statement->end && token_among(tokens, name + 1, ":: . ->"))
        name += 2;
    if (statement->cut || holds_word(function, statement, "return throw co_return asm __asm__"))
        return false;
    if (token_kind(tokens, name) != TOKEN_NAME ||
        (!call_opener(tokens, name) && name + 1 < statement->head.end))
        return true;
    const struct c_variable *variable = variable_at(function, name);
    if (variable && variable->declared_at)
        return function->kind != FUNCTION_MACRO;
    const callees *all = callees_at(function->file, name);
    bool defined = false;
    EACH (callee, *all) {
        if (!callee_returns(*callee, depth))
            return false;
        defined |= (*callee)->is_defined;
    }
    return defined ||
           !((looks_like_macro(token_text(tokens, name)) && !function->file->program->is_partial) ||
             suggests_no_return(token_text(tokens, name)));
}

static bool branch_completes(const struct function *function, const struct statement *branch,
                             unsigned depth)
{
    size_t arms = 0;

    for (; branch && branch->kind == STATEMENT_IF; branch = branch->child->next, arms++) {
        if (branch->cut || token_is(function->tokens, branch->start + 1, "constexpr"))
            return false;
        if (completes(function, branch->child, depth))
            return true;
    }
    return branch ? completes(function, branch, depth) : arms == 1;
}

static bool loop_completes(const struct function *function, const struct statement *loop,
                           unsigned depth)
{
    const struct tokens *tokens = function->tokens;

    if (loop->test.end == loop->test.start ||
        (loop->test.end == loop->test.start + 1 && token_among(tokens, loop->test.start, "1 true")))
        return false;
    return !token_is(tokens, loop->start, "do") || completes(function, loop->child, depth);
}

static bool completes(const struct function *function, const struct statement *statement,
                      unsigned depth)
{
    const struct statement *last = statement->child;

    switch (statement->kind) {
    case STATEMENT_SIMPLE:
        return simple_completes(function, statement, depth);
    case STATEMENT_IF:
        return branch_completes(function, statement, depth);
    case STATEMENT_LOOP:
        return loop_completes(function, statement, depth);
    case STATEMENT_SWITCH:
        return !holds_word(function, statement, "return throw");
    case STATEMENT_BLOCK:
        for (; last && last->next; last = last->next)
            if (last->kind == STATEMENT_JUMP ||
                (last->kind != STATEMENT_SIMPLE && !completes(function, last, depth) &&
                 holds_word(function, last, "return")) ||
                (last->next->end == last->next->start + 1 && !completes(function, last, depth)))
                return false;
        return !statement->cut && (!last || completes(function, last, depth));
    default:
        return false;
    }
}

bool falls_off_end(const struct function *function)
{
    return !function->too_deep && completes(function, function->body, 0);
}
