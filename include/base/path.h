/* path.h - file names as text. Nothing here touches the disk. */
#pragma once

#include "base/str.h"

/* `path` as seen from the absolute folder `base`: absolute, with no ".", ".." or "//". */
const char *path_resolve(struct arena *arena, const char *base, const char *path);
const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
/* The name from its last dot on, or else the empty end of the path. */
const char *path_ending(const char *path);
/* The name up to its first dot. */
struct str path_stem(const char *path);
/* The rest of `path` below `folder` ("" for the folder itself), or NULL when it is elsewhere. */
const char *path_below(const char *folder, const char *path);
/* Whether `path` lies in or below the folder that holds `file`. Both may be relative. */
bool path_within_folder_of(const char *file, const char *path);
/* The way from one absolute path to another, with ".." where needed. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);
/* The deepest folder that holds both absolute paths. */
const char *path_common(struct arena *arena, const char *a, const char *b);
/* Matches as .gitignore does: a glob with no inner slash fits a name at any depth, ** crosses
 * folders, and a folder's match covers what is in it. One that ends in a slash fits only folders.
 * `path` is relative, and ends in a slash if it is a folder. */
bool glob_matches(const char *glob, const char *path);
/* A set of the last two characters of its parts. A glob's is a subset of each path's that it
 * matches. */
uint64_t path_endings(const char *path);
bool globs_match(const strings *globs, const char *path);
