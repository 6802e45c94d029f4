#include "fix/moves/moves.h"
#include "base/fs.h"
#include "base/path.h"
#include "fix/moves/references.h"
#include "fix/plan/stages.h"
#include "project/listing.h"

const char *path_after(const struct relocations *moves, const struct file *file)
{
    const struct relocation *move = map_get(&moves->of_file, file_key(file));

    return move ? move->to : file->path;
}

void rename_reference(struct relocation *move, struct file *file, struct str text,
                      struct range bytes, const char *name)
{
    struct edit edit = {file, bytes.start, bytes.end, EDIT_REPLACE, .finding = move->finding};

    if (move->finding->status == STATUS_MANUAL ||
        str_is(str_slice(text, bytes.start, bytes.end), name))
        return;
    PUSH(lasting(), edit.pieces, {.text = str_copy(lasting(), str_of(name))});
    PUSH(lasting(), move->finding->edits, edit);
}

void refuse_reference(const struct relocations *moves, struct relocation *move,
                      const struct file *file, struct str text, size_t at, const char *why)
{
    if (move->finding->status != STATUS_MANUAL)
        finding_give_up(move->finding,
                        format(lasting(), "%s:%u names the file, but %s",
                               file_label(moves->tree, file),
                               position_of(&(struct line_counter){.text = text}, at).line, why));
}

static const struct edit *move_of(const struct finding *finding)
{
    EACH (edit, finding->edits)
        if (edit->kind == EDIT_MOVE)
            return edit;
    return NULL;
}

static const char *destination(const struct tree *tree, const struct edit *move)
{
    return path_resolve(lasting(), tree->root, str_cstr(lasting(), move->pieces.items->text));
}

/* Why the file cannot go there, or NULL. */
static const char *obstacle(const struct relocations *moves, struct map *taken,
                            const struct relocation *move)
{
    const struct tree *tree = moves->tree;
    const char *name = path_below(tree->root, move->to), *folder = move->to;
    struct stat info;

    if (!name || !*name)
        return "the new path lies outside the tree";
    if (lstat(move->to, &info) == 0 || !map_add(moves->arena, taken, str_of(move->to)))
        return format(lasting(), "%s exists already, or another file moves there", name);
    while (lstat(folder, &info) != 0)
        folder = path_folder(moves->arena, folder);
    const char *real = fs_real_path(moves->arena, folder);
    if (!fs_is_folder(folder) || !real || !same(real, folder))
        return format(lasting(), "%s is a file or a link, not a folder",
                      path_below(tree->root, folder));
    if (map_get(&moves->of_file, file_key(move->from)))
        return "another rule moves the file too";
    EACH (link, tree->symlinks)
        if (link->file == move->from)
            return format(lasting(), "the link %s leads to the file",
                          path_below(tree->root, link->path));
    if (stat(move->from->path, &info) == 0 && !info.st_size)
        return "an empty file cannot be moved by a patch";
    return NULL;
}

/* A pattern such as `$NAME.h` also fits where the file goes. */
static void warn_if_endless(const struct relocations *moves, const struct relocation *move,
                            struct map *warned)
{
    const struct rule *rule = move->finding->rule;
    struct file *moved = file_new(moves->tree, move->to);

    moved->language = move->from->language;
    if (finder_applies(&rule->finder, moved) && !rule->finder.unless && !rule->finder.where &&
        map_add(moves->arena, warned, str_of(rule->id)))
        warning("%s also matches the new path %s, so a second run would move the file again. "
                "Describe the new paths with `unless`",
                rule->id, moved->name);
}

void moves_add_references(struct plan *plan)
{
    struct arena scratch = {0};
    struct relocations moves = {plan->tree, .arena = &scratch};
    struct map taken = {0}, warned = {0};

    EACH (item, plan->findings) {
        struct finding *finding = *item;

        if (finding->suppressed || !move_of(finding))
            continue;
        struct relocation *move = NEW(&scratch, struct relocation);
        *move = (struct relocation){finding, finding->file,
                                    .to = destination(plan->tree, move_of(finding))};
        finding->group = "files that move";
        finding->moves = true;
        tree_files(plan->tree);
        const char *problem = obstacle(&moves, &taken, move);
        if (problem) {
            finding_give_up(finding, problem);
            continue;
        }
        warn_if_endless(&moves, move, &warned);
        PUSH(&scratch, moves.list, move);
        map_put(&scratch, &moves.of_file, file_key(move->from), move);
    }
    if (moves.list.count) {
        follow_includes(&moves);
        refuse_shadowing(&moves);
        follow_build_files(&moves);
    }
    arena_release(&scratch);
}

static void settle(struct plan *plan, struct change *from, const struct edit *edit)
{
    struct move *move = NEW(lasting(), struct move);
    struct file *file = tree_file(plan->tree, destination(plan->tree, edit));
    struct error err;

    if (plan_change(plan, file)) {
        fix_give_up(edit->fix, format(lasting(), "another fix creates %s", file->name));
        return;
    }
    if (!file_read(plan->tree, from->file, lasting(), &move->text, &err)) {
        fix_give_up(edit->fix, err.message);
        return;
    }
    file->is_new = true;
    file->language = from->file->language;
    file_overlay(file, S(""));
    /* Each fix of the old file bears on the new one. */
    EACH (old, from->edits) {
        struct edit *claim = NEW(lasting(), struct edit);

        *claim = (struct edit){file, .kind = EDIT_CLAIM};
        plan_add_edit(plan, (*old)->fix, claim);
    }
    move->from = from;
    move->to = map_get(&plan->change_of, file_key(file));
    move->fix = edit->fix;
    from->move = move->to->move = move;
}

void moves_settle(struct plan *plan)
{
    const size_t count = plan->changes.count;

    for (size_t i = 0; i < count; i++) {
        struct change *change = plan->changes.items[i];

        EACH (edit, change->edits)
            if ((*edit)->kind == EDIT_MOVE && !(*edit)->fix->withdrawn)
                settle(plan, change, *edit);
    }
}
