/* database.h - compile_commands.json. */
#pragma once

#include "base/error.h"

struct database_entry {
    const char *folder, *file; /* absolute */
    const char *compiler;      /* past any launcher such as ccache */
    strings args;              /* option files expanded */
};

typedef LIST(struct database_entry) database_entries;

bool database_read(const char *path, database_entries *entries, struct error *err);
