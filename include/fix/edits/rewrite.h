/* rewrite.h - turns a remedy into edits that are as small as they can be. */
#pragma once

#include "match/evaluate.h"
#include "match/finding.h"

#define DIRECTIVE_IN_MACRO "the fix needs a directive, which cannot stand in a macro"

/* Builds one edit, laying new lines out like those around it. */
struct writer {
    const struct evaluation *e;
    struct source *source;
    struct finding *finding;
    struct edit edit;
    uint32_t indent_from;     /* a place whose line gives the indentation; 0 for the edit's own */
    LIST(struct range) moved; /* captures that the fix writes somewhere, with their comments */
    bool whole_tokens;        /* its text must not fuse with its neighbours, or drop a directive */
    bool owns_comments;       /* it is meant to change a comment */
};

struct writer writer_start(const struct evaluation *e, struct source *source,
                           struct finding *finding, size_t start, size_t end);
/* Line ends in `text` get the file's form, the place's indentation and, in a macro, a backslash. */
void write_text(struct writer *w, struct str text);
/* Adds them as they are. */
void write_bytes(struct writer *w, struct str bytes);
void write_capture(struct writer *w, const struct capture *capture);
void write_template(struct writer *w, const struct template *template, size_t start, size_t end);
/* Keeps the comments of the replaced bytes, and adds the edit to the finding. */
void writer_finish(struct writer *w);

/* Each of these may give the finding up instead. */
void rewrite_tokens(const struct evaluation *e, const struct match *match,
                    const struct remedy *remedy, struct finding *finding);
void rewrite_match(const struct evaluation *e, const struct match *match,
                   const struct remedy *remedy, struct finding *finding);
void rewrite_action(const struct evaluation *e, const struct action *action,
                    struct finding *finding);
/* Gives the finding up if it edits a list in which the pattern took a pack for one argument. */
void check_counted_pack(const struct match *match, struct finding *finding);

/* Where `block` stands in the source, token for token, or NOT_FOUND. With `around`, only a place
 * that holds that token counts. */
size_t find_block(struct arena *scratch, const struct tokens *tokens, struct str block,
                  size_t around);
