#include "model/gpus/migration.h"
#include "model/buildfile/toolkit.h"
#include "model/gpus/editor.h"
#include "syntax/lex/lines.h"
#include "syntax/lex/references.h"

/* Where the build makes code=sm_$(X) of a number, it can as well make PTX. */
static bool add_ptx_where_used(struct editor *ed, const struct clause *clause)
{
    const struct build_file *file = clause->file;
    bool any = false;

    EACH (each, flow_from(ed->project, clause)->uses) {
        const struct use *use = *each;
        const struct word *word = word_at(use->clause, use->at);

        if (use->clause->file != file || !word || !str_ends(use->form, ",code=sm_@") ||
            !can_add_ptx(ed->project) || (use->clause->parent && file->language == LANGUAGE_CMAKE))
            continue;
        const struct str text = text_in(file, word->text);
        const uint32_t start =
            word->text.start + (uint32_t)(str_find(text, S(",code=sm_")) + strlen(",code="));
        const struct str number =
            text_in(file, (struct range){start + (uint32_t)strlen("sm_"), word->text.end});
        if (str_has(text, '"') || str_has(text, '\'') ||
            str_find(text, S(",code=sm_")) == NOT_FOUND)
            continue;
        editor_add(ed, (struct range){start, word->text.end},
                   str_of(format(ed->project->arena, "[sm_%.*s,compute_%.*s]", SPAN(number),
                                 SPAN(number))),
                   EDIT_REPLACE);
        any = true;
    }
    return any;
}

static gpu_set lost_by(const struct editor *ed, const struct member *member)
{
    const struct arch_text *spelling = &member->entry.spelling;
    const long older = (long)ed->older->toolkit.low;
    gpu_set lost = 0;

    EACH (code, spelling->codes)
        lost |= gpus_lost(*code, older, ed->toolkit);
    /* One that is refused itself is not built, whatever its codes are. */
    return toolkit_refuses(older, spelling->virtual) ? 0 : lost;
}

typedef LIST(const struct member *) members;

/* The entries of a statement that change, if it has its lines to itself and can be forked. */
static members changing_in(const struct editor *ed, const struct clause *top)
{
    members found = {0};
    bool any_refused = false;

    if (!can_be_wrapped(top) ||
        (!assigns(top) &&
         !str_among(top->command, "set_property target_compile_options add_compile_options")))
        return found;
    EACH (outer, top->words) {
        const struct clause *inner = generator_in(top, outer), *clause = inner ? inner : top;

        for (const struct word *word = inner ? inner->words.items : outer;
             word && word <= (inner ? &LAST(inner->words) : outer); word++) {
            const struct member *member = member_at(ed->project, clause, word);

            if (!member || !member->changes || !takes_effect(ed->project, clause, word) ||
                is_only_offered(ed->project, &member->entry))
                continue;
            if (toolkit_refuses((long)ed->older->toolkit.low, member->list->oldest))
                return (members){0};
            any_refused |= member->refused;
            PUSH(ed->project->arena, found, member);
        }
    }
    return any_refused ? found : (members){0};
}

/* The first clause of the statement that comes right before or after this one; or NULL. */
static const struct clause *statement_beside(const struct clause *clause, bool after)
{
    const struct build_file *file = clause->file;
    const struct str gap = after ? str_from(file->text, clause->statement.end)
                                 : str_slice(file->text, 0, clause->statement.start),
                     rest = str_trim(gap);
    const size_t at = (size_t)(rest.ptr - file->text.ptr) + (after ? 0 : rest.len - 1);
    size_t index;

    FIRST_WHERE(index, file->clauses.count, file->clauses.items[index]->statement.end > at);
    const struct clause *other =
        rest.len && index < file->clauses.count ? file->clauses.items[index] : NULL;
    return other && other != clause && other->statement.start <= at &&
                   other->choice == clause->choice && !other->parent
               ? other
               : NULL;
}

static int compare_splices(const void *a, const void *b)
{
    return ORDER(((const struct splice *)a)->start, ((const struct splice *)b)->start);
}

/* Takes the edits within the lines off the result, and gives the lines as they leave them. `bare`,
 * which may be NULL, gets the same with blanks for comments. */
static struct str take_edits(struct editor *ed, struct range lines, struct buf *bare)
{
    struct buf out = {.arena = ed->project->arena};
    splices inside = {0}, outside = {0};

    EACH (edit, ed->result.edits)
        if (edit->start >= lines.start && edit->end <= lines.end)
            PUSH(out.arena, inside, *edit);
        else
            PUSH(out.arena, outside, *edit);
    ed->result.edits = outside;
    SORT(inside, compare_splices);
    tidy_removals(&inside, ed->project->files.items[0]->language, ed->source, lines);
    append_spliced(&out, ed->source, lines, &inside);
    if (bare)
        append_spliced(bare, ed->project->files.items[0]->text, lines, &inside);
    return str_trim(buf_str(&out)).len ? buf_str(&out) : S("");
}

/* Removes the entries that stay from a statement that only appends entries. False where those that
 * go cannot be appended first: one is changed, or comes later in a list whose order may count. */
static bool remove_kept(struct editor *ed, const struct clause *clause, bool *any_kept)
{
    const struct word *first = first_appended(clause);
    const struct str text = text_in(clause->file, clause->statement);

    for (const struct word *word = first; word && word <= &LAST(clause->words); word++) {
        const struct member *member = member_at(ed->project, clause, word);

        if (!member || member->entry.item.value_clause != clause || !member->entry.removal.end ||
            member->changes != member_goes(member) ||
            (member->changes && *any_kept && member->entry.form == FORM_LIST))
            return false;
        if (!member->changes)
            editor_add(ed, member->entry.removal, S(""), EDIT_REMOVE_ITEM);
        *any_kept |= !member->changes;
    }
    return first && str_find(text, S("PREPEND")) == NOT_FOUND &&
           str_find(text, S("INSERT")) == NOT_FOUND;
}

/* The statements with only the entries that go, and without lines of comment; or nothing. */
static struct str only_old_entries(const struct editor *ed, const struct clause *first,
                                   const struct clause *last, struct range lines)
{
    struct editor copy = *ed;
    struct buf out = {.arena = ed->project->arena}, bare = out;
    bool any_kept = false;

    copy.result = (struct migration){0};
    for (const struct clause *next = first; next;
         next = next == last ? NULL : statement_beside(next, true))
        if (!remove_kept(&copy, next, &any_kept))
            return S("");
    struct str text = take_edits(&copy, lines, &bare), code = buf_str(&bare), line, bare_line;
    while (any_kept && str_next(&text, '\n', &line) && str_next(&code, '\n', &bare_line))
        if (str_trim(bare_line).len)
            buf_printf(&out, "%.*s\n", SPAN(line));
    return buf_str(&out);
}

/* Statements that follow each other share one test, and one result. It has no edits where they
 * cannot be forked. */
static const struct migration *fork_statements(struct editor *ed, const struct clause *own)
{
    struct project *project = ed->project;
    struct migration *result = map_get(&project->lists, address_key(project->arena, own));
    const struct clause *first = own, *last = own;
    struct range lines = {UINT32_MAX, 0};
    struct splice splice;

    if (result)
        return result;
    map_put(project->arena, &project->lists, address_key(project->arena, own),
            result = NEW(project->arena, struct migration));
    if (!changing_in(ed, own).count)
        return result;
    for (const struct clause *next;
         (next = statement_beside(first, false)) && changing_in(ed, next).count;)
        first = next;
    for (const struct clause *next = first; next; next = statement_beside(next, true)) {
        const members all = changing_in(ed, next);

        if (!all.count)
            break;
        EACH (member, all)
            edit_member(ed, *member);
        const struct range more = update_messages(ed, *all.items, statement_lines(next));
        lines = (struct range){MIN(lines.start, more.start), more.end};
        map_put(project->arena, &project->lists, address_key(project->arena, last = next), result);
    }
    if (!ed->result.obstacle &&
        fork_by_toolkit(&(struct fork){project, ed->older, ed->source, own->choice, lines,
                                       take_edits(ed, lines, NULL),
                                       only_old_entries(ed, first, last, lines)},
                        &splice)) {
        *result = (struct migration){ed->result.edits, .unit = lines.start};
        PUSH(project->arena, result->edits, splice);
    }
    return result;
}

/* The statement that is left out, if it is this one or replaces this one's list; else NULL. */
static const struct clause *left_out_for(const struct editor *ed, const struct clause *clause)
{
    const struct clause *found = NULL;

    EACH (other, variable_named(clause->file, clause->name)->changes)
        if ((*other == clause ||
             (resets(*other) && (*other)->order > clause->order && (*other)->choice &&
              (*other)->choice->parent == clause->choice && assigns(clause))) &&
            is_left_out(ed->project, ed->older, *other))
            found = *other;
    return found;
}

/* The toolkit gets a copy of that statement. No edits where it cannot. */
static struct migration copy_left_out(struct editor ed, const struct clause *clause)
{
    const struct choice *choice = clause->choice;
    const struct range lines = statement_lines(clause);
    struct splice splice;

    EACH (word, clause->words) {
        const struct member *member = member_at(ed.project, clause, word);

        if (member && member->changes)
            edit_member(&ed, member);
    }
    if (ed.result.obstacle || choice->previous || choice->next ||
        !last_on_line(clause->file->text, clause->statement.end) ||
        !fork_by_toolkit(
            &(struct fork){ed.project, ed.older, ed.source, choice, lines,
                           .changed =
                               take_edits(&ed, choice->head.end ? lines : clause->statement, NULL)},
            &splice))
        return (struct migration){.obstacle = "it cannot be given a branch here"};
    struct migration result = {.unit = lines.start};
    PUSH(ed.project->arena, result.edits, splice);
    return result;
}

/* What a switch adds need not repeat what the list now always has. */
static void remove_repeats(struct editor *ed, const struct member *member)
{
    const struct clause *clause = member->entry.item.clause;

    EACH (change, variable_named(clause->file, clause->name)->changes) {
        if ((*change)->order <= clause->order || !assigns(clause) || !member->kept.count)
            continue;
        if (!first_appended(*change))
            return;
        EACH (word, (*change)->words) {
            const struct member *other = member_at(ed->project, *change, word);

            if (other && !other->refused && other->kept.count == 1 && other->entry.removal.end &&
                (*change)->choice != clause->choice &&
                choice_within((*change)->choice, clause->choice) &&
                !variable_named(clause->file, clause->name)->indexed &&
                other->kept.items->number == member->kept.items->number &&
                !other->kept.items->variant &&
                !(other->kept.items->kinds & ~member->kept.items->kinds)) {
                const struct range whole_if =
                    lone_if_around((*change)->choice, other->entry.removal);

                editor_add(ed, whole_if.end ? whole_if : other->entry.removal, S(""),
                           EDIT_REMOVE_ITEM);
            }
        }
    }
}

static void edit_in_place(struct editor *ed, const struct member *member)
{
    edit_member(ed, member);
    update_messages(ed, member, statement_lines(member->entry.item.clause));
    remove_repeats(ed, member);
    ed->result.unit = UINT32_MAX;
    EACH (other, member->list->members) {
        if (other->changes && !other->refused)
            edit_member(ed, other);
        if (other->changes)
            ed->result.unit = MIN(ed->result.unit, other->entry.text.start);
    }
}

struct migration migration_of(struct project *project, struct project *older, struct project *last,
                              struct str source, const struct member *member)
{
    const struct clause *clause = member->entry.item.clause,
                        *top = generator_around(clause) ? clause->parent : clause;
    struct editor ed = {project, last, source, (long)project->toolkit.low, .in_copy = true};
    const struct clause *left_out = left_out_for(&ed, clause);

    if (left_out) {
        const struct migration copied = copy_left_out(ed, left_out);

        if (copied.edits.count || left_out == clause)
            return copied;
    }
    ed.older = older;
    const struct migration *forked = older && !top->parent ? fork_statements(&ed, top) : NULL;

    ed.in_copy = false;
    if (forked && forked->edits.count) {
        ed.result = (struct migration){.unit = forked->unit};
        EACH (edit, forked->edits)
            PUSH(project->arena, ed.result.edits, *edit);
    } else {
        ed.result = (struct migration){.lost = older ? lost_by(&ed, member) : 0};
        edit_in_place(&ed, member);
    }
    const struct member *picked = member->list->lacks_ptx;
    ed.result.lacks_ptx = picked && !add_ptx_where_used(&ed, picked->entry.item.clause);
    return ed.result;
}
