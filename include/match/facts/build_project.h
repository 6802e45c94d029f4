/* build_project.h - a source's build file, with the files of the tree that share its variables. */
#pragma once

#include "match/evaluate.h"
#include "model/buildfile/project.h"
#include "model/buildfile/sources.h"

struct buildfile_subject {
    struct item item;            /* of an option */
    struct tree *tree;           /* of a folder */
    const struct member *member; /* of an architecture */
    struct range asked;          /* the place that it was asked about */
    struct str instead;          /* of an edit */
};

/* Gives the last subject a copy of these. */
void describe_last(struct evaluation *e, subjects *out, struct buildfile_subject subject);
/* The innermost clause at a place, and the word in which the place starts; or NULL. */
const struct clause *clause_of(const struct subject *of);
const struct word *word_of(const struct subject *of, const struct clause *clause);
const struct build_file *build_file_of(struct source *source);
struct built_files *built_files_of(struct evaluation *e, struct tree *tree);
/* Whether a CMake file of the tree, or a template, may read the variable. */
bool tree_reads_variable(struct evaluation *e, struct tree *tree, struct str name);
/* For the toolkits in a range that is written as CUDART_VERSION is, such as 12000 to 12999. */
struct project *project_for(struct evaluation *e, struct source *source, long lowest, long highest);
/* NO when the build's own tests of the version keep all these toolkits from the place. UNKNOWN,
 * through `doubt`, under such a test that cannot be decided. */
enum truth build_place_reached(struct evaluation *e, const struct capture *place, long lowest,
                               long highest);
/* Its toolkit is the major release at which the pack's assumption about CUDA_VERSION starts. */
struct project *project_of(struct evaluation *e, struct source *source);
/* As build_place_reached, for that toolkit. */
enum truth build_place_taken(struct evaluation *e, const struct capture *place);
/* The fact `condition`, for a place in a build file. */
enum truth build_conditions(struct evaluation *e, const struct subject *of, subjects *out);
