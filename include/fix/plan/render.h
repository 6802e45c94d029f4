/* render.h - a file as a selection of fixes leaves it. */
#pragma once

#include "fix/plan/plan.h"

struct rewrite {
    struct file *file;
    struct str before;
    splices splices; /* in order, apart from each other, and none that changes nothing */
    bool creates;    /* the file does not exist before */
    bool removes;    /* the file does not exist after; the splices leave no text */
    const struct file *moved_from; /* for a file that a move creates, whose mode it takes */
};

/* A NULL selection makes every edit. */
splices splices_of(struct arena *arena, const struct change *change, struct str text,
                   const bool *selection);
struct str apply_splices(struct arena *arena, struct str text, const splices *list);
/* The same for a part of the text, which holds all of the splices. */
struct str apply_splices_in(struct arena *arena, struct str text, struct range part,
                            const splices *list);
/* Reads the file, and fails when it has changed since it was scanned. `from` is the selection
 * that is already made, or NULL for none. */
bool rewrite_of(struct arena *arena, const struct plan *plan, const struct change *change,
                const bool *from, const bool *to, struct rewrite *rewrite, struct error *err);
/* What one finding's own edits do to its file, whether or not it is to be fixed. */
splices splices_of_finding(struct arena *arena, const struct finding *finding, struct str text);
bool change_is_selected(const struct change *change, const bool *selection);
/* The same, except that a mere move does not count. */
bool change_edits_text(const struct change *change, const bool *selection);
/* Where the selection moves the file to, so that it is gone from its own place; or NULL. */
struct file *change_moves_to(const struct change *change, const bool *selection);

/* Whole lines that give way to others. */
struct line_change {
    struct str before, after;
    size_t offset;             /* of `before` in the old text */
    size_t old_line, new_line; /* of the first line of each, from 1 */
};

typedef LIST(struct line_change) line_changes;

line_changes line_changes_of(struct arena *arena, const struct rewrite *rewrite);
/* A last line without a line end counts. */
size_t count_lines(struct str text);
/* The line that an old one becomes; a changed line gives the first of its replacement. */
size_t line_after_changes(const line_changes *changes, size_t old_line);
