#include "lsp/positions.h"
#include "base/path.h"
#include "base/text.h"
#include "lsp/channel.h"
#include "project/tree.h"
#include "syntax/lex/c_text.h"

struct text_map text_map_of(struct arena *arena, struct str text, enum encoding encoding,
                            bool on_disk)
{
    struct text_map map = {text, .encoding = encoding};

    PUSH(arena, map.lines, on_disk ? bom_length(text) : 0);
    for (size_t at = 0; at < text.len; at++)
        if (text.ptr[at] == '\n' ||
            (text.ptr[at] == '\r' && (at + 1 == text.len || text.ptr[at + 1] != '\n')))
            PUSH(arena, map.lines, at + 1);
    return map;
}

size_t line_at(const struct text_map *map, size_t offset)
{
    size_t after;

    FIRST_WHERE(after, map->lines.count, map->lines.items[after] > offset);
    return after ? after - 1 : 0;
}

/* Moves past one character, and gives what it counts for. */
static size_t step(const struct text_map *map, size_t *at)
{
    const unsigned char first = (unsigned char)map->text.ptr[*at];
    const size_t wanted = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    const bool valid = wanted == 1 || (*at + wanted <= map->text.len &&
                                       text_is_utf8(str_slice(map->text, *at, *at + wanted)));

    *at += valid ? wanted : 1;
    if (map->encoding == ENCODING_UTF8)
        return valid ? wanted : 2;
    return map->encoding == ENCODING_UTF16 && valid && wanted == 4 ? 2 : 1;
}

static json_t *position_at(struct text_map *map, size_t offset)
{
    const size_t line = line_at(map, offset), start = map->lines.items[line];

    if (map->counted < start || map->counted > offset) {
        map->counted = start;
        map->character = 0;
    }
    while (map->counted < MIN(offset, map->text.len))
        map->character += step(map, &map->counted);
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)map->character);
}

json_t *range_between(struct text_map *map, size_t start, size_t end)
{
    json_t *from = position_at(map, start);

    return json_pack("{so so}", "start", from, "end", position_at(map, end));
}

bool is_position(const json_t *position)
{
    const json_t *line = member(position, "line"), *character = member(position, "character");

    return json_is_integer(line) && json_is_integer(character) && json_integer_value(line) >= 0 &&
           json_integer_value(character) >= 0;
}

size_t offset_of(const struct text_map *map, const json_t *position)
{
    const size_t line = (size_t)json_integer_value(member(position, "line")),
                 wanted = (size_t)json_integer_value(member(position, "character"));

    if (line >= map->lines.count)
        return map->text.len;
    size_t at = map->lines.items[line];
    for (size_t counted = 0;
         counted < wanted && at < map->text.len && !is_one_of(map->text.ptr[at], "\r\n");)
        counted += step(map, &at);
    return at;
}

static bool is_after(const json_t *a, const json_t *b)
{
    const char *key = json_equal(member(a, "line"), member(b, "line")) ? "character" : "line";

    return json_integer_value(member(a, key)) > json_integer_value(member(b, key));
}

bool ranges_touch(const json_t *a, const json_t *b)
{
    return !is_after(member(a, "start"), member(b, "end")) &&
           !is_after(member(b, "start"), member(a, "end"));
}

const char *path_of_uri(struct arena *arena, const char *uri)
{
    static const char *const starts[] = {"file:///", "file://localhost/", "file:/"};

    for (size_t i = 0; uri && i < COUNT(starts); i++)
        if (str_starts(str_of(uri), starts[i]) && uri[strlen(starts[i])] != '/')
            return real_path_so_far(
                arena, path_resolve(arena, "/", percent_decode(arena, uri + strlen(starts[i]))));
    return NULL;
}

const char *uri_of_path(struct arena *arena, const char *path)
{
    return format(arena, "file://%s", percent_encode(arena, str_of(path)));
}
