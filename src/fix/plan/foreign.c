#include "fix/plan/foreign.h"
#include "base/path.h"
#include "project/origin.h"

struct origin {
    const char *part; /* the submodule's folder or the generated file; NULL for the project's own */
    const char *spared; /* the note of a finding that is left */
    const char *edited; /* and of one that is fixed all the same */
    const struct file *generated;
    bool is_edited; /* the build fails there, or nothing else can be changed */
};

static bool lies_in(const char *part, const strings *paths)
{
    EACH (path, *paths)
        if (path_below(part, *path))
            return true;
    return false;
}

static bool concerns(const struct build_error *error, const char *part)
{
    return (*error->path && path_below(part, error->path)) || lies_in(part, &error->sources) ||
           lies_in(part, &error->build_files);
}

static struct origin find_origin(struct arena *arena, struct tree *tree, struct file *file)
{
    const char *submodule = file->named ? NULL : submodule_of(arena, tree, file->path);
    const unsigned banner = submodule ? 0 : generated_banner(tree, file);

    if (submodule) {
        const char *label = path_relative(arena, tree->cwd, submodule);

        return (struct origin){
            submodule,
            format(lasting(), "%s is a submodule; move it to a commit that has this change", label),
            .edited = format(lasting(),
                             "this edits the submodule %s, where the build fails; a fresh clone "
                             "lacks the edit until it is committed there",
                             label)};
    }
    if (!banner)
        return (struct origin){0};
    const struct file *template = template_of(arena, tree, file);
    const char *advice =
        format(lasting(), "%s is generated, as its line %u says; change %s", file_label(tree, file),
               banner, template ? file_label(tree, template) : "what it is made from");
    return (struct origin){file->path, advice,
                           format(lasting(), "%s too, or this edit will be lost", advice), file,
                           .is_edited = !template};
}

static const struct origin *origin_of(struct arena *arena, struct plan *plan, struct map *known,
                                      struct file *file)
{
    struct origin *origin = map_get(known, file_key(file));

    if (origin)
        return origin;
    map_put(arena, known, file_key(file), origin = NEW(arena, struct origin));
    *origin = find_origin(arena, plan->tree, file);
    EACH (error, plan->errors)
        origin->is_edited |= origin->part && concerns(error, origin->part);
    return origin;
}

void spare_foreign_files(struct plan *plan)
{
    struct arena scratch = {0};
    struct map known = {0};

    EACH (item, plan->findings) {
        struct finding *finding = *item;
        const struct origin *origin = origin_of(&scratch, plan, &known, finding->file);

        EACH (edit, finding->edits)
            if (!origin->part)
                origin = origin_of(&scratch, plan, &known, edit->file);
        if (!origin->part)
            continue;
        /* Nothing is broken, and it is another project's to change. */
        finding->warning |= finding->optional && !origin->generated;
        if (finding->status == STATUS_MANUAL) {
            finding->note = finding->note ? finding->note : origin->spared;
        } else if (origin->is_edited &&
                   (!finding->optional || origin->generated == finding->file)) {
            finding->status = STATUS_UNSAFE;
            finding->safety = SAFETY_UNSAFE;
            finding->note = origin->edited;
        } else {
            finding_give_up(finding, origin->spared);
            if (!finding->optional && !strings_have(&plan->spared, origin->part))
                PUSH(lasting(), plan->spared, intern(str_of(origin->part)));
        }
    }
    arena_release(&scratch);
}

bool plan_awaits_error(const struct plan *plan, const struct build_error *error)
{
    EACH (part, plan->spared)
        if (concerns(error, *part))
            return true;
    return false;
}
