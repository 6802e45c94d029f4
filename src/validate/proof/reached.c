#include "validate/proof/reached.h"
#include "base/fs.h"
#include "validate/proof/trace.h"
#include "validate/proof/usage.h"

/* The trace costs a run of the preprocessor, and the usage a lexing of every file, so each is made
 * only when an edit calls for it. */
struct reach {
    struct run *run;
    struct check *check;
    const strings *reads;
    struct arena arena;
    struct unit_trace trace;
    bool traced, used_with_trace;
    files files;
    used_sources sources; /* for each of `files` */
};

static bool make_trace(struct reach *r)
{
    return r->traced || (r->traced = trace_of(r->run, r->check, r->run->after, &r->trace));
}

static const struct usage *usage_in(struct reach *r, struct file *file)
{
    struct run *run = r->run;
    const struct edited *edited = state_file(run->after, file->path);
    const uint64_t identity[] = {file->id, edited ? edited->hash : 0};
    const struct str key = {(const char *)identity, sizeof identity};
    struct arena scratch = {0};
    struct str text;

    pthread_mutex_lock(&run->lock);
    const struct usage *usage = map_get(&run->usage, key);
    if (!usage) {
        if (edited || !file_read(run->plan->tree, file, &scratch, &text, &(struct error){0}))
            text = fs_padded(&scratch, edited ? edited->text : S(""));
        map_put(lasting(), &run->usage, str_copy(lasting(), key), usage = usage_of(text));
    }
    pthread_mutex_unlock(&run->lock);
    arena_release(&scratch);
    return usage;
}

static void spread_uses(struct reach *r)
{
    struct file_set seen = {.arena = &r->arena};

    r->sources.count = 0;
    EACH (path, *r->reads) {
        struct file *file = tree_file(r->run->plan->tree, *path);
        const struct file_trace *taken = trace_of_file(&r->trace, file->name);

        if (!file->outside && file_set_add(&seen, file))
            PUSH(&r->arena, r->sources,
                 {usage_in(r, file),
                  .compiled = {taken ? &taken->lines[0] : NULL, taken ? &taken->lines[1] : NULL}});
    }
    r->files = seen.list;
    r->used_with_trace = r->traced;
    find_used(&r->arena, &r->sources);
}

static bool is_marked(const struct reach *r, const struct file *file, size_t definition)
{
    for (size_t i = 0; i < r->files.count; i++)
        if (r->files.items[i] == file)
            return r->sources.items[i].used[definition];
    return false;
}

static bool find_use(struct reach *r, const struct edited *edited, size_t offset, bool *used)
{
    const size_t definition =
        definition_at(usage_in(r, edited->file), offset_after_edits(edited, offset));

    if (definition && !r->sources.count)
        spread_uses(r);
    /* Without the trace, no mention in a branch has counted. */
    if (definition && !is_marked(r, edited->file, definition) && !r->used_with_trace) {
        if (!make_trace(r))
            return false;
        spread_uses(r);
    }
    *used = !definition || is_marked(r, edited->file, definition);
    return true;
}

/* The lines, in the edited text, between the directives of a branch. */
static struct line_range lines_of_branch(const struct edited *edited, const struct branch *branch)
{
    const size_t opening = 1 + str_count(str_slice(edited->original, 0, branch->body), '\n');
    const size_t closing =
        opening + str_count(str_slice(edited->original, branch->body, branch->end), '\n');

    return (struct line_range){(unsigned)line_after_changes(&edited->lines, opening),
                               (unsigned)line_after_changes(&edited->lines, closing)};
}

static bool add_if_compiled(struct reach *r, const struct edited *edited, const struct edit *edit,
                            bool *host_only)
{
    const struct outline *outline =
        file_outline(r->run->plan->tree, edited->file, &edited->original);
    const int32_t branch = branch_at(outline, edit->start);
    bool on_host = true, on_device = true, used;

    if (!is_unconditional(outline, branch)) {
        if (!make_trace(r))
            return false;
        const struct file_trace *file = trace_of_file(&r->trace, edited->file->name);
        const struct line_range lines = lines_of_branch(edited, &outline->branches.items[branch]);
        on_host = file && lines_overlap(&file->lines[0], lines);
        on_device = file && lines_overlap(&file->lines[1], lines);
    }
    *host_only |= on_host && !on_device;
    if (!on_host && !on_device) {
        PUSH(lasting(), r->check->in_skipped_branch, edit->finding);
        return true;
    }
    if (!find_use(r, edited, edit->start, &used))
        return false;
    if (used)
        PUSH(lasting(), r->check->compiled, edit->finding);
    else
        PUSH(lasting(), r->check->in_unused_definition, edit->finding);
    return true;
}

/* What one unit of a real build has compiled, no other needs to be preprocessed for. */
static bool is_reached(struct run *run, struct finding *const *finding, bool mark)
{
    const struct str key = {(const char *)finding, sizeof(void *)};

    pthread_mutex_lock(&run->lock);
    const bool reached = map_get(&run->reached, key);
    if (mark && !reached)
        map_add(lasting(), &run->reached, str_copy(lasting(), key));
    pthread_mutex_unlock(&run->lock);
    return reached;
}

bool find_compiled(struct run *run, struct check *check, const strings *reads, bool *host_only)
{
    struct reach r = {run, check, .reads = reads};
    bool ok = true;

    check->compiled.count = 0;
    EACH (path, *reads) {
        const struct edited *edited = state_file(run->after, *path);
        const struct finding *last = NULL;

        for (size_t i = 0; ok && edited && edited->change && i < edited->change->edits.count; i++) {
            const struct edit *edit = edited->change->edits.items[i];

            if (!edit->finding || edit->finding == last || !run->after->selection[edit->fix->id] ||
                (check->shown && is_reached(run, &edit->finding, false)))
                continue;
            last = edit->finding;
            ok = add_if_compiled(&r, edited, edit, host_only);
        }
    }
    for (size_t i = 0; check->shown && i < check->compiled.count; i++)
        is_reached(run, &check->compiled.items[i], true);
    arena_release(&r.arena);
    return ok;
}
