/* config.h - where the config lies, and how it gives way to flags. */
#pragma once

#include "cli/options.h"

#define OTHER_CONFIG_NAME ".cushift.yml"

/* The config in this folder, under either name; or NULL. */
const char *config_in(const char *folder);
/* The nearest config at or above the folder, or NULL. */
const char *config_above(const char *folder);
/* Fills what the command line, and the configs read before, have left open. */
bool config_read(struct options *options, const char *path, struct error *err);
/* Whether the command line has the option of this name. */
bool was_flagged(const struct options *options, const char *name);
/* The same, or a config has it. */
bool was_given(const struct options *options, const char *name);
/* Drops --build and its commands where the project's code must not run: in a plain check or diff,
 * and with --no-verify or --build=false. */
void settle_building(struct options *options);
/* A program as seen from the folder. A bare name stays, and is looked for on PATH. */
const char *program_path(const char *folder, const char *name);
/* Fails unless `version` fits a text such as ">=0.2, <1". */
bool check_required_version(const struct node *wanted, const char *version, struct error *err);
