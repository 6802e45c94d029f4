#include "syntax/lex/c_text.h"
#include "syntax/lex/lexing.h"

struct bracket_state {
    uint32_t open;
    unsigned depth;
};

struct c_lexing {
    struct lexing *lexing;
    uint32_t directive;
    unsigned depth_outside;
    LIST(struct bracket_state) conditionals;
};

static inline void emit_spelled(struct lexing *lexing, enum token_kind kind, size_t start,
                                size_t end, bool spliced)
{
    emit(lexing, kind, start, end);
    if (!spliced)
        return;
    struct buf spelling = {.arena = lexing->arena};
    for (size_t at = start; at < end; at = c_skip_splices(lexing->text, at + 1))
        buf_addc(&spelling, lexing->text.ptr[at]);
    LAST(*lexing->out).spliced = true;
    PUSH(lexing->arena, lexing->out->spellings, {(uint32_t)start, buf_str(&spelling)});
}

static size_t lex_name(struct lexing *lexing, size_t start)
{
    const struct str text = lexing->text;
    size_t end = start;
    bool spliced = false;

    for (;;) {
        while (c_is_name_byte(text.ptr[end]))
            end++;
        size_t next = text.ptr[end] == '\\' ? c_skip_splices(text, end) : end;
        if (next == end || !c_is_name_byte(text.ptr[next]))
            break;
        spliced = true;
        end = next;
    }
    if ((text.ptr[end] == '"' || text.ptr[end] == '\'') &&
        str_among(str_slice(text, start, end), "L u U u8 R LR uR UR u8R")) {
        end = c_skip_literal(text, end);
        emit(lexing, TOKEN_STRING, start, end);
    } else {
        emit_spelled(lexing, TOKEN_NAME, start, end, spliced);
    }
    return end;
}

static size_t lex_number(struct lexing *lexing, size_t start)
{
    const size_t end = c_skip_number(lexing->text, start);

    emit_spelled(lexing, TOKEN_NUMBER, start, end,
                 end > start + 2 && str_has(str_slice(lexing->text, start, end), '\\'));
    return end;
}

static size_t punct_length(const char c[3])
{
    switch (c[0]) {
    case '<':
        return c[1] == '<' ? 2 + (c[2] == '<' || c[2] == '=') : c[1] == '=' ? 2 + (c[2] == '>') : 1;
    case '>':
        return c[1] == '>' && c[2] == '=' ? 3 : 1 + (c[1] == '=');
    case '-':
        return c[1] == '>' ? 2 + (c[2] == '*') : 1 + (c[1] == '-' || c[1] == '=');
    case '.':
        return c[1] == '.' && c[2] == '.' ? 3 : 1 + (c[1] == '*');
    case '+':
    case '&':
    case '|':
        return 1 + (c[1] == c[0] || c[1] == '=');
    case ':':
    case '#':
        return 1 + (c[1] == c[0]);
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=':
        return 1 + (c[1] == '=');
    default:
        return 1;
    }
}

/* nvcc takes `<< <` for a launch too, and some editors format it so. */
static size_t lex_spaced_launch(struct lexing *lexing, size_t start)
{
    struct tokens *out = lexing->out;
    const size_t last = start + 2 + strspn(lexing->text.ptr + start + 2, " \t");

    if (last == start + 2 || lexing->text.ptr[last] != '<' ||
        token_is(out, out->count - 1, "operator"))
        return 0;
    emit(lexing, TOKEN_PUNCT, start, last + 1);
    LAST(*out).spliced = true;
    PUSH(lexing->arena, out->spellings, {(uint32_t)start, S("<<<")});
    return last + 1;
}

static size_t lex_punct(struct lexing *lexing, size_t start)
{
    const struct str text = lexing->text;
    const size_t launch =
        text.ptr[start] == '<' && text.ptr[start + 1] == '<' ? lex_spaced_launch(lexing, start) : 0;
    size_t at[3] = {start, start + 1, start + 2};

    if (launch)
        return launch;
    if (text.ptr[at[1]] == '\\' || text.ptr[at[2]] == '\\') {
        at[1] = c_skip_splices(text, at[1]);
        at[2] = c_skip_splices(text, at[1] + 1);
    }
    size_t len = punct_length((char[]){text.ptr[at[0]], text.ptr[at[1]], text.ptr[at[2]]});
    size_t end = at[len - 1] + 1;
    emit_spelled(lexing, TOKEN_PUNCT, start, end, end - start > len);
    return end;
}

/* Whether an include's path comes next: after #include, or after __has_include( */
static bool expects_header(const struct c_lexing *c)
{
    const struct tokens *out = c->lexing->out;
    size_t last = out->count - 1;

    if (!c->lexing->in_directive)
        return false;
    if (last == c->directive + 1)
        return token_among(out, last, "include include_next import");
    return token_is(out, last, "(") && token_is(out, last - 1, "__has_include");
}

static size_t lex_token(struct c_lexing *c, size_t at)
{
    struct lexing *lexing = c->lexing;
    const struct str text = lexing->text;
    const char first = text.ptr[at];
    enum token_kind kind = TOKEN_STRING;
    size_t end = at + 1;

    if (lexing->in_directive && lexing->out->count == c->directive + 2 &&
        token_among(lexing->out, c->directive + 1, "error warning")) {
        end = MAX(end, c_directive_end(text, at));
    } else if (is_digit(first) || (first == '.' && is_digit(text.ptr[end]))) {
        return lex_number(lexing, at);
    } else if (c_is_name_byte(first)) {
        return lex_name(lexing, at);
    } else if (first == '(' || first == '[' || first == '{') {
        kind = TOKEN_OPEN;
    } else if (first == ')' || first == ']' || first == '}') {
        kind = TOKEN_CLOSE;
    } else if ((first == '<' || first == '"') && expects_header(c)) {
        while (end < text.len && !is_one_of(text.ptr[end], first == '<' ? ">\r\n" : "\"\r\n"))
            end++;
        kind = is_one_of(text.ptr[end], ">\"") ? TOKEN_HEADER : TOKEN_STRING;
        if (kind != TOKEN_HEADER && text.ptr[end - 1] == '\\')
            lexing_problem(lexing, at, "a backslash splits an include's path; join the lines");
        end += kind == TOKEN_HEADER;
    } else if (first == '"' || first == '\'') {
        end = c_skip_literal(text, at);
    } else {
        return lex_punct(lexing, at);
    }
    emit(lexing, kind, at, end);
    return end;
}

static void begin_directive(struct c_lexing *c, size_t at)
{
    struct lexing *lexing = c->lexing;

    c->directive = (uint32_t)lexing->out->count;
    c->depth_outside = lexing->depth;
    lexing->in_directive = true;
    emit(lexing, TOKEN_DIRECTIVE, at, at + 1);
    lexing->open = c->directive;
}

/* Each branch of an #if starts from the same open brackets, as each may open its own. */
static void end_directive(struct c_lexing *c)
{
    struct lexing *lexing = c->lexing;
    struct tokens *out = lexing->out;
    struct bracket_state state = {out->items[c->directive].parent, c->depth_outside};

    lexing->open = c->directive;
    emit(lexing, TOKEN_END, LAST(*out).end, LAST(*out).end);
    out->items[c->directive].partner = (uint32_t)out->count - 1;
    LAST(*out).partner = c->directive;
    lexing->in_directive = false;

    struct str keyword = token_text(out, c->directive + 1);
    if (str_starts(keyword, "if"))
        PUSH(lexing->arena, c->conditionals, state);
    else if (str_starts(keyword, "el") && c->conditionals.count)
        state = LAST(c->conditionals);
    else if (str_is(keyword, "endif") && c->conditionals.count)
        c->conditionals.count--;
    if (c->conditionals.count > NESTING_LIMIT)
        lexing_problem(lexing, LAST(*out).end, "#if nests deeper than the limit of 2000");
    lexing->open = state.open;
    lexing->depth = state.depth;
}

static bool ends_a_line(struct str text, size_t start, size_t end)
{
    while (start < end && text.ptr[start] != '\n')
        start++;
    return start < end;
}

void lex_c(struct lexing *lexing, size_t at)
{
    struct c_lexing c = {.lexing = lexing};
    const struct str text = lexing->text;
    bool line_start = true;

    for (size_t end; at < text.len;) {
        if (!lexing->in_directive || lexing->out->count > c.directive + 2) {
            const size_t from = at, count = lexing->out->count;

            if ((at = lex_simple_run(lexing, at)) >= text.len)
                break;
            line_start = (line_start && lexing->out->count == count) ||
                         ends_a_line(text, MAX(from, LAST(*lexing->out).end), at);
        }
        const char first = text.ptr[at];

        if (first == '\n') {
            if (lexing->in_directive)
                end_directive(&c);
            line_start = true;
            at++;
        } else if (is_space(first) || !first) {
            at++;
        } else if (first == '\\' && (end = c_skip_splices(text, at)) > at) {
            at = end;
        } else if (first == '/' && (end = c_skip_comment(text, at)) > at) {
            emit_comment(lexing, at, end);
            at = end;
        } else if (first == '#' && line_start) {
            begin_directive(&c, at++);
            line_start = false;
        } else {
            at = lex_token(&c, at);
            line_start = false;
        }
    }
    if (lexing->in_directive)
        end_directive(&c);
}
