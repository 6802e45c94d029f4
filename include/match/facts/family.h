/* family.h - how a family of facts is written.
 *
 * A family is a table of `struct fact` in one file of src/match/facts/, listed in family.c:
 *
 *     static const struct subject_kind loop = {"a loop", .is_place = true};
 *     const struct fact my_facts[] = {
 *         {"loop", loops_around, .gives = &loop},
 *         {"form", form_of_loop, .of = &loop, .values = "for while do"},
 *         {0},
 *     };
 *
 * A rule can then say `loop: {form: while, as: L}`. A fact yields none, one or several subjects.
 * The tests under it hold if they hold for one, tried in order, with that one's bindings. `as`
 * binds a subject that is a place as that place, which `edits` can change.
 *
 * A fact of any place is only asked about a subject that has a source, which is lexed. Subjects
 * live in e->arena, and what is worked out once for a file in its `struct source`. */
#pragma once

#include "match/evaluate.h"

extern const struct fact text_facts[], clang_facts[], flow_facts[], build_facts[], gpu_facts[],
    lanes_facts[], caller_facts[], call_facts[], name_facts[], declaration_facts[], label_facts[],
    scope_facts[], configuration_facts[];

/* Each adds one subject and is YES. Set further fields of it through LAST(*out). */
enum truth yield(struct evaluation *e, subjects *out, struct subject subject);
enum truth yield_text(struct evaluation *e, subjects *out, struct str text);
enum truth yield_any_of(struct evaluation *e, subjects *out, strings texts);
enum truth yield_flag(struct evaluation *e, subjects *out, bool flag); /* "true" or "false" */
/* A range of bytes, and a range of tokens. The source must be lexed. */
enum truth yield_place(struct evaluation *e, subjects *out, struct source *source,
                       struct range bytes);
enum truth yield_tokens(struct evaluation *e, subjects *out, struct source *source,
                        struct range span);

/* The tokens that a place covers. */
struct range subject_tokens(const struct subject *subject);
/* The start of a subject's text on one line, for a doubt's reason. */
const char *subject_shown(struct evaluation *e, const struct subject *subject);
/* The fact `dialect`. */
const char *dialect_of(struct arena *arena, const struct source *source);
