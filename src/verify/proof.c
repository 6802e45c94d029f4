#include "verify/proof.h"
#include "base/path.h"
#include "verify/compile.h"
#include "verify/passes.h"

#include <inttypes.h>

enum { TOKENS_SHOWN = 12 };

/* What the passes took from one file of the tree. */
struct file_trace {
    const char *name;
    uint64_t digest;
    line_ranges lines[2]; /* of the host pass, and of the device passes */
};

struct trace {
    uint64_t digest; /* 0 when the unit cannot be preprocessed */
    LIST(struct file_trace *) files;
};

static void mix(uint64_t *digest, uint64_t hash)
{
    const uint64_t pair[] = {*digest, hash};

    *digest = str_hash((struct str){(const char *)pair, sizeof pair});
}

static struct file_trace *trace_of_file(const struct trace *trace, const char *name)
{
    EACH (file, trace->files)
        if (name && same((*file)->name, name))
            return *file;
    return NULL;
}

static void add_pass(struct trace *trace, const struct pass *pass, const char *root)
{
    struct file_trace *file = NULL;
    const char *path = NULL;

    mix(&trace->digest, 1);
    EACH (token, pass->tokens) {
        if (token->path != path)
            file = trace_of_file(trace, path_below(root, token->path));
        path = token->path;
        if (token->is_code)
            mix(&trace->digest, str_hash(token->text));
        if (!file)
            continue;
        if (token->is_code)
            mix(&file->digest, str_hash(token->text));
        line_ranges *lines = &file->lines[pass->device];
        if (lines->count && token->line - LAST(*lines).last <= 1)
            LAST(*lines).last = token->line;
        else
            PUSH(lasting(), *lines, {token->line, token->line});
    }
}

static struct str encode(const struct trace *trace)
{
    struct buf out = {.arena = lasting()};

    wire_put_number(&out, trace->digest);
    wire_put_number(&out, trace->files.count);
    EACH (file, trace->files) {
        wire_put_text(&out, (*file)->name);
        wire_put_number(&out, (*file)->digest);
        for (int device = 0; device < 2; device++) {
            wire_put_number(&out, (*file)->lines[device].count);
            EACH (range, (*file)->lines[device])
                wire_put_number(&out, (uint64_t)range->first << 32 | range->last);
        }
    }
    return buf_str(&out);
}

static void decode(struct wire *in, struct trace *trace)
{
    trace->digest = wire_number(in);
    for (size_t left = wire_count(in); left; left--) {
        struct file_trace *file = NEW(lasting(), struct file_trace);

        file->name = wire_get(in).ptr;
        file->digest = wire_number(in);
        for (int device = 0; device < 2; device++)
            for (size_t ranges = wire_count(in); ranges; ranges--) {
                const uint64_t range = wire_number(in);

                PUSH(lasting(), file->lines[device], {(unsigned)(range >> 32), (unsigned)range});
            }
        PUSH(lasting(), trace->files, file);
    }
}

static bool trace_of(struct run *run, const struct check *check, const struct state *state,
                     struct trace *trace)
{
    const struct str key = cache_key(run, check, state, "trace");
    struct arena scratch = {0};
    struct passes passes;
    struct wire value;

    *trace = (struct trace){0};
    if (cache_lookup(run, key, state, &value)) {
        decode(&value, trace);
        return true;
    }
    const bool ran = preprocess(run, check, state, &scratch, &passes);
    EACH (path, passes.reads) {
        const char *name = path_below(run->layout.root, *path);

        if (name && !trace_of_file(trace, name)) {
            PUSH(lasting(), trace->files, NEW(lasting(), struct file_trace));
            LAST(trace->files)->name = name;
        }
    }
    EACH (pass, passes.list)
        add_pass(trace, pass, run->layout.root);
    if (ran && passes.list.count)
        cache_put(run->settings->cache, key, &passes.reads, &state->hashes, encode(trace));
    arena_release(&scratch);
    return ran;
}

static size_t next_code(const struct pass *pass, size_t at)
{
    while (at < pass->tokens.count && !pass->tokens.items[at].is_code)
        at++;
    return at;
}

static const char *excerpt(const struct pass *pass, size_t at)
{
    struct buf out = {.arena = lasting()};

    for (unsigned shown = 0; shown < TOKENS_SHOWN && at < pass->tokens.count;
         shown++, at = next_code(pass, at + 1))
        buf_printf(&out, "%s%.*s", shown ? " " : "", SPAN(pass->tokens.items[at].text));
    return out.len ? format(lasting(), "'%s'", out.ptr) : "nothing";
}

static void compare_passes(const struct pass *old, const struct pass *new, diagnostics *difference)
{
    size_t i = next_code(old, 0), j = next_code(new, 0);

    while (i < old->tokens.count &&
           j < new->tokens.count &&str_eq(old->tokens.items[i].text, new->tokens.items[j].text)) {
        i = next_code(old, i + 1);
        j = next_code(new, j + 1);
    }
    if (i == old->tokens.count && j == new->tokens.count)
        return;
    const struct seen_token *at =
        j < new->tokens.count ? &new->tokens.items[j] : &old->tokens.items[i];
    struct diagnostic found = {format(lasting(), "the %s pass has %s where it had %s",
                                      new->device ? "device" : "host", excerpt(new, j),
                                      excerpt(old, i)),
                               .missing = ""};
    PUSH(lasting(), found.places, {at->path, .line = at->line});
    PUSH(lasting(), *difference, found);
}

static bool first_difference(struct run *run, const struct check *check, const struct state *old,
                             const struct state *new, diagnostics *difference)
{
    struct arena scratch = {0};
    struct passes before, after;
    const bool ran = preprocess(run, check, old, &scratch, &before) &&
                     preprocess(run, check, new, &scratch, &after);

    for (size_t i = 0; ran && !difference->count && i < MIN(before.list.count, after.list.count);
         i++)
        compare_passes(&before.list.items[i], &after.list.items[i], difference);
    if (!difference->count)
        PUSH(lasting(), *difference, {"the preprocessed code differs", .missing = ""});
    arena_release(&scratch);
    return ran;
}

static bool keeps_files(const struct trace *old, const struct trace *new)
{
    EACH (file, old->files) {
        const struct file_trace *kept = trace_of_file(new, (*file)->name);

        if ((kept ? kept->digest : 0) != (*file)->digest)
            return false;
    }
    return true;
}

/* `unproven` with the includes and blocks that `state` adds. */
static const struct state *with_includes(const struct run *run, const struct state *unproven,
                                         const struct state *state, unsigned worker)
{
    bool *selection = arena_copy(lasting(), unproven->selection, run->plan->fixes.count);

    EACH (fix, run->plan->fixes)
        selection[(*fix)->id] |= !(*fix)->findings.count && state->selection[(*fix)->id];
    return state_derive(unproven, selection, run->scratch[worker]);
}

bool prove(struct run *run, const struct check *check, const struct state *unproven,
           const struct state *state, unsigned worker, enum proof *proof, diagnostics *difference)
{
    struct trace old, new, widened;
    struct wire value;

    *difference = (diagnostics){0};
    if (!trace_of(run, check, unproven, &old) || !trace_of(run, check, state, &new))
        return false;
    *proof = !old.digest || !new.digest ? PROOF_NONE
             : old.digest == new.digest ? PROOF_SAME
                                        : PROOF_DIFFERENT;
    if (*proof != PROOF_DIFFERENT)
        return true;
    if (keeps_files(&old, &new)) {
        if (!trace_of(run, check, with_includes(run, unproven, state, worker), &widened))
            return false;
        if (widened.digest == new.digest) {
            *proof = PROOF_WIDER;
            return true;
        }
    }
    const struct str key =
        cache_key(run, check, state,
                  format(lasting(), "difference %" PRIx64 " %" PRIx64, old.digest, new.digest));
    if (cache_lookup(run, key, state, &value)) {
        *difference = diagnostics_get(&value, run->layout.root);
    } else {
        struct buf out = {.arena = lasting()};

        if (!first_difference(run, check, unproven, state, difference))
            return false;
        diagnostics_put(&out, difference, run->layout.root);
        cache_put(run->settings->cache, key, &(strings){0}, &state->hashes, buf_str(&out));
    }
    diagnostics_locate(difference, state);
    return true;
}

static bool overlaps(const line_ranges *lines, struct line_range wanted)
{
    EACH (range, *lines)
        if (range->first <= wanted.last && wanted.first <= range->last)
            return true;
    return false;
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

bool find_compiled(struct run *run, struct check *check, const strings *reads, bool *host_only)
{
    struct trace trace = {0};
    bool traced = false;

    check->compiled.count = 0;
    EACH (path, *reads) {
        const struct edited *edited = state_file(run->after, *path);
        const struct finding *last = NULL;

        if (!edited || !edited->change)
            continue;
        const struct outline *outline =
            file_outline(run->plan->tree, edited->file, &edited->original);
        EACH (edit, edited->change->edits) {
            struct finding *finding = (*edit)->finding;

            if (!finding || finding == last || !run->after->selection[(*edit)->fix->id])
                continue;
            last = finding;
            const int32_t branch = branch_at(outline, (*edit)->start);
            bool on_host = true, on_device = true;
            if (branch != NO_BRANCH && branch != outline->guard) {
                if (!traced && !(traced = trace_of(run, check, run->after, &trace)))
                    return false;
                const struct file_trace *file = trace_of_file(&trace, edited->file->name);
                const struct line_range lines =
                    lines_of_branch(edited, &outline->branches.items[branch]);
                on_host = file && overlaps(&file->lines[0], lines);
                on_device = file && overlaps(&file->lines[1], lines);
            }
            *host_only |= on_host && !on_device;
            if (on_host || on_device)
                PUSH(lasting(), check->compiled, finding);
        }
    }
    return true;
}
