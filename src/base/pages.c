#include "base/pages.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, KEPT_BY_THREAD = 8 };

struct spare {
    struct spare *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct spare *common;
static char *uncut, *uncut_end;

/* Most arenas live for a moment, and these spare them the lock. */
static _Thread_local void *own[KEPT_BY_THREAD];
static _Thread_local unsigned own_count;
static pthread_key_t thread_end;

static void give_to_all(struct spare *block)
{
    pthread_mutex_lock(&lock);
    block->next = common;
    common = block;
    pthread_mutex_unlock(&lock);
}

static void give_up_own(void *unused)
{
    (void)unused;
    while (own_count)
        give_to_all(own[--own_count]);
}

static void create_key(void)
{
    pthread_key_create(&thread_end, give_up_own);
}

static void *cut(void)
{
    if (uncut == uncut_end) {
        char *page = aligned_alloc(HUGE_PAGE, HUGE_PAGE);

        if (!page)
            return NULL;
        madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
        uncut_end = (uncut = page) + HUGE_PAGE;
    }
    uncut += PAGES_SIZE;
    return uncut - PAGES_SIZE;
}

void *pages_take(void)
{
    if (own_count)
        return own[--own_count];
    pthread_mutex_lock(&lock);
    void *block = common ? common : cut();
    common = common ? common->next : NULL;
    pthread_mutex_unlock(&lock);
    return block;
}

void pages_give_back(void *block)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    if (!own_count) {
        pthread_once(&once, create_key);
        pthread_setspecific(thread_end, own);
    }
    if (own_count < KEPT_BY_THREAD)
        own[own_count++] = block;
    else
        give_to_all(block);
}
