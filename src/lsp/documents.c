/* The texts that the editor has open. */
#include "base/fs.h"
#include "base/path.h"
#include "lsp/session.h"

#include <inttypes.h>

/* How long the typing must pause before a full analysis begins. */
static const double PAUSE = 0.3;

struct document *document_named(const struct session *session, const json_t *params)
{
    EACH (document, session->documents)
        if (json_equal((*document)->uri, member(params, "textDocument.uri")))
            return *document;
    return NULL;
}

static void take_out(struct session *session, const struct document *document)
{
    size_t kept = 0;

    EACH (other, session->documents)
        if (*other != document)
            session->documents.items[kept++] = *other;
    session->documents.count = kept;
}

static bool refuse(const struct session *session, const json_t *request, const json_t *id,
                   enum rpc_error code)
{
    if (!request || (id && !json_equal(id, member(request, "id"))))
        return false;
    send_error(session->out, member(request, "id"), code,
               code == RPC_CANCELLED ? "cancelled" : "the text has changed");
    return true;
}

void refuse_requests(struct session *session, struct document *document, const json_t *id,
                     enum rpc_error code)
{
    for (size_t i = json_array_size(document->requests); i--;)
        if (refuse(session, json_array_get(document->requests, i), id, code))
            json_array_remove(document->requests, i);
    if (!id)
        refuse(session, document->full.request, NULL, code);
}

static void stop_workers(struct session *session, struct document *document)
{
    refuse_requests(session, document, NULL, RPC_CONTENT_MODIFIED);
    worker_stop(&document->quick);
    worker_stop(&document->full);
}

static void set_text(struct session *session, struct document *document, json_t *text,
                     const json_t *params)
{
    stop_workers(session, document);
    json_decref(document->text);
    document->text = text;
    document->version = json_integer_value(member(params, "textDocument.version"));
    document->quick_is_due = true;
    document->full_is_due_at = seconds_now() + PAUSE;
    session->generation++;
    take_out(session, document);
    PUSH(&session->arena, session->documents, document);
}

/* A buffer that was never saved counts as a new file of its language in the editor's folder. */
static const char *path_of_untitled(struct arena *arena, const struct client *client,
                                    const json_t *document)
{
    static const struct {
        const char *languages, *ending;
    } endings[] = {{"cuda cuda-cpp", "cu"}, {"cpp", "cpp"},          {"c", "c"},
                   {"cmake", "cmake"},      {"make makefile", "mk"}, {"starlark bazel bzl", "bzl"},
                   {"python", "py"},        {"shellscript sh", "sh"}};
    const struct str uri = text_of_json(member(document, "uri"));
    const char *folder = client->root ? client->root : fs_real_path(arena, ".");

    if (str_starts(uri, "untitled:/"))
        return path_of_uri(arena, format(arena, "file%s", strchr(uri.ptr, ':')));
    for (size_t i = 0; folder && str_starts(uri, "untitled:") && i < COUNT(endings); i++)
        if (str_among(text_of_json(member(document, "languageId")), endings[i].languages))
            return format(arena, "%s/untitled-%016" PRIx64 ".%s", folder, str_hash(uri),
                          endings[i].ending);
    return NULL;
}

void document_open(struct session *session, const json_t *params)
{
    json_t *uri = member(params, "textDocument.uri"), *text = member(params, "textDocument.text");
    struct document *document = document_named(session, params);
    struct arena arena = {0};
    const char *path = path_of_uri(&arena, json_string_value(uri));

    path = path ? path : path_of_untitled(&arena, &session->client, member(params, "textDocument"));
    if (!document && path && json_is_string(text)) {
        document = NEW(&arena, struct document);
        *document = (struct document){json_incref(uri),       .arena = arena,
                                      .path = path,           .shown = json_array(),
                                      .pages = json_object(), .requests = json_array()};
    } else {
        arena_release(&arena);
    }
    if (document && json_is_string(text)) {
        set_text(session, document, json_incref(text), params);
        document->full_is_due_at = seconds_now();
        document->out_of_step = false;
    }
}

/* NULL for a change that is malformed. */
static json_t *changed_text(const json_t *old, const json_t *change, enum encoding encoding)
{
    json_t *text = member(change, "text");
    const json_t *range = member(change, "range");

    if (!json_is_string(text) || !range || json_is_null(range))
        return json_is_string(text) ? json_incref(text) : NULL;
    if (!is_position(member(range, "start")) || !is_position(member(range, "end")))
        return NULL;
    struct arena scratch = {0};
    struct buf out = {.arena = &scratch};
    const struct text_map map = text_map_of(&scratch, text_of_json(old), encoding, false);
    const size_t start = offset_of(&map, member(range, "start")),
                 end = offset_of(&map, member(range, "end"));
    buf_add(&out, str_slice(map.text, 0, start));
    buf_add(&out, text_of_json(text));
    buf_add(&out, str_from(map.text, MAX(start, end)));
    text = json_stringn(buf_str(&out).ptr, out.len);
    arena_release(&scratch);
    return text;
}

void document_change(struct session *session, struct document *document, const json_t *params)
{
    const json_t *changes = member(params, "contentChanges");
    json_t *text = json_incref(document->text);

    for (size_t i = 0; text && i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        json_t *next = changed_text(text, change, session->client.encoding);

        if (member(change, "text"))
            document->out_of_step =
                !next || (document->out_of_step && json_is_object(member(change, "range")));
        json_decref(text);
        text = next;
    }
    if (text)
        set_text(session, document, text, params);
}

void documents_lose_change(struct session *session, struct str message)
{
    /* Slashes may be escaped there. */
    EACH (document, session->documents)
        (*document)->out_of_step |=
            str_find(message, S("didChange")) != NOT_FOUND &&
            str_find(message, str_of(path_name(json_string_value((*document)->uri)))) != NOT_FOUND;
}

void document_close(struct session *session, struct document *document)
{
    json_t *held[] = {document->uri,     document->text,         document->shown,   document->pages,
                      document->settled, document->settled_text, document->requests};
    struct arena arena = document->arena;

    stop_workers(session, document);
    if (session->phase == PHASE_RUNNING)
        publish(session, document->uri, NULL, json_array());
    take_out(session, document);
    session->generation++;
    for (size_t i = 0; i < COUNT(held); i++)
        json_decref(held[i]);
    arena_release(&arena);
}

void analyse_all_again(struct session *session, bool settings_changed)
{
    session->generation++;
    EACH (item, session->documents) {
        struct document *document = *item;

        document->full_is_due_at = seconds_now();
        worker_stop_for_later(document);
        if (!settings_changed)
            continue;
        worker_stop(&document->quick);
        document->quick_is_due = true;
        json_object_clear(document->pages);
        json_decref(document->settled);
        document->settled = NULL;
    }
}
