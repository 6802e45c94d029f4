/* job.h - one plan, with the view of the tree that it was made from. See workspace.h. */
#pragma once

#include "cli/workspace.h"

struct job {
    const struct options *options;
    struct ruleset rules;
    struct build_settings settings;
    struct build build;
    struct cache *cache;
    struct plan plan;
    struct file *input; /* the one read from stdin, or NULL */
    struct lifetime *lifetime, *outer;
};

/* A text that stands in for the file at a real, absolute path. */
struct buffer {
    const char *path;
    struct str text;
};

/* What a plan knows beyond the files on disk. It must outlast the job. */
struct job_input {
    LIST(struct buffer) buffers;
    build_errors errors;
    const database_entries *commands; /* in the place of compile_commands.json; or NULL */
};

bool job_builds(const struct options *options);
bool job_writes(const struct options *options);
bool job_verifies(const struct options *options);
/* Finds the files, or is NULL. Then plan_build(&job->plan) does the work. */
struct job *job_open(const struct workspace *workspace, const struct job_input *input,
                     struct error *err);
void job_release(struct job *job);
/* For a tree whose rules and targets are chosen already. */
bool job_prepare(struct job *job, struct tree *tree, struct error *err);
/* Those of the options, or else the working directory. */
strings job_paths(const struct options *options);
/* Marks the files to migrate, as the paths, --staged, --since and --stdin-filename say. */
bool choose_targets(struct job *job, struct tree *tree, struct error *err);
/* Asks about each fix on the terminal, and withdraws those that are skipped. */
void choose_fixes(struct job *job);
/* Fails when the folder holds patches, which `git am` would take for part of the new series. */
bool check_split_folder(const char *folder, struct error *err);
/* Writes one patch for each rule into the folder of --split, and counts them. */
bool write_split(const struct job *job, size_t *count, struct error *err);
