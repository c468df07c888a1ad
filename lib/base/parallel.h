/* A pool of threads that share out numbered tasks. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

enum { PARALLEL_MOST_THREADS = 64 };

typedef void parallel_task(void *context, size_t index);

/* The default is OMP_NUM_THREADS, or else the CPUs that the process may use. */
void parallel_set_threads(size_t count);
size_t parallel_threads(void);

/*
 * Runs tasks 0 to count - 1, and returns when all are done. Inside a task it is a plain loop.
 * No result may depend on which thread takes a task. Cutting work by the count of threads may
 * change the last bits of real sums, but never an exact one.
 */
void parallel_for(size_t count, parallel_task *task, void *context);

/* How many workers a parallel_for of `count` tasks would use from here. */
size_t parallel_workers(size_t count);

/* Whether this is the thread that the program began in. */
bool parallel_is_main(void);

#endif
