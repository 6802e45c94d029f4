/* settle.h - from the options to a plan that nvcc, or the project's own build, has accepted. */
#pragma once

#include "cli/job.h"
#include "validate/build/result.h"

struct settlement {
    struct job *job; /* the last that was opened, or NULL; the caller releases it */
    const struct verification *verification; /* NULL when nothing was verified */
    const struct build_result *build;        /* NULL when the build was not run */
};

/* Where the run writes, the fixes to files that cannot be written are held back too. */
bool settle(const struct workspace *workspace, struct settlement *result, struct error *err);
