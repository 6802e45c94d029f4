#include "base/fs.h"
#include "model/buildfile/reading.h"

struct str text_of_tokens(const struct reader *r, size_t start, size_t end)
{
    const struct token *items = r->tokens->items;

    return str_slice(r->file->text, items[start].start,
                     end > start ? items[end - 1].end : items[start].start);
}

void start_statement(struct reader *r, struct str text)
{
    r->statement = range_of(r, text);
    if (!r->file->statements.count || LAST(r->file->statements).at <= r->statement.start)
        PUSH(r->arena, r->file->statements, {r->statement.start, r->choice});
}

static struct variable *variable_for(struct reader *r, struct str name)
{
    struct variable *variable = map_get(&r->file->variables, name);

    if (!variable)
        map_put(r->arena, &r->file->variables, name, variable = NEW(r->arena, struct variable));
    return variable;
}

struct clause *add_clause(struct reader *r, struct clause *parent, enum role role, struct str name,
                          struct str text)
{
    struct clause *clause = NEW(r->arena, struct clause);

    *clause = (struct clause){role,
                              .name = name,
                              .command = r->command,
                              .target = r->target,
                              .form = S("@"),
                              .text = range_of(r, text),
                              .statement = r->statement,
                              .reach = {0, UINT32_MAX},
                              .order = r->file->clauses.count,
                              .parent = parent,
                              .choice = r->choice,
                              .file = r->file};
    PUSH(r->arena, r->file->clauses, clause);
    if (role >= ROLE_SET && role <= ROLE_PARAMETERS && name.len) {
        struct variable *variable = variable_for(r, name);

        PUSH(r->arena, variable->changes, clause);
    }
    return clause;
}

struct clause *read_clause(struct reader *r, struct clause *parent, enum role role, struct str name,
                           struct str text)
{
    struct clause *clause = add_clause(r, parent, role, name, text);

    read_words(r, clause, text);
    return clause;
}

void add_use(struct reader *r, struct clause *clause, struct str name, struct str form,
             struct str where)
{
    struct clause *around = clause;

    do
        around->extends |=
            around->role == ROLE_SET && str_eq(around->name, name) && !is_inert(clause);
    while ((around = around->parent));
    /* X = $(X) ... is an append. As a use it would lead each append to all that follow. */
    if (name.len && !(clause->extends && str_eq(clause->name, name) && str_is(form, "@"))) {
        struct variable *variable = variable_for(r, name);

        PUSH(r->arena, variable->uses, {name, form, range_of(r, where).start, clause});
    }
}

struct str call_key(struct arena *arena, struct str name)
{
    return str_of(format(arena, "%.*s()", SPAN(name)));
}

void add_call(struct reader *r, struct clause *clause, struct str name)
{
    add_use(r, clause, call_key(r->arena, name), S("@"), text_in(r->file, clause->text));
}

void note_indexed(struct reader *r, struct str variable)
{
    if (variable.len)
        variable_for(r, variable)->indexed++;
}

struct choice *open_choice(struct reader *r, struct str condition)
{
    struct choice *choice = NEW(r->arena, struct choice);

    *choice = (struct choice){condition, .start = r->statement.start,
                              .in_function = r->choice && r->choice->in_function,
                              .parent = r->choice, .file = r->file};
    PUSH(r->arena, r->file->choices, choice);
    r->choice = choice;
    return choice;
}

/* The reader made it, and only hands it on as constant. */
static struct choice *current_choice(const struct reader *r)
{
    return (struct choice *)r->choice;
}

void next_choice(struct reader *r, struct str condition)
{
    struct choice *previous = current_choice(r);

    close_choice(r);
    struct choice *choice = open_choice(r, condition);
    choice->previous = previous;
    choice->is_else = previous && !condition.len;
    if (previous)
        previous->next = choice;
}

void close_choice(struct reader *r)
{
    r->choice = r->choice ? r->choice->parent : NULL;
}

void open_branch(struct reader *r, struct str condition)
{
    open_choice(r, condition)->head = r->statement;
}

void next_branch(struct reader *r, struct str condition)
{
    if (r->choice)
        current_choice(r)->tail = r->statement;
    next_choice(r, condition);
    current_choice(r)->head = r->statement;
}

void close_branch(struct reader *r)
{
    if (r->choice)
        current_choice(r)->tail = r->statement;
    close_choice(r);
}

void open_rest(struct reader *r, const struct choice *returning)
{
    struct choice *rest = open_choice(r, S(""));

    rest->previous = returning;
    rest->is_else = rest->is_rest = true;
}

void open_function(struct reader *r, struct str key)
{
    struct choice *body = open_choice(r, S(""));

    body->function = key;
    body->in_function = true;
}

/* The text of an element is a keyword's value. */
static void read_msbuild(struct reader *r)
{
    for (size_t at = 1, end; at + 1 < r->tokens->count; at = end) {
        const struct str name = leading_name(str_from(text_of_tokens(r, at, at + 1), 1));

        for (end = at + 1; token_kind(r->tokens, end) == TOKEN_NAME;)
            end++;
        r->statement = range_of(r, text_of_tokens(r, at, end));
        if (end > at + 1)
            read_clause(r, NULL, ROLE_KEYWORD, name, text_of_tokens(r, at + 1, end));
    }
}

struct str without_comments(struct arena *arena, const struct tokens *tokens)
{
    const struct str text = fs_padded(arena, tokens->text);
    char *bytes = (char *)text.ptr;

    EACH (comment, tokens->comments)
        memset(bytes + comment->start, ' ', comment->end - comment->start);
    return text;
}

static int compare_clauses(const void *a, const void *b)
{
    const struct clause *x = *(const struct clause *const *)a,
                        *y = *(const struct clause *const *)b;

    return x->text.start != y->text.start ? ORDER(x->text.start, y->text.start)
                                          : ORDER(x->order, y->order);
}

const struct build_file *build_file_read(struct arena *arena, const char *name,
                                         const struct tokens *tokens)
{
    static void (*const readers[LANGUAGE_BY_CONTENT + 1])(struct reader *) = {
        [LANGUAGE_MAKE] = read_make,       [LANGUAGE_CMAKE] = read_cmake,
        [LANGUAGE_STARLARK] = read_python, [LANGUAGE_PYTHON] = read_python,
        [LANGUAGE_SHELL] = read_script,    [LANGUAGE_MSBUILD] = read_msbuild,
        [LANGUAGE_MESON] = read_python,
    };
    struct build_file *file = NEW(arena, struct build_file);

    *file = (struct build_file){name, tokens->language, .text = tokens->text};
    if (!readers[tokens->language])
        return file;
    file->text = without_comments(arena, tokens);
    readers[tokens->language](&(struct reader){arena, file, .tokens = tokens});
    SORT(file->clauses, compare_clauses);
    return file;
}

const struct clause *clause_at(const struct build_file *file, size_t offset)
{
    size_t after;

    FIRST_WHERE(after, file->clauses.count, file->clauses.items[after]->text.start > offset);
    const struct clause *clause = after ? file->clauses.items[after - 1] : NULL;
    while (clause && clause->text.end <= offset)
        clause = clause->parent;
    return clause;
}

const struct word *word_at(const struct clause *clause, size_t offset)
{
    size_t at;

    FIRST_WHERE(at, clause->words.count, clause->words.items[at].text.end > offset);
    return at < clause->words.count && clause->words.items[at].text.start <= offset
               ? &clause->words.items[at]
               : NULL;
}

const struct variable *variable_named(const struct build_file *file, struct str name)
{
    static const struct variable none;
    const struct variable *variable = name.len ? map_get(&file->variables, name) : NULL;

    return variable ? variable : &none;
}

const struct choice *choice_at(const struct build_file *file, size_t offset)
{
    const struct clause *clause = clause_at(file, offset);
    size_t after;

    FIRST_WHERE(after, file->statements.count, file->statements.items[after].at > offset);
    return clause ? clause->choice : after ? file->statements.items[after - 1].choice : NULL;
}

bool choice_within(const struct choice *inner, const struct choice *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner == outer;
}

bool is_inert(const struct clause *clause)
{
    while (clause && clause->role < ROLE_REMOVE)
        clause = clause->parent;
    return clause;
}

bool passes_on(const struct use *use, struct str variable)
{
    return !is_inert(use->clause) && !str_eq(use->clause->name, variable);
}
