/* tally.h - what a run comes to, in the figures and words that the formats share.
 *
 * Results last until the program ends. Their text is not yet escaped. */
#pragma once

#include "report/report.h"

enum { STATUS_COUNT = STATUS_HELD_BACK + 1 };

struct rule_tally {
    const struct rule *rule;
    size_t statuses[STATUS_COUNT];
};

struct tally {
    LIST(struct rule_tally) rules; /* those with findings, by id */
    size_t statuses[STATUS_COUNT], verdicts[VERDICT_COUNT];
    size_t files; /* with findings */
    size_t made;  /* findings whose fix was, or would be, made */
    size_t compiled_before, compile_after;
};

/* The statuses from done to most in need of a person. */
extern const enum status status_order[STATUS_COUNT];

struct tally tally_of(const struct report *report);
bool is_made(const struct report *report, const struct finding *finding);
/* "3 findings in 2 of 40 files: 2 fixable, 1 manual." */
const char *findings_sentence(const struct report *report, const struct tally *tally);
/* "2 units checked: 1 fixed, 1 still-failing. 0 compiled before, 1 after." */
const char *units_sentence(const struct report *report, const struct tally *tally);

/* One thing that a reader should look at. */
struct concern {
    const char *lead;   /* cushift's own words */
    const char *place;  /* a path, perhaps with a line; or "" */
    const char *detail; /* may span lines; or "" */
};

struct concerns {
    const char *title;
    LIST(struct concern) list;
};

typedef LIST(struct concerns) concern_groups;

/* Held-back edits, regressed and unverified units, errors left, and edits that were not compiled.
 * No group is empty. */
concern_groups concerns_of(const struct report *report);
/* "PLACE (LEAD)". */
const char *concern_heading(const struct concern *concern);
/* The error's path as printed, or "". */
const char *error_label(const struct report *report, const struct compile_error *error);
/* Why a unit does not pass: its reason, or its first error. NULL for one that does. */
const char *unit_problem(const struct report *report, const struct unit_result *unit);

struct step {
    const char *command, *purpose;
};

typedef LIST(struct step) steps;

steps next_steps(const struct report *report, const struct tally *tally);
