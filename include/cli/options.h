/* options.h - the command line and .cushift.yaml, both read through one table. */
#pragma once

#include "cli/pinned_pack.h"
#include "output/report/report.h"

#define CONFIG_NAME ".cushift.yaml"
#define STATE_NAME ".cushift"

/* In the order of the enum. */
#define COMMAND_NAMES "check diff apply undo rules test init explain server report"
enum command_id {
    COMMAND_CHECK,
    COMMAND_DIFF,
    COMMAND_APPLY,
    COMMAND_UNDO,
    COMMAND_RULES,
    COMMAND_TEST,
    COMMAND_INIT,
    COMMAND_EXPLAIN,
    COMMAND_SERVER,
    COMMAND_REPORT,
    COMMAND_NONE
};

enum color_when { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

struct decimal {
    const char *text; /* NULL when it was not given */
    double value;
};

struct options {
    enum command_id command;
    strings paths;
    const char *cwd;
    const char *home;       /* the top of the project, which holds the state folder */
    const char *repository; /* the same, if the run takes it as its own from outside; or NULL */
    bool is_one_of_several;
    bool for_server; /* stays when the server runs its analysis as a check */
    bool in_hook;    /* pre-commit has started this run */
    int argc;
    char **argv;

    /* A bit for each row of the table that the command line has, and that a config has. */
    uint64_t flagged, configured;

    strings select, ignore, rules, nvcc, reports, extra_args, excludes;
    strings verify_commands, renames, warn;
    LIST(struct pinned_pack) packs;
    path_ignores path_ignores;
    const char *baseline, *write_baseline;
    LIST(struct node) ids_in_config; /* for placing a mistake */
    settings given;
    exclusion_sets excluded;
    struct build_settings build;
    const char *config, *since, *stdin_filename, *split, *launcher, *shard;
    const char *test_command, *compare_command, *old_nvcc, *pattern, *rewrite, *where;
    struct decimal tolerance;
    long jobs, timeout;
    int format, color; /* an enum output_format and an enum color_when */
    bool unsafe_fixes, verify, no_verify, no_cache, staged, interactive, force_exclude, isolated;
    bool build_project, only_required, reformat, earlier, stdio;
    bool exit_zero, exit_nonzero_on_fix, markdown, verbose, quiet, help, version;
    bool allow_unused_suppressions; /* their rule is ignored */
};

enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_PATH,
    OPTION_NUMBER,
    OPTION_DECIMAL,
    OPTION_CHOICE,
    OPTION_IDS, /* these may be repeated */
    OPTION_TEXTS,
    OPTION_PATHS,
    OPTION_SETTING,
};

struct option {
    const char *name;
    char letter;
    enum option_kind kind;
    size_t field;      /* its offset in struct options */
    unsigned commands; /* a bit for each that takes it */
    bool in_config;
    const char *value; /* what --help calls its value; for a choice, the choices */
    const char *help;
};

struct option_table {
    const struct option *items;
    size_t count;
};

extern const struct option_table option_table;

struct command_row {
    const char *name, *arguments, *help;
};

extern const struct command_row command_table[COMMAND_NONE];

static inline bool option_goes_with(const struct option *option, enum command_id command)
{
    return option->commands & 1U << command;
}

static inline bool option_repeats(const struct option *option)
{
    return option->kind >= OPTION_IDS;
}

/* Such as "check, diff"; NULL for an option that every command takes. */
const char *commands_taking(const struct option *option);
/* Such as "--jobs N". */
const char *option_usage(const struct option *option);
/* Its help, with the choices if it has any. */
const char *option_meaning(const struct option *option);

/* Reads the command line, then fills what it leaves open from the config. */
bool options_read(int argc, char **argv, struct options *options, struct error *err);
/* The options of a run for some paths of one repository. Its config lies under that of --config,
 * and over one that was only found. */
bool options_for_repository(const struct options *run, const char *repository, strings paths,
                            bool is_one_of_several, struct options *options, struct error *err);
/* Stores one value. Paths in it are relative to `folder`. */
bool option_store(const struct option *option, const struct node *value, const char *folder,
                  struct options *options, struct error *err);
/* Adds the rules and packs of a text such as "a/b,c". */
bool ids_store(const struct node *value, strings *ids, struct options *options, struct error *err);
void print_help(enum command_id command, FILE *out);
/* The folder of the nearest config, or else the top of the git repository, or else `folder`. A
 * config above several repositories, and in none, leaves each its own top. */
const char *home_of(const char *folder);
const char *state_folder_in(const char *home);
bool wants_color(const struct options *options, FILE *stream);
