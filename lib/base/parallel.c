#include "base/parallel.h"

#include "base/counts.h"
#include "base/memory.h"
#include "base/resources.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>

/* Waking a sleeping thread costs about as much as this many yields. */
enum { YIELDS_BEFORE_SLEEP = 400, STACK_BYTES = 2 * MEBIBYTE, MOST_NESTING = 16 };

static struct {
    size_t threads, helpers;
    sem_t start[PARALLEL_MOST_THREADS], finished;
    parallel_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} pool;

static _Thread_local bool in_task, is_helper;

void parallel_set_threads(size_t count)
{
    pool.threads = size_clamp(count, 1, PARALLEL_MOST_THREADS);
}

size_t parallel_threads(void)
{
    if (!pool.threads) {
        const char *setting = getenv("OMP_NUM_THREADS");
        /* OpenMP allows a count for each level of nesting; the first is ours. */
        size_t levels[MOST_NESTING];
        const bool given = setting && counts_parse(setting, ',', levels, MOST_NESTING) && *levels;
        parallel_set_threads(given ? *levels : resources_cpus());
    }
    return pool.threads;
}

size_t parallel_workers(size_t count)
{
    return in_task ? 1 : size_clamp(count, 1, parallel_threads());
}

bool parallel_is_main(void)
{
    return !is_helper;
}

static void await(sem_t *semaphore)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (sem_trywait(semaphore) == 0)
            return;
        sched_yield();
    }
    while (sem_wait(semaphore) != 0)
        continue;
}

static void take_tasks(void)
{
    in_task = true;
    for (size_t index; (index = atomic_fetch_add(&pool.next, 1)) < pool.count;)
        pool.task(pool.context, index);
    in_task = false;
}

static void *help(void *start)
{
    is_helper = true;
    for (;;) {
        await(start);
        take_tasks();
        sem_post(&pool.finished);
    }
    return NULL;
}

/* Where the system grants no more threads, those that we have do the work. */
static bool add_helper(void)
{
    sem_t *start = &pool.start[pool.helpers + 1];
    pthread_attr_t attributes;
    pthread_t thread;
    if (pool.helpers == 0)
        sem_init(&pool.finished, 0, 0);
    sem_init(start, 0, 0);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool started = pthread_create(&thread, &attributes, help, start) == 0;
    pthread_attr_destroy(&attributes);
    pool.helpers += started;
    return started;
}

void parallel_for(size_t count, parallel_task *task, void *context)
{
    size_t helpers = parallel_workers(count) - 1;
    if (helpers == 0) {
        for (size_t index = 0; index < count; index++)
            task(context, index);
        return;
    }
    while (pool.helpers < helpers && add_helper())
        continue;
    helpers = size_min(helpers, pool.helpers);
    pool.task = task;
    pool.context = context;
    pool.count = count;
    atomic_store(&pool.next, 0);
    for (size_t i = 1; i <= helpers; i++)
        sem_post(&pool.start[i]);
    take_tasks();
    /* A helper that has not woken yet is called off, not waited for. */
    for (size_t i = 1; i <= helpers; i++)
        if (sem_trywait(&pool.start[i]) != 0)
            await(&pool.finished);
}
