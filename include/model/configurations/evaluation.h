/* evaluation.h - branches and macros under one configuration, for the files of this folder. */
#pragma once

#include "model/configurations/reach.h"
#include "syntax/evaluator/directive.h"

enum certainty {
    CERTAINTY_GUESSED, /* a switch of another configuration is off, even if nothing shows that one
                        */
    CERTAINTY_LIKELY,  /* it is off if the project has that configuration */
    CERTAINTY_SURE,    /* the target may have any switch on, and the build may set any default */
};

/* One way to read the code. */
struct reading {
    struct reach_view *view;
    const struct configuration *configuration;
    bool other_pass;
    enum certainty certainty;
};

/* A related file, with what its conditions need. */
struct conditional_file {
    struct file *file;
    struct str text;
    const struct outline *outline;
    struct tokens tokens;     /* none until they are needed */
    struct map sure_includes; /* a file that it always includes, to the offset from which it has */
    bool has_sure_includes;
};

struct conditional_file *conditional_file(struct reach_view *view, struct file *file);
/* Whether the compiler, once in the file, comes to the offset. */
struct value branches_value(const struct reading *reading, struct file *file, size_t offset);
/* Whether it does so for a definition of the macro, which is taken for undefined until then. */
struct value definition_value(const struct reading *reading, const struct macro *macro);
/* As branches_value, while the macro is not defined. */
struct value branches_value_without(const struct reading *reading, struct file *file, size_t offset,
                                    struct str macro);
/* The same, given that the compiler comes to `use` in the macro's file. */
struct value definition_value_given(const struct reading *reading, const struct macro *macro,
                                    size_t use);
struct value condition_at(const struct reading *reading, struct file *file, struct str condition,
                          size_t offset);
/* The one whose compiler alone defines the macro; or NULL. */
const struct configuration *configuration_defining(const struct reach_view *view, struct str name);
/* A key for `verdicts`, in the view's arena. */
struct str verdict_key(const struct reading *reading, const struct file *file, long part);
/* Whether a file of the tree includes one of the configuration's headers. */
bool tree_has(struct reach_view *view, const struct configuration *configuration);
