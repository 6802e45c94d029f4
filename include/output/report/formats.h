/* formats.h - the writers behind report.h and printer.h, one in each file, and what they share. */
#pragma once

#include "output/report/concerns.h"
#include "output/report/headline.h"
#include "output/report/printer.h"
#include "output/report/row.h"

void add_full(struct printer *printer, struct run_record *record);
void add_concise(struct printer *printer, struct run_record *record);
void add_github(struct printer *printer, struct run_record *record);
void add_gitlab(struct printer *printer, struct run_record *record);
void add_json(struct printer *printer, struct run_record *record);
void add_sarif(struct printer *printer, struct run_record *record);
void add_github_error(struct printer *printer, const char *message);
void add_sarif_error(struct printer *printer, const char *message);
void close_gitlab(struct printer *printer);
void close_json(struct printer *printer, json_t *lead);
void close_sarif(struct printer *printer);

void print_markdown(const struct report *report, FILE *out);
void print_html(const struct report *report, FILE *out);
/* The element of the page that holds one repository. */
void print_page_data(struct run_record *record, FILE *out);
/* Markdown that shows these bytes as they are. */
void add_prose(struct buf *out, const char *bytes);
/* More backticks than stand together anywhere in the text, and at least `length`. */
const char *markdown_fence(struct arena *arena, const char *text, size_t length);
/* The text as a code span. */
const char *markdown_code(struct arena *arena, const char *text);
/* Trimmed, and with "..." in the place of what lies past the limit. */
const char *shortened(struct arena *arena, const char *bytes, size_t limit);

const char *mode_name(enum run_mode mode);
/* "Dry run in NAME" or "Migration of NAME". */
const char *report_title(const struct report *report);

/* Short words for what its status does not say: "unsafe", "not required" and the like. */
strings marks_on(struct arena *arena, const struct finding *finding);
/* What else to know about a finding: what its fix brings along, why it is manual or held back, and
 * what its marks mean. Not escaped; a note may span lines. */
strings notes_on(struct arena *arena, const struct plan *plan, const struct finding *finding);
/* NULL for a fix that was compiled, and when nothing was. */
const char *why_not_compiled(const struct finding *finding);

/* How much a finding matters, for the formats that have levels. */
enum weight { WEIGHT_SLIGHT, WEIGHT_FIXABLE, WEIGHT_FOR_A_PERSON, WEIGHT_ERROR };

enum weight weight_of(const struct finding *finding);

/* These take a finding of a record. */
enum weight weight_in(const json_t *finding);
/* The message and then the notes, each on a line. */
const char *full_message(struct arena *arena, const json_t *finding);
/* A column in code points, of a finding or an edit. */
size_t character_in(const json_t *place, bool of_end);
/* Equal findings of two repositories differ in it. */
const char *fingerprint_in(struct arena *arena, const struct printer *printer,
                           const struct run_record *record, const json_t *finding);

/* The verdict that goes before the findings, where the build is no success or results were
 * compared. Otherwise `text` is NULL. */
struct lead {
    const char *text;
    bool is_bad, compares;
};

struct lead lead_of(struct arena *arena, const struct printer *printer, struct run_record *record);
/* For the terminal's formats, whose summary has every other verdict. */
void say_comparison(const struct printer *printer, struct run_record *record);

/* Each file that a unit reads, to the unit_result that is worst off among those that do. */
struct map worst_units(struct arena *arena, const struct report *report);
/* The name of that unit's verdict, for a fix that is made and was compiled; or NULL. */
const char *verdict_on(const struct report *report, const struct map *worst,
                       const struct finding *finding);
