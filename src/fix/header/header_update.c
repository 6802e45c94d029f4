/* Brings the blocks of a generated header up to date, and leaves alone what a person edited. */
#include "base/fs.h"
#include "base/path.h"
#include "fix/header/home.h"
#include "syntax/lex/c_text.h"

const char *header_guard(struct home *home)
{
    const char *name = path_name(home->file->name);

    if (home->pack->header_guard)
        return home->pack->header_guard;
    return format(&home->arena, "%s%s_INCLUDED", is_digit(*name) ? "H_" : "",
                  as_macro_name(&home->arena, name));
}

static struct str macro_tested_by(const struct home *home, const struct branch *branch)
{
    return str_trim(str_slice(home->text, branch->condition, branch->body));
}

const struct branch *home_guard(struct home *home)
{
    if (home->outline->guard == NO_BRANCH)
        return NULL;
    const struct branch *guard = &home->outline->branches.items[home->outline->guard];
    const bool of_a_block = home->forms.pack && str_starts(macro_tested_by(home, guard),
                                                           block_guard_prefix(&home->forms));
    return of_a_block ? NULL : guard;
}

/* The token that names the first function, class or macro; or 0. */
static size_t first_declared(const struct tokens *block)
{
    for (size_t i = 2; i + 1 < block->count; i++)
        if (token_kind(block, i) == TOKEN_NAME && !token_is(block, i, "decltype") &&
            (block->items[i].in_directive ? token_is(block, i - 1, "define")
                                          : token_among(block, i + 1, "( { :")))
            return i;
    return 0;
}

static bool is_stamped(const struct home *home, size_t offset)
{
    EACH (block, home->held)
        if (block->stamp != STAMP_NONE && block->whole.start <= offset && offset < block->whole.end)
            return true;
    return false;
}

/* A block without its guard, or inside one without a stamp, is known by what it declares. */
static size_t find_unguarded(struct home *home, struct str text)
{
    const struct tokens block = lex(&home->arena, LANGUAGE_CUDA, fs_padded(&home->arena, text));
    const struct tokens *tokens = &home->tokens;
    const size_t name = first_declared(&block);

    for (size_t i = 2; name && i < tokens->count; i++)
        if (str_eq(token_text(tokens, i), token_text(&block, name)) &&
            str_eq(token_text(tokens, i - 1), token_text(&block, name - 1)) &&
            !is_stamped(home, tokens->items[i].start))
            return tokens->items[i].start;
    return NOT_FOUND;
}

/* Only those count that every compiler reads. */
static size_t find_includes(const struct home *home, struct str lines)
{
    EACH (include, home->outline->includes)
        if (include->reach == UINT32_MAX && include->start + lines.len <= home->text.len &&
            str_eq(str_slice(home->text, include->start, include->start + lines.len), lines))
            return include->start;
    return NOT_FOUND;
}

static struct held_block *held_as(struct home *home, const struct block_instance *block)
{
    return map_get(&home->held_by_guard, str_of(block_guard(&home->forms, block)));
}

size_t header_find(struct home *home, const struct block_instance *block, struct str text)
{
    const struct held_block *held = held_as(home, block);

    return held                         ? held->whole.start
           : block->form->only_includes ? find_includes(home, text)
                                        : find_unguarded(home, text);
}

/* Today's text of `form` with the values of `old`, which may have more than it takes. */
static bool refill(struct home *home, const struct held_block *old, const struct block_form *form,
                   struct block_instance *block, struct str *text)
{
    if (!form || !block_fill(&home->forms, &(struct block_instance){form, old->values}, text))
        return false;
    *block = block_instance_of(&home->forms, form, *text);
    return true;
}

static bool is_listed(struct home *home, const block_instances *list, const char *guard)
{
    EACH (block, *list)
        if (same(block_guard(&home->forms, block), guard))
            return true;
    return false;
}

/* Lists the blocks that `form` needs and the header lacks. False when one that it needs keeps
 * another text, and so may not offer what today's expects, or stands further down. */
static bool list_missing(struct home *home, const struct held_block *old,
                         const struct block_form *form, size_t depth, block_instances *missing)
{
    EACH (name, form->needs) {
        const struct block_form *wanted = block_form_named(&home->forms, *name);
        struct block_instance needed;
        struct str text;

        if (!refill(home, old, wanted, &needed, &text)) {
            /* An include whose name the block does not show was written along with it. */
            if (wanted && wanted->only_includes)
                continue;
            return false;
        }
        if (depth > home->forms.all.count || !list_missing(home, old, wanted, depth + 1, missing))
            return false;
        const struct held_block *held = held_as(home, &needed);
        const size_t at = header_find(home, &needed, text);
        const bool absent = wanted->only_includes ? at > old->whole.start : at == NOT_FOUND;
        if (!absent && !wanted->only_includes &&
            !(held && held->is_current && at <= old->whole.start))
            return false;
        if (absent && !is_listed(home, missing, block_guard(&home->forms, &needed)))
            PUSH(&home->arena, *missing, needed);
    }
    return true;
}

static void add_to_update(struct plan *plan, struct home *home, struct edit *edit)
{
    home->update = home->update ? home->update : plan_new_fix(plan);
    plan_add_edit(plan, home->update, edit);
}

static void note_current(struct home *home, const struct block_instance *block, size_t at)
{
    struct held_block *held = NEW(&home->arena, struct held_block);

    *held = (struct held_block){block->form, {(uint32_t)at, (uint32_t)at}, .is_current = true};
    map_put(&home->arena, &home->held_by_guard, str_of(block_guard(&home->forms, block)), held);
}

static void add_missing(struct plan *plan, struct home *home, const struct block_instance *block,
                        size_t at)
{
    struct str text;

    block_fill(&home->forms, block, &text);
    text = block_guarded(&home->forms, block, text);
    add_to_update(plan, home,
                  lines_edit(home->file, home->text, line_start(home->text, at),
                             str_of(format(&home->arena, "%.*s\n\n", SPAN(text))),
                             RANK_OF_BLOCKS + (uint32_t)home->held_by_guard.count));
    note_current(home, block, at);
}

static void renew(struct plan *plan, struct home *home, const struct held_block *old)
{
    const struct branch *section = old->section;
    block_instances missing = {0};
    struct block_instance block;
    struct str text;

    if (!refill(home, old, old->form, &block, &text) ||
        !list_missing(home, old, old->form, 0, &missing))
        return;
    EACH (needed, missing)
        add_missing(plan, home, needed,
                    section && !needed->form->in_section ? section->start : old->whole.start);
    note_current(home, &block, old->whole.start);
    struct edit *edit = lines_edit(home->file, home->text, line_start(home->text, old->whole.start),
                                   block_guarded(&home->forms, &block, text), RANK_OF_FINDINGS);
    edit->end = (uint32_t)line_after(home->text, old->whole.end);
    add_to_update(plan, home, edit);
}

/* The branch is `#ifndef GUARD`, `#define GUARD`, the block, and `#endif` with its stamp. */
static void read_block(struct home *home, const struct branch *branch)
{
    const struct str text = home->text, guard = macro_tested_by(home, branch);
    const struct block_form *form = block_form_guarded_by(&home->forms, guard);
    const size_t endif = token_at(&home->tokens, branch->end) + 1;
    const int32_t parent = branch->parent;

    if (!form || endif >= home->tokens.count)
        return;
    const size_t define_end = line_after(text, line_after(text, branch->body));
    const struct str body = str_slice(text, MIN(define_end, branch->end), branch->end);
    size_t comment = home->tokens.items[endif].end;
    while (is_blank(text.ptr[comment]))
        comment++;
    struct held_block held = {form,
                              {branch->start, (uint32_t)c_skip_comment(text, comment)},
                              .is_current = block_has_form(&home->forms, form, body)};
    held.stamp =
        stamp_read(&home->arena, body, str_slice(text, comment, held.whole.end), &held.values);
    /* Values that do not give the guard are not those that it was written with. */
    if (held.stamp == STAMP_INTACT &&
        !str_is(guard, block_guard(&home->forms, &(struct block_instance){form, held.values})))
        held.stamp = STAMP_BROKEN;
    if (parent != NO_BRANCH && &home->outline->branches.items[parent] != home_guard(home))
        held.section = &home->outline->branches.items[parent];
    PUSH(&home->arena, home->held, held);
    map_put(&home->arena, &home->held_by_guard, guard,
            arena_copy(&home->arena, &held, sizeof held));
}

bool header_survey(struct plan *plan, struct home *home, struct error *err)
{
    home->forms = (struct block_forms){&home->arena, .pack = home->pack};
    if (!block_forms_read(&home->forms, err))
        return false;
    EACH (branch, home->outline->branches)
        if (branch->kind == BRANCH_IFNDEF &&
            str_starts(macro_tested_by(home, branch), block_guard_prefix(&home->forms)))
            read_block(home, branch);
    EACH (block, home->held)
        if (block->stamp == STAMP_INTACT && !block->is_current)
            renew(plan, home, block);
    return true;
}

/* The first block that may be outdated, and that no stamp shows to be edited or not. */
static size_t first_unstamped(struct home *home)
{
    size_t first = NOT_FOUND;
    struct str text;

    EACH (block, home->held)
        if (block->stamp == STAMP_NONE && !block->is_current)
            first = MIN(first, block->whole.start);
    EACH (form, home->forms.all)
        if (block_fill(&home->forms, &(struct block_instance){.form = *form}, &text) &&
            !held_as(home, &(struct block_instance){.form = *form}))
            first = MIN(first, find_unguarded(home, text));
    return first;
}

static struct finding *report_at(struct plan *plan, struct home *home, const struct rule *rule,
                                 size_t at)
{
    struct finding *finding = NEW(lasting(), struct finding);
    struct line_counter lines = {.text = home->text};

    *finding = (struct finding){rule,
                                home->file,
                                (uint32_t)at,
                                (uint32_t)line_end(home->text, at),
                                .message = rule->summary,
                                .optional = !rule->required};
    finding->from = position_of(&lines, finding->start);
    finding->to = position_of(&lines, finding->end);
    PUSH(lasting(), plan->findings, finding);
    findings_sort(&plan->findings);
    return finding;
}

void header_report(struct plan *plan, struct home *home, const struct rule *rule)
{
    const size_t unstamped = first_unstamped(home);
    edits renewals = {0};

    if (unstamped != NOT_FOUND)
        finding_give_up(report_at(plan, home, rule, unstamped),
                        "no hash shows whether this was edited, so it stays; to renew it, migrate "
                        "the old sources again without the header");
    if (!home->update)
        return;
    EACH (edit, plan_change(plan, home->file)->edits)
        if ((*edit)->fix == home->update)
            PUSH(lasting(), renewals, **edit);
    if (!renewals.count)
        return;
    struct finding *finding = report_at(plan, home, rule, renewals.items->start);
    finding->edits = renewals;
    finding->fix = plan_new_fix(plan);
    PUSH(lasting(), finding->fix->findings, finding);
    PUSH(lasting(), finding->fix->files, home->file);
    fix_needs(finding->fix, home->update);
}
