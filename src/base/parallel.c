#include "base/parallel.h"
#include "base/lifetime.h"
#include "base/process.h"
#include "base/sink.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct task_queue {
    parallel_task *task;
    void *context;
    size_t count;
    struct lifetime *lifetime;
    struct sink *sink;
    size_t parts;
    atomic_size_t *taken; /* of each part */
    atomic_uint workers;
};

static unsigned job_limit = 1;
static _Thread_local bool in_task;

void parallel_set_jobs(unsigned jobs)
{
    cpu_set_t usable;

    if (!jobs && sched_getaffinity(0, sizeof usable, &usable) == 0)
        jobs = (unsigned)CPU_COUNT(&usable);
    job_limit = MAX(jobs, 1);
}

unsigned parallel_jobs(void)
{
    return job_limit;
}

static void *work(void *argument)
{
    struct task_queue *batch = argument;
    unsigned worker = batch->workers++;
    bool nested = in_task;

    lifetime_enter(batch->lifetime);
    sink_use(batch->sink);
    in_task = true;
    /* Neighbouring items need the same things, so each worker starts in a part of its own. */
    for (size_t turn = 0; turn < batch->parts; turn++) {
        const size_t part = (worker + turn) % batch->parts,
                     start = batch->count * part / batch->parts,
                     end = batch->count * (part + 1) / batch->parts;

        for (size_t index; !interrupted() && (index = start + batch->taken[part]++) < end;)
            batch->task(batch->context, index, worker);
    }
    in_task = nested;
    return NULL;
}

void parallel_for(size_t count, parallel_task *task, void *context)
{
    struct task_queue batch = {task, context, count, lifetime_current(), .sink = sink_current()};
    size_t wanted = in_task ? 1 : MIN(count, job_limit), started = 0;
    pthread_t *threads = NEW_ARRAY(lasting(), pthread_t, wanted);

    batch.parts = wanted;
    batch.taken = NEW_ARRAY(lasting(), atomic_size_t, wanted);
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &batch) == 0)
        started++;
    work(&batch);
    while (started)
        pthread_join(threads[--started], NULL);
}
