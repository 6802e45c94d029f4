/* The macros of Autoconf that choose between commands, or take only prose. */
#include "model/buildfile/reading.h"

/* The next argument of a macro of m4, without its brackets. `rest` starts at a ( or a comma. */
static bool next_m4_argument(struct str *rest, struct str *argument)
{
    size_t end = 1;

    if (!rest->len || *rest->ptr == ')')
        return false;
    for (int quotes = 0, parentheses = 0; end < rest->len; end++) {
        const char c = rest->ptr[end];

        if (!quotes && !parentheses && is_one_of(c, ",)"))
            break;
        quotes += (c == '[') - (c == ']');
        parentheses += quotes ? 0 : (c == '(') - (c == ')');
    }
    *argument = str_trim(str_slice(*rest, 1, end));
    *rest = str_from(*rest, end);
    if (str_starts(*argument, "[") && str_ends(*argument, "]"))
        *argument = str_slice(*argument, 1, argument->len - 1);
    return true;
}

static void read_m4_body(struct reader *r, struct clause *around, struct str body)
{
    r->depth++;
    read_command_line(r, around, body);
    r->depth--;
}

/* Autoconf's AS_IF(TEST, THEN, TEST, THEN, ELSE). */
static void read_as_if(struct reader *r, struct clause *around, struct str rest)
{
    const struct choice *outer = r->choice;

    for (struct str test, body; next_m4_argument(&rest, &test);) {
        const bool is_else = !next_m4_argument(&rest, &body);

        start_statement(r, test);
        if (r->choice == outer)
            open_choice(r, test);
        else
            next_choice(r, is_else ? S("") : test);
        read_m4_body(r, around, is_else ? test : body);
    }
}

/* AS_CASE(SUBJECT, PATTERNS, THEN, PATTERNS, THEN, ELSE). */
static void read_as_case(struct reader *r, struct clause *around, struct str rest)
{
    struct str subject;

    if (!next_m4_argument(&rest, &subject))
        return;
    open_choice(r, S("false"));
    for (struct str arm, body; next_m4_argument(&rest, &arm);) {
        const bool is_else = !next_m4_argument(&rest, &body);
        shell_words patterns = {0};

        start_statement(r, arm);
        for (struct str pattern; !is_else && str_next(&arm, '|', &pattern);)
            PUSH(r->arena, patterns, str_trim(pattern));
        next_choice(r, test_of_arm(r->arena, subject, &patterns));
        read_m4_body(r, around, is_else ? arm : body);
    }
}

/* AS_VERSION_COMPARE(A, B, IF-LESS, IF-EQUAL, IF-GREATER). */
static void read_as_version_compare(struct reader *r, struct clause *around, struct str rest)
{
    struct str a, b, body, outcomes = S("-lt -eq -gt");

    if (!next_m4_argument(&rest, &a) || !next_m4_argument(&rest, &b))
        return;
    open_choice(r, S("false"));
    for (struct str sign; str_next(&outcomes, ' ', &sign) && next_m4_argument(&rest, &body);) {
        start_statement(r, body);
        next_choice(r,
                    str_of(format(r->arena, "test %.*s %.*s %.*s", SPAN(a), SPAN(sign), SPAN(b))));
        read_m4_body(r, around, body);
    }
}

bool read_m4_arguments(struct reader *r, struct clause *around, const struct shell *node)
{
    const struct choice *outer = r->choice;
    const struct str word = LAST(node->words), name = str_from(word, str_starts(word, "[")),
                     rest = str_from(node->text, (size_t)(word.ptr + word.len - node->text.ptr));

    if (r->depth >= CLAUSE_DEPTH_LIMIT || str_ends(name, "_HELP_STRING") ||
        str_find(name, S("AC_MSG_")) != NOT_FOUND)
        return true;
    if (str_is(name, "AS_IF"))
        read_as_if(r, around, rest);
    else if (str_is(name, "AS_CASE"))
        read_as_case(r, around, rest);
    else if (str_is(name, "AS_VERSION_COMPARE"))
        read_as_version_compare(r, around, rest);
    else
        return false;
    r->choice = outer;
    return true;
}
