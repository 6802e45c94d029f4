/* A run over some files or lines, as a hook's, must not change a declaration without its uses, or a
 * use without its declaration. Shipped rules say so with groups; this does it for any other. */
#include "fix/plan/scanning.h"
#include "model/symbols/index.h"

struct declaration_site {
    const struct file *file;
    size_t offset;
};

/* The findings whose fixes change one name. */
struct name_change {
    struct str name;
    struct str successor; /* the name that takes its place; empty if it stays, or fixes differ */
    findings sites;
    files holders; /* the files that may hold the name */
    LIST(struct declaration_site) declarations;
};

struct survey {
    struct plan *plan;
    struct arena arena;
    struct map by_name;
    LIST(struct name_change *) changes;
    struct file *file; /* the one that `text` is of */
    struct arena text_arena;
    struct str text;
};

static struct map words_in(struct arena *arena, struct str text)
{
    struct map words = {0};

    for (struct str word; next_word(&text, &word);)
        map_add(arena, &words, word);
    return words;
}

struct rewording {
    struct map kept;      /* the words there after the fix */
    struct str first_new; /* or empty */
};

static struct rewording rewording_by(struct arena *arena, const struct finding *finding,
                                     struct str text)
{
    const splices own = splices_of_finding(arena, finding, text);
    const size_t start = own.count ? MIN(finding->start, own.items->start) : finding->start,
                 end = own.count ? MAX(finding->end, LAST(own).end) : finding->end;
    const struct map old = words_in(arena, str_slice(text, start, end));

    struct str rest =
        apply_splices_in(arena, text, (struct range){(uint32_t)start, (uint32_t)end}, &own);
    struct rewording result = {words_in(arena, rest), S("")};
    for (struct str word; !result.first_new.len && next_word(&rest, &word);)
        if (!map_get(&old, word))
            result.first_new = word;
    return result;
}

static bool load_text(struct survey *s, struct file *file)
{
    if (s->file != file) {
        arena_release(&s->text_arena);
        s->file = file_read(s->plan->tree, file, &s->text_arena, &s->text, &(struct error){0})
                      ? file
                      : NULL;
    }
    return s->file;
}

static void add_site(struct survey *s, struct str name, struct str successor,
                     struct finding *finding, bool starts_changes)
{
    struct name_change *change = map_get(&s->by_name, name);

    if (!change && starts_changes) {
        change = NEW(&s->arena, struct name_change);
        change->name = str_copy(&s->arena, name);
        change->successor = str_copy(&s->arena, successor);
        map_put(&s->arena, &s->by_name, change->name, change);
        PUSH(&s->arena, s->changes, change);
    }
    if (starts_changes && !str_eq(change->successor, successor))
        change->successor = S("");
    if (change)
        PUSH(&s->arena, change->sites, finding);
}

/* A fix changes the names that it takes away, and the function whose parentheses it has. */
static void add_sites(struct survey *s, struct finding *finding, bool starts_changes)
{
    struct arena scratch = {0};

    if (finding->rule->shipped || !finding->edits.count || finding->file->language != LANGUAGE_CUDA)
        return;
    if (!load_text(s, finding->file))
        return;
    const struct rewording after = rewording_by(&scratch, finding, s->text);
    bool is_outermost = true;
    for (struct str rest = str_slice(s->text, finding->start, finding->end), word;
         next_word(&rest, &word);) {
        const bool opens = str_starts(str_trim(rest), "("), stays = map_get(&after.kept, word);

        if (!is_digit(*word.ptr) && (!stays || (opens && is_outermost)))
            add_site(s, word, stays ? S("") : after.first_new, finding, starts_changes);
        is_outermost &= !opens;
    }
    arena_release(&scratch);
}

/* With no type before it, `name();` outside a function is a macro's use, or a fragment's call. */
static bool is_bare_call(struct survey *s, const struct index_symbol *symbol)
{
    if ((symbol->kind == SYMBOL_FUNCTION ? symbol->is_definition
                                         : symbol->kind != SYMBOL_VARIABLE) ||
        !load_text(s, symbol->file))
        return false;
    const struct str before = str_trim(str_slice(s->text, 0, symbol->offset));
    struct str after = str_from(s->text, symbol->offset);
    next_word(&after, &(struct str){0});
    return (!before.len || is_one_of(before.ptr[before.len - 1], ";{}")) &&
           str_starts(str_trim(after), "(");
}

static void find_declarations(struct survey *s, struct name_change *change)
{
    struct tree *tree = s->plan->tree;
    symbol_list symbols = {0};
    macro_list macros = {0};

    EACH (file, *tree_files(tree))
        if (file_language(tree, *file) == LANGUAGE_CUDA &&
            file_may_hold(tree, *file, change->name) &&
            ((*file)->target || !is_excluded(s->plan->filter.excluded, (*file)->path))) {
            PUSH(&s->arena, change->holders, *file);
            index_add_symbols(&s->arena, tree, *file, change->name, &symbols);
            index_add_macros(&s->arena, tree, *file, change->name, &macros);
        }
    EACH (symbol, symbols)
        if (!is_bare_call(s, *symbol))
            PUSH(&s->arena, change->declarations, {(*symbol)->file, (*symbol)->offset});
    EACH (macro, macros)
        PUSH(&s->arena, change->declarations, {(*macro)->file, (*macro)->offset});
}

static void scan_other_files(struct survey *s, const struct scanner *scanner)
{
    struct file_set others = {.arena = &s->arena};
    scan_jobs jobs = {0};

    EACH (change, s->changes) {
        find_declarations(s, *change);
        EACH (file, (*change)->holders)
            if ((*change)->declarations.count && !(*file)->target)
                file_set_add(&others, *file);
    }
    EACH (file, others.list)
        PUSH(&s->arena, jobs, {.version = {.file = *file}, .result = SCAN_PENDING});
    scan_pending(s->plan, scanner, &jobs);
    EACH (job, jobs)
        EACH (finding, job->found) {
            filter_by_rule(&s->plan->filter, *finding);
            if (!(*finding)->suppressed)
                add_sites(s, *finding, false);
        }
}

static bool is_left_out(const struct finding *site)
{
    return site->suppressed || !site->file->target;
}

static bool changes_a_declaration(const struct name_change *change, bool left_out)
{
    EACH (site, change->sites)
        EACH (declaration, change->declarations)
            if (is_left_out(*site) == left_out && declaration->file == (*site)->file &&
                declaration->offset >= (*site)->start && declaration->offset < (*site)->end)
                return true;
    return false;
}

/* Uses may move to a name that is declared already, while the old one stays for the others. */
static bool needs_its_other_sites(struct survey *s, const struct name_change *change)
{
    struct name_change successor = {.name = change->successor};

    if (changes_a_declaration(change, false))
        return true;
    if (!changes_a_declaration(change, true))
        return false;
    if (successor.name.len)
        find_declarations(s, &successor);
    return !successor.declarations.count;
}

static void keep_whole(struct survey *s, const struct name_change *change)
{
    const struct plan *plan = s->plan;
    const struct finding *outside = NULL;

    EACH (site, change->sites)
        if (!outside && is_left_out(*site))
            outside = *site;
    if (!outside || !needs_its_other_sites(s, change))
        return;
    const char *note =
        format(lasting(), "'%.*s' must change together with %s:%u, %s", SPAN(change->name),
               file_label(plan->tree, outside->file), outside->from.line,
               plan->filter.baseline || plan->lines
                   ? "which this run leaves out; change all its uses at once"
               : plan->filter.in_hook
                   ? "which is not in this commit; 'pre-commit run --all-files' changes both"
                   : "which is not among the files to migrate");
    EACH (site, change->sites)
        if ((*site)->status != STATUS_MANUAL)
            finding_give_up(*site, note);
}

void keep_changes_whole(struct plan *plan, const struct scanner *scanner, const findings *wanted)
{
    struct survey s = {.plan = plan};

    for (int left_out = 0; left_out < 2; left_out++)
        EACH (finding, *wanted)
            if ((*finding)->suppressed == left_out && (!left_out || s.changes.count))
                add_sites(&s, *finding, !left_out);
    scan_other_files(&s, scanner);
    EACH (change, s.changes)
        keep_whole(&s, *change);
    arena_release(&s.text_arena);
    arena_release(&s.arena);
}
