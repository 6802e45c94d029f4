/* origin.h - files that lie in the tree, yet are written elsewhere: by a generator, or in the
 * repository of a submodule. */
#pragma once

#include "project/tree.h"

/* The folder of the innermost submodule that holds the absolute path, or NULL. */
const char *submodule_of(struct arena *arena, const struct tree *tree, const char *path);
/* The same for a path that is not there, since its submodule is not checked out. */
const char *absent_submodule_of(struct arena *arena, const char *path);
/* Whether it is a link into a submodule that is not checked out. */
bool links_into_absent_submodule(const char *path);
/* The line of the comment that says that the file is generated and not to be edited; or 0. */
unsigned generated_banner(struct tree *tree, struct file *file);
/* The template that the file is named after, such as config.h.in for config.h; or NULL. */
struct file *template_of(struct arena *arena, struct tree *tree, const struct file *file);
