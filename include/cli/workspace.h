/* workspace.h - what outlasts a plan: the options and the rules.
 *
 *     workspace = workspace_open(options, NULL, err);
 *     job = job_open(workspace, &evidence, err);    as often as needed
 *     plan_build(&job->plan);
 *     job_release(job);
 *     workspace_close(workspace);
 *
 * Each open enters a new lifetime, and its release returns to the one before, so they nest. A
 * failure's message lies in the caller's lifetime. */
#pragma once

#include "base/lifetime.h"
#include "cli/options.h"

struct workspace {
    const struct options *options;
    const char *root;
    struct catalog catalog;
    struct ruleset rules;
    struct lifetime *lifetime, *outer;
};

/* The rule files of a whole run, read once for all its repositories. */
struct shared_rules {
    const struct options *options;
    struct catalog catalog;
};

/* The shipped rules, those of --rules and the pinned packs. */
bool read_rule_files(const struct options *options, struct catalog *catalog, struct error *err);
/* The same, and checks the ids that the options name. */
bool load_catalog(const struct options *options, struct catalog *catalog, struct error *err);
/* `shared` may be NULL. NULL after a failure. */
struct workspace *workspace_open(const struct options *options, const struct shared_rules *shared,
                                 struct error *err);
void workspace_close(struct workspace *workspace);
/* Returns to `outer`, takes the error along, and closes the lifetime. */
void abandon_lifetime(struct lifetime *outer, struct error *err);
