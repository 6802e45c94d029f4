/* request.h - one parse, as it is handed to the child process that runs libclang.
 *
 * The child answers with the files that it read, then the facts of each site in order, and
 * for each type name whether the unit declares it, and else a suggestion. */
#pragma once

#include "model/clang/facts.h"

/* Files that exist only in the parse lie below this folder. */
#define VIRTUAL_FOLDER "/cushift-virtual"
#define SUPPLIED_HEADER VIRTUAL_FOLDER "/supplied.h"
/* The hidden command that serves one request from standard input. */
#define PARSE_COMMAND "--serve-parse"

struct virtual_file {
    const char *path;
    struct str text;
};

typedef LIST(struct virtual_file) virtual_files;

struct site {
    const char *path;
    uint32_t start, end;
    enum topic topic;
};

struct request {
    const char *library, *root, *source;
    strings args;
    virtual_files files;
    LIST(struct site) sites; /* by path, then start */
    strings type_names;
    const char *save_as; /* where to write the parse as a preamble; NULL or "" for nowhere */
};

/* NULL if the parse reads that path from disk. */
struct virtual_file *request_file(const struct request *request, const char *path);
struct str request_encode(struct arena *arena, const struct request *request);
bool request_decode(struct arena *arena, struct str bytes, struct request *request);
/* Returns the child's exit status. */
int request_serve(void);
