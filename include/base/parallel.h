/* parallel.h - one function over many items, on several threads. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

/* Fills an empty atomic pointer. The first thread's value stays, as others may be walking it. */
#define SET_ONCE(slot, value)                                                                      \
    atomic_compare_exchange_strong(&(slot), &(__typeof__(value)){0}, value)

/* `worker` is below parallel_jobs(), and no two calls with the same one run at once. */
typedef void parallel_task(void *context, size_t index, unsigned worker);

/* 0 stands for the number of processors. */
void parallel_set_jobs(unsigned jobs);
unsigned parallel_jobs(void);
/* Returns when all are done, or early after an interrupt. Inside a task it runs serially. */
void parallel_for(size_t count, parallel_task *task, void *context);
