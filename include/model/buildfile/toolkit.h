/* toolkit.h - tests of the toolkit's version, to add in the file's own style, or to remove. */
#pragma once

#include "model/buildfile/project.h"
#include "syntax/lex/splices.h"

struct range trimmed(const struct build_file *file, struct range range);
/* The statements of a branch, without the space around them. Empty unless it is part of an if. */
struct range body_of(const struct choice *choice);
/* The whole of the `if` whose only branch has this body, if it can be removed; else empty. */
struct range lone_if_around(const struct choice *choice, struct range body);

/* Whether m4 reads the file or has written it. The two must get the same edits, without brackets.
 */
bool is_autoconf(const struct build_file *file);
/* Whether the statement has its lines to itself, and an if could be put around them. */
bool can_be_wrapped(const struct clause *clause);
struct range statement_lines(const struct clause *clause);

/* Whole lines of the first file, for which the newer toolkit needs another text. If it does not
 * read them, it gets that text beside their if. */
struct fork {
    struct project *newer, *older;
    struct str source; /* with its comments */
    const struct choice *choice;
    struct range lines;
    struct str changed;    /* whole lines too, or none */
    struct str only_older; /* if any: these lines alone get the test, and `changed` is for all */
};

/* Gives the newer toolkit a branch of its own. False where the build does not know the version. The
 * lines of the splice lack the indentation of the line at which it starts. */
bool fork_by_toolkit(const struct fork *fork, struct splice *splice);

/* The edits that take out of the if that starts with this branch, and out of those within it, what
 * the project's range of toolkits decides. None where those of an if around it cover them. */
splices prune_if(struct project *project, const struct choice *first);
