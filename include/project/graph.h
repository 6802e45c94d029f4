/* graph.h - which file includes which.
 *
 * A quoted path is looked for beside its includer. After that, any file of the tree whose path
 * ends in it will do: those in a known -I folder first, then the nearest. A header of the toolkit
 * or the system is not looked for in the tree unless an -I leads there. */
#pragma once

#include "project/tree.h"

struct link_target {
    struct file *file;
    const char *via; /* the -I folder that it takes; NULL when it lies beside its includer */
    const struct link_target *next; /* a less likely one, or NULL */
};

struct link {
    const struct include *include;
    const struct link_target *target; /* the likeliest, or NULL */
};

/* One for each include of the file's outline. */
struct links {
    struct link *items;
    size_t count;
};

const struct links *graph_links(struct tree *tree, struct file *file);
/* What an include with this path would reach from `file`, or NULL. */
struct file *graph_resolve(struct tree *tree, struct file *file, const char *path, bool angled);
const files *graph_includers(struct tree *tree, struct file *file);

static inline struct file *link_file(const struct link *link)
{
    return link->target ? link->target->file : NULL;
}

/* Whether it reaches neither a file of the tree nor an installed one, as for a generated header. */
bool leaves_sight(const struct tree *tree, const struct link *link);
/* The target that a command with these -I folders takes; NULL for none. */
const struct link_target *link_choose(const struct link *link, const strings *folders);

/* A set of files in the order they were added. */
struct file_set {
    struct arena *arena;
    files list;
    uint32_t *slots; /* a hash table of ids plus 1; a map would be six times the size */
    size_t slot_count;
};

bool file_set_add(struct file_set *set, struct file *file);
bool file_set_has(const struct file_set *set, const struct file *file);
/* Adds the file and all that it includes, in any branch. `folders` may be NULL. */
void graph_add_included(struct tree *tree, struct file *file, const strings *folders,
                        struct file_set *set);
/* Adds the file and all that includes it, nearest first. */
void graph_add_including(struct tree *tree, struct file *file, struct file_set *set);
/* Adds every file that is compiled together with this one. */
void graph_add_related(struct tree *tree, struct file *file, struct file_set *set);
/* Whether one of the folders has a file at this relative path. */
bool folders_have(const strings *folders, const char *path);
/* Where the host compiler is likely to look for headers unasked. */
const strings *system_folders(const struct tree *tree);
/* Whether the toolkit or the system has a header with this path. */
__attribute__((nonnull)) bool is_installed_header(const struct tree *tree, const char *path,
                                                  bool toolkit_only);
