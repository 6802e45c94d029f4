/* concerns.h - what a reader should look at, in groups. The text is not yet escaped. */
#pragma once

#include "output/report/tally.h"

struct concern {
    const char *lead;   /* cushift's own words */
    const char *place;  /* a path, perhaps with a line; or "" */
    const char *detail; /* may span lines; or "" */
    /* What picks out its findings. Any of them may be NULL. */
    const char *rule, *path, *message;
};

struct concerns {
    const char *title;
    const char *key; /* of the figure that holds its findings, or another word, such as "units" */
    bool in_table;   /* other parts say as much, so only the page has it */
    LIST(struct concern) list;
};

typedef LIST(struct concerns) concern_groups;

/* The most pressing first. No group is empty. */
concern_groups concerns_of(const struct report *report, const struct tally *tally);
/* "PLACE (LEAD)". */
const char *concern_heading(const struct concern *concern);
/* Why a unit does not pass: its reason, or its first error. NULL for one that does. */
const char *unit_problem(const struct report *report, const struct unit_result *unit);
