#include "cli/page.h"
#include "base/text.h"
#include "output/report/formats.h"

#include <stdio.h>

static struct str shown(const char *text)
{
    struct str lines = str_of(text);

    while (str_ends(lines, "\n"))
        lines.len--;
    return str_of(text_of_lines(lasting(), lines));
}

static size_t backticks_at(struct str text, size_t at)
{
    size_t end = at;

    while (end < text.len && text.ptr[end] == '`')
        end++;
    return end - at;
}

/* The end of the code span that opens at `at`, or NOT_FOUND. */
static size_t span_end(struct str text, size_t at)
{
    const size_t width = backticks_at(text, at);

    for (size_t i = at + width; width && i < text.len; i += MAX(backticks_at(text, i), 1))
        if (backticks_at(text, i) == width)
            return i + width;
    return NOT_FOUND;
}

static bool is_markup(struct str text, size_t at)
{
    const char c = text.ptr[at];
    const bool inside_word = at && at + 1 < text.len && is_word(text.ptr[at - 1]) &&
                             is_word(text.ptr[at + 1]) && text.ptr[at - 1] != '_' &&
                             text.ptr[at + 1] != '_';

    return is_one_of(c, "\\`*<[&~$") || (c == '_' && !inside_word) ||
           (is_one_of(c, "#>") && (!at || text.ptr[at - 1] == '\n'));
}

static const char *markdown_text(struct str text)
{
    struct buf out = {.arena = lasting()};

    for (size_t at = 0; at < text.len;) {
        const size_t end = span_end(text, at);

        if (end != NOT_FOUND) {
            buf_add(&out, str_slice(text, at, end));
            at = end;
            continue;
        }
        buf_adds(&out, is_markup(text, at) ? "\\" : "");
        buf_addc(&out, text.ptr[at++]);
    }
    return buf_str(&out).ptr;
}

void page_heading(enum page_style style, int level, const char *text)
{
    if (style == PAGE_MARKDOWN)
        printf("%.*s %s\n\n", level, "######", markdown_text(shown(text)));
    else
        printf("%s\n\n", shown(text).ptr);
}

static bool is_indented_block(struct str paragraph)
{
    for (struct str line; str_next(&paragraph, '\n', &line);)
        if (!str_starts(line, "    "))
            return false;
    return true;
}

void page_prose(enum page_style style, const char *text)
{
    for (struct str rest = shown(text); rest.len;) {
        const size_t end = MIN(str_find(rest, S("\n\n")), rest.len);
        const struct str paragraph = str_slice(rest, 0, end);

        if (style == PAGE_MARKDOWN && !is_indented_block(paragraph))
            printf("%s\n\n", markdown_text(paragraph));
        else
            printf("%.*s\n\n", SPAN(paragraph));
        rest = str_from(rest, MIN(end + 2, rest.len));
    }
}

void page_code(enum page_style style, const char *caption, const char *language, const char *text)
{
    struct str code = shown(text);

    if (style == PAGE_MARKDOWN) {
        const char *fence = markdown_fence(lasting(), code.ptr, 3);

        printf("%s:\n\n%s%s\n%s\n%s\n\n", markdown_text(shown(caption)), fence, language, code.ptr,
               fence);
        return;
    }
    printf("%s:\n", shown(caption).ptr);
    for (struct str line; str_next(&code, '\n', &line);)
        printf("%s%.*s\n", line.len ? "    " : "", SPAN(line));
    putchar('\n');
}

const char *markdown_cell(const char *text)
{
    struct buf out = {.arena = lasting()};

    for (const char *c = markdown_text(shown(text_squeeze(lasting(), str_of(text)).ptr)); *c; c++)
        buf_printf(&out, *c == '|' ? "\\%c" : "%c", *c);
    return buf_str(&out).ptr;
}

const char *page_literal(enum page_style style, const char *text)
{
    return style == PAGE_MARKDOWN && *text ? markdown_code(lasting(), text) : text;
}
