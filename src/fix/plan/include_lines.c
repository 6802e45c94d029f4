/* Writes the includes that have been decided on. Their files are read on all threads. */
#include "base/parallel.h"
#include "fix/plan/stages.h"
#include "project/graph.h"
#include "syntax/lex/c_text.h"

enum { FEWEST_SORTED = 3 };

struct lines {
    struct edit *include, *spacer; /* each may be NULL */
    struct error err;
};

struct writing {
    struct tree *tree;
    const new_includes *list;
    struct lines *lines;
};

/* A library's header joins the others of its folder that stand before `limit`, in their order. */
static size_t among_siblings(struct tree *tree, const struct new_include *wanted, struct str text,
                             const struct outline *outline, size_t limit)
{
    const char *opener = strchr(wanted->lines, '<'), *slash = opener ? strchr(opener, '/') : NULL;
    size_t at = NOT_FOUND;

    if (!slash || wanted->site.condition)
        return limit;
    const char *path = opener + 1;
    EACH (include, outline->includes) {
        if (include->end > limit || strncmp(include->path, path, (size_t)(slash - opener)) != 0 ||
            (wanted->site.branch == NO_BRANCH ? include->reach != UINT32_MAX
                                              : include->branch != wanted->site.branch))
            continue;
        if (graph_resolve(tree, wanted->file, include->path, include->angled))
            return limit; /* the project's own may depend on their order */
        if (strcmp(include->path, path) < 0)
            at = line_after(text, include->end);
        else if (at == NOT_FOUND)
            at = line_start(text, include->start);
    }
    return MIN(at, limit);
}

/* The library headers on the lines right above `limit`, as indexes of the outline's includes. */
static struct range run_above(struct tree *tree, struct file *file, struct str text,
                              const struct outline *outline, size_t limit)
{
    const struct include *includes = outline->includes.items;
    uint32_t end = 0, start;

    while (end < outline->includes.count && includes[end].end <= limit)
        end++;
    for (start = end; start; start--) {
        const struct include *include = &includes[start - 1];

        if (!include->angled || line_after(text, include->end) != limit ||
            graph_resolve(tree, file, include->path, true))
            break;
        limit = line_start(text, include->start);
    }
    return (struct range){start, end};
}

/* Where those are sorted, a formatter or a reader expects the new one in that order too. */
static size_t in_sorted_order(struct tree *tree, const struct new_include *wanted, struct str text,
                              const struct outline *outline, size_t limit)
{
    const struct include *includes = outline->includes.items;
    const char *opener = strchr(wanted->lines, '<');

    if (!opener || wanted->site.condition)
        return limit;
    const struct range run = run_above(tree, wanted->file, text, outline, limit);
    size_t at = limit;
    for (uint32_t i = run.end; i-- > run.start;) {
        if (i > run.start && strcmp(includes[i - 1].path, includes[i].path) > 0)
            return limit;
        if (strncmp(opener + 1, includes[i].path, strcspn(opener + 1, ">")) <= 0)
            at = line_start(text, includes[i].start);
    }
    return run.end - run.start < FEWEST_SORTED ? limit : at;
}

static void find_lines(void *context, size_t index, unsigned worker)
{
    const struct writing *writing = context;
    const struct new_include *wanted = &writing->list->items[index];
    struct lines *lines = &writing->lines[index];
    struct file *file = wanted->file;
    struct arena scratch = {0};
    struct str text;

    (void)worker;
    if (file_read(writing->tree, file, &scratch, &text, &lines->err)) {
        const struct outline *outline = file_outline(writing->tree, file, &text);
        const struct include_site *site = &wanted->site;
        struct insertion where = include_position(text, outline, site->branch, wanted->first_use);
        const char *added = site->condition
                                ? format(&scratch, "%s\n%s#endif\n", site->condition, wanted->lines)
                                : wanted->lines;

        const size_t sorted = in_sorted_order(writing->tree, wanted, text, outline, where.at);
        where.at = sorted < where.at
                       ? sorted
                       : among_siblings(writing->tree, wanted, text, outline, where.at);
        if (site->not_before > where.at)
            where = (struct insertion){site->not_before, true};
        lines->include = lines_edit(file, text, where.at, str_of(added), wanted->rank);
        if (!where.after_include)
            lines->spacer = lines_edit(file, text, where.at, S("\n"), RANK_OF_BLOCKS - 1);
    }
    arena_release(&scratch);
}

void write_includes(struct plan *plan, const new_includes *list)
{
    struct arena scratch = {0};
    struct writing writing = {plan->tree, list, NEW_ARRAY(&scratch, struct lines, list->count)};
    struct map spacers = {0}; /* a file to the blank line that its added includes share */

    parallel_for(list->count, find_lines, &writing);
    EACH (wanted, *list) {
        const struct lines *lines = &writing.lines[wanted - list->items];
        const struct str key = file_key(wanted->file);

        if (!lines->include) {
            plan_withdraw(plan, wanted->fix, lines->err.message);
            continue;
        }
        plan_add_edit(plan, wanted->fix, lines->include);
        if (lines->spacer && !map_get(&spacers, key))
            map_put(&scratch, &spacers, key, plan_insert(plan, lines->spacer));
        if (lines->spacer)
            fix_needs(wanted->fix, map_get(&spacers, key));
    }
    arena_release(&scratch);
}
