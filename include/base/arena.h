/* arena.h - memory that is released all at once, and lists that live in it.
 *
 * Allocation never fails: without memory the program ends with a message and status 2.
 * An arena belongs to one thread. A zeroed arena is ready for use. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct arena {
    struct chunk *chunks;
    char *next, *end;
    struct map *interned; /* see intern in map.h; or NULL */
    bool is_lasting;
};

void *arena_alloc(struct arena *arena, size_t size); /* zeroed */
void *arena_alloc_raw(struct arena *arena, size_t size);
void *arena_copy(struct arena *arena, const void *from, size_t size);
/* Moves a block to a larger one. Pointers into the old block become invalid. */
void *arena_grow(struct arena *arena, void *block, size_t old_size, size_t new_size);
/* Gives a large block back early; a small one stays until the arena is released. */
void arena_discard(void *block, size_t size);
void arena_release(struct arena *arena);
/* An arena cannot be assigned. `from` must not be used afterwards. */
void arena_move(struct arena *to, const struct arena *from);

/* The calling thread's arena in its current lifetime (see lifetime.h). Any thread may read it. */
struct arena *lasting(void);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, (count) * sizeof(type)))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A growable array. A zeroed one is empty. PUSH invalidates pointers to its items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

__attribute__((returns_nonnull)) void *list_grow(struct arena *arena, void *items, size_t *capacity,
                                                 size_t item_size);
void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *));

#define PUSH(arena, list, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(list).items) pushed_ = __VA_ARGS__;                                           \
        if (!(list).items || (list).count == (list).capacity)                                      \
            (list).items = list_grow(arena, (list).items, &(list).capacity, sizeof pushed_);       \
        (list).items[(list).count++] = pushed_;                                                    \
    } while (0)
/* The list keeps its length meanwhile. */
#define EACH(it, list)                                                                             \
    for (__typeof__(*(list).items) *it = (list).items,                                             \
                                   *it##_past = (it) ? (it) + (list).count : NULL;                 \
         (it) != it##_past; (it)++)
#define LIST_COPY(arena, list)                                                                     \
    ((__typeof__(list)){arena_copy(arena, (list).items, (list).count * sizeof *(list).items),      \
                        (list).count, (list).count})
#define LAST(list) ((list).items[(list).count - 1])
#define SORT(list, compare) list_sort((list).items, (list).count, sizeof *(list).items, compare)
/* Binary search: sets `index` to the first below `count` at which the condition holds, or to
 * `count`. The condition reads `index`, and must hold from some point on. */
#define FIRST_WHERE(index, count, condition)                                                       \
    do {                                                                                           \
        size_t low_ = 0;                                                                           \
        for (size_t high_ = (count); low_ < high_;) {                                              \
            (index) = (low_ + high_) / 2;                                                          \
            if (condition)                                                                         \
                high_ = (index);                                                                   \
            else                                                                                   \
                low_ = (index) + 1;                                                                \
        }                                                                                          \
        (index) = low_;                                                                            \
    } while (0)
/* For comparison functions: negative, zero or positive. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
