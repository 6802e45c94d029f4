/* Splits text into the words that a compiler will get, and notes the variables in them. */
#include "model/buildfile/options.h"
#include "model/buildfile/reading.h"

static bool is_cmake(const struct reader *r)
{
    return r->file->language == LANGUAGE_CMAKE;
}

static struct reference_text reference_in(const struct reader *r, struct str text, size_t at)
{
    const char *end;

    if (!has_python_syntax(r->file->language))
        return reference_at(r->file->language, text, at);
    const bool is_meson = r->file->language == LANGUAGE_MESON;
    if (text.ptr[at] != (is_meson ? '@' : '{') ||
        !(end = memchr(text.ptr + at + 1, is_meson ? '@' : '}', MIN(text.len - at - 1, 200))))
        return (struct reference_text){.end = at};
    return (struct reference_text){(size_t)(end - text.ptr) + 1,
                                   str_slice(text, at + 1, (size_t)(end - text.ptr)), false};
}

static inline size_t reference_end(const struct reader *r, struct str text, size_t at)
{
    return is_one_of(text.ptr[at], "$`@{") ? reference_in(r, text, at).end : at;
}

/* The end of CMake's $<...>, or `at`. */
static size_t generator_end(const struct reader *r, struct str text, size_t at)
{
    unsigned depth = 0;

    if (!is_cmake(r) || !str_starts(str_from(text, at), "$<"))
        return at;
    while (++at < text.len)
        if (text.ptr[at] == '<')
            depth++;
        else if (text.ptr[at] == '>' && !--depth)
            return at + 1;
    return text.len;
}

/* The end of the quotation that opens at `at`; `at` when it is not closed. */
static size_t quotation_end(const struct reader *r, struct str text, size_t at)
{
    const char quote = text.ptr[at];

    if (!is_one_of(quote, is_cmake(r) ? "\"" : "\"'"))
        return at;
    for (size_t end = at + 1; end < text.len;
         end = MAX(reference_end(r, text, end), end + 1 + (text.ptr[end] == '\\')))
        if (text.ptr[end] == quote)
            return end + 1;
    return at;
}

static size_t separator_length(struct str text, size_t at)
{
    if (text.ptr[at] == '\\')
        return at + 1 < text.len && is_one_of(text.ptr[at + 1], "\r\n;") ? 2 : 0;
    return is_space(text.ptr[at]) || text.ptr[at] == ';';
}

/* The end of the byte, escape, reference or quotation at `at`. */
static size_t part_end(const struct reader *r, struct str text, size_t at)
{
    if (is_word(text.ptr[at]))
        return at + 1;
    size_t end = reference_end(r, text, at);

    end = end > at ? end : generator_end(r, text, at);
    end = end > at ? end : quotation_end(r, text, at);
    return end > at ? end : MIN(at + 1 + (text.ptr[at] == '\\'), text.len);
}

static size_t word_end(const struct reader *r, struct str text, size_t start)
{
    size_t at = start;

    while (at < text.len && !separator_length(text, at) &&
           !(text.ptr[at] == ',' && is_digit(text.ptr[start]) && at + 1 < text.len &&
             is_digit(text.ptr[at + 1])))
        at = part_end(r, text, at);
    return at;
}

struct str form_of(struct reader *r, const struct clause *clause, struct str word, struct str hole)
{
    enum { SHOWN = 60 };
    const size_t start = (size_t)(hole.ptr - word.ptr), end = start + hole.len;
    const struct word *before = clause->words.count ? &LAST(clause->words) : NULL;
    struct buf form = {.arena = r->arena};

    if (before && before->text.start == range_of(r, word).start)
        before = before > clause->words.items ? before - 1 : NULL;
    if (before && takes_next_word(text_in(r->file, before->text)))
        buf_printf(&form, "%.*s=", SPAN(text_in(r->file, before->text)));
    if (!form.len && hole.len == word.len)
        return S("@");
    buf_printf(&form, "%.*s@%.*s", SPAN(str_slice(word, start - MIN(start, SHOWN), start)),
               SPAN(str_slice(word, end, MIN(word.len, end + SHOWN))));
    return unquoted(r->arena, buf_str(&form));
}

struct str form_of_format(struct arena *arena, struct str format)
{
    struct buf form = {.arena = arena};

    for (size_t at = 0; at < format.len; at++) {
        const char opener = format.ptr[at];

        if (!is_one_of(opener, "%{@")) {
            buf_addc(&form, format.ptr[at]);
            continue;
        }
        do
            at++;
        while (at < format.len && !is_one_of(format.ptr[at], opener == '%' ? "sdi" : "}@"));
        buf_addc(&form, '@');
    }
    return buf_str(&form);
}

struct str leading_name(struct str text)
{
    struct str name = {text.ptr, 0};

    while (name.len < text.len && is_word(text.ptr[name.len]))
        name.len++;
    return name;
}

static void read_reference(struct reader *r, struct clause *clause, struct str word,
                           struct str whole, struct reference_text reference)
{
    const struct str form = form_of(r, clause, word, whole), name = leading_name(reference.inner),
                     rest = str_from(reference.inner, name.len);

    if (reference.runs) {
        struct clause *output = add_clause(r, clause, ROLE_PART, S(""), reference.inner);

        output->form = form;
        read_command_line(r, output, reference.inner);
    } else if (r->file->language == LANGUAGE_MAKE && !str_starts(whole, "$$")) {
        read_make_reference(r, clause, reference.inner, form);
    } else {
        add_use(r, clause, is_cmake(r) ? reference.inner : name, form, whole);
        if (r->file->language == LANGUAGE_SHELL &&
            (str_starts(rest, ":-") || str_starts(rest, ":=")))
            read_clause(r, clause, ROLE_KEYWORD, name, str_from(rest, 2))->form = form;
    }
    if (whole.len == word.len && (!rest.len || str_is(rest, "[@]")) && !reference.runs)
        LAST(clause->words).variable = name;
}

/* In $<CONDITION:WORDS> the condition is the keyword. */
static void read_generator(struct reader *r, struct clause *clause, struct str whole)
{
    const size_t colon = generator_end(r, whole, 2);
    struct str condition = str_slice(whole, 2, colon);

    if (colon == 2 || colon + 1 >= whole.len || whole.ptr[colon] != ':') {
        read_clause(r, clause, ROLE_PART, S(""), str_slice(whole, 2, MAX(2, whole.len - 1)));
        return;
    }
    open_choice(r, str_of(format(r->arena, "\"%.*s\"", SPAN(condition))));
    read_clause(r, clause, ROLE_KEYWORD, condition, str_slice(whole, colon + 1, whole.len - 1));
    close_choice(r);
}

/* The length of NAME= or -DNAME:TYPE= at the start of a word; 0 for a name that is not in capitals.
 */
static size_t setting_length(struct str word, struct str *name)
{
    size_t end = str_starts(word, "-D") ? 2 : str_starts(word, "[");

    *name = leading_name(str_from(word, end));
    end += name->len;
    if (end < word.len && word.ptr[end] == ':')
        end += 1 + leading_name(str_from(word, end + 1)).len;
    return name->len && *name->ptr >= 'A' && *name->ptr <= 'Z' && end < word.len &&
                   word.ptr[end] == '='
               ? end + 1
               : 0;
}

static bool holds_several(struct str text)
{
    return str_has(text, ' ') || str_has(text, ';');
}

static void read_word(struct reader *r, struct clause *clause, struct str word)
{
    struct str name;
    const size_t setting = setting_length(word, &name);

    PUSH(r->arena, clause->words, {.text = range_of(r, word)});
    if (setting) {
        struct clause *value = read_clause(r, clause, ROLE_KEYWORD, name, str_from(word, setting));

        value->form = form_of(r, clause, word, str_from(word, setting));
        return;
    }
    for (size_t at = 0, end; at < word.len; at = end) {
        end = at + leading_name(str_from(word, at)).len;
        if (end > at)
            continue;
        const struct reference_text reference = reference_in(r, word, at);
        const struct str part = str_slice(word, at, end = part_end(r, word, at));

        if (reference.end > at)
            read_reference(r, clause, word, part, reference);
        else if (generator_end(r, word, at) > at)
            read_generator(r, clause, part);
        else if (quotation_end(r, word, at) > at && holds_several(part))
            read_clause(r, clause, ROLE_PART, S(""), str_slice(part, 1, part.len - 1))->form =
                form_of(r, clause, word, part);
        else if (*part.ptr != '\\')
            end = at + 1;
    }
}

/* Such as the help for an option, which a project's own command takes like any value. */
static bool is_prose(struct str text)
{
    unsigned small_words = 0;

    for (struct str word; str_next(&text, ' ', &word);)
        small_words += word_among(word, "the be is are will to of via this that with e.g. (e.g");
    return small_words > 1;
}

static void read_quotation(struct reader *r, struct clause *clause, struct str text)
{
    if (is_cmake(r) && clause->role == ROLE_CALL && !str_is(clause->command, "file") &&
        is_prose(text))
        read_clause(r, clause, ROLE_INERT, S(""), text);
    else
        read_words(r, clause, text);
}

void read_words(struct reader *r, struct clause *clause, struct str text)
{
    if (++r->depth < CLAUSE_DEPTH_LIMIT)
        for (size_t at = 0, end; at < text.len; at = end) {
            const size_t quoted = quotation_end(r, text, at);

            if (separator_length(text, at) || text.ptr[at] == ',')
                end = at + MAX(separator_length(text, at), 1);
            else if (quoted > at && (quoted == text.len || separator_length(text, quoted) ||
                                     is_one_of(text.ptr[quoted], "]),")))
                read_quotation(r, clause, str_slice(text, at + 1, (end = quoted) - 1));
            else
                read_word(r, clause, str_slice(text, at, end = word_end(r, text, at)));
        }
    r->depth--;
}
