#include "model/clang/sema.h"

static bool force(struct forcing *forcing, const struct version *version,
                  const struct branch *branch, bool on)
{
    EACH (forced, forcing->branches)
        if (forced->version->file == version->file && forced->branch.start == branch->start)
            return forced->on == on;
    PUSH(forcing->arena, forcing->branches, {version, *branch, on});
    return true;
}

static const struct outline *outline_in(const struct forcing *forcing,
                                        const struct version *version)
{
    return version->text.ptr ? outline_of(forcing->arena, version->text)
                             : file_outline(forcing->tree, version->file, NULL);
}

static bool force_branch(struct forcing *forcing, const struct version *version,
                         const struct outline *outline, int32_t branch)
{
    const struct branch *branches = outline->branches.items;

    for (int32_t at = branch; !is_unconditional(outline, at); at = branches[at].parent)
        for (int32_t i = at; i != NO_BRANCH; i = branches[i].previous)
            if (!force(forcing, version, &branches[i], i == at))
                return false;
    return true;
}

static bool force_include(struct forcing *forcing, struct file *file, const struct include *include)
{
    const struct version *version = map_get(forcing->edited, file_key(file));

    if (!version)
        version = arena_copy(forcing->arena, &(struct version){.file = file}, sizeof *version);
    return force_branch(forcing, version, outline_in(forcing, version),
                        branch_at(file_outline(forcing->tree, file, NULL), include->start));
}

/* The include that first brings `file` into the unit, whose files are in the order found. */
static const struct link *way_in(struct tree *tree, const struct unit *unit,
                                 const struct file *file, struct file **from)
{
    EACH (includer, unit->reads.list) {
        if (*includer == file)
            break;
        EACH (link, *graph_links(tree, *includer))
            for (const struct link_target *to = link->target; to; to = to->next)
                if (to->file == file) {
                    *from = *includer;
                    return link;
                }
    }
    return NULL;
}

bool forcing_add(struct forcing *forcing, const struct unit *unit, const struct question *question)
{
    const size_t before = forcing->branches.count;
    struct file *file = question->version->file;
    const struct outline *outline = outline_in(forcing, question->version);
    bool possible =
        force_branch(forcing, question->version, outline, branch_at(outline, question->start));

    for (const struct link *link; possible && (link = way_in(forcing->tree, unit, file, &file));)
        possible = force_include(forcing, file, link->include);
    if (!possible)
        forcing->branches.count = before;
    return possible;
}

static char *editable_copy(const struct forcing *forcing, struct file *file,
                           struct request *request, struct map *copies)
{
    char *copy = map_get(copies, file_key(file));
    struct str text;

    if (copy)
        return copy;
    struct virtual_file *entry = request_file(request, file->path);
    if (!entry) {
        if (!file_read(forcing->tree, file, forcing->arena, &text, &(struct error){0}))
            return NULL;
        PUSH(forcing->arena, request->files, {file->path, text});
        entry = &LAST(request->files);
    }
    entry->text = str_copy(forcing->arena, entry->text);
    map_put(forcing->arena, copies, file_key(file), entry->text.ptr);
    return (char *)entry->text.ptr;
}

void forcing_apply(const struct forcing *forcing, struct request *request)
{
    struct map copies = {0};

    EACH (forced, forcing->branches) {
        const struct branch *branch = &forced->branch;
        const struct str directive = str_of(format(
            forcing->arena, "%sif %d", branch->previous == NO_BRANCH ? "" : "el", forced->on));
        char *text = editable_copy(forcing, forced->version->file, request, &copies);

        if (!text || branch->kind == BRANCH_ELSE || branch->body - branch->keyword < directive.len)
            continue;
        memset(text + branch->keyword, ' ', branch->body - branch->keyword);
        memcpy(text + branch->keyword, directive.ptr, directive.len);
    }
}
