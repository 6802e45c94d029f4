/* fact.h - the facts that a condition can ask for, as the loader knows them.
 *
 * Facts come in families, each a table in one file of src/match/facts/. The loader reads the tables
 * to check a rule, and never calls into them; match/facts/family.h says how to write one. */
#pragma once

#include "base/str.h"
#include "base/truth.h"

struct evaluation;
struct subject;
typedef LIST(struct subject) subjects;

/* What a subject is, and so which facts may stand under it. Kinds are compared by address. */
struct subject_kind {
    const char *name; /* for messages, as in "a type" */
    bool is_place;    /* it also lies in the source, so the facts of any place apply too */
};

extern const struct subject_kind place_subject, type_subject;

struct fact {
    const char *key;
    /* Adds the fact's subjects to `out`, which may be none. UNKNOWN, given through `doubt`, says
     * that there may be more than were added; YES and NO both say that there are no more. */
    enum truth (*establish)(struct evaluation *e, const struct subject *of, subjects *out);
    const struct subject_kind *of;    /* NULL for any place; one key may serve several kinds */
    const struct subject_kind *gives; /* NULL for a mere text */
    const char *values;               /* the texts that it can have, space-separated; or NULL */
    bool looks_beyond;                /* it asks libclang, or reads other files */
    bool of_file;                     /* it is the same all over a file, and needs no tokens */
    bool by_path;                     /* the file's path alone decides it */
    bool only_in_c;                   /* it says nothing of a place in a build file */
    /* It always holds. The tests under it run for every subject, and all their bindings stay, for
     * edits with `each`. */
    bool binds_each;
    bool only_one;   /* the tests under it must hold for one subject; with several it is unknown */
    const char *doc; /* what it is, in Markdown; the reference and the schema are made of these */
};

/* Each family is an array that ends with a zeroed row, and this list ends with NULL. */
extern const struct fact *const fact_families[];

/* The fact with this key for such a subject, or NULL. A NULL kind is a mere text. */
const struct fact *fact_named(const char *key, const struct subject_kind *kind);
bool fact_exists(const char *key);
/* The keys of the facts that give a subject of the kind that `key` needs; none for no such key. */
strings facts_leading_to(struct arena *arena, const char *key);
/* The keys of all facts that may stand under such a subject. */
strings facts_under(struct arena *arena, const struct subject_kind *kind);
