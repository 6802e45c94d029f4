/* row.h - one repository in a line: what every report over several of them leads with. */
#pragma once

#include "output/report/json.h"
#include "output/report/tally.h"

/* In the order of the exit statuses. */
enum row_result { RESULT_CLEAN, RESULT_NOT_CLEAN, RESULT_ERROR };

/* A rule with findings that no fix takes care of, or an error that is left. */
struct blocker {
    bool is_error;
    const char *name; /* the rule's id, or the error's message */
    size_t count;     /* of findings or errors */
};

struct repository_row {
    const char *name;
    const char *path;   /* from the folder of the run, where its paths start too */
    const char *commit; /* or NULL */
    enum row_result result;
    size_t findings, fixes; /* the other findings are left */
    size_t warnings;
    const char *build; /* a few words, such as "finishes" or "not run" */
    strings errors;    /* cushift's own */
    LIST(struct blocker) blockers;
};

struct repository_row row_of_report(const struct report *report, const struct tally *tally);
json_t *json_of_blocker(const struct blocker *blocker);
json_t *row_to_json(const struct repository_row *row);
/* Copies the texts into the arena. False when a field is missing, or of another type. */
bool row_from_json(struct arena *arena, json_t *json, struct repository_row *row);
const char *result_name(enum row_result result);
