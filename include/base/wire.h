/* wire.h - records of byte strings and numbers, for the cache and for talking to a child.
 *
 * Unlike JSON they carry any bytes. Reading past the end gives empty values and sets `broken`. */
#pragma once

#include "base/str.h"

struct wire {
    struct str rest;
    bool broken;
};

void wire_put_number(struct buf *out, uint64_t number);
void wire_put(struct buf *out, struct str bytes);
void wire_put_text(struct buf *out, const char *text); /* NULL reads back as "" */
void wire_put_strings(struct buf *out, const strings *list);

uint64_t wire_number(struct wire *in);
/* A number of items to follow, which cannot exceed what the record has room for. */
size_t wire_count(struct wire *in);
/* These borrow from the record, and end in a NUL. */
struct str wire_get(struct wire *in);
strings wire_strings(struct arena *arena, struct wire *in);
