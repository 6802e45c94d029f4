/* Formatting depends on which fixes are made, so it is part of rendering. A formatter is asked once
 * about each text. */
#include "base/fs.h"
#include "base/parallel.h"
#include "base/path.h"
#include "fix/format/formatter.h"
#include "fix/plan/stages.h"

/* In a file with more edits, the formatter is not asked about one finding alone. */
enum { FEW_EDITS = 64 };

struct formatting {
    bool (*run)(struct arena *, const struct format_request *, respacings *, struct error *);
    const char *program, *root;
    pthread_mutex_t lock;
    struct map answers; /* the hash of a text to its respacings */
    splices whole;      /* with all fixes made */
    struct error err;   /* the first failure; the text then stays as the fixes left it */
};

static ranges changed_lines(struct arena *arena, const struct rewrite *rewrite)
{
    const line_changes changes = line_changes_of(arena, rewrite);
    ranges lines = {0};
    size_t shift = 0;

    EACH (change, changes) {
        const uint32_t start = (uint32_t)(change->offset + shift),
                       end = start + (uint32_t)change->after.len;

        if (lines.count && LAST(lines).end == start)
            LAST(lines).end = end;
        else if (end > start)
            PUSH(arena, lines, {start, end});
        shift += change->after.len - change->before.len;
    }
    return lines;
}

static const respacings *ask(const struct change *change, const struct rewrite *rewrite,
                             struct str after)
{
    struct formatting *formatting = change->formatting;
    struct arena scratch = {0};
    const struct format_request request = {formatting->program, formatting->root,
                                           change->file->path, fs_padded(&scratch, after),
                                           changed_lines(&scratch, rewrite)};
    respacings given = {0}, *kept = NEW(lasting(), respacings);
    struct error err;

    if (request.changed.count && !formatting->run(&scratch, &request, &given, &err)) {
        given.count = 0;
        formatting->err = formatting->err.message ? formatting->err : err;
    }
    EACH (respacing, given)
        PUSH(lasting(), *kept,
             {respacing->start, respacing->end, str_copy(lasting(), respacing->text)});
    arena_release(&scratch);
    return kept;
}

/* Splices and respacings that touch in the text between them become one splice of the old text. */
static splices compose(struct arena *arena, struct str before, struct str after, splices made,
                       respacings later)
{
    splices list = {0};
    size_t shift = 0;

    while (made.count || later.count) {
        const size_t start = MIN(made.count ? made.items->start + shift : SIZE_MAX,
                                 later.count ? later.items->start : SIZE_MAX),
                     old_start = start - shift;
        struct buf text = {.arena = arena};
        size_t end = start, copied = start;

        for (;;)
            if (made.count && made.items->start + shift <= end) {
                end = MAX(end, made.items->start + shift + made.items->text.len);
                shift += made.items->text.len - (made.items->end - made.items->start);
                made.items++;
                made.count--;
            } else if (later.count && later.items->start <= end) {
                buf_add(&text, str_slice(after, copied, later.items->start));
                buf_add(&text, later.items->text);
                copied = later.items->end;
                end = MAX(end, copied);
                later.items++;
                later.count--;
            } else {
                break;
            }
        buf_add(&text, str_slice(after, copied, end));
        if (!str_eq(buf_str(&text), str_slice(before, old_start, end - shift)))
            PUSH(arena, list, {old_start, end - shift, buf_str(&text), EDIT_REPLACE});
    }
    return list;
}

splices reformatted(struct arena *arena, const struct change *change, struct str text, splices made)
{
    struct formatting *formatting = change->formatting;
    const struct str after = apply_splices(arena, text, &made);
    const uint64_t hash = str_hash(after);
    const struct str key = {(const char *)&hash, sizeof hash};

    pthread_mutex_lock(&formatting->lock);
    const respacings *later = map_get(&formatting->answers, key);
    if (!later) {
        later = ask(change, &(struct rewrite){change->file, text, .splices = made}, after);
        map_put(lasting(), &formatting->answers, str_copy(lasting(), key), later);
    }
    pthread_mutex_unlock(&formatting->lock);
    return compose(arena, text, after, made, *later);
}

static bool is_near(struct str text, size_t end, size_t start)
{
    return start <= end || start < line_after(text, line_after(text, end));
}

static bool has_only_edits_of(const struct finding *finding, size_t start, size_t end)
{
    const struct change *change = finding->formatted;

    for (size_t i = first_edit_at(change, start);
         i < change->edits.count && change->edits.items[i]->start <= end; i++)
        if (change->edits.items[i]->finding != finding->edits.items->finding)
            return false;
    return true;
}

/* The splices of the whole file that lie around the finding's own; none if another fix is near. */
static splices share_of(const struct finding *finding, struct str text, splices own)
{
    const splices whole = finding->formatted->formatting->whole;
    size_t start = own.items->start, end = LAST(own).end, first, past;
    bool apart = finding->fix && !finding->fix->withdrawn && has_only_edits_of(finding, start, end);

    FIRST_WHERE(first, whole.count, whole.items[first].end >= start);
    for (past = first; apart && past < whole.count && is_near(text, end, whole.items[past].start);
         past++) {
        apart =
            has_only_edits_of(finding, MIN(end, whole.items[past].start), whole.items[past].end);
        end = MAX(end, whole.items[past].end);
    }
    start = first < past ? MIN(start, whole.items[first].start) : start;
    for (; apart && first && is_near(text, whole.items[first - 1].end, start); first--) {
        apart = has_only_edits_of(finding, whole.items[first - 1].start, start);
        start = whole.items[first - 1].start;
    }
    return apart && first < past ? (splices){whole.items + first, past - first, past - first}
                                 : (splices){0};
}

/* Asking again for each finding would take a process each. Most stand apart from the others, so
 * their share of the whole will do. */
splices reformatted_alone(struct arena *arena, const struct finding *finding, struct str text,
                          splices own)
{
    splices share = share_of(finding, text, own);

    if (!share.count)
        return finding->formatted->edits.count <= FEW_EDITS
                   ? reformatted(arena, finding->formatted, text, own)
                   : own;
    share = LIST_COPY(arena, share);
    return share;
}

static bool has_style_file(const struct file *file)
{
    const char *folder = path_folder(lasting(), file->path);

    return fs_find_above(lasting(), folder, ".clang-format") ||
           fs_find_above(lasting(), folder, "_clang-format");
}

static bool choose_formatter(const struct plan *plan, struct change *change, size_t *styleless,
                             struct error *err)
{
    const bool is_c = change->file->language == LANGUAGE_CUDA;
    const char *name = is_c ? "clang-format" : "buildifier";

    if (!is_c && change->file->language != LANGUAGE_STARLARK)
        return true;
    const char *program = fs_find_program(lasting(), name);
    if (!program)
        return fail(err, "--reformat needs %s for %s, and it was not found in PATH", name,
                    file_label(plan->tree, change->file));
    if (is_c && !has_style_file(change->file)) {
        ++*styleless;
        return true;
    }
    change->formatting = NEW(lasting(), struct formatting);
    *change->formatting = (struct formatting){is_c ? run_clang_format : run_buildifier,
                                              path_resolve(lasting(), plan->tree->cwd, program),
                                              .root = plan->tree->root};
    pthread_mutex_init(&change->formatting->lock, NULL);
    return true;
}

struct first_run {
    const struct plan *plan;
    const bool *selection;
};

static void render_once(void *context, size_t index, unsigned worker)
{
    const struct first_run *run = context;
    const struct change *change = run->plan->changes.items[index];
    struct arena scratch = {0};
    struct rewrite rewrite;

    (void)worker;
    if ((change->formatting || change->move) &&
        rewrite_of(&scratch, run->plan, change, NULL, run->selection, &rewrite,
                   &(struct error){0}) &&
        !change->move)
        EACH (splice, rewrite.splices)
            PUSH(lasting(), change->formatting->whole,
                 {splice->start, splice->end, str_copy(lasting(), splice->text), splice->kind});
    arena_release(&scratch);
}

bool plan_reformat(struct plan *plan, struct error *err)
{
    struct first_run run = {plan, plan_selection(plan, lasting())};
    size_t styleless = 0;

    EACH (change, plan->changes)
        if (change_edits_text(*change, run.selection) &&
            !choose_formatter(plan, *change, &styleless, err))
            return false;
    if (styleless)
        warning("--reformat leaves %zu file%s as the fixes wrote %s: no .clang-format applies",
                styleless, styleless == 1 ? "" : "s", styleless == 1 ? "it" : "them");
    parallel_for(plan->changes.count, render_once, &run);
    EACH (change, plan->changes)
        if ((*change)->formatting && (*change)->formatting->err.message)
            return fail(err, "cannot reformat %s: %s", file_label(plan->tree, (*change)->file),
                        (*change)->formatting->err.message);
    EACH (finding, plan->findings) {
        const struct change *change = plan_change(plan, (*finding)->file);

        (*finding)->formatted = change && change->formatting && (*finding)->fix ? change : NULL;
    }
    return true;
}
