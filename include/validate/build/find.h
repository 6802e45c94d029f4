/* find.h - which builds a project has, and the commands that run them. Nothing is run here. */
#pragma once

#include "project/tree.h"

/* Of several in one folder that are equally likely to compile the CUDA, the first is tried first.
 */
enum build_system {
    SYSTEM_GIVEN,
    SYSTEM_CMAKE,
    SYSTEM_MAKE,
    SYSTEM_AUTOTOOLS,
    SYSTEM_MESON,
    SYSTEM_SETUP_PY,
    SYSTEM_BAZEL,
    SYSTEM_SCONS,
    SYSTEM_SCRIPT,
    SYSTEM_README,
    SYSTEM_TORCH_LOAD, /* a module that compiles its extension when it is imported */
};

struct project_build {
    enum build_system system;
    const char *command; /* for sh, at the root of the tree */
    const char *folder;  /* where it does its work */
    const char *file;    /* the one that shows it; NULL when the command was given and none does */
    bool is_guess;       /* it has a goal or a switch that may only be for some users */
};

/* All of them must finish. */
typedef LIST(struct project_build) project_builds;
typedef LIST(project_builds) build_choices;

/* The likeliest way to compile the CUDA at or around `start` comes first. The others are for when
 * that compiles none. Fails when there is no build, or nothing to choose by. */
bool find_builds(struct arena *arena, struct tree *tree, const char *start, build_choices *choices,
                 struct error *err);
project_builds given_builds(struct arena *arena, struct tree *tree, const strings *commands);

/* A goal or a switch that a build's files, the README or CI name, and that may bring the CUDA in.
 */
struct build_variant {
    const char *environment; /* NAME=VALUE and a space, or "" */
    const char *arguments;   /* each after a space */
    bool is_in_source;       /* CMake builds beside the sources */
    bool regenerates;        /* autoreconf runs first */
};

typedef LIST(struct build_variant) build_variants;

/* The likeliest first. None installs, cleans or downloads. */
build_variants variants_of(struct arena *arena, struct tree *tree,
                           const struct project_build *build);
/* How the README runs CMake, or else a configure script made anew, since the committed one may ask
 * for its author's Automake. False if there is only the usual way. */
bool documented_variant(struct arena *arena, struct tree *tree, const struct project_build *build,
                        struct build_variant *variant);
/* The first plain call of nvcc that a README shows, without its choice of GPU; or "". */
const char *documented_compile(struct arena *arena, struct str readme);
/* The arguments, each after a space, for the variables in which Make or CMake expects the user to
 * name a GPU. */
const char *architecture_settings(struct arena *arena, struct tree *tree,
                                  const struct project_build *build);
/* Whether a script or recipe installs, downloads or removes folders outside the project. */
bool has_side_effects(struct str commands);
/* For a regex that is tried only a few times. */
bool has_match(struct str text, const char *pattern);
