/* attempt.h - one run of the builds on one state of the tree; for the runners of the builder.
 *
 * All paths here are the real ones. Every attempt starts from the sources alone. */
#pragma once

#include "base/process.h"
#include "validate/build/builder.h"
#include "validate/build/call.h"
#include "validate/build/enclosure.h"
#include "validate/build/find.h"
#include "validate/build/watch.h"
#include "validate/diagnostics.h"
#include "validate/suspects.h"

/* A call of a compiler, and what came of it. */
struct build_step {
    struct compiler_call call;
    size_t build;             /* which of the builder's made it */
    database_entries entries; /* for the tree's own sources */
    build_errors errors;      /* none when it succeeded, or its failure does not count */
};

struct attempt {
    bool finishes;
    unsigned runs; /* how often this state has been built */
    LIST(struct build_step *) steps;
    struct map step_of;  /* each source of the tree that a compiler took; see step_for */
    struct map compiled; /* those that compiled */
    struct map cuda;     /* the CUDA sources that were compiled, alone or as part of another */
    bool tries_cuda;     /* a compiler was given one, with whatever result */
    build_errors errors; /* none when it finishes */
    const char *ending;  /* how a build's command failed, as "make exited with status 2"; or NULL */
    struct map reads;    /* the files of the tree that any of its programs opened */
    strings read_list;
    bool reads_unseen;     /* Bazel reads its own files in a process that is not watched */
    const char *breakdown; /* what a compiler said that crashed or was killed; or NULL */
    const char *no_driver; /* an extension that could not be imported for lack of one; or NULL */
    enum test_outcome tests;
    unsigned test_runs;
    const char *test_problem; /* after TESTS_FAIL */
};

/* How a build differs from the usual one. */
struct build_mode {
    bool is_old_side; /* it uses the old toolkit of a comparison */
    bool lacks_nvcc;  /* none is put on its PATH */
    bool retries;     /* no failure comes from the cache */
    bool is_parallel;
    bool checks_order;      /* it repeats a parallel one that finished */
    const char *linker_log; /* where the dynamic linker notes what it looks for; or NULL */
};

struct builder {
    struct lifetime *lifetime;
    struct arena *arena; /* of that lifetime */
    struct builder_settings settings;
    const char *root; /* of the tree, where commands start */
    project_builds builds;
    build_choices untried;   /* for when those compile no CUDA */
    build_choices fallbacks; /* for when they fail outside the code */
    const char *bypassed;    /* the usual build's first error, if a guess has taken its place */
    strings cuda_units;
    struct temporary_folder folder;
    struct scratch_layout layout;
    struct scratch_tree *scratch;
    struct enclosure enclosure;
    struct map attempts; /* by state */
    const struct attempt *before, *after;
    const struct attempt *in_copy; /* whose products the copy holds; or NULL */
    size_t build_in_copy;
    struct evidence evidence;
    struct map errors_seen;
    build_errors uncovered; /* errors that blame has found to be no fix's fault */
    struct oracle *oracle;  /* see validate/comparison/comparison.h; or NULL */
    unsigned old_architecture;
    bool judges_with_other_toolkit, has_held_back, has_checked_path;
    const char *fault; /* the first; no command starts after it */
};

/* A goal that was guessed, and compiles so few of the CUDA units, is not the project's build. */
static inline bool is_minor_part(size_t compiled, size_t total)
{
    return 2 * compiled < total;
}

/* After a fault these give an attempt, or errors, that say nothing. */
/* A state is built once, or with `confirms` until it has failed twice. */
struct attempt *attempt_of(struct builder *builder, const struct state *state, bool confirms);
/* Also runs the tests, if the builds finish and there are any. */
struct attempt *tested_attempt_of(struct builder *builder, const struct state *state,
                                  bool confirms);
/* Builds whether or not the state has been built, and keeps no record of it. */
struct attempt *attempt_anew(struct builder *builder, const struct state *state,
                             struct build_mode mode);
/* Has the copy hold what one of the builds made in the attempt of this state. */
void hold_products(struct builder *builder, const struct state *state, size_t build);
/* The errors of one call alone in another state, among the products that the copy holds. */
build_errors repeat_call(struct builder *builder, const struct state *state,
                         const struct compiler_call *call, bool confirms);
/* The state of a selection, in the current lifetime. NULL selects no fix. NULL after a fault. */
const struct state *state_of(struct builder *builder, const struct plan *plan,
                             const bool *selection);
/* The same for all states with the same texts. */
struct str state_fingerprint(struct arena *arena, const struct state *state);
/* Notes the first fault, and is false. */
PRINTF(2) bool builder_fault(struct builder *builder, const char *form, ...);

/* The step that compiles this source, a failing one first; or NULL. */
const struct build_step *step_for(const struct attempt *attempt, const char *source);
/* Whether its sources compile, though the link in the same call may fail. False for NULL. */
bool step_compiles(const struct build_step *step);
bool was_read(const struct attempt *attempt, const struct file *file);
/* Only a build that finishes, and was seen at work, shows that it has no use for a file. */
bool is_left_unread(const struct attempt *attempt, const struct file *file);

/* What one run of a command left behind, with the copy's paths turned to the real ones. */
struct build_record {
    struct outcome outcome;
    struct str output;
    compiler_calls calls;
    accesses accesses;
};

/* Runs a shell command at the top of the copy, under watch or as the user would. */
struct build_record run_watched(struct builder *builder, const char *command,
                                struct build_mode mode);
struct outcome run_plainly(struct builder *builder, const char *command, struct build_mode mode,
                           bool merges_output);
/* Adds what one of the builds did. */
void read_record(const struct builder *builder, size_t build, const struct build_record *record,
                 const struct state *state, struct attempt *attempt);
build_errors errors_of_call(const struct builder *builder, const struct compiler_call *call,
                            const struct state *state);
/* Imports the Python extensions that the build has linked. One that fails is its error. */
void import_extensions(struct builder *builder, size_t build, const struct state *state,
                       struct build_mode mode, struct attempt *attempt);

/* A plan under suspicion, with the attempt of all the fixes that are left. */
struct build_inquiry {
    struct builder *builder;
    struct plan *plan;
    const struct attempt *attempt;
    const struct state *state;
    const struct suspect *suspects; /* by fix */
};

/* The state of a selection, less the fixes that lack one they need. */
const struct state *completed_state(const struct build_inquiry *q, const bool *selection);
/* Blames among all the fixes, and withdraws the culprits with this note. Counts them. */
size_t hold_back_for(const struct build_inquiry *q, struct runner *runner, const char *note);
/* Withdraws the fixes that make the builds, the tests or the comparison fail, and says whether the
 * plan is to be judged again. */
bool hold_back_culprits(struct builder *builder, struct plan *plan, const struct attempt *attempt);
