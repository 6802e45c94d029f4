/* The code actions: a fix or a suppression for each finding, and all safe fixes together. */
#include "lsp/channel.h"
#include "lsp/worker_replies.h"
#include "match/suppress.h"

/* A selection of the whole file would otherwise cost a rendering of it for each finding. */
enum { FINDINGS_WITH_ACTIONS = 50 };

bool wants_kind(const json_t *params, const char *kind)
{
    const json_t *only = member(params, "context.only");

    EACH_VALUE (item, only) {
        const char *wanted = json_string_value(item);

        if (wanted && str_starts(str_of(kind), wanted) &&
            (!kind[strlen(wanted)] || kind[strlen(wanted)] == '.'))
            return true;
    }
    return !json_array_size(only);
}

static bool is_safe(const struct fix *fix)
{
    EACH (finding, fix->findings)
        if ((*finding)->safety != SAFETY_SAFE)
            return false;
    return true;
}

/* Says whether all that it selects is safe. */
static bool select_with_needs(const struct fix *fix, bool *selection)
{
    bool safe = is_safe(fix);

    selection[fix->id] = true;
    EACH (needed, fix->needs)
        if (!selection[(*needed)->id])
            safe &= select_with_needs(*needed, selection);
    return safe;
}

/* Gives the action, or NULL without an edit. */
static json_t *add_action(json_t *actions, const char *title, const char *kind, json_t *edit,
                          json_t *diagnostic)
{
    json_t *action =
        edit ? json_pack("{so ss so}", "title", json_text(title), "kind", kind, "edit", edit)
             : NULL;

    if (action && diagnostic)
        json_object_set_new(action, "diagnostics", json_pack("[O]", diagnostic));
    if (action)
        json_array_append_new(actions, action);
    return action;
}

static void add_quick_fixes(const struct analysis *analysis, const struct plan *plan,
                            const struct finding *finding, json_t *diagnostic, json_t *actions)
{
    struct arena scratch = {0};

    if (finding->fix && !finding->fix->withdrawn) {
        bool *selection = NEW_ARRAY(&scratch, bool, plan->fixes.count);
        const bool safe = select_with_needs(finding->fix, selection);

        plan_complete(plan, selection);
        json_t *action = add_action(
            actions, format(&scratch, "%s: %s", safe ? "Fix" : "Unsafe fix", finding->message),
            KIND_QUICK_FIX, workspace_edit(analysis, plan, selection), diagnostic);
        json_object_set_new(action, "isPreferred", json_boolean(safe));
    }
    if (finding->rule != unused_suppression_rule())
        add_action(actions, format(&scratch, "Suppress %s here", finding->rule->id), KIND_QUICK_FIX,
                   suppression_edit(analysis, finding), diagnostic);
    arena_release(&scratch);
}

static void add_fix_all(const struct analysis *analysis, const struct plan *plan,
                        const findings *found, json_t *actions)
{
    struct arena scratch = {0};
    bool *selection = NEW_ARRAY(&scratch, bool, plan->fixes.count);

    EACH (finding, *found)
        if ((*finding)->fix && is_safe((*finding)->fix))
            select_with_needs((*finding)->fix, selection);
    EACH (fix, plan->fixes)
        selection[(*fix)->id] &= is_safe(*fix);
    plan_complete(plan, selection);
    add_action(actions, "Make all of cushift's safe fixes in this file", KIND_FIX_ALL,
               workspace_edit(analysis, plan, selection), NULL);
    arena_release(&scratch);
}

static void turn_into_commands(json_t *actions)
{
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);

        json_array_set_new(actions, i,
                           json_pack("{sO ss s[O]}", "title", member(action, "title"), "command",
                                     COMMAND_APPLY_EDIT, "arguments", member(action, "edit")));
    }
}

static json_t *actions_for(const struct analysis *analysis, const struct plan *plan,
                           const findings *found, const json_t *params)
{
    struct arena scratch = {0};
    struct text_map map =
        text_map_of(&scratch, analysis->texts.items[0].text, analysis->client->encoding, false);
    const size_t start = offset_of(&map, member(params, "range.start")),
                 end = offset_of(&map, member(params, "range.end"));
    size_t left = wants_kind(params, KIND_QUICK_FIX) ? FINDINGS_WITH_ACTIONS : 0;
    json_t *actions = json_array();

    EACH (finding, *found)
        if (left && (*finding)->start <= end && start <= (*finding)->end) {
            json_t *diagnostic = diagnostic_of(*finding, &map);

            add_quick_fixes(analysis, plan, *finding, diagnostic, actions);
            json_decref(diagnostic);
            left--;
        }
    if (wants_kind(params, KIND_FIX_ALL))
        add_fix_all(analysis, plan, found, actions);
    if (analysis->client->wants_commands)
        turn_into_commands(actions);
    arena_release(&scratch);
    return actions;
}

void answer_for_actions(const struct analysis *analysis, const struct plan *plan,
                        const findings *found)
{
    struct channel channel = {.fd = analysis->fd};

    while (channel_fill(&channel))
        for (json_t *request; channel_take(&channel, &request); json_decref(request))
            send_result(analysis->fd, member(request, "id"),
                        actions_for(analysis, plan, found, member(request, "params")));
    channel_close(&channel);
}
