#include "lsp/channel.h"
#include "base/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { READ_STEP = 1 << 16, HEADER_LIMIT = 4096 };

#define LENGTH_FIELD "Content-Length:"

bool channel_fill(struct channel *channel)
{
    struct buf *pending = &channel->pending;

    pending->arena = &channel->arena;
    if (channel->taken) {
        memmove(pending->ptr, pending->ptr + channel->taken, pending->len - channel->taken);
        buf_resize(pending, pending->len - channel->taken);
        channel->taken = 0;
    }
    const ssize_t got = read(channel->fd, buf_reserve(pending, READ_STEP), READ_STEP);
    const bool open = got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN));
    buf_resize(pending, pending->len + (size_t)MAX(got, 0));
    return open;
}

static size_t find_length_field(struct str text)
{
    const struct str field = S(LENGTH_FIELD);

    for (size_t at = 0; at + field.len <= text.len; at++)
        if (str_eq_nocase(str_slice(text, at, at + field.len), field))
            return at;
    return NOT_FOUND;
}

/* 0xd800 or 0xdc00 when the escape at `at` is that half of a surrogate pair; else 0. */
static unsigned surrogate_at(struct str json, size_t at)
{
    if (at + strlen("\\ud800") > json.len || !str_starts(str_from(json, at), "\\u") ||
        !is_one_of(json.ptr[at + 2], "dD"))
        return 0;
    return is_one_of(json.ptr[at + 3], "89abAB")     ? 0xd800
           : is_one_of(json.ptr[at + 3], "cdefCDEF") ? 0xdc00
                                                     : 0;
}

/* An editor's text may hold one, and jansson would refuse the whole message. */
static void replace_lone_surrogates(char *json, size_t len)
{
    const struct str text = {json, len}, replacement = S("\\ufffd");

    for (size_t at = 0; at < len; at++) {
        if (json[at] != '\\')
            continue;
        if (surrogate_at(text, at) == 0xd800 && surrogate_at(text, at + replacement.len) == 0xdc00)
            at += replacement.len;
        else if (surrogate_at(text, at))
            memcpy(json + at, replacement.ptr, replacement.len);
        at++;
    }
}

bool channel_take(struct channel *channel, json_t **message)
{
    struct str rest = str_from(buf_str(&channel->pending), channel->taken);
    const size_t field = find_length_field(rest);

    *message = NULL;
    channel->rejected = S("");
    if (field == NOT_FOUND) {
        channel->taken += rest.len - MIN(rest.len, strlen(LENGTH_FIELD));
        return false;
    }
    channel->taken += field;
    rest = str_from(rest, field);
    const size_t header = str_find(str_slice(rest, 0, MIN(rest.len, HEADER_LIMIT)), S("\r\n\r\n"));
    if (header == NOT_FOUND && rest.len < HEADER_LIMIT)
        return false;
    char *end;
    const long length = strtol(rest.ptr + strlen(LENGTH_FIELD), &end, 10);
    if (header == NOT_FOUND || length <= 0 || length > FILE_SIZE_LIMIT || !is_space(*end)) {
        channel->taken += strlen(LENGTH_FIELD);
        return true;
    }
    const size_t body = header + strlen("\r\n\r\n");
    if (rest.len < body + (size_t)length)
        return false;
    replace_lone_surrogates(channel->pending.ptr + channel->taken + body, (size_t)length);
    *message = json_loadb(rest.ptr + body, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    if (!*message)
        channel->rejected = str_slice(rest, body, body + (size_t)length);
    /* The length may be what is wrong, and cover the start of the next message. */
    const size_t next =
        *message ? NOT_FOUND
                 : str_find(str_slice(rest, body,
                                      MIN(rest.len, body + (size_t)length + strlen(LENGTH_FIELD))),
                            S("}" LENGTH_FIELD));
    channel->taken += body + (next == NOT_FOUND ? (size_t)length : next);
    return true;
}

void channel_close(struct channel *channel)
{
    close(channel->fd);
    arena_release(&channel->arena);
    *channel = (struct channel){.fd = -1};
}

bool send_message(int fd, json_t *message)
{
    struct arena scratch = {0};
    char *body = json_dumps(message, JSON_COMPACT);
    const bool sent =
        body && fs_write_all(fd, str_of(format(&scratch, LENGTH_FIELD " %zu\r\n\r\n%s",
                                               strlen(body), body)));

    free(body);
    json_decref(message);
    arena_release(&scratch);
    return sent;
}

bool send_result(int fd, json_t *id, json_t *result)
{
    return send_message(fd, json_pack("{ss sO so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

bool send_error(int fd, json_t *id, enum rpc_error code, const char *message)
{
    return send_message(fd, json_pack("{ss sO? s{si ss}}", "jsonrpc", "2.0", "id", id, "error",
                                      "code", code, "message", message));
}

bool send_notification(int fd, const char *method, json_t *params)
{
    return send_message(
        fd, json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

bool json_lists(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (same(text_at(array, i), text))
            return true;
    return false;
}
