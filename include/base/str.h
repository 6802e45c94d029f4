/* str.h - byte strings, and a buffer to build them in.
 *
 * A `struct str` borrows bytes, which may be any bytes and need not end in NUL.
 * Names, paths and messages are plain C strings. */
#pragma once

#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

struct str {
    const char *ptr;
    size_t len;
};

typedef LIST(const char *) strings;

struct range {
    uint32_t start, end;
};

typedef LIST(struct range) ranges;

#define S(literal) ((struct str){literal, sizeof(literal) - 1})
/* The two arguments of "%.*s". */
#define SPAN(s) (int)(s).len, (s).ptr
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define NOT_FOUND SIZE_MAX

static inline struct str str_of(const char *text)
{
    return (struct str){text, strlen(text)};
}

static inline struct str str_slice(struct str s, size_t start, size_t end)
{
    return (struct str){s.ptr + start, end - start};
}

static inline struct str str_from(struct str s, size_t start)
{
    return str_slice(s, start, s.len);
}

static inline bool str_eq(struct str a, struct str b)
{
    return a.len == b.len && (!a.len || (*a.ptr == *b.ptr && memcmp(a.ptr, b.ptr, a.len) == 0));
}

static inline bool str_is(struct str s, const char *text)
{
    return str_eq(s, str_of(text));
}

static inline bool str_starts(struct str s, const char *prefix)
{
    const size_t len = strlen(prefix);

    return len <= s.len && str_eq((struct str){s.ptr, len}, (struct str){prefix, len});
}

static inline bool str_ends(struct str s, const char *suffix)
{
    const size_t len = strlen(suffix);

    return len <= s.len && str_is(str_from(s, s.len - len), suffix);
}

static inline bool same(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* An ASCII letter, digit or underscore. */
static inline bool is_word(char c)
{
    return (unsigned char)((c | 32) - 'a') < 26 || is_digit(c) || c == '_';
}

/* Whether c, which may be NUL, is one of the characters of `set`. */
static inline bool is_one_of(char c, const char *set)
{
    const size_t count = strlen(set);
    bool found = false;

#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        found |= c == set[i];
    return found;
}

bool str_eq_nocase(struct str a, struct str b);
/* Whether `word` is one of the space-separated words of the list. */
bool str_listed(struct str word, struct str list);

static inline bool str_among(struct str word, const char *words)
{
    return str_listed(word, str_of(words));
}

bool str_has(struct str s, char c);
size_t str_find(struct str s, struct str needle); /* or NOT_FOUND */
size_t str_count(struct str s, char c);
struct str str_trim(struct str s);
/* Takes what precedes the next separator off `rest`. False once `rest` is empty. */
bool str_next(struct str *rest, char separator, struct str *part);
/* The copy ends in a NUL, which `len` leaves out. */
struct str str_copy(struct arena *arena, struct str s);
const char *str_cstr(struct arena *arena, struct str s);
const char *str_concat(struct arena *arena, struct str start, struct str end);
uint64_t str_hash(struct str s);
PRINTF(2) const char *format(struct arena *arena, const char *form, ...);

/* For ranges that are in order and apart: the first that ends after `offset`, or their count. */
size_t range_at(const ranges *list, size_t offset);
bool ranges_hold(const ranges *list, size_t offset);
/* Joins the range at `*next` to those that follow it after nothing but white space in `text`. */
struct range ranges_take_run(const ranges *list, struct str text, size_t *next);

bool strings_have(const strings *list, const char *text);
void strings_add_new(struct arena *arena, strings *list, const char *text);
void strings_add_all(struct arena *arena, strings *list, const strings *more);
const char *strings_join(struct arena *arena, const strings *list, const char *separator);
void strings_sort(strings *list);

/* Start one as `struct buf out = {.arena = arena}`. Its content always ends in a NUL. */
struct buf {
    struct arena *arena;
    char *ptr;
    size_t len, capacity;
};

void buf_add(struct buf *buf, struct str s);
void buf_addc(struct buf *buf, char c);
void buf_adds(struct buf *buf, const char *text);
PRINTF(2) void buf_printf(struct buf *buf, const char *form, ...);
void buf_vprintf(struct buf *buf, const char *form, va_list args);
/* Returns room for `size` more bytes; buf_resize then says how long the content is. */
char *buf_reserve(struct buf *buf, size_t size);
void buf_resize(struct buf *buf, size_t len);
struct str buf_str(const struct buf *buf);
