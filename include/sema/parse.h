/* parse.h - one parse in the child process: its sites as probes, and the facts about each. */
#pragma once

#include "base/map.h"
#include "sema/libclang.h"
#include "sema/request.h"

struct place {
    CXFile file;
    unsigned offset;
};

struct probe {
    struct site site;
    CXFile file;
    struct str text;
    bool by_name, conflicting;
    CXCursor cursor, function;
    CXCursor object;  /* where a member is taken from it: what it is converted to for that */
    struct str after; /* the rest of its file */
};

struct problem {
    struct place place;
    const char *message;
};

struct parse {
    struct request request;
    CXTranslationUnit unit;
    LIST(struct probe) probes;
    LIST(struct problem) problems;
    struct map by_start, by_name; /* a place to its list of probes */
    struct map functions; /* a name to its declaration, or to a null cursor when types differ */
    LIST(CXCursor) bodies;
    strings reads;
};

/* One walk over the project's part of the tree finds the cursor and function at each site. */
void place_probes(struct parse *parse);
struct facts answer_probe(const struct parse *parse, const struct probe *probe);

struct place place_of(CXSourceLocation location, bool spelling);
struct place start_of(CXCursor cursor, bool spelling);
bool same_file(CXFile a, CXFile b);
bool is_function(CXCursor cursor);
