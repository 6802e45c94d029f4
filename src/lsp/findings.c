/* From the reports of the workers to what the editor shows. */
#include "lsp/session.h"

enum { MESSAGE_ERROR = 1 };

void publish(const struct session *session, const json_t *uri, const struct document *document,
             json_t *diagnostics)
{
    json_t *params = json_pack("{sO so}", "uri", uri, "diagnostics", diagnostics);

    if (document)
        json_object_set_new(params, "version", json_integer(document->version));
    send_notification(session->out, "textDocument/publishDiagnostics", params);
}

/* The lines that the typing since the last full analysis has left alone. */
struct untouched {
    json_int_t above;           /* those before this one */
    json_int_t below, distance; /* those of the old text from this one on, and how far they moved */
};

static struct untouched untouched_lines(struct str old, struct str new)
{
    struct arena scratch = {0};
    const struct text_map before = text_map_of(&scratch, old, ENCODING_UTF8, false),
                          after = text_map_of(&scratch, new, ENCODING_UTF8, false);
    const size_t shorter = MIN(old.len, new.len);
    size_t head = 0, tail = 0;

    while (head < shorter && old.ptr[head] == new.ptr[head])
        head++;
    const size_t above = line_at(&before, head);
    while (before.lines.items[above] + tail < shorter &&
           old.ptr[old.len - 1 - tail] == new.ptr[new.len - 1 - tail])
        tail++;
    const size_t last = line_at(&before, old.len - tail);
    const bool whole = before.lines.items[last] == old.len - tail &&
                       after.lines.items[line_at(&after, new.len - tail)] == new.len - tail;
    const struct untouched lines = {(json_int_t)above, (json_int_t)(last + !whole),
                                    (json_int_t)after.lines.count - (json_int_t)before.lines.count};
    arena_release(&scratch);
    return lines;
}

static json_int_t line_of(const json_t *diagnostic, const char *end)
{
    return json_integer_value(member(member(member(diagnostic, "range"), end), "line"));
}

static bool rests_on_more(const json_t *diagnostic)
{
    return json_is_true(member(diagnostic, "data.looksBeyond"));
}

/* Where a rule asks for types or other files, the last full analysis knows better than the quick
 * one, except on the lines that have changed since. So nothing flickers while the user types. */
static json_t *blend(const struct document *document, const json_t *quick)
{
    const struct untouched lines =
        untouched_lines(text_of_json(document->settled_text), text_of_json(document->text));
    json_t *blended = json_array();

    EACH_VALUE (diagnostic, quick)
        if (!rests_on_more(diagnostic) ||
            (line_of(diagnostic, "end") >= lines.above &&
             line_of(diagnostic, "start") < lines.below + lines.distance))
            json_array_append(blended, diagnostic);
    EACH_VALUE (diagnostic, document->settled) {
        if (rests_on_more(diagnostic) && line_of(diagnostic, "end") < lines.above) {
            json_array_append(blended, diagnostic);
        } else if (rests_on_more(diagnostic) && line_of(diagnostic, "start") >= lines.below) {
            json_t *moved = json_deep_copy(diagnostic);

            json_integer_set(member(moved, "range.start.line"),
                             line_of(moved, "start") + lines.distance);
            json_integer_set(member(moved, "range.end.line"),
                             line_of(moved, "end") + lines.distance);
            json_array_append_new(blended, moved);
        }
    }
    return blended;
}

static void replace(json_t **slot, json_t *value)
{
    json_decref(*slot);
    *slot = value;
}

/* A mistake in the config or a rule file is marked there, and said once. */
static void take_failure(struct session *session, json_t *failure)
{
    json_t *uri = member(session->last_failure, "uri");

    if (failure ? json_equal(failure, session->last_failure) : !session->last_failure)
        return;
    if (uri)
        publish(session, uri, NULL, json_array());
    replace(&session->last_failure, json_incref(failure));
    if (member(failure, "uri"))
        publish(session, member(failure, "uri"), NULL,
                json_pack("[O]", member(failure, "diagnostic")));
    if (failure)
        send_notification(
            session->out, "window/showMessage",
            json_pack("{si sO}", "type", MESSAGE_ERROR, "message", member(failure, "message")));
}

void take_report(struct session *session, struct document *document, bool full,
                 const json_t *report)
{
    json_t *found = member(report, "diagnostics");

    json_object_update(document->pages, member(report, "pages"));
    json_object_update_missing(session->watched, member(report, "watched"));
    if (full || member(report, "failure"))
        take_failure(session, member(report, "failure"));
    EACH_VALUE (message, member(report, "log"))
        send_notification(session->out, "window/logMessage", json_incref(message));
    if (full) {
        replace(&document->settled, json_incref(found));
        replace(&document->settled_text, json_incref(document->text));
    }
    replace(&document->shown, !found                       ? json_array()
                              : !full && document->settled ? blend(document, found)
                                                           : json_incref(found));
    publish(session, document->uri, document, json_incref(document->shown));
}

json_t *hover_at(const struct client *client, const struct document *document, json_t *position)
{
    json_t *point = json_pack("{sO sO}", "start", position, "end", position), *range = NULL;
    struct arena scratch = {0};
    strings pages = {0};

    EACH_VALUE (diagnostic, document->shown) {
        const char *page = json_string_value(
            json_object_get(document->pages, json_string_value(member(diagnostic, "code"))));

        if (page && ranges_touch(member(diagnostic, "range"), point)) {
            strings_add_new(&scratch, &pages, page);
            range = member(diagnostic, "range");
        }
    }
    json_t *hover = range ? json_pack("{s{ss ss} sO}", "contents", "kind",
                                      client->wants_plain_text ? "plaintext" : "markdown", "value",
                                      strings_join(&scratch, &pages, "---\n\n"), "range", range)
                          : NULL;
    json_decref(point);
    arena_release(&scratch);
    return hover;
}
