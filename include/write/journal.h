/* journal.h - what the last apply did: undo/journal.json, and beside it the old texts, each named
 * by its hash. Released versions of the format must stay readable; docs/safety.md describes it. */
#pragma once

#include "base/error.h"
#include "base/map.h"

enum { JOURNAL_VERSION = 1 };

struct journal_entry {
    const char *path;   /* absolute; stored relative to the state folder's parent */
    const char *before; /* the hash of the old text; NULL when the file did not exist */
    const char *after;
};

struct journal {
    bool complete; /* false while an apply is renaming, and so after a kill */
    LIST(struct journal_entry) entries;
    strings folders; /* those that the apply created, innermost first */
};

const char *content_name(struct str text);
const char *saved_text_path(const char *state_folder, const char *name);
/* A missing journal reads as one with no entries. */
bool journal_read(const char *state_folder, struct journal *journal, struct error *err);
bool journal_write(const char *state_folder, const struct journal *journal, struct error *err);
/* Removes the old texts that the journal does not name. */
void journal_prune(const char *state_folder, const struct journal *journal);

/* The sibling in which a file's new text waits. */
const char *sibling_of(const char *path);
/* Writes the sibling with the file's mode and owner. Files that share an inode and get the same
 * text share the new one, for which `links` keeps track. False leaves the cause in errno. */
bool sibling_write(const char *path, struct str text, struct map *links);
/* Flushes the file system that holds `path`. */
void flush_to_disk(const char *path);
