/* git.h - what git knows about a tree; the only module that starts git. Paths are absolute. */
#pragma once

#include "base/error.h"

/* The files below `folder` that are not ignored. A nested repository counts as one entry. False
 * outside a repository. */
bool git_list_files(const char *folder, strings *paths);
/* Added or modified in the index. */
bool git_staged_files(const char *top, strings *paths, struct error *err);
/* Those whose working copy differs from the index. */
bool git_unstaged_files(const char *top, strings *paths, struct error *err);
bool git_staged_content(const char *top, const char *path, struct str *text, struct error *err);
/* Those that differ from `revision`, and those that git does not track. */
bool git_files_since(const char *top, const char *revision, bool staged, strings *changed,
                     strings *untracked, struct error *err);

struct line_range {
    unsigned first, last;
};

typedef LIST(struct line_range) line_ranges;

/* The lines of one file that `revision` does not have, in the working copy or in the index. */
bool git_lines_since(const char *top, const char *revision, const char *path, bool staged,
                     line_ranges *lines, struct error *err);
