/* formats.h - the writers behind report.h, one in each file, and what they borrow from each other.
 */
#pragma once

#include "report/preview.h"
#include "report/tally.h"

void print_full(const struct report *report, bool color, FILE *out);
void print_concise(const struct report *report, bool color, FILE *out);
void print_json(const struct report *report, FILE *out);
void print_sarif(const struct report *report, FILE *out);
void print_github(const struct report *report, FILE *out);
void print_gitlab(const struct report *report, FILE *out);
void write_markdown(const struct report *report, struct buf *out);
void write_html(const struct report *report, struct buf *out);

const char *mode_name(enum run_mode mode);
/* What else to know about a finding: what its fix brings along, why it is manual or held back, and
 * whether it was compiled. Not escaped; a note may span lines. */
strings notes_on(struct arena *arena, const struct tree *tree, const struct finding *finding);
/* The message and then the notes, each on a line. */
const char *full_message(struct arena *arena, const struct tree *tree,
                         const struct finding *finding);
/* "Dry run in NAME" or "Migration of NAME". */
const char *report_title(const struct report *report);
