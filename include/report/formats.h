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
/* The finding's message, then its note and whether it was compiled, each on a line. Not escaped. */
const char *full_message(struct arena *arena, const struct finding *finding);

#define NOT_COMPILED_NOTE "no verified configuration compiled this edit"
