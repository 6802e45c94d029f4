/* Adds an include wherever the include graph does not already bring the header in first. */
#include "fix/header/header_place.h"
#include "fix/header/include_spelling.h"
#include "fix/header/planned_links.h"
#include "fix/plan/stages.h"
#include "match/search/source.h"

enum answer { ANSWER_OPEN, ANSWER_NO, ANSWER_YES };

struct include_need {
    struct fix *fix;
    uint32_t at;
    bool in_branch;
};

/* What is known of one file and one header. */
struct standing {
    struct file *file;
    LIST(struct include_need) uses;
    enum answer provides, provides_later, inherits;
    struct fix *provider; /* the added include through which it provides the header later */
    struct fix *added;
    bool added_for_all; /* under no condition */
    bool settled;
};

struct goal {
    struct plan *plan;
    const char *name;    /* <a.h> or "a.h" as it is to be written, or a path from the root */
    struct file *header; /* for a path from the root */
    struct spelling_of_header spelling;
    struct map standings;
    LIST(struct standing *) wanting;
    uint32_t rank;
    struct nesting *nesting;
    struct link_view *view;
    new_includes *added;
};

static void settle(struct goal *goal, struct standing *standing);

static struct standing *standing_of(struct goal *goal, struct file *file)
{
    struct standing *standing = map_get(&goal->standings, file_key(file));

    if (!standing) {
        standing = NEW(lasting(), struct standing);
        standing->file = file;
        map_put(lasting(), &goal->standings, file_key(file), standing);
    }
    return standing;
}

static bool names_goal(const struct goal *goal, const struct planned_link *link)
{
    return goal->header ? link->file == goal->header
                        : str_is(string_content(str_of(goal->name)), link->include->path);
}

static bool provides(struct goal *goal, struct file *file, struct fix **through);

/* Where `file` first includes one that leads back to it. */
static size_t first_link_back(struct goal *goal, struct file *file)
{
    size_t first = UINT32_MAX;

    EACH (link, *links_after_fixes(goal->view, file))
        if (link->file && share_a_cycle(goal->view, file, link->file))
            first = MIN(first, link->include->start);
    return first;
}

/* Whether the compiler has followed the include whenever it reaches `offset` of that file. */
static bool is_read_by(const struct include *include, size_t offset)
{
    return include->end <= offset && (include->reach == UINT32_MAX || offset < include->reach);
}

/* With `through`, includes that fixes write count too, and it is set to the fix relied on. With
 * `midway`, a file in a cycle with this one may be what led here, and has then been read only up to
 * that include. */
static bool brings(struct goal *goal, struct file *file, size_t before, struct fix **through,
                   bool midway)
{
    EACH (link, *links_after_fixes(goal->view, file)) {
        struct file *next = link->file;
        struct fix **further = link->fix ? NULL : through;

        if (!is_read_by(link->include, before + (link->fix != NULL)) || (link->fix && !through))
            continue;
        if (names_goal(goal, link) ||
            (next && (midway && share_a_cycle(goal->view, file, next)
                          ? brings(goal, next, first_link_back(goal, next), further, false)
                          : provides(goal, next, further)))) {
            if (link->fix)
                *through = link->fix;
            return true;
        }
    }
    return false;
}

static bool provides(struct goal *goal, struct file *file, struct fix **through)
{
    struct standing *standing = standing_of(goal, file);
    enum answer *answer = through ? &standing->provides_later : &standing->provides;

    if (*answer == ANSWER_OPEN) {
        *answer = ANSWER_NO; /* an include cycle brings nothing */
        if (through)
            settle(goal, standing);
        if (through && standing->added_for_all)
            standing->provider = standing->added;
        if ((through && standing->provider) ||
            brings(goal, file, UINT32_MAX, through ? &standing->provider : NULL, false))
            *answer = ANSWER_YES;
    }
    if (through && *answer == ANSWER_YES)
        *through = standing->provider;
    return *answer == ANSWER_YES;
}

/* Whether the file's own includes have brought the header in by `at`. */
static bool has_by(struct goal *goal, struct file *file, size_t at, struct fix **through)
{
    return file == goal->header ||
           (brings(goal, file, at, through, false) && brings(goal, file, at, through, true));
}

/* Adds the includers that lack the header when they include `file`; counts those that have it. */
static size_t add_blind_includers(struct goal *goal, struct file *file, struct file_set *blind)
{
    struct tree *tree = goal->plan->tree;
    size_t seeing = 0;

    EACH (includer, *graph_includers(tree, file))
        EACH (link, *graph_links(tree, *includer)) {
            if (link_file(link) != file)
                continue;
            if (standing_of(goal, *includer)->inherits == ANSWER_YES ||
                has_by(goal, *includer, link->include->start, NULL))
                seeing++;
            else
                file_set_add(blind, *includer);
        }
    return seeing;
}

/* Whether every chain of includes that leads to the file has the header by then. */
static bool inherits(struct goal *goal, struct file *file)
{
    struct standing *standing = standing_of(goal, file);
    struct arena scratch = {0};
    struct file_set blind = {.arena = &scratch};
    /* Nothing can include a header that is not there yet. */
    bool possible = !goal->header || !goal->header->is_new;
    size_t seeing = 0;

    if (standing->inherits != ANSWER_OPEN)
        return standing->inherits == ANSWER_YES;
    file_set_add(&blind, file);
    for (size_t i = 0; possible && i < blind.list.count; i++) {
        struct file *next = blind.list.items[i];

        possible = standing_of(goal, next)->inherits != ANSWER_NO &&
                   next->dialect == DIALECT_HEADER &&
                   graph_includers(goal->plan->tree, next)->count;
        seeing += possible ? add_blind_includers(goal, next, &blind) : 0;
    }
    arena_release(&scratch);
    standing->inherits = possible && seeing ? ANSWER_YES : ANSWER_NO;
    return standing->inherits == ANSWER_YES;
}

/* Whether the file names the header in another #if with the conditions of this one. */
static bool has_under_same_condition(struct goal *goal, struct file *file, size_t at)
{
    EACH (link, *links_after_fixes(goal->view, file))
        if (!link->fix && names_goal(goal, link) &&
            is_read_before(goal->plan->tree, file, link->include, at))
            return true;
    return false;
}

static bool sees(struct goal *goal, struct file *file, size_t at)
{
    return has_by(goal, file, at, NULL) || has_under_same_condition(goal, file, at) ||
           inherits(goal, file);
}

static void add_use(struct goal *goal, struct file *file, struct include_need use)
{
    struct standing *standing = standing_of(goal, file);

    if (!standing->uses.count)
        PUSH(lasting(), goal->wanting, standing);
    PUSH(lasting(), standing->uses, use);
}

/* A fragment that is included inside braces or a declaration has no file level of its own. */
static bool hand_to_includers(struct goal *goal, struct standing *standing)
{
    struct tree *tree = goal->plan->tree;
    bool nested = false;

    for (int handing = 0; handing <= nested; handing++)
        EACH (includer, *graph_includers(tree, standing->file))
            EACH (link, *graph_links(tree, *includer)) {
                if (link_file(link) != standing->file || *includer == standing->file)
                    continue;
                nested = nested || is_nested(goal->nesting, *includer, link->include->start);
                for (size_t i = 0; handing && i < standing->uses.count; i++)
                    add_use(goal, *includer,
                            (struct include_need){standing->uses.items[i].fix, link->include->start,
                                                  standing->uses.items[i].in_branch});
            }
    return nested;
}

/* A build without CUDA, or NVRTC, may compile the file, and must not meet the include then. */
static struct include_site site_for(struct goal *goal, const struct standing *standing)
{
    ranges uses = {0};

    EACH (use, standing->uses) {
        if (!use->in_branch)
            return (struct include_site){.branch = NO_BRANCH};
        PUSH(goal->view->arena, uses, {use->at, use->at});
    }
    return site_for_uses(goal->view->arena, goal->nesting, standing->file, &uses);
}

/* Why the file cannot get the include, or NULL. */
static const char *obstacle_to_include(const struct goal *goal, struct file *file)
{
    struct file_set below = {.arena = goal->view->arena};

    if (file->outside)
        return format(lasting(), "the fix needs an include in %s, outside the tree", file->path);
    if (goal->header && !goal->header->is_new && goal->header != file)
        graph_add_included(goal->plan->tree, goal->header, NULL, &below);
    /* Whoever includes the file first would get the header without the file's declarations. */
    return file_set_has(&below, file)
               ? format(lasting(),
                        "the fix needs %s, which includes this file and so cannot be included here",
                        file_label(goal->plan->tree, goal->header))
               : NULL;
}

static void add_include(struct goal *goal, struct standing *standing)
{
    struct arena *arena = goal->view->arena;
    struct file *file = standing->file;
    uint32_t first = UINT32_MAX;
    const char *obstacle = obstacle_to_include(goal, file);

    if (obstacle) {
        EACH (use, standing->uses)
            fix_give_up(use->fix, obstacle);
        return;
    }
    standing->added = plan_new_fix(goal->plan);
    const struct include_site site = site_for(goal, standing);
    standing->added_for_all = site.branch == NO_BRANCH && !site.condition;
    EACH (use, standing->uses) {
        first = MIN(first, use->at);
        fix_needs(use->fix, standing->added);
    }
    const char *lines = goal->header ? lines_including(arena, &goal->spelling, file)
                                     : format(arena, "#include %s\n", goal->name);
    PUSH(arena, *goal->added, {standing->added, file, lines, site, first, goal->rank});
}

static void settle(struct goal *goal, struct standing *standing)
{
    size_t blind = 0;

    if (standing->settled)
        return;
    standing->settled = true;
    EACH (use, standing->uses) {
        struct fix *through = NULL;

        if (sees(goal, standing->file, use->at) || has_by(goal, standing->file, use->at, &through))
            fix_needs(use->fix, through);
        else
            standing->uses.items[blind++] = *use;
    }
    standing->uses.count = blind;
    if (blind)
        add_include(goal, standing);
}

static bool is_blind_fragment(struct goal *goal, const struct standing *standing)
{
    bool blind = false;

    EACH (use, standing->uses)
        blind = blind || !sees(goal, standing->file, use->at);
    return blind && !file_is_read_once(goal->plan->tree, standing->file);
}

static void expect_includers(struct goal *goal, struct file *file)
{
    struct tree *tree = goal->plan->tree;

    EACH (includer, *graph_includers(tree, file))
        EACH (link, *graph_links(tree, *includer))
            if (link_file(link) == file)
                nesting_expect(goal->nesting, *includer, link->include->start);
}

static void reach_goal(struct goal *goal)
{
    EACH (standing, goal->wanting)
        if (is_blind_fragment(goal, *standing))
            expect_includers(goal, (*standing)->file);
    for (size_t i = 0; i < goal->wanting.count; i++) {
        struct standing *standing = goal->wanting.items[i];

        if (is_blind_fragment(goal, standing) && hand_to_includers(goal, standing))
            standing->settled = true;
    }
    EACH (standing, goal->wanting)
        settle(goal, *standing);
}

static int compare_goals(const void *a, const void *b)
{
    const struct goal *x = *(struct goal *const *)a, *y = *(struct goal *const *)b;

    return (*x->name == '<') != (*y->name == '<') ? (*x->name == '<' ? -1 : 1)
                                                  : strcmp(x->name, y->name);
}

static bool is_under_other_conditions(struct tree *tree, const struct finding *finding,
                                      const struct edit *edit)
{
    if (edit->file != finding->file)
        return true;
    const struct outline *outline = file_outline(tree, finding->file, NULL);
    return !branch_covers(outline, branch_at(outline, finding->start), edit->start);
}

/* What a fix writes into other files, or outside the #if of its finding, may use its blocks too. */
static void add_uses(struct goal *goal, const struct finding *finding)
{
    const bool in_branch = finding->rule->pack->include_in_branch;

    add_use(goal, finding->file, (struct include_need){finding->fix, finding->start, in_branch});
    EACH (edit, finding->edits)
        if (goal->header && finding->blocks.count && edit->file->language == LANGUAGE_CUDA &&
            edit->pieces.count && is_under_other_conditions(goal->plan->tree, finding, edit))
            add_use(goal, edit->file, (struct include_need){finding->fix, edit->start, in_branch});
}

void add_includes(struct plan *plan)
{
    LIST(struct goal *) goals = {0};
    struct map by_name = {0};
    new_includes added = {0};
    struct nesting nesting = {.tree = plan->tree};
    struct arena scratch = {0};
    struct link_view view = {plan, .arena = &scratch};

    EACH (finding, plan->findings)
        EACH (name, (*finding)->includes) {
            struct goal *goal = map_get(&by_name, str_of(*name));

            if (!(*finding)->fix || (*finding)->file->language != LANGUAGE_CUDA)
                continue;
            if (!goal) {
                goal = NEW(lasting(), struct goal);
                *goal =
                    (struct goal){plan,
                                  *name,
                                  is_one_of(**name, "<\"") ? NULL : header_named(plan->tree, *name),
                                  .nesting = &nesting,
                                  .view = &view,
                                  .added = &added};
                goal->spelling = (struct spelling_of_header){plan->tree, .header = goal->header};
                map_put(lasting(), &by_name, str_of(*name), goal);
                PUSH(lasting(), goals, goal);
            }
            add_uses(goal, *finding);
        }
    SORT(goals, compare_goals);
    EACH (goal, goals) {
        (*goal)->rank = RANK_OF_INCLUDES + (uint32_t)(goal - goals.items);
        reach_goal(*goal);
    }
    write_includes(plan, &added);
    arena_release(&scratch);
}
