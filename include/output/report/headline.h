/* headline.h - what every report for people says first, and what it says to do next. */
#pragma once

#include "output/report/tally.h"

enum build_standing { BUILD_NOT_RUN, BUILD_GOOD, BUILD_BAD };

/* One count, and the words that follow it. */
struct count {
    size_t value;
    const char *label;
    const char *key; /* of its figure, or "units" */
};

typedef LIST(struct count) counts;

struct headline {
    enum build_standing standing;
    const char *build;    /* "The build finishes." */
    const char *evidence; /* what was run, and how it went before; or how to run it */
    const char *verdict;  /* `build` with its reach, to stand alone; NULL when it was not run */
    const char *findings; /* "3 findings in 2 of 40 files: 2 fixable, 1 manual." */
    const char *units;    /* "2 units checked: ..."; NULL when only the build compiled */
    counts fixes;         /* each fix is in one; empty when there is none */
    counts among_fixes;   /* a fix may be in these as well */
    counts left;          /* for a person; none is 0 */
    const char *options;
};

struct headline headline_of(const struct report *report, const struct tally *tally);
/* NULL when there is no fix. */
const char *fixes_sentence(const struct headline *head);
size_t counts_total(const counts *list);
/* "2 safe, 1 unsafe". */
const char *counts_text(const counts *list);

struct step {
    const char *command, *purpose;
};

typedef LIST(struct step) steps;

steps next_steps(const struct report *report, const struct tally *tally);
