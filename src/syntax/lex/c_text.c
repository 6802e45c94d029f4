#include "syntax/lex/c_text.h"

enum { RAW_DELIMITER_LIMIT = 16 };

size_t c_skip_splices(struct str text, size_t at)
{
    while (text.ptr[at] == '\\') {
        size_t end = at + 1;

        while (is_blank(text.ptr[end]) || text.ptr[end] == '\r')
            end++;
        if (text.ptr[end] != '\n')
            break;
        at = end + 1;
    }
    return at;
}

static size_t find_byte(struct str text, size_t at, char c)
{
    const char *found = at < text.len ? memchr(text.ptr + at, c, text.len - at) : NULL;

    return found ? (size_t)(found - text.ptr) : text.len;
}

/* In Shift-JIS the second byte of a character may look like a backslash. */
static bool may_be_trail_byte(struct str text, size_t at)
{
    return (unsigned char)text.ptr[at - 1] > 0x80;
}

static bool is_utf8(struct str bytes)
{
    for (size_t at = 0, owed = 0; at <= bytes.len; at++) {
        const unsigned char c = at < bytes.len ? (unsigned char)bytes.ptr[at] : 0;

        if ((c >> 6 == 2) != (owed > 0))
            return false;
        owed = owed ? owed - 1 : (size_t)(c >= 0xc0) + (c >= 0xe0) + (c >= 0xf0);
    }
    return true;
}

static size_t skip_line_comment(struct str text, size_t at)
{
    for (size_t line = at;; line = ++at) {
        size_t last = (at = find_byte(text, at, '\n')) - 1;

        while (is_blank(text.ptr[last]) || text.ptr[last] == '\r')
            last--;
        if (at == text.len || text.ptr[last] != '\\' ||
            (may_be_trail_byte(text, last) && !is_utf8(str_slice(text, line, last))))
            return at - (text.ptr[at - 1] == '\r');
    }
}

static bool follows_star(struct str text, size_t body, size_t slash)
{
    size_t at = slash;

    while (at > body && text.ptr[at - 1] == '\n') {
        at -= text.ptr[at - 2] == '\r' ? 3 : 2;
        if (text.ptr[at] != '\\')
            return false;
    }
    return at > body && text.ptr[at - 1] == '*';
}

size_t c_skip_comment(struct str text, size_t at)
{
    if (text.ptr[at] != '/')
        return at;
    size_t second = c_skip_splices(text, at + 1), end = second;
    if (text.ptr[second] == '/')
        return skip_line_comment(text, second + 1);
    if (text.ptr[second] != '*')
        return at;
    while ((end = find_byte(text, end + 1, '/')) < text.len)
        if (follows_star(text, second + 1, end))
            return end + 1;
    return text.len;
}

size_t c_skip_trivia(struct str text, size_t at)
{
    for (size_t before = NOT_FOUND; at != before;) {
        for (before = at; is_space(text.ptr[at]);)
            at++;
        at = c_skip_comment(text, c_skip_splices(text, at));
    }
    return at;
}

static struct str word_before(struct str text, size_t at, size_t limit)
{
    size_t start = at;

    while (start && at - start < limit && is_word(text.ptr[start - 1]))
        start--;
    return str_slice(text, start, at);
}

static size_t skip_raw_string(struct str text, size_t at)
{
    char closer[RAW_DELIMITER_LIMIT + 2] = ")";
    size_t len = 1;

    for (; len <= RAW_DELIMITER_LIMIT && text.ptr[at + len] > ' ' &&
           !is_one_of(text.ptr[at + len], "()\\");
         len++)
        closer[len] = text.ptr[at + len];
    if (text.ptr[at + len] != '(')
        return at;
    closer[len++] = '"';
    size_t found = str_find(str_from(text, at + len), (struct str){closer, len});
    return found == NOT_FOUND ? text.len : at + found + 2 * len;
}

static size_t find_quote(struct str text, size_t at, bool shift_jis)
{
    char quote = text.ptr[at++];

    while (at < text.len && text.ptr[at] != quote && text.ptr[at] != '\n')
        if (text.ptr[at] != '\\' || (shift_jis && may_be_trail_byte(text, at)))
            at++;
        else
            at = MAX(c_skip_splices(text, at), at + 2);
    return MIN(at, text.len);
}

size_t c_skip_literal(struct str text, size_t at)
{
    char quote = text.ptr[at];
    size_t end = at;

    if (quote != '"' && quote != '\'')
        return at;
    if (quote == '"' && at && text.ptr[at - 1] == 'R' &&
        str_among(word_before(text, at, 4), "R LR uR UR u8R"))
        end = skip_raw_string(text, at);
    if (end > at)
        return end;
    end = find_quote(text, at, false);
    if (text.ptr[end] != quote)
        end = find_quote(text, at, true);
    return text.ptr[end] == quote ? end + 1 : end - (text.ptr[end - 1] == '\r');
}

size_t c_skip_number(struct str text, size_t at)
{
    if (!is_digit(text.ptr[at]) && (text.ptr[at] != '.' || !is_digit(text.ptr[at + 1])))
        return at;
    for (size_t next;; at = next) {
        const char c = text.ptr[next = c_skip_splices(text, at + 1)];

        if (!is_word(c) && c != '.' && !(c == '\'' && is_word(text.ptr[next + 1])) &&
            !((c == '+' || c == '-') && is_one_of(text.ptr[at], "eEpP")))
            return at + 1;
    }
}

/* The end of the number in which this apostrophe separates digits, or `at` when it does not. */
static size_t skip_separated_digits(struct str text, size_t at)
{
    size_t end = at;

    while (end > bom_length(text) &&
           (c_is_name_byte(text.ptr[end - 1]) || is_one_of(text.ptr[end - 1], ".+-")))
        end--;
    for (bool in_name = false; end < at;) {
        const size_t number = in_name && text.ptr[end] != '.' ? end : c_skip_number(text, end);

        in_name = number == end && c_is_name_byte(text.ptr[end]);
        end = MAX(number, end + 1);
    }
    return end;
}

/* Steps over whatever starts at `at`, by at least one byte. */
static size_t step(struct str text, size_t at)
{
    size_t end = at;

    if (text.ptr[at] == '/')
        end = c_skip_comment(text, at);
    else if (text.ptr[at] == '\\')
        end = c_skip_splices(text, at);
    else if (text.ptr[at] != '\'' || (end = skip_separated_digits(text, at)) == at)
        end = c_skip_literal(text, at);
    return MAX(end, at + 1);
}

/* The next NUL, slash, quote or one of two more bytes. */
static inline size_t next_stop(struct str text, size_t at, unsigned char one, unsigned char other)
{
    for (;; at += sizeof(lanes)) {
        const lanes c = lanes_at(text.ptr + at);
        const uint64_t stops = lane_bits(
            (lanes)((c == 0) | (c == '/') | (c == '"') | (c == '\'') | (c == one) | (c == other)));

        if (stops)
            return at + (size_t)__builtin_ctzll(stops);
    }
}

static size_t blanks_start(struct str text, size_t end)
{
    while (end && is_blank(text.ptr[end - 1]))
        end--;
    return end;
}

static bool ends_in_name(struct str code, const char *name)
{
    size_t start = code.len = blanks_start(code, code.len);

    while (start && (c_is_name_byte(code.ptr[start - 1]) || code.ptr[start - 1] == '.'))
        start--;
    return str_is(str_from(code, start), name);
}

/* Between an include's angle brackets, nothing starts a comment or a literal. `code` has neither.
 */
static bool ends_in_angled_path(struct str code, bool follows_hash)
{
    const char *close = memrchr(code.ptr, '>', code.len), *from = close ? close : code.ptr;

    for (const char *open = from; (open = memchr(open, '<', (size_t)(code.ptr + code.len - open)));
         open++) {
        struct str before = str_slice(code, 0, blanks_start(code, (size_t)(open - code.ptr)));

        if (follows_hash && str_among(str_trim(before), "include include_next import"))
            return true;
        if (str_ends(before, "(") &&
            ends_in_name(str_slice(before, 0, before.len - 1), "__has_include"))
            return true;
    }
    return false;
}

/* `from` and `to` are those of a step. */
static void note_passed(struct c_walk *walk, size_t from, size_t to)
{
    const char first = walk->text.ptr[from];

    if (first == '/' && to > from + 1)
        PUSH(walk->arena, walk->comments, {(uint32_t)from, (uint32_t)to});
    else if (first == '"' || first == '\'')
        PUSH(walk->arena, walk->literals, {(uint32_t)from, (uint32_t)to});
}

static size_t pass_directive(struct str text, size_t at, struct c_walk *walk)
{
    const size_t after_hash = at && text.ptr[at - 1] == '#' ? at : NOT_FOUND;

    for (size_t code = at;
         (at = next_stop(text, at, '\n', '\\')) < text.len && text.ptr[at] != '\n';) {
        size_t end = step(text, at);
        const bool is_long = end > at + 1 && text.ptr[at] != '\\';

        if (is_long && ends_in_angled_path(str_slice(text, code, at), code == after_hash))
            end = at + strcspn(text.ptr + at, ">\r\n");
        else if (walk)
            note_passed(walk, at, end);
        code = is_long ? end : code;
        at = end;
    }
    return at - (at && at < text.len && text.ptr[at - 1] == '\r');
}

size_t c_directive_end(struct str text, size_t at)
{
    return pass_directive(text, at, NULL);
}

size_t c_next_bare_cr(struct str text, size_t from)
{
    for (size_t cr; (cr = find_byte(text, from, '\r')) < text.len;) {
        for (from = cr + 1; text.ptr[from] == '\r' || is_blank(text.ptr[from]);)
            from++;
        if (text.ptr[from] != '\n' && from < text.len)
            return cr;
    }
    return text.len;
}

/* Whether `at` is first on its line, given plain code since `from` and whether that was. */
static bool starts_line(struct str text, size_t from, bool from_starts_line, size_t at)
{
    for (bool past_line_end = false; at > from; at--) {
        const char c = text.ptr[at - 1];

        if (past_line_end && !is_blank(c) && c != '\r' && c != '\\')
            return true;
        if (!is_space(c) && !past_line_end)
            return false;
        past_line_end = c == '\n' || (past_line_end && c != '\\');
        if (at == from + 1 && past_line_end)
            return true;
    }
    return from_starts_line;
}

/* To the lexer, as to compilers, a NUL is white space. */
static size_t next_token(struct str text, size_t at)
{
    while ((at = c_skip_trivia(text, at)) < text.len && !text.ptr[at])
        at++;
    return at;
}

static void drop_from(ranges *list, size_t offset)
{
    while (list->count && LAST(*list).start >= offset)
        list->count--;
}

/* All that follows the start of an #error's message belongs to it, what looks like a comment too.
 */
static void note_message(struct c_walk *walk, struct range directive)
{
    const struct str text = walk->text;
    size_t at = directive.start + 1, len = 0;
    char name[sizeof "warning"];

    while (is_blank(text.ptr[at]))
        at++;
    if (is_word(text.ptr[at]) && is_word(text.ptr[at + 1]) && text.ptr[at + 1] != 'r' &&
        text.ptr[at] != 'w')
        return;
    for (at = next_token(text, at); len < sizeof name && c_is_name_byte(text.ptr[at]);
         at = c_skip_splices(text, at + 1))
        name[len++] = text.ptr[at];
    if (!str_among((struct str){name, len}, "error warning") ||
        (at = next_token(text, at)) >= directive.end)
        return;
    drop_from(&walk->comments, at);
    drop_from(&walk->literals, at);
    PUSH(walk->arena, walk->literals, {(uint32_t)at, directive.end});
}

bool c_next_directive(struct c_walk *walk, struct range *directive)
{
    const struct str text = walk->text;
    size_t from = MAX(walk->at, bom_length(text)), at;

    for (bool first = !walk->at; (at = next_stop(text, from, '#', '#')) < text.len;) {
        const size_t end = step(text, at);
        const bool is_comment = text.ptr[at] == '/' && end > at + 1,
                   is_trivia = is_comment || !text.ptr[at];

        note_passed(walk, at, end);
        first = (is_trivia || text.ptr[at] == '#') && starts_line(text, from, first, at);
        if (first && !is_trivia)
            break;
        from = end;
    }
    if (at >= text.len)
        return false;
    walk->at = pass_directive(text, at + 1, walk);
    *directive = (struct range){(uint32_t)at, (uint32_t)walk->at};
    note_message(walk, *directive);
    return true;
}
