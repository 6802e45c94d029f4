/* channel.h - JSON-RPC messages, each after a Content-Length header, over a file descriptor. */
#pragma once

#include "base/str.h"
#include "output/report/json.h"

/* Start one with its descriptor. */
struct channel {
    int fd;
    struct arena arena;
    struct buf pending;
    size_t taken;        /* of `pending` */
    struct str rejected; /* the last message taken, if it was no JSON; until the next fill */
};

enum rpc_error {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_CONTENT_MODIFIED = -32801,
};

/* Reads once, which blocks if there is nothing. False at the end of the input. */
bool channel_fill(struct channel *channel);
/* Takes the next whole message, and says whether there was one. `message` is the caller's, and NULL
 * for one that is no JSON. Half a surrogate pair reads as U+FFFD, which is as long. Bytes before a
 * header are passed over. */
bool channel_take(struct channel *channel, json_t **message);
/* Releases its memory and closes the descriptor. */
void channel_close(struct channel *channel);

/* These release the JSON that they are given, but for `id`, and are false when writing fails. */
bool send_message(int fd, json_t *message);
bool send_result(int fd, json_t *id, json_t *result);
bool send_error(int fd, json_t *id, enum rpc_error code, const char *message);
bool send_notification(int fd, const char *method, json_t *params);

bool json_lists(const json_t *array, const char *text);
