/* job.h - everything that one run over a tree works with, set up from the options. */
#pragma once

#include "cli/options.h"

struct job {
    const struct options *options;
    struct catalog catalog;
    struct ruleset rules;
    struct build build;
    struct cache *cache;
    struct plan plan;
    struct file *input; /* the one read from stdin, or NULL */
};

/* The shipped rules and those of --rules. */
bool load_catalog(const struct options *options, struct catalog *catalog, struct error *err);
bool job_verifies(const struct options *options);
/* Loads the rules and finds the files. Then plan_build(&job->plan) does the work. */
bool job_open(const struct options *options, struct job *job, struct error *err);
/* For a tree whose rules and targets are chosen already. */
bool job_prepare(struct job *job, struct tree *tree, struct error *err);
/* Marks the files to migrate, as the paths, --staged, --since and --stdin-filename say. */
bool choose_targets(struct job *job, struct tree *tree, struct error *err);
/* Asks about each fix on the terminal, and withdraws those that are skipped. */
void choose_fixes(struct job *job);
/* Fails when the folder holds patches, which `git am` would take for part of the new series. */
bool check_split_folder(const char *folder, struct error *err);
/* Writes one patch for each rule into the folder of --split, and counts them. */
bool write_split(const struct job *job, size_t *count, struct error *err);
