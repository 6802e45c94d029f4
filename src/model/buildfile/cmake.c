/* Reads CMake: which arguments of each command are a variable, a property, a value or only prose.
 */
#include "model/buildfile/reading.h"

#include <ctype.h>

struct cmake_command {
    struct reader *reader;
    size_t first, end;            /* the tokens of its arguments */
    LIST(struct clause *) blocks; /* the loops and functions that are still open */
    struct str previous;          /* the name of the command before it */
};

static struct str arguments(const struct cmake_command *c, size_t start, size_t end)
{
    return text_of_tokens(c->reader, MIN(start, c->end), MIN(end, c->end));
}

/* Without its quotes. */
static struct str argument(const struct cmake_command *c, size_t at)
{
    const struct str text = arguments(c, at, at + 1);

    return str_starts(text, "\"") ? string_content(text) : text;
}

static size_t find_argument(const struct cmake_command *c, size_t at, const char *words)
{
    while (at < c->end && !token_listed(c->reader->tokens, at, words))
        at++;
    return MIN(at, c->end);
}

static struct clause *read_arguments(const struct cmake_command *c, enum role role, struct str name,
                                     size_t start, size_t end)
{
    struct clause *clause =
        read_clause(c->reader, NULL, role, name, arguments(c, start, MAX(start, end)));

    clause->removable = true;
    clause->stands_alone = !str_among(c->reader->command, "foreach function macro");
    return clause;
}

/* For a command that takes variables by name. */
static void use_by_name(const struct cmake_command *c, struct clause *clause, size_t at)
{
    const struct str name = argument(c, at);
    const struct word *word = word_at(clause, range_of(c->reader, name).start);

    add_use(c->reader, clause, name, S("@"), name);
    if (word)
        clause->words.items[word - clause->words.items].variable = name;
}

static void read_set(const struct cmake_command *c)
{
    const size_t end = find_argument(c, c->first + 1, "CACHE PARENT_SCOPE");
    struct str name = argument(c, c->first);

    if (str_starts(name, "ENV{"))
        name = str_slice(name, 4, MAX(4, name.len - 1));
    /* INTERNAL implies FORCE. */
    read_arguments(c,
                   token_is(c->reader->tokens, end, "CACHE") &&
                           find_argument(c, end, "FORCE INTERNAL") == c->end
                       ? ROLE_DEFAULT
                       : ROLE_SET,
                   name, c->first + 1, end);
}

static struct clause *read_computed(const struct cmake_command *c, size_t result, size_t start,
                                    size_t end)
{
    struct clause *clause = read_arguments(c, ROLE_SET, argument(c, result), start, end);

    clause->source = VALUE_COMPUTED;
    clause->removable = false;
    return clause;
}

static void read_list(const struct cmake_command *c)
{
    const struct str action = argument(c, c->first), name = argument(c, c->first + 1);

    if (str_among(action, "APPEND PREPEND INSERT"))
        read_arguments(c, ROLE_APPEND, name, c->first + 2 + str_is(action, "INSERT"), c->end);
    else if (str_is(action, "REMOVE_ITEM"))
        read_arguments(c, ROLE_REMOVE, name, c->first + 2, c->end);
    else if (str_is(action, "FILTER") && str_is(argument(c, c->first + 2), "EXCLUDE"))
        read_arguments(c, ROLE_FILTER, name, c->first + 4, c->end);
    else if (str_among(action, "GET JOIN SUBLIST") && c->end > c->first + 2)
        use_by_name(c, read_computed(c, c->end - 1, c->first + 1, c->first + 2), c->first + 1);
    if (str_among(action, "SUBLIST REMOVE_AT") ||
        (str_is(action, "GET") && !str_among(argument(c, c->first + 2), "0 -1")))
        note_indexed(c->reader, name);
}

static void read_string(const struct cmake_command *c)
{
    const size_t at = c->first + token_is(c->reader->tokens, c->first, "REGEX");
    const struct str action = argument(c, at);

    if (str_among(action, "APPEND PREPEND"))
        read_arguments(c, ROLE_APPEND, argument(c, at + 1), at + 2, c->end);
    else if (str_is(action, "CONCAT"))
        read_arguments(c, ROLE_SET, argument(c, at + 1), at + 2, c->end);
    else if (str_among(action, "MATCH MATCHALL JOIN"))
        read_computed(c, at + 2, at + 3, c->end);
    else if (str_is(action, "REPLACE"))
        read_computed(c, at + 3, at + 4, c->end);
    else if (str_among(action, "STRIP TOUPPER TOLOWER SUBSTRING") && c->end > at + 2)
        read_computed(c, c->end - 1, at + 1, at + 2);
}

static void open_block(struct cmake_command *c, struct clause *clause)
{
    clause->reach.start = c->reader->statement.end;
    PUSH(c->reader->arena, c->blocks, clause);
}

static void read_foreach(struct cmake_command *c)
{
    const struct tokens *tokens = c->reader->tokens;
    struct clause *loop = read_arguments(
        c, token_is(tokens, c->first + 1, "RANGE") ? ROLE_INERT : ROLE_LOOP, argument(c, c->first),
        c->first + 1 + 2 * token_is(tokens, c->first + 1, "IN"), c->end);

    for (size_t at = find_argument(c, c->first, "LISTS") + 1;
         at < c->end && !token_is(tokens, at, "ITEMS"); at++)
        use_by_name(c, loop, at);
    open_block(c, loop);
}

static void read_properties(const struct cmake_command *c)
{
    const size_t at = find_argument(c, c->first, "PROPERTY PROPERTIES");

    c->reader->target = argument(c, c->first + token_is(c->reader->tokens, c->first, "TARGET"));
    if (token_is(c->reader->tokens, c->first, "CACHE")) /* such as the choices of a menu */
        read_arguments(c, token_is(c->reader->tokens, at + 1, "VALUE") ? ROLE_SET : ROLE_INERT,
                       argument(c, c->first + 1), at + 2, c->end);
    else if (token_is(c->reader->tokens, at, "PROPERTY"))
        read_arguments(c, ROLE_KEYWORD, argument(c, at + 1), at + 2, c->end);
    else
        for (size_t name = at + 1; name + 1 < c->end; name += 2)
            read_arguments(c, ROLE_KEYWORD, argument(c, name), name + 1, name + 2);
}

static void read_call(const struct cmake_command *c, struct str name)
{
    static const char keywords[] = "COMMAND OPTIONS COMMENT DOC";
    const size_t result = find_argument(c, c->first, "OUTPUT_VARIABLE");
    size_t at = find_argument(c, c->first, keywords);

    if (str_starts(name, "target_") || str_ends(name, "add_library") ||
        str_ends(name, "add_executable"))
        c->reader->target = argument(c, c->first);
    if (result < c->end && str_among(name, "execute_process exec_program")) {
        read_computed(c, result + 1, c->first + (at == c->first), result);
        return;
    }
    add_call(c->reader, read_arguments(c, ROLE_CALL, name, c->first, at), name);
    for (size_t end; at < c->end; at = end)
        read_arguments(
            c, token_among(c->reader->tokens, at, "COMMENT DOC") ? ROLE_INERT : ROLE_KEYWORD,
            argument(c, at), at + 1, end = find_argument(c, at + 1, keywords));
}

static struct str in_lower_case(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; i < text.len; i++)
        buf_addc(&out, (char)tolower((unsigned char)text.ptr[i]));
    return buf_str(&out);
}

static bool read_structure(struct cmake_command *c, struct str name)
{
    struct reader *r = c->reader;

    while (r->choice && r->choice->is_rest &&
           str_among(name, "elseif else endif endfunction endmacro"))
        close_choice(r);
    const struct choice *branch = r->choice;
    if (str_is(name, "if")) {
        open_branch(r, arguments(c, c->first, c->end));
    } else if (str_among(name, "elseif else")) {
        next_branch(r, str_is(name, "else") ? S("") : arguments(c, c->first, c->end));
    } else if (str_is(name, "foreach")) {
        read_foreach(c);
    } else if (str_among(name, "function macro")) {
        open_block(c, read_arguments(c, ROLE_PARAMETERS,
                                     in_lower_case(r->arena, argument(c, c->first)), c->first + 1,
                                     c->end));
        open_function(r, call_key(r->arena, LAST(c->blocks)->name));
    } else if (!str_among(name, "endif endforeach endfunction endmacro")) {
        return false;
    }
    if (str_among(name, "endforeach endfunction endmacro") && c->blocks.count)
        c->blocks.items[--c->blocks.count]->reach.end = r->statement.start;
    if (str_among(name, "endif endfunction endmacro"))
        close_branch(r);
    if (str_is(name, "endif") && str_is(c->previous, "return") && branch && !branch->previous)
        open_rest(r, branch);
    return true;
}

static void read_command(struct cmake_command *c, struct str name)
{
    if (read_structure(c, name))
        return;
    if (str_is(name, "set"))
        read_set(c);
    else if (str_is(name, "list"))
        read_list(c);
    else if (str_is(name, "string"))
        read_string(c);
    else if (str_is(name, "math"))
        read_computed(c, c->first + 1, c->first + 2, c->first + 3);
    else if (str_is(name, "option") || str_ends(name, "_option"))
        read_arguments(c, ROLE_DEFAULT, argument(c, c->first), c->first + 2, c->first + 3);
    else if (str_is(name, "set_property") || str_ends(name, "_properties"))
        read_properties(c);
    else if (str_starts(name, "check_") && str_ends(name, "compiler_flag"))
        read_arguments(c, ROLE_PROBE, name, c->first, c->end);
    else if (!str_among(name, "message cmake_print_variables while") && !str_starts(name, "check_"))
        read_call(c, name);
}

void read_cmake(struct reader *r)
{
    struct cmake_command c = {.reader = r};

    for (size_t at = 1; at + 1 < r->tokens->count; at++) {
        if (token_kind(r->tokens, at + 1) != TOKEN_OPEN)
            continue;
        c.first = at + 2;
        c.end = r->tokens->items[at + 1].partner ? r->tokens->items[at + 1].partner
                                                 : r->tokens->count - 1;
        start_statement(r, text_of_tokens(r, at, c.end + 1));
        r->command = in_lower_case(r->arena, token_text(r->tokens, at));
        r->target = S("");
        read_command(&c, r->command);
        c.previous = r->command;
        at = c.end;
    }
}
