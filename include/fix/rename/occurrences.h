/* occurrences.h - each place in the tree's code that spells one of some names, and what it means.
 * For the files of this folder. */
#pragma once

#include "fix/rename/rename.h"
#include "model/symbols/lookup.h"

struct occurrence {
    struct holder *holder;
    size_t at; /* its token */
    struct range bytes;
    struct str name;
    const struct facts *facts; /* unknown ones until libclang has been asked */
    bool is_asked;
    enum truth verdict;              /* whether it is to be renamed */
    const struct renaming *renaming; /* unless the verdict is NO */
    const char *doubt;               /* why the verdict is UNKNOWN */
    const char *risk;                /* what to check although it is YES; or NULL */
    const char *conflict;            /* why no rename can be written; or NULL */
};

/* A file with occurrences. */
struct holder {
    struct version version;
    struct tokens tokens;
    struct index_view index;
    struct occurrence **first; /* in the list of all */
    size_t count;
};

struct occurrences {
    struct arena arena;
    struct plan *plan;
    LIST(struct occurrence *) list; /* by path and place */
    LIST(struct holder *) holders;
    struct map by_file;
};

/* Reads every source of the tree, also those that are no targets. Start `all` with its plan. */
void occurrences_find(struct occurrences *all, const strings *names);
/* Has libclang describe those with `is_asked`. */
void occurrences_resolve(struct occurrences *all);
/* NULL where there is none. */
struct occurrence *occurrence_at(const struct occurrences *all, const struct file *file,
                                 uint32_t offset);
/* What the index sees declared there, or NULL. */
const struct index_symbol *symbol_declared_at(struct index_view *view, struct str name,
                                              uint32_t offset);
const struct index_symbol *symbol_declared(const struct occurrence *occurrence);
/* As "a.cu:3", in lasting memory. */
const char *occurrence_label(const struct occurrences *all, const struct occurrence *occurrence);

/* Declarations that must keep one name. Start one with its arena. */
struct family {
    struct arena *arena;
    struct map keys;
    LIST(const struct declared *) members;
};

void family_add(struct family *family, const struct declared *declared);
bool family_has(const struct family *family, const struct declared *declared);
/* Adds all that overrides a member, or that a member overrides, however indirectly. */
void family_close(struct family *family, const struct occurrences *all);

typedef LIST(const struct referent *) referent_list;

/* One entry of --rename while it is planned. */
struct rename_job {
    struct renaming renaming;
    struct family family;
    referent_list named;     /* all of the old qualified name */
    referent_list overloads; /* with `parameters`: the family, and the overloads of its members */
    bool is_macro, is_virtual, is_linked, is_found;
};

typedef LIST(struct rename_job) rename_jobs;

/* Each declaration that libclang found under this qualified name, once. */
referent_list referents_named(struct occurrences *all, const char *name);
/* The functions among them that fit a user's parameter list best; for "", all of them. */
referent_list overloads_fitting(struct arena *arena, const referent_list *list,
                                const char *parameters);
/* As "a::f(int)", once for each parameter list. */
strings overload_labels(struct arena *arena, const referent_list *list);
/* False if it is a call, and the function does not take that many arguments. */
bool may_call(const struct occurrence *occurrence, const struct referent *function);
/* What to check since calls may reach an overload that libclang did not weigh; or NULL. */
const char *risk_from_overloads(const struct occurrences *all, const struct rename_job *job,
                                const struct occurrence *call);

/* Says which occurrences to ask libclang about; then gives each its verdict. */
void choose_questions(struct occurrences *all, struct rename_job *job);
void decide_occurrences(struct occurrences *all, struct rename_job *job);
/* Notes the `conflict` of each occurrence that has one. It parses the renamed code to tell. */
void find_conflicts(struct occurrences *all, const rename_jobs *jobs);
