#include "base/text.h"
#include "output/report/json.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { INDENT = 2 };

json_t *json_text(const char *bytes)
{
    if (!bytes)
        return json_null();
    struct arena scratch = {0};
    json_t *value = json_string(bytes);

    if (!value)
        value = json_string(text_of_data(&scratch, str_of(bytes)));
    arena_release(&scratch);
    return value;
}

json_t *json_texts(strings list)
{
    json_t *array = json_array();

    EACH (item, list)
        json_array_append_new(array, json_text(*item));
    return array;
}

json_t *json_count(size_t count)
{
    return json_integer((json_int_t)count);
}

json_t *member(const json_t *object, const char *keys)
{
    const size_t length = strcspn(keys, ".");
    json_t *value = json_object_getn(object, keys, length);

    return keys[length] ? member(value, keys + length + 1) : value;
}

static const char *text_or_nothing(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *text_in(const json_t *object, const char *keys)
{
    return text_or_nothing(member(object, keys));
}

size_t count_in(const json_t *object, const char *keys)
{
    const json_int_t value = json_integer_value(member(object, keys));

    return (size_t)MAX(value, 0);
}

const char *text_at(const json_t *array, size_t index)
{
    return text_or_nothing(json_array_get(array, index));
}

FILE *spool_open(void)
{
    const char *folder = getenv("TMPDIR");
    char *path =
        (char *)format(lasting(), "%s/cushift-XXXXXX", folder && *folder ? folder : "/tmp");
    const int fd = mkostemp(path, O_CLOEXEC);

    if (fd < 0)
        return NULL;
    unlink(path);
    return fdopen(fd, "w+");
}

bool spool_copy(FILE *spool, FILE *out)
{
    char bytes[1 << 16];

    if (ferror(spool) || fseek(spool, 0, SEEK_SET) != 0)
        return false;
    while (!feof(spool) && !ferror(spool))
        fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, spool), out);
    return !ferror(spool);
}

static void new_line(const struct json_stream *stream)
{
    if (stream->for_page)
        return;
    putc_unlocked('\n', stream->out);
    for (int i = 0; i < INDENT * stream->depth; i++)
        putc_unlocked(' ', stream->out);
}

static void start_item(struct json_stream *stream, const char *key)
{
    if (stream->has_items)
        fputc(',', stream->out);
    if (stream->depth)
        new_line(stream);
    if (key)
        fprintf(stream->out, stream->for_page ? "\"%s\":" : "\"%s\": ", key);
    stream->has_items = true;
}

void stream_open(struct json_stream *stream, const char *key, char bracket)
{
    start_item(stream, key);
    fputc(bracket, stream->out);
    stream->depth++;
    stream->has_items = false;
}

static int add_bytes(const char *bytes, size_t size, void *context)
{
    const struct json_stream *stream = context;

    for (const char *c = bytes; c < bytes + size; c++)
        if (*c == '\n')
            new_line(stream);
        else if (*c == '<' && stream->for_page)
            fputs("\\u003c", stream->out);
        else
            putc_unlocked(*c, stream->out);
    return 0;
}

void stream_put(struct json_stream *stream, const char *key, json_t *value)
{
    start_item(stream, key);
    json_dump_callback(value, add_bytes, stream,
                       JSON_ENCODE_ANY | JSON_ENSURE_ASCII |
                           (stream->for_page ? JSON_COMPACT : JSON_INDENT(INDENT)));
    json_decref(value);
}

void stream_put_members(struct json_stream *stream, json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        stream_put(stream, json_object_iter_key(at), json_incref(json_object_iter_value(at)));
    json_decref(object);
}

void stream_close(struct json_stream *stream, char bracket)
{
    stream->depth--;
    if (stream->has_items)
        new_line(stream);
    fputc(bracket, stream->out);
    stream->has_items = true;
    if (!stream->depth)
        fputc('\n', stream->out);
}
