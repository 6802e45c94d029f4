/* What each message of the editor does. */
#include "lsp/session.h"
#include "lsp/worker_replies.h"

static const char *const encodings[] = {ENCODING_NAMES};

static enum encoding choose_encoding(const json_t *offered)
{
    EACH_VALUE (name, offered)
        for (size_t known = 0; known < COUNT(encodings); known++)
            if (str_is(text_of_json(name), encodings[known]))
                return (enum encoding)known;
    return ENCODING_UTF16;
}

static bool prefers_plain_text(const json_t *formats)
{
    return json_array_size(formats) &&
           (!json_lists(formats, "markdown") ||
            str_is(text_of_json(json_array_get(formats, 0)), "plaintext"));
}

static void initialize(struct session *session, json_t *id, const json_t *params)
{
    enum { SYNC_WHOLE_TEXT = 1 };
    const json_t *edits = member(params, "capabilities.workspace.workspaceEdit"),
                 *operations = member(edits, "resourceOperations");

    session->client = (struct client){
        choose_encoding(member(params, "capabilities.general.positionEncodings")),
        json_is_true(member(edits, "documentChanges")) || json_array_size(operations),
        json_lists(operations, "create"), json_lists(operations, "delete"),
        /* To an editor that cannot apply an edit on request, a command is of no use at all. */
        !member(params, "capabilities.textDocument.codeAction.codeActionLiteralSupport") &&
            json_is_true(member(params, "capabilities.workspace.applyEdit")),
        prefers_plain_text(member(params, "capabilities.textDocument.hover.contentFormat")),
        path_of_uri(&session->arena, json_string_value(member(params, "rootUri")))};
    session->phase = PHASE_RUNNING;
    /* With whole texts, the next change makes up for one that is lost. */
    json_t *capabilities =
        json_pack("{ss s{sb si sb} sb s{s[ss]}}", "positionEncoding",
                  encodings[session->client.encoding], "textDocumentSync", "openClose", true,
                  "change", SYNC_WHOLE_TEXT, "save", true, "hoverProvider", true,
                  "codeActionProvider", "codeActionKinds", KIND_QUICK_FIX, KIND_FIX_ALL);
    if (session->client.wants_commands)
        json_object_update_new(capabilities,
                               json_pack("{sb s{s[s]}}", "codeActionProvider", true,
                                         "executeCommandProvider", "commands", COMMAND_APPLY_EDIT));
    send_result(
        session->out, id,
        json_pack("{so s{ss}}", "capabilities", capabilities, "serverInfo", "name", "cushift"));
}

static void execute_command(struct session *session, json_t *id, const json_t *params)
{
    json_t *edit = json_array_get(member(params, "arguments"), 0);

    if (!str_is(text_of_json(member(params, "command")), COMMAND_APPLY_EDIT) ||
        !json_is_object(edit)) {
        send_error(session->out, id, RPC_INVALID_PARAMS, "there is no such command");
        return;
    }
    send_message(session->out,
                 json_pack("{ss sI ss s{sO}}", "jsonrpc", "2.0", "id", ++session->requests_sent,
                           "method", "workspace/applyEdit", "params", "edit", edit));
    send_result(session->out, id, NULL);
}

static void ask_for_actions(struct session *session, struct document *document, json_t *message)
{
    const json_t *params = member(message, "params");
    bool wanted = document && json_array_size(member(params, "context.only")) &&
                  wants_kind(params, KIND_FIX_ALL);

    /* Some editors ask at every move of the cursor. */
    for (size_t i = 0; document && i < json_array_size(document->shown); i++)
        wanted |= ranges_touch(member(json_array_get(document->shown, i), "range"),
                               member(params, "range"));
    /* A fix may edit any of the texts. */
    EACH (each, session->documents)
        wanted &= !(*each)->out_of_step;
    if (wanted)
        json_array_append(document->requests, message);
    else
        send_result(session->out, member(message, "id"), json_array());
}

static void handle_request(struct session *session, const char *method, json_t *message)
{
    json_t *id = member(message, "id"), *params = member(message, "params");
    struct document *document = document_named(session, params);
    const bool hovers = same(method, "textDocument/hover"),
               acts = same(method, "textDocument/codeAction");

    if (session->phase == PHASE_STARTING && same(method, "initialize")) {
        initialize(session, id, params);
    } else if (session->phase == PHASE_STARTING) {
        send_error(session->out, id, RPC_NOT_INITIALIZED, "initialize must come first");
    } else if (session->phase == PHASE_SHUT_DOWN || same(method, "initialize")) {
        send_error(session->out, id, RPC_INVALID_REQUEST, "it is too late for that request");
    } else if (same(method, "shutdown")) {
        session->phase = PHASE_SHUT_DOWN;
        while (session->documents.count)
            document_close(session, LAST(session->documents));
        session->ended_in_order = true;
        send_result(session->out, id, NULL);
    } else if (hovers && is_position(member(params, "position"))) {
        send_result(session->out, id,
                    document ? hover_at(&session->client, document, member(params, "position"))
                             : NULL);
    } else if (acts && is_position(member(params, "range.start")) &&
               is_position(member(params, "range.end"))) {
        ask_for_actions(session, document, message);
    } else if (same(method, "workspace/executeCommand")) {
        execute_command(session, id, params);
    } else if (hovers || acts) {
        send_error(session->out, id, RPC_INVALID_PARAMS, "a position is missing or malformed");
    } else {
        send_error(session->out, id, RPC_METHOD_NOT_FOUND, "there is no such method");
    }
}

static void handle_notification(struct session *session, const char *method, const json_t *params)
{
    struct document *document = document_named(session, params);

    if (same(method, "exit"))
        session->phase = PHASE_OVER;
    if (session->phase != PHASE_RUNNING)
        return;
    if (same(method, "textDocument/didOpen"))
        document_open(session, params);
    else if (document && same(method, "textDocument/didChange"))
        document_change(session, document, params);
    else if (document && same(method, "textDocument/didClose"))
        document_close(session, document);
    else if (str_among(str_of(method), "textDocument/didSave workspace/didChangeWatchedFiles "
                                       "workspace/didChangeConfiguration"))
        analyse_all_again(session, watched_files_changed(session));
    else if (same(method, "$/cancelRequest") && member(params, "id"))
        EACH (each, session->documents)
            refuse_requests(session, *each, member(params, "id"), RPC_CANCELLED);
}

void handle_message(struct session *session, json_t *message)
{
    const char *method = json_string_value(member(message, "method"));
    json_t *id = member(message, "id");
    const bool has_id = json_is_string(id) || json_is_number(id);

    documents_lose_change(session, session->in.rejected);
    if (!message)
        send_error(session->out, NULL, RPC_PARSE_ERROR, "the message is not JSON in UTF-8");
    else if (method && has_id)
        handle_request(session, method, message);
    else if (method && !id)
        handle_notification(session, method, member(message, "params"));
    else if (!member(message, "result") && !member(message, "error"))
        send_error(session->out, has_id ? id : NULL, RPC_INVALID_REQUEST,
                   "the message is neither a request nor a notification");
}
