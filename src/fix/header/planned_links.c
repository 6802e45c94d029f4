#include "fix/header/planned_links.h"
#include "base/fs.h"
#include "fix/plan/render.h"
#include "project/graph.h"

struct link_node {
    planned_links links;
    size_t order, low;            /* as in Tarjan's search for cycles; 0 before it comes by */
    const struct link_node *head; /* the first of its cycle, once that is known */
};

static bool overlaps(const struct include *include, size_t start, size_t end)
{
    return include->start < end && start < include->end;
}

static bool bears_on_includes(const struct edit *edit, const planned_links *links)
{
    if (!edit->finding || edit->fix->withdrawn || edit->kind == EDIT_CLAIM)
        return false;
    EACH (piece, edit->pieces)
        if (!piece_is_copy(piece) && str_find(piece->text, S("include")) != NOT_FOUND)
            return true;
    EACH (link, *links)
        if (overlaps(link->include, edit->start, edit->end))
            return true;
    return false;
}

static bool has_alike(const include_list *list, const struct include *other)
{
    EACH (include, *list)
        if (include->branch == NO_BRANCH && include->angled == other->angled &&
            same(include->path, other->path))
            return true;
    return false;
}

static void follow_splice(struct link_view *view, const struct edit *edit, struct str text,
                          struct splice splice, planned_links *links)
{
    struct tree *tree = view->plan->tree;
    const size_t start = line_start(text, splice.start),
                 end = splice.end > start && text.ptr[splice.end - 1] == '\n'
                           ? splice.end
                           : line_after(text, splice.end);
    const struct outline *outline = file_outline(tree, edit->file, &text);
    const int32_t branch = branch_at(outline, start);
    include_list kept = {0};
    struct file_set left = {.arena = view->arena};
    size_t count = 0;

    const struct str lines =
        apply_splices_in(view->arena, text, (struct range){(uint32_t)start, (uint32_t)end},
                         &(splices){&splice, 1, 1});
    const include_list written = outline_of(view->arena, fs_padded(view->arena, lines))->includes;
    EACH (link, *links) {
        const bool touched = overlaps(link->include, start, end),
                   stays = !touched || has_alike(&written, link->include);

        if (touched && stays)
            PUSH(view->arena, kept,
                 {link->include->path, .branch = NO_BRANCH, .angled = link->include->angled});
        if (stays)
            links->items[count++] = *link;
        else if (link->file)
            file_set_add(&left, link->file);
    }
    links->count = count;
    EACH (include, written) {
        if (include->branch != NO_BRANCH || has_alike(&kept, include))
            continue;
        include->start = (uint32_t)start;
        include->end = (uint32_t)start + 1;
        include->reach = reach_of_branch(outline, branch);
        struct file *file = graph_resolve(tree, edit->file, include->path, include->angled);
        /* Angle brackets may be written just to get past the tree's copy of a library. */
        PUSH(view->arena, *links,
             {include, file && include->angled && file_set_has(&left, file) ? NULL : file,
              edit->fix});
    }
}

static void follow_edits(struct link_view *view, const struct change *change, planned_links *links)
{
    struct str text = {0};

    EACH (item, change->edits) {
        struct edit *edit = *item;

        if (!bears_on_includes(edit, links) ||
            (!text.ptr &&
             !file_read(view->plan->tree, change->file, view->arena, &text, &(struct error){0})))
            continue;
        const struct finding alone = {.file = edit->file, .edits = {edit, 1, 1}};
        const splices made = splices_of_finding(view->arena, &alone, text);
        EACH (splice, made)
            follow_splice(view, edit, text, *splice, links);
    }
}

static struct link_node *node_of(struct link_view *view, struct file *file)
{
    struct link_node *node = map_get(&view->nodes, file_key(file));

    if (node)
        return node;
    const struct links *links = graph_links(view->plan->tree, file);
    const struct change *change = plan_change(view->plan, file);
    map_put(view->arena, &view->nodes, file_key(file), node = NEW(view->arena, struct link_node));
    EACH (link, *links)
        PUSH(view->arena, node->links, {link->include, .file = link_file(link)});
    if (change)
        follow_edits(view, change, &node->links);
    return node;
}

const planned_links *links_after_fixes(struct link_view *view, struct file *file)
{
    return &node_of(view, file)->links;
}

static void find_cycles(struct link_view *view, struct link_node *node)
{
    PUSH(view->arena, view->unplaced, node);
    node->order = node->low = view->unplaced.count;
    EACH (link, node->links) {
        struct link_node *next = link->file ? node_of(view, link->file) : NULL;

        if (next && !next->order)
            find_cycles(view, next);
        if (next && !next->head)
            node->low = MIN(node->low, next->low);
    }
    while (node->low == node->order && !node->head)
        view->unplaced.items[--view->unplaced.count]->head = node;
}

bool share_a_cycle(struct link_view *view, struct file *a, struct file *b)
{
    struct link_node *first = node_of(view, a);

    if (!first->order)
        find_cycles(view, first);
    return first->head == node_of(view, b)->head;
}
