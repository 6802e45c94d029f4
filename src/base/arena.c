#include "base/arena.h"
#include "base/pages.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A block of OWN_CHUNK bytes or more has a chunk to itself, so that it can grow in place.
 * AddressSanitizer sees only whole chunks, so for it every block has one. */
#ifdef __SANITIZE_ADDRESS__
enum { OWN_CHUNK = 1 };
#else
enum { OWN_CHUNK = 16 * 1024 };
#endif

struct chunk {
    struct chunk *next, **link;
    bool shared; /* it is in a lasting arena */
    bool is_own; /* it holds one block, and comes from malloc */
    alignas(max_align_t) char bytes[];
};

/* Guards the links between lasting chunks: threads take turns to grow a list in one thread's arena.
 */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void hold_links(bool shared)
{
    if (shared)
        pthread_mutex_lock(&lock);
}

static void free_links(bool shared)
{
    if (shared)
        pthread_mutex_unlock(&lock);
}

static void *checked(void *memory)
{
    if (!memory) {
        fputs("cushift: error: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

static void attach(struct chunk *chunk)
{
    *chunk->link = chunk;
    if (chunk->next)
        chunk->next->link = &chunk->next;
}

/* For a block that has a chunk to itself. */
static struct chunk *chunk_of(void *block)
{
    return (struct chunk *)((char *)block - offsetof(struct chunk, bytes));
}

static char *add_chunk(struct arena *arena, struct chunk *chunk, bool is_own)
{
    chunk->is_own = is_own;
    hold_links(chunk->shared = arena->is_lasting);
    chunk->next = arena->chunks;
    chunk->link = &arena->chunks;
    attach(chunk);
    free_links(arena->is_lasting);
    return chunk->bytes;
}

static size_t aligned(size_t size)
{
    return (size + alignof(void *) - 1) & ~(alignof(void *) - 1);
}

void *arena_alloc_raw(struct arena *arena, size_t size)
{
    if (size >= OWN_CHUNK)
        return add_chunk(arena, checked(malloc(sizeof(struct chunk) + size)), true);
    size = aligned(size);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        arena->next = add_chunk(arena, checked(pages_take()), false);
        arena->end = arena->next + PAGES_SIZE - sizeof(struct chunk);
    }
    arena->next += size;
    return arena->next - size;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(arena_alloc_raw(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *from, size_t size)
{
    return size ? memcpy(arena_alloc_raw(arena, size), from, size) : NULL;
}

void *arena_grow(struct arena *arena, void *block, size_t old_size, size_t new_size)
{
    if (old_size >= OWN_CHUNK) {
        hold_links(chunk_of(block)->shared);
        struct chunk *chunk = checked(realloc(chunk_of(block), sizeof *chunk + new_size));
        attach(chunk);
        free_links(chunk->shared);
        return chunk->bytes;
    }
    if (block && (char *)block + aligned(old_size) == arena->next && new_size < OWN_CHUNK &&
        aligned(new_size) <= (size_t)(arena->end - (char *)block)) {
        arena->next = (char *)block + aligned(new_size);
        return block;
    }
    void *larger = arena_alloc_raw(arena, new_size);
    return block ? memcpy(larger, block, old_size) : larger;
}

void arena_discard(void *block, size_t size)
{
    if (size < OWN_CHUNK)
        return;
    struct chunk *chunk = chunk_of(block);
    hold_links(chunk->shared);
    *chunk->link = chunk->next;
    if (chunk->next)
        chunk->next->link = chunk->link;
    free_links(chunk->shared);
    free(chunk);
}

void arena_release(struct arena *arena)
{
    for (struct chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        (chunk->is_own ? free : pages_give_back)(chunk);
    }
    *arena = (struct arena){0};
}

void arena_move(struct arena *to, const struct arena *from)
{
    *to = *from;
    if (to->chunks)
        to->chunks->link = &to->chunks;
}

void *list_grow(struct arena *arena, void *items, size_t *capacity, size_t item_size)
{
    size_t old = *capacity;

    *capacity = old ? 2 * old : 1;
    return arena_grow(arena, items, old * item_size, *capacity * item_size);
}

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *))
{
    size_t in_order = 1;

    /* Most lists are, and qsort would still compare each item several times. */
    for (const char *item = items; in_order < count && compare(item, item + item_size) <= 0;
         item += item_size)
        in_order++;
    if (in_order < count)
        qsort(items, count, item_size, compare);
}
