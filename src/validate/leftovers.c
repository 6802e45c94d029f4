#include "validate/leftovers.h"
#include "base/path.h"
#include "base/regex.h"

/* A macro, a build file, a binding or the README may name a header that no #include does. */
static bool is_named_elsewhere(struct tree *tree, const struct file *header)
{
    const struct str name = str_of(path_name(header->path));
    bool is_named = false;

    EACH (file, *tree_files(tree)) {
        struct arena arena = {0};
        struct str text;

        is_named = is_named ||
                   (*file != header && file_read(tree, *file, &arena, &text, &(struct error){0}) &&
                    str_find(text, name) != NOT_FOUND);
        arena_release(&arena);
    }
    return is_named;
}

static bool has_source(struct tree *tree)
{
    EACH (file, *tree_files(tree))
        if ((*file)->dialect != DIALECT_HEADER)
            return true;
    return false;
}

static bool is_read_by_a_source(const struct verification *verification, const struct file *file)
{
    EACH (unit, verification->units)
        if (unit->unit && unit->unit->file != file && file_set_has(&unit->unit->reads, file))
            return true;
    return false;
}

/* A library's own headers are for its users to include. */
static bool is_leftover(struct tree *tree, const struct verification *verification,
                        struct file *file)
{
    static struct regex *_Atomic slot;

    return !file->named && file->language == LANGUAGE_CUDA && file->dialect == DIALECT_HEADER &&
           !graph_includers(tree, file)->count &&
           !regex_test(regex_once(&slot, "(?i)(?:^|/)(?:inc|includes?|api|public)/"),
                       str_of(file->name)) &&
           has_source(tree) && !is_read_by_a_source(verification, file) &&
           !is_named_elsewhere(tree, file);
}

void mark_leftovers(const struct plan *plan, struct verification *verification)
{
    const struct file *last = NULL;
    bool is_left = false;

    EACH (item, plan->findings) {
        struct finding *finding = *item;

        if (finding->status != STATUS_MANUAL || finding->moves)
            continue;
        if (finding->file != last)
            is_left = is_leftover(plan->tree, verification, finding->file);
        last = finding->file;
        finding->warning |= is_left;
        if (is_left)
            finding->note = format(
                lasting(), "%s%sno file includes this header; if it is a leftover, delete it",
                finding->note ? finding->note : "", finding->note ? "; " : "");
    }
    EACH (unit, verification->units)
        unit->is_leftover = unit->verdict == VERDICT_UNVERIFIED && unit->unit &&
                            is_leftover(plan->tree, verification, unit->unit->file);
}
