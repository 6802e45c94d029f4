/* The clauses of shell commands, of a script or of a Makefile's recipe. */
#include "syntax/script/shell.h"
#include "model/buildfile/reading.h"
#include "syntax/lex/lines.h"

static void read_node(struct reader *r, struct clause *around, const struct shell *node);

static bool read_assignment(struct reader *r, struct clause *around, struct str word)
{
    const size_t len = leading_name(word).len;
    const bool appends = str_starts(str_from(word, len), "+=");

    if (!len || (!appends && !str_starts(str_from(word, len), "=")))
        return false;
    struct str value = str_from(word, len + 1 + appends);
    if (str_starts(value, "(") && str_ends(value, ")"))
        value = str_slice(value, 1, value.len - 1);
    read_clause(r, around, appends ? ROLE_APPEND : ROLE_SET, str_slice(word, 0, len), value)
        ->stands_alone = r->file->language == LANGUAGE_SHELL && !around;
    return true;
}

static bool is_redirected(struct str command)
{
    for (size_t at = 1; at + 1 < command.len; at++)
        if (command.ptr[at] == '>' && is_space(command.ptr[at - 1]))
            return command.ptr[at + 1] != '&';
    return false;
}

/* What starts like an option, or goes to a file, is printed for the build and not for a person. */
static void read_printing(struct reader *r, struct clause *around, const struct str *program,
                          const struct str *end)
{
    const struct str *first = program + 1;

    while (first < end && str_among(*first, "-n -e -ne --"))
        first++;
    if (first == end)
        return;
    const struct str start = str_trim(unquoted(r->arena, *first)), all = shell_span(first, end);
    if (!around && !(start.len > 1 && *start.ptr == '-' && is_word(start.ptr[1])) &&
        !is_redirected(all)) {
        read_clause(r, around, ROLE_INERT, S(""), all);
    } else if (str_is(*program, "printf") && first + 1 < end) {
        read_clause(r, around, ROLE_PART, S(""), *first);
        read_clause(r, around, ROLE_PART, S(""), shell_span(first + 1, end))->form =
            form_of_format(r->arena, start);
    } else {
        read_clause(r, around, ROLE_PART, S(""), all);
    }
}

static bool is_test(const struct shell *node)
{
    return node->form == SHELL_COMMAND && node->words.count &&
           str_among(*node->words.items, "[ [[ ( test");
}

static void read_command(struct reader *r, struct clause *around, const struct shell *node)
{
    const struct str *at = node->words.items, *end = at + node->words.count;

    start_statement(r, shell_span(at, end));
    while (at < end &&
           (str_among(*at, "export local declare readonly env") || read_assignment(r, around, *at)))
        at++;
    if (at < end && str_among(r->command = *at, "echo printf @echo"))
        read_printing(r, around, at, end);
    else if (at < end)
        add_call(
            r,
            read_clause(r, around,
                        is_test(node) || str_among(*at, "grep egrep sed") ? ROLE_INERT : ROLE_RUN,
                        S(""), shell_span(at, end)),
            *at);
    r->command = S("");
    if (node->parts.count && !read_m4_arguments(r, around, node))
        read_node(r, around, node->parts.items[0]);
}

/* A failure does not count: what follows it is read once the build's refusal has been lifted. */
static bool leaves_with_success(const struct shell *node)
{
    if (node->form == SHELL_LIST)
        return node->parts.count && !LAST(node->parts)->joiner.len &&
               leaves_with_success(LAST(node->parts));
    return node->form == SHELL_COMMAND && node->words.count &&
           str_among(*node->words.items, "exit return") &&
           (node->words.count == 1 || str_is(node->words.items[1], "0"));
}

/* In `TEST && COMMAND` the command stands in a branch, and so does all that follows an exit. */
static void read_list(struct reader *r, struct clause *around, const struct shell *list)
{
    const struct choice *const before = r->choice, *outer = before;
    const struct shell *first = NULL;

    EACH (part, list->parts) {
        r->choice = outer;
        first = (*part)->joiner.len && first ? first : *part;
        if (first != *part && is_test(first) && !is_test(*part)) {
            open_choice(
                r, (struct str){first->text.ptr, (size_t)((*part)->joiner.ptr - first->text.ptr)});
            if (str_is((*part)->joiner, "||"))
                next_choice(r, S(""));
        }
        read_node(r, around, *part);
        if (r->choice != outer && leaves_with_success(*part)) {
            const struct choice *leaving = r->choice;

            r->choice = outer;
            open_rest(r, leaving);
        }
        if (r->choice && r->choice->is_rest)
            outer = r->choice;
    }
    r->choice = before;
}

static void read_if(struct reader *r, struct clause *around, const struct shell *node)
{
    for (size_t at = 0; at < node->parts.count; at += 2) {
        const bool is_else = at + 1 == node->parts.count;
        const struct shell *body = node->parts.items[at + !is_else];

        start_statement(r, body->head);
        (at ? next_branch : open_branch)(r, is_else ? S("") : node->parts.items[at]->text);
        read_node(r, around, body);
    }
    r->statement = range_of(r, LAST(node->parts)->closer);
    const struct choice *last = r->choice;
    close_branch(r);
    if (node->parts.count == 2 && leaves_with_success(LAST(node->parts)))
        open_rest(r, last);
}

struct str test_of_arm(struct arena *arena, struct str subject, const shell_words *patterns)
{
    struct buf test = {.arena = arena};

    EACH (pattern, *patterns) {
        if (str_is(*pattern, "*"))
            return S("");
        buf_printf(&test, "%s %.*s %s %.*s", test.len ? " -o" : "test", SPAN(subject),
                   str_has(*pattern, '*') || str_has(*pattern, '[') ? "=~" : "=", SPAN(*pattern));
    }
    return buf_str(&test);
}

/* Each arm becomes a test of the subject. */
static void read_case(struct reader *r, struct clause *around, const struct shell *node)
{
    const struct str subject = shell_span(node->words.items, node->words.items + node->words.count);

    start_statement(r, node->text);
    open_choice(r, S("false"));
    EACH (arm, node->parts) {
        r->statement = range_of(r, node->text);
        next_choice(r, test_of_arm(r->arena, subject, &(*arm)->words));
        read_node(r, around, *arm);
    }
    close_choice(r);
}

static void read_loop(struct reader *r, struct clause *around, const struct shell *node)
{
    const struct str *words = node->words.items;

    if (node->words.count > 2 && str_is(words[1], "in")) {
        start_statement(r, shell_span(words, words + node->words.count));
        struct clause *loop = read_clause(r, around, ROLE_LOOP, words[0],
                                          shell_span(words + 2, words + node->words.count));
        loop->reach = (struct range){loop->text.end, range_of(r, node->text).end};
    }
    EACH (part, node->parts)
        read_node(r, around, *part);
}

/* Only a here-document that makes a file is of use to a build. */
static void read_document(struct reader *r, struct clause *around, struct str lines)
{
    const size_t end = MAX(range_of(r, lines).start, 1) - 1;

    if (is_redirected(str_slice(r->file->text, line_start(r->file->text, end), end)))
        read_clause(r, around, ROLE_PART, S(""), lines);
}

static void read_node(struct reader *r, struct clause *around, const struct shell *node)
{
    switch (node->form) {
    case SHELL_COMMAND:
        if (node->words.count)
            read_command(r, around, node);
        break;
    case SHELL_LIST:
        read_list(r, around, node);
        break;
    case SHELL_IF:
        read_if(r, around, node);
        break;
    case SHELL_CASE:
        read_case(r, around, node);
        break;
    case SHELL_FUNCTION:
        start_statement(r, node->text);
        open_function(r, call_key(r->arena, node->words.items[0]));
        read_node(r, around, node->parts.items[0]);
        close_choice(r);
        break;
    case SHELL_DOCUMENT:
        read_document(r, around, node->text);
        break;
    case SHELL_LOOP:
    case SHELL_PIPELINE:
        read_loop(r, around, node);
        break;
    }
}

void read_command_line(struct reader *r, struct clause *around, struct str line)
{
    const struct reader outer = *r;

    read_node(r, around, shell_parse(r->arena, line));
    *r = outer;
}

void read_script(struct reader *r)
{
    read_command_line(r, NULL, r->file->text);
}
