/* block_forms.h - a pack's blocks as they stand in a header: filled in, guarded and stamped.
 *
 * The #endif of a block's guard carries a stamp, such as `cushift 5f3a09c1 NAME@2:15`: a hash of
 * the block's text, and where in that text the value of each capture lies. Spacing counts for
 * neither. So any release can tell that a block is unedited, and write its own text for it. */
#pragma once

#include "rules/pack.h"
#include "rules/template.h"

struct block_form {
    const char *name;
    const struct template *text;
    strings needs;
    bool in_section;
    bool only_includes; /* so it may be repeated, and has no guard */
};

struct block_value {
    struct str capture, text;
    struct range place; /* in the block's text without its spacing */
};

typedef LIST(struct block_value) block_values;

struct block_instance {
    const struct block_form *form;
    block_values values;
};

typedef LIST(struct block_instance) block_instances;

struct block_forms {
    struct arena *arena;
    const struct pack *pack;
    LIST(struct block_form *) all;
};

bool block_forms_read(struct block_forms *forms, struct error *err);
/* Each gives NULL when the pack has no such block. */
const struct block_form *block_form_named(const struct block_forms *forms, const char *name);
const struct block_form *block_form_guarded_by(const struct block_forms *forms, struct str guard);
/* Whether `text` is the form with some values, spacing apart. */
bool block_has_form(const struct block_forms *forms, const struct block_form *form,
                    struct str text);
/* The instance of `form` that `text` is. */
struct block_instance block_instance_of(const struct block_forms *forms,
                                        const struct block_form *form, struct str text);
/* False when one of the form's captures has no value. */
bool block_fill(const struct block_forms *forms, const struct block_instance *instance,
                struct str *text);

/* In capitals, with _ for all that cannot stand in a name. */
const char *as_macro_name(struct arena *arena, const char *name);
/* How the name of each of the pack's block guards starts. */
const char *block_guard_prefix(const struct block_forms *forms);
/* The macro that lets the headers of two projects both hold this block. Other projects' headers
 * have it too, so it must stay the same in later releases. */
const char *block_guard(const struct block_forms *forms, const struct block_instance *instance);
/* The text with its guard and stamp. */
struct str block_guarded(const struct block_forms *forms, const struct block_instance *instance,
                         struct str text);

enum stamp { STAMP_NONE, STAMP_BROKEN, STAMP_INTACT };

/* Holds the comment after a block's #endif against its text. An intact stamp gives the values. */
enum stamp stamp_read(struct arena *arena, struct str text, struct str comment,
                      block_values *values);
