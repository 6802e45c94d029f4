/* names.h - declarations by their names, for where the syntax tree has no answer: a statement that
 * clang dropped for an error, and a type whose name libclang hides. For the parsing child only. */
#pragma once

#include "model/clang/parse.h"

/* The `c` of `a::b::c`; empty if the text ends in no name. */
struct str trailing_name(struct str qualified);
/* All at the level of a namespace, system headers included, by their own last name. */
cursors declarations_named(struct parse *parse, struct str name);
/* The project's variables among them. */
cursors global_variables(struct parse *parse);
/* Adds the class's members of this name, or else those of its bases. Start at depth 0. */
void look_in_class(CXCursor record, struct str name, unsigned depth, cursors *found);
/* The typedefs among them that stand for this type. */
cursors aliases_of(struct parse *parse, CXType type);
/* All that the probe's text may refer to by its name alone; none when it is no plain name. */
cursors look_up(struct parse *parse, const struct probe *probe);
/* NULL when the unit declares a type of this qualified name; else a suggestion, which may be "". */
const char *undeclared_type(struct parse *parse, const char *name);
