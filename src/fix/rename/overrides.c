/* A method that is renamed without its overrides still compiles, and calls then reach another body.
 */
#include "fix/rename/occurrences.h"
#include "syntax/lex/words.h"
#include "syntax/phrase/scope.h"
#include "syntax/phrase/syntax.h"

/* A method's name where its class declares it, which a fix does away with. */
struct lost_name {
    struct finding *finding;
    const struct file *file;
    uint32_t offset;
    const char *name;
    struct str becomes; /* empty if the edit changes more than the name */
};

typedef LIST(struct lost_name) lost_names;

static bool will_be_fixed(const struct plan *plan, const struct finding *finding)
{
    return !finding->suppressed && !finding->rule->shipped &&
           (finding->status == STATUS_FIXABLE ||
            (finding->status == STATUS_UNSAFE && plan->unsafe_fixes));
}

static bool keeps_name(const struct edit *edit, uint32_t offset, struct str name)
{
    EACH (piece, edit->pieces) {
        if (piece_is_copy(piece) && piece->start <= offset && offset < piece->end)
            return true;
        for (struct str rest = piece->text, word; next_word(&rest, &word);)
            if (str_eq(word, name))
                return true;
    }
    return edit->kind == EDIT_CLAIM || edit->kind == EDIT_MOVE;
}

static bool may_be_virtual(const struct tokens *tokens, size_t at,
                           const struct index_symbol *symbol)
{
    if (symbol->kind != SYMBOL_FUNCTION || !symbol->scope || symbol->scope->kind != SCOPE_OF_CLASS)
        return false;
    for (size_t i = statement_start(tokens, at); i < at; i++)
        if (token_is(tokens, i, "virtual") || looks_like_macro(token_text(tokens, i)))
            return true;
    return symbol->scope->bases.count;
}

/* An edit that takes the parameters too removes the method, which is no rename. */
static void add_lost_names(struct arena *arena, struct index_view *view, struct finding *finding,
                           const struct edit *edit, lost_names *lost)
{
    const struct tokens *tokens = view->tokens;

    for (size_t at = token_at(tokens, edit->start);
         edit->pieces.count && at + 1 < tokens->count && tokens->items[at].end <= edit->end; at++) {
        const struct token *token = &tokens->items[at];
        const struct str name = token_text(tokens, at);

        if (token->kind != TOKEN_NAME || !token_is(tokens, at + 1, "(") ||
            keeps_name(edit, token->start, name))
            continue;
        const struct index_symbol *symbol = symbol_declared_at(view, name, token->start);
        if (symbol && may_be_virtual(tokens, at, symbol))
            PUSH(arena, *lost,
                 {finding, view->file, token->start, str_cstr(arena, name),
                  edit->end - edit->start == name.len && edit->pieces.count == 1
                      ? edit->pieces.items->text
                      : S("")});
    }
}

static bool open_view(struct arena *scratch, struct tree *tree, struct file *file,
                      struct index_view *view)
{
    struct str text;

    if (view->file == file)
        return view->tokens;
    arena_release(scratch);
    *view = (struct index_view){scratch, tree, .file = file};
    if (file->language != LANGUAGE_CUDA ||
        !file_read(tree, file, scratch, &text, &(struct error){0}))
        return false;
    const struct tokens tokens = lex(scratch, LANGUAGE_CUDA, text);
    return (view->tokens = arena_copy(scratch, &tokens, sizeof tokens));
}

static lost_names find_lost_names(struct arena *arena, struct plan *plan)
{
    struct arena scratch = {0};
    struct index_view view = {0};
    lost_names lost = {0};

    EACH (finding, plan->findings)
        if (will_be_fixed(plan, *finding))
            EACH (edit, (*finding)->edits)
                if (open_view(&scratch, plan->tree, edit->file, &view))
                    add_lost_names(arena, &view, *finding, edit, &lost);
    arena_release(&scratch);
    return lost;
}

static const struct lost_name *lost_at(const lost_names *lost, const char *path, uint32_t offset)
{
    EACH (one, *lost)
        if (one->offset == offset && same(one->file->path, path))
            return one;
    return NULL;
}

/* The rule's other fixes of that name, such as of the calls, are of no use alone. */
static void give_up_name(struct plan *plan, const struct occurrences *all,
                         const struct lost_name *lost, const char *note)
{
    const struct rule *rule = lost->finding->rule;

    finding_give_up(lost->finding, note);
    EACH (finding, plan->findings) {
        const struct holder *holder = map_get(&all->by_file, file_key((*finding)->file));

        if (holder && (*finding)->rule == rule && (*finding)->status != STATUS_MANUAL)
            for (struct str
                     rest = str_slice(holder->tokens.text, (*finding)->start, (*finding)->end),
                     word;
                 next_word(&rest, &word);)
                if (str_is(word, lost->name))
                    finding_give_up(*finding, note);
    }
}

/* Gives a member of its family that would not get the same name, or NULL. */
static const struct declared *tie_family(struct occurrences *all, const lost_names *lost,
                                         const struct lost_name *one, struct map *done)
{
    const struct occurrence *occurrence = occurrence_at(all, one->file, one->offset);
    struct family family = {.arena = &all->arena};

    if (!occurrence)
        return NULL;
    EACH (referent, occurrence->facts->referents)
        family_add(&family, &referent->self);
    family_close(&family, all);
    EACH (member, family.members) {
        const struct lost_name *other = lost_at(lost, (*member)->path, (*member)->offset);

        if (family.members.count == 1)
            break;
        if (!other ||
            (other->becomes.len && one->becomes.len && !str_eq(other->becomes, one->becomes)))
            return *member;
        map_add(&all->arena, done, (struct str){(const char *)other, sizeof *other});
        if (!other->finding->group)
            other->finding->group = format(lasting(), "overrides of %s", one->name);
    }
    return NULL;
}

void keep_overrides_together(struct plan *plan)
{
    struct occurrences all = {.plan = plan};
    const lost_names lost =
        plan->renames.count ? (lost_names){0} : find_lost_names(&all.arena, plan);
    struct map done = {0};
    strings names = {0};

    EACH (one, lost)
        strings_add_new(&all.arena, &names, one->name);
    if (names.count)
        occurrences_find(&all, &names);
    EACH (each, all.list)
        (*each)->is_asked = symbol_declared(*each) && owner_name(symbol_declared(*each)).len;
    occurrences_resolve(&all);
    EACH (one, lost) {
        const struct declared *left =
            one->finding->status == STATUS_MANUAL ||
                    map_get(&done, (struct str){(const char *)one, sizeof *one})
                ? NULL
                : tie_family(&all, &lost, one, &done);

        if (left)
            give_up_name(plan, &all, one,
                         format(lasting(),
                                "%s would not get the same name, and one overrides the other; "
                                "--rename takes all overrides along",
                                left->name));
    }
    arena_release(&all.arena);
}
