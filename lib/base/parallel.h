/* A pool of threads that share out numbered tasks. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MOST_THREADS = 64 };

/* `worker` is below parallel_threads(), and no two running tasks share it: it indexes scratch. */
typedef void parallel_task(void *context, size_t index, size_t worker);

/* The default is OMP_NUM_THREADS, or else the CPUs that the process may use. */
void parallel_set_threads(size_t count);
size_t parallel_threads(void);

/*
 * Runs tasks 0 to count - 1, and returns when all are done. Inside a task it is a plain loop.
 * Cut work by its shape, never by the thread count, so that results do not depend on it.
 */
void parallel_for(size_t count, parallel_task *task, void *context);

/* How many workers a parallel_for of `count` tasks would use from here. */
size_t parallel_workers(size_t count);

#endif
