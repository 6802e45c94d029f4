#include "validate/state.h"

#include <limits.h>

static void add_file(struct state *state, const struct edited *edited)
{
    const struct str path = str_of(edited->file->path);

    PUSH(lasting(), state->files, edited);
    map_put(lasting(), &state->by_path, path, edited);
    map_put(lasting(), &state->hashes, path, &edited->hash);
    map_put(lasting(), &state->texts, path, &edited->text);
}

static bool add_original(const struct plan *plan, struct file *file, struct state *state,
                         struct error *err)
{
    struct edited *edited = NEW(lasting(), struct edited);

    *edited = (struct edited){file, .change = plan_change(plan, file)};
    if (!file_read(plan->tree, file, lasting(), &edited->original, err))
        return false;
    edited->text = edited->original;
    edited->hash = file->is_new ? 0 : str_hash(edited->text);
    add_file(state, edited);
    return true;
}

bool state_original(const struct plan *plan, const files *others, struct state *state,
                    struct error *err)
{
    const bool *selection = plan_selection(plan, lasting());

    *state = (struct state){.selection = NEW_ARRAY(lasting(), bool, plan->fixes.count)};
    EACH (change, plan->changes)
        if (change_is_selected(*change, selection) &&
            !add_original(plan, (*change)->file, state, err))
            return false;
    EACH (file, *others)
        if ((*file)->overlaid && !state_file(state, (*file)->path) &&
            !add_original(plan, *file, state, err))
            return false;
    return true;
}

static bool renders_alike(const struct change *change, const bool *a, const bool *b)
{
    if (change)
        EACH (edit, change->edits)
            if (a[(*edit)->fix->id] != b[(*edit)->fix->id])
                return false;
    return true;
}

static const struct edited *render(const struct edited *like, const bool *selection)
{
    struct edited *edited = arena_copy(lasting(), like, sizeof *like);
    const struct rewrite rewrite = {
        like->file, like->original,
        .splices = splices_of(lasting(), like->change, like->original, selection)};

    edited->text = apply_splices(lasting(), rewrite.before, &rewrite.splices);
    edited->splices = rewrite.splices;
    edited->hash =
        (like->file->is_new && !rewrite.splices.count) || change_moves_to(like->change, selection)
            ? 0
            : str_hash(edited->text);
    edited->lines = line_changes_of(lasting(), &rewrite);
    return edited;
}

const struct state *state_derive(const struct state *like, const bool *selection,
                                 struct scratch_tree *scratch)
{
    struct state *state = NEW(lasting(), struct state);

    *state = (struct state){selection, .scratch = scratch};
    EACH (edited, like->files)
        add_file(state, renders_alike((*edited)->change, like->selection, selection)
                            ? *edited
                            : render(*edited, selection));
    return state;
}

const struct state *state_completed(const struct plan *plan, const struct state *like,
                                    const bool *selection, struct scratch_tree *scratch)
{
    bool *whole = arena_copy(lasting(), selection, plan->fixes.count);

    plan_complete(plan, whole);
    return state_derive(like, whole, scratch);
}

bool differs_from_disk(const struct edited *edited)
{
    return !edited->file->outside &&
           (edited->file->overlaid ||
            edited->hash != (edited->file->is_new ? 0 : str_hash(edited->original)));
}

const struct edited *state_file(const struct state *state, const char *path)
{
    return map_get(&state->by_path, str_of(path));
}

size_t offset_after_edits(const struct edited *edited, size_t offset)
{
    size_t added = 0, removed = 0;

    EACH (splice, edited->splices) {
        if (splice->start >= offset || splice->end > offset)
            return MIN(offset, splice->start) + added - removed;
        added += splice->text.len;
        removed += splice->end - splice->start;
    }
    return offset + added - removed;
}

struct origin state_origin(const struct state *state, const char *path, unsigned line)
{
    const struct edited *edited = state_file(state, path);
    size_t passed = 0;

    if (edited && edited->file->is_new && edited->change && edited->change->move)
        return (struct origin){edited->change->move->from->file->path, {1, UINT_MAX}, true};
    if (edited)
        FIRST_WHERE(passed, edited->lines.count, edited->lines.items[passed].new_line > line);
    if (!passed)
        return (struct origin){path, {line, line}, false};
    const struct line_change *change = &edited->lines.items[passed - 1];
    const size_t old_end = change->old_line + count_lines(change->before),
                 new_end = change->new_line + count_lines(change->after);
    if (line < new_end)
        return (struct origin){
            path, {(unsigned)change->old_line, (unsigned)MAX(old_end - 1, change->old_line)}, true};
    line = (unsigned)(old_end + (line - new_end));
    return (struct origin){path, {line, line}, false};
}
