#include "source/lines.h"
#include "source/c_text.h"

size_t line_start(struct str text, size_t at)
{
    const char *newline = at ? memrchr(text.ptr, '\n', at) : NULL;

    return newline ? (size_t)(newline - text.ptr) + 1 : MIN(at, bom_length(text));
}

size_t line_after(struct str text, size_t at)
{
    const char *newline = at < text.len ? memchr(text.ptr + at, '\n', text.len - at) : NULL;

    return newline ? (size_t)(newline - text.ptr) + 1 : text.len;
}

size_t line_end(struct str text, size_t at)
{
    size_t end = line_after(text, at);

    end -= end > at && text.ptr[end - 1] == '\n';
    return end - (end > at && text.ptr[end - 1] == '\r');
}

struct str line_indent(struct str text, size_t at)
{
    size_t start = line_start(text, at), end = start;

    while (end < text.len && is_blank(text.ptr[end]))
        end++;
    return str_slice(text, start, end);
}

struct str line_ending(struct str text, size_t at)
{
    size_t after = line_after(text, at);

    if (after && text.ptr[after - 1] != '\n')
        after = line_start(text, after);
    return str_ends(str_slice(text, 0, after), "\r\n") ? S("\r\n") : S("\n");
}

bool first_on_line(struct str text, size_t at)
{
    while (at && is_blank(text.ptr[at - 1]))
        at--;
    return at <= bom_length(text) || text.ptr[at - 1] == '\n';
}

bool last_on_line(struct str text, size_t at)
{
    while (at < text.len && is_blank(text.ptr[at]))
        at++;
    return at == text.len || text.ptr[at] == '\n' || text.ptr[at] == '\r';
}

struct position position_of(struct line_counter *counter, size_t offset)
{
    const struct str text = counter->text;

    if (offset < counter->offset) {
        counter->lines -= str_count(str_slice(text, offset, counter->offset), '\n');
        if (offset < counter->start)
            counter->start = line_start(text, offset);
    } else {
        size_t passed = str_count(str_slice(text, counter->offset, offset), '\n');

        counter->lines += passed;
        if (passed || !counter->offset)
            counter->start = line_start(text, offset);
    }
    counter->offset = offset;
    return (struct position){(unsigned)counter->lines + 1, (unsigned)(offset - counter->start) + 1};
}
