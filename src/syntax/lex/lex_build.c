/* The lexers for build files. Each goes by lines and words, and marks what it cannot pair up. */
#include "syntax/lex/c_text.h"
#include "syntax/lex/lexing.h"

enum { FIELD_LIMIT = 20 };

static size_t end_of_line(struct str text, size_t at)
{
    const char *newline = memchr(text.ptr + at, '\n', text.len - at);
    size_t end = newline ? (size_t)(newline - text.ptr) : text.len;

    return end - (end > at && text.ptr[end - 1] == '\r');
}

void end_logical_line(struct lexing *lexing)
{
    const struct token last = LAST(*lexing->out);

    if (last.kind != TOKEN_END && last.kind != TOKEN_EDGE)
        emit(lexing, TOKEN_END, last.end, last.end);
}

/* The offset after `closer`, which a backslash escapes. */
static size_t skip_quoted(struct lexing *lexing, size_t at, struct str closer, bool multiline)
{
    const struct str text = lexing->text;
    const char stops[] = {*closer.ptr, '\\', multiline ? '\0' : '\n', '\0'};

    for (size_t end = at + closer.len; end < text.len &&
                                       (end += strcspn(text.ptr + end, stops)) < text.len &&
                                       (multiline || text.ptr[end] != '\n');)
        if (text.ptr[end] == '\\')
            end = MAX(c_skip_splices(text, end), end + 2);
        else if (str_eq((struct str){text.ptr + end++, closer.len}, closer))
            return end - 1 + closer.len;
    lexing_problem(lexing, at, "this string is never closed");
    return text.len;
}

/* The one or three quotes that open the string at `at`. */
static struct str quotes_at(struct str text, size_t at)
{
    const char *c = text.ptr + at;

    return (struct str){c, c[1] == *c && c[2] == *c ? 3 : 1};
}

/* The offset after an f-string, whose fields may hold strings with the same quotes. */
static size_t skip_formatted(struct lexing *lexing, size_t at, struct str quotes, unsigned depth)
{
    const struct str text = lexing->text;
    unsigned fields = 0;

    for (size_t end = at + quotes.len; end < text.len && depth < FIELD_LIMIT;) {
        const char *c = text.ptr + end;

        if (*c == '\n' && quotes.len == 1 && !fields)
            break;
        if (fields && is_one_of(*c, "\"'")) {
            const struct str inner = quotes_at(text, end);

            end = (c[-1] | 32) == 'f' ? skip_formatted(lexing, end, inner, depth + 1)
                                      : skip_quoted(lexing, end, inner, inner.len > 1);
        } else if (str_eq((struct str){c, quotes.len}, quotes)) {
            return end + quotes.len;
        } else if (*c == '\\' ? !is_one_of(c[1], "{}") : !fields && *c == '{' && c[1] == '{') {
            end = MAX(c_skip_splices(text, end), end + 2);
        } else {
            fields += (*c == '{') - (fields && *c == '}');
            end++;
        }
    }
    lexing_problem(lexing, at, "this string is never closed");
    return text.len;
}

static bool is_string_prefix(struct str word)
{
    return word.len <= 2 && strspn(word.ptr, "rRbBuUfFtT") >= word.len;
}

static size_t operator_length(enum language language, const char *at)
{
    if (language == LANGUAGE_PYTHON && (memcmp(at, ":=", 2) == 0 || memcmp(at, "->", 2) == 0))
        return 2;
    const size_t len = 1 + (is_one_of(*at, "*/<") && at[1] == *at);
    return len + (is_one_of(*at, "=!<>+-*/%|&^") && at[len] == '=');
}

static size_t lex_starlark_token(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;
    enum token_kind kind = is_digit(text.ptr[at]) ? TOKEN_NUMBER : TOKEN_NAME;
    size_t end = at;

    while (is_word(text.ptr[end]) || text.ptr[end] == '$' || (text.ptr[end] & 0x80) ||
           (kind == TOKEN_NUMBER && text.ptr[end] == '.'))
        end++;
    const char c = text.ptr[end];
    if ((c == '"' || c == '\'') && is_string_prefix(str_slice(text, at, end))) {
        const struct str quotes = quotes_at(text, end);

        end = lexing->out->language == LANGUAGE_PYTHON && strcspn(text.ptr + at, "fF\"'") < end - at
                  ? skip_formatted(lexing, end, quotes, 0)
                  : skip_quoted(lexing, end, quotes, quotes.len > 1);
        kind = TOKEN_STRING;
    } else if (end == at) {
        kind = is_one_of(c, "([{") ? TOKEN_OPEN : is_one_of(c, ")]}") ? TOKEN_CLOSE : TOKEN_PUNCT;
        end += operator_length(lexing->out->language, text.ptr + end);
    }
    emit(lexing, kind, at, end);
    return end;
}

void lex_starlark(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;

    for (size_t end; at < text.len && (at = lex_simple_run(lexing, at)) < text.len; at = end) {
        end = MAX(c_skip_splices(text, at), at + 1);
        if (text.ptr[at] == '\n' && !lexing->open)
            end_logical_line(lexing);
        else if (text.ptr[at] == '#')
            emit_comment(lexing, at, end = end_of_line(text, at));
        else if (end == at + 1 && !is_space(text.ptr[at]))
            end = lex_starlark_token(lexing, at);
    }
    end_logical_line(lexing);
}

ranges python_comments(struct arena *arena, enum language language, struct str text)
{
    struct tokens out = {.language = language, .text = text};
    struct lexing lexing = {.arena = arena, .out = &out, .text = text};

    for (size_t from = bom_length(text), at;
         from < text.len && (at = from + strcspn(text.ptr + from, "#\"'")) < text.len;)
        if (text.ptr[at] == '#') {
            emit_comment(&lexing, at, from = end_of_line(text, at));
        } else {
            /* The word before a quote may be its prefix, unless that ends a number. */
            while (at > from && (c_is_name_byte(text.ptr[at - 1]) || text.ptr[at - 1] == '.'))
                at--;
            from = lex_starlark_token(&lexing, at);
        }
    return out.comments;
}

/* The offset after CMake's [==[ ... ]==], or `at` when none starts there. */
static size_t skip_long_bracket(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;
    size_t equals = text.ptr[at] == '[' ? strspn(text.ptr + at + 1, "=") : 0;

    if (text.ptr[at] != '[' || text.ptr[at + 1 + equals] != '[')
        return at;
    struct str closer = str_of(format(lexing->arena, "]%.*s]", (int)equals, text.ptr + at + 1));
    size_t found = str_find(str_from(text, at), closer);
    if (found != NOT_FOUND)
        return at + found + closer.len;
    lexing_problem(lexing, at, "this long bracket is never closed");
    return text.len;
}

static size_t skip_cmake_word(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;
    unsigned references = 0; /* open $( */

    for (; at < text.len && !is_space(text.ptr[at]) && text.ptr[at] != '#'; at++)
        if (text.ptr[at] == '"')
            at = skip_quoted(lexing, at, S("\""), true) - 1;
        else if (text.ptr[at] == '\\' ? !is_one_of(text.ptr[at + 1], "\r\n")
                                      : text.ptr[at] == '$' && text.ptr[at + 1] == '(')
            references += text.ptr[at++] == '$';
        else if (text.ptr[at] == '(' || (text.ptr[at] == ')' && !references--))
            break;
    return MIN(at, text.len);
}

void lex_cmake(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;

    for (size_t end; at < text.len; at = end) {
        const char c = text.ptr[at];

        if (is_space(c)) {
            end = at + 1;
        } else if (c == '#') {
            end = skip_long_bracket(lexing, at + 1);
            emit_comment(lexing, at, end = end > at + 1 ? end : end_of_line(text, at));
        } else if (c == '(' || c == ')') {
            emit(lexing, c == '(' ? TOKEN_OPEN : TOKEN_CLOSE, at, end = at + 1);
        } else if (c == '"') {
            emit(lexing, TOKEN_STRING, at, end = skip_quoted(lexing, at, S("\""), true));
        } else if ((end = skip_long_bracket(lexing, at)) > at) {
            emit(lexing, TOKEN_STRING, at, end);
        } else {
            emit(lexing, TOKEN_NAME, at, end = skip_cmake_word(lexing, at));
        }
    }
}

struct make_line {
    bool recipe, assigned;
    unsigned references; /* an open $( or ${, and the brackets of its kind inside it */
    size_t reference_at;
    char quote;
};

static size_t assignment_length(const char *at)
{
    size_t len = at[0] == ':' ? MIN(strspn(at, ":"), 3) : is_one_of(at[0], "?+!");

    return at[len] == '=' ? len + 1 : 0;
}

static bool starts_make_comment(const struct make_line *line, const char *at)
{
    return *at == '#' && !line->references && !line->quote && (!line->recipe || is_space(at[-1]));
}

static size_t skip_make_word(struct str text, size_t at, struct make_line *line)
{
    for (; at < text.len && !is_space(text.ptr[at]) && c_skip_splices(text, at) == at; at++) {
        const char *c = text.ptr + at;

        if (starts_make_comment(line, c) ||
            (!line->assigned && !line->references && assignment_length(c)))
            break;
        if ((*c == '\\' && c[1] == '#') || (*c == '$' && c[1] == '$')) {
            at++;
        } else if (line->references) {
            const char opener = text.ptr[line->reference_at + 1];

            line->references += (*c == opener) - (*c == (opener == '(' ? ')' : '}'));
        } else if (*c == '$' && is_one_of(c[1], "({")) {
            line->references = 1;
            line->reference_at = at++;
        } else if (line->recipe && (line->quote ? *c == line->quote : is_one_of(*c, "\"'"))) {
            line->quote = (char)(line->quote ? '\0' : *c);
        }
    }
    return at;
}

static size_t lex_make_line(struct lexing *lexing, size_t at)
{
    const struct str text = lexing->text;
    struct make_line line = {.recipe = text.ptr[at] == '\t'};

    for (size_t end; at < text.len && text.ptr[at] != '\n'; at = end) {
        end = c_skip_splices(text, at);
        if (end > at || is_space(text.ptr[at])) {
            end = MAX(end, at + 1);
        } else if (starts_make_comment(&line, text.ptr + at)) {
            /* A backslash continues a comment too. */
            for (end = end_of_line(text, at); end < text.len && text.ptr[end - 1] == '\\';)
                end = end_of_line(text, MAX(c_skip_splices(text, end - 1), end + 1));
            emit_comment(lexing, at, end);
        } else if (!line.assigned && !line.references && assignment_length(text.ptr + at)) {
            emit(lexing, TOKEN_PUNCT, at, end = at + assignment_length(text.ptr + at));
            line.assigned = true;
        } else {
            /* Only a line's first words can name a variable. */
            line.assigned |= line.recipe && LAST(*lexing->out).kind == TOKEN_NAME;
            emit(lexing, TOKEN_NAME, at, end = skip_make_word(text, at, &line));
        }
    }
    if (line.references && !line.recipe)
        lexing_problem(lexing, line.reference_at, "this variable reference is never closed");
    end_logical_line(lexing);
    return at + 1;
}

void lex_make(struct lexing *lexing, size_t at)
{
    const struct tokens *out = lexing->out;
    const char *problem_outside = NULL;
    bool in_define = false;

    while (at < lexing->text.len) {
        size_t first = out->count;

        at = lex_make_line(lexing, at);
        /* In a define a reference may span lines. */
        if (first < out->count && token_among(out, first, "define endef"))
            in_define = token_is(out, first, "define");
        if (in_define)
            lexing->out->problem = problem_outside;
        problem_outside = out->problem;
    }
}
