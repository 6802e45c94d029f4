/* json.h - the run as JSON, which the HTML page builds on, and helpers for the other JSON formats.
 */
#pragma once

#include "report/preview.h"
#include "report/report.h"

#include <jansson.h>

/* What docs/reports.md describes. Its findings are in the plan's order. */
json_t *json_of_report(const struct report *report, struct viewer *viewer);
/* A string in which bytes that are not UTF-8 read \xNN; null for NULL. */
json_t *json_text(const char *bytes);
json_t *json_count(size_t count);
/* Prints the value in ASCII, with a final line end, and releases it. */
void json_print(json_t *value, FILE *out);
