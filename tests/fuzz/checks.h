/* checks.h - properties that must hold for any input, shared by libFuzzer and the unit tests.
 *
 * Each check returns what went wrong, or NULL. The inputs in corpus/NAME belong to target NAME. */
#pragma once

#include "source/language.h"

/* Tokens rejoin to the input in every language, and the quick scans agree with them. */
const char *check_lexers(struct str input);
/* The input is a language's initial and a pattern on one line, then a source. */
const char *check_patterns(struct str input);
/* The same, with a fix on the second line. */
const char *check_fixes(struct str input);
/* The input is a command line. */
const char *check_shell(struct str input);

/* Runs the named check, and releases what it took from the lasting arena. */
const char *run_check(const char *target, struct str input);
