#include "base/str.h"
#include "base/simd.h"

#include <stdio.h>
#include <strings.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool str_eq_nocase(struct str a, struct str b)
{
    return a.len == b.len && (!a.len || strncasecmp(a.ptr, b.ptr, a.len) == 0);
}

static bool is_listed_at(struct str word, struct str list, size_t at)
{
    const size_t end = at + word.len;

    return end <= list.len && (end == list.len || list.ptr[end] == ' ') &&
           str_eq(str_slice(list, at, end), word) && !str_has(word, ' ');
}

bool str_listed(struct str word, struct str list)
{
    if (!word.len || is_listed_at(word, list, 0))
        return word.len;
    for (size_t at = 1; list.len <= sizeof(lanes) && at < list.len; at++)
        if (list.ptr[at] == *word.ptr && list.ptr[at - 1] == ' ' && is_listed_at(word, list, at))
            return true;
    for (size_t next = 1; list.len > sizeof(lanes) && next < list.len; next += sizeof(lanes)) {
        const size_t at = MIN(next, list.len - sizeof(lanes));

        for (uint64_t starts =
                 lane_bits((lanes)(lanes_at(list.ptr + at - 1) == ' ') &
                           (lanes)(lanes_at(list.ptr + at) == (unsigned char)*word.ptr));
             starts; starts &= starts - 1)
            if (is_listed_at(word, list, at + (size_t)__builtin_ctzll(starts)))
                return true;
    }
    return false;
}

bool str_has(struct str s, char c)
{
    return s.len && memchr(s.ptr, c, s.len);
}

/* A bit for each place in a block where the needle's first and last bytes are. */
static inline uint64_t places_with_ends(const char *block, struct str needle)
{
    lanes fit[BLOCK / sizeof(lanes)];

#pragma GCC unroll 4
    for (unsigned part = 0; part < COUNT(fit); part++, block += sizeof(lanes))
        fit[part] =
            (lanes)(lanes_at(block) == (unsigned char)*needle.ptr) &
            (lanes)(lanes_at(block + needle.len - 1) == (unsigned char)needle.ptr[needle.len - 1]);
    return block_bits(fit);
}

/* Several times as fast as memmem on code, where few places have both ends of the needle. */
size_t str_find(struct str s, struct str needle)
{
    enum { MISSES_ALLOWED = 64 };
    size_t at = 0, misses = 0;

    for (; needle.len && at + needle.len + BLOCK <= s.len; at += BLOCK) {
        uint64_t places = places_with_ends(s.ptr + at, needle);

        if (places && misses >= MISSES_ALLOWED + 2 * at / BLOCK)
            break;
        for (; places; places &= places - 1, misses++)
            if (memcmp(s.ptr + at + __builtin_ctzll(places), needle.ptr, needle.len) == 0)
                return at + (size_t)__builtin_ctzll(places);
    }
    const char *found = s.len ? memmem(s.ptr + at, s.len - at, needle.ptr, needle.len) : NULL;
    return found ? (size_t)(found - s.ptr) : NOT_FOUND;
}

size_t str_count(struct str s, char c)
{
    size_t count = 0, i = 0;

    for (; i + sizeof(lanes) <= s.len; i += sizeof(lanes)) {
        const lanes hits = (lanes)(lanes_at(s.ptr + i) == (unsigned char)c) & 1;
        uint64_t halves[2];

        memcpy(halves, &hits, sizeof halves);
        count += (halves[0] + halves[1]) * 0x0101010101010101U >> 56;
    }
    for (; i < s.len; i++)
        count += s.ptr[i] == c;
    return count;
}

struct str str_trim(struct str s)
{
    while (s.len && is_space(s.ptr[0]))
        s = str_from(s, 1);
    while (s.len && is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

bool str_next(struct str *rest, char separator, struct str *part)
{
    if (!rest->len)
        return false;
    const char *at = memchr(rest->ptr, separator, rest->len);
    *part = str_slice(*rest, 0, at ? (size_t)(at - rest->ptr) : rest->len);
    *rest = str_from(*rest, at ? part->len + 1 : part->len);
    return true;
}

struct str str_copy(struct arena *arena, struct str s)
{
    char *copy = arena_alloc_raw(arena, s.len + 1);

    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return (struct str){copy, s.len};
}

const char *str_cstr(struct arena *arena, struct str s)
{
    return str_copy(arena, s).ptr;
}

uint64_t str_hash(struct str s)
{
    return XXH3_64bits(s.ptr, s.len);
}

const char *str_concat(struct arena *arena, struct str start, struct str end)
{
    char *both = arena_alloc(arena, start.len + end.len + 1);

    if (start.len)
        memcpy(both, start.ptr, start.len);
    if (end.len)
        memcpy(both + start.len, end.ptr, end.len);
    return both;
}

const char *format(struct arena *arena, const char *form, ...)
{
    struct buf out = {.arena = arena};
    va_list args;

    va_start(args, form);
    buf_vprintf(&out, form, args);
    va_end(args);
    return out.ptr;
}

size_t range_at(const ranges *list, size_t offset)
{
    size_t index;

    FIRST_WHERE(index, list->count, list->items[index].end > offset);
    return index;
}

bool ranges_hold(const ranges *list, size_t offset)
{
    const size_t index = range_at(list, offset);

    return index < list->count && list->items[index].start <= offset;
}

struct range ranges_take_run(const ranges *list, struct str text, size_t *next)
{
    struct range run = list->items[*next];

    while (++*next < list->count) {
        size_t at = run.end;

        while (at < list->items[*next].start && is_space(text.ptr[at]))
            at++;
        if (at < list->items[*next].start)
            break;
        run.end = list->items[*next].end;
    }
    return run;
}

bool strings_have(const strings *list, const char *text)
{
    EACH (item, *list)
        if (same(*item, text))
            return true;
    return false;
}

void strings_add_new(struct arena *arena, strings *list, const char *text)
{
    if (!strings_have(list, text))
        PUSH(arena, *list, text);
}

void strings_add_all(struct arena *arena, strings *list, const strings *more)
{
    EACH (item, *more)
        PUSH(arena, *list, *item);
}

const char *strings_join(struct arena *arena, const strings *list, const char *separator)
{
    struct buf out = {.arena = arena};

    EACH (item, *list) {
        buf_adds(&out, item == list->items ? "" : separator);
        buf_adds(&out, *item);
    }
    return buf_str(&out).ptr;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(strings *list)
{
    SORT(*list, compare_strings);
}

char *buf_reserve(struct buf *buf, size_t size)
{
    if (!buf->ptr || buf->len + size >= buf->capacity) {
        size_t capacity = MAX(2 * buf->capacity, buf->len + size + 1);

        buf->ptr = arena_grow(buf->arena, buf->ptr, buf->capacity, capacity);
        buf->capacity = capacity;
    }
    return buf->ptr + buf->len;
}

void buf_resize(struct buf *buf, size_t len)
{
    buf->len = len;
    if (buf->ptr)
        buf->ptr[len] = '\0';
}

void buf_add(struct buf *buf, struct str s)
{
    if (s.len) {
        memcpy(buf_reserve(buf, s.len), s.ptr, s.len);
        buf_resize(buf, buf->len + s.len);
    }
}

void buf_addc(struct buf *buf, char c)
{
    buf_add(buf, (struct str){&c, 1});
}

void buf_adds(struct buf *buf, const char *text)
{
    buf_add(buf, str_of(text));
}

void buf_vprintf(struct buf *buf, const char *form, va_list args)
{
    char most[256];
    va_list again;

    va_copy(again, args);
    const size_t len = (size_t)vsnprintf(most, sizeof most, form, again);
    va_end(again);
    if (len < sizeof most)
        memcpy(buf_reserve(buf, len), most, len + 1);
    else
        vsnprintf(buf_reserve(buf, len), len + 1, form, args);
    buf->len += len;
}

void buf_printf(struct buf *buf, const char *form, ...)
{
    va_list args;

    va_start(args, form);
    buf_vprintf(buf, form, args);
    va_end(args);
}

struct str buf_str(const struct buf *buf)
{
    return (struct str){buf->ptr ? buf->ptr : "", buf->len};
}
