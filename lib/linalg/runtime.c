#include "linalg/runtime.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/resources.h"
#include "cli/cli.h"

#include <limits.h>
#include <sched.h>

/* OpenBLAS maps a buffer of 128 MiB for each thread in it; the rest is for that thread's stack. */
enum { BUFFER_BYTES = 140 * MEBIBYTE };
static const double LEAST_THREADED_OPERATIONS = 1e9;

/* The libraries export these, but declare them in no public header. */
void LAPACKE_xerbla(const char *name, lapack_int info);
void *blas_memory_alloc(int position);
void blas_memory_free(void *buffer);

static cpu_set_t allowed_cpus;
static bool narrowed;
static size_t factoring_threads;

/* OpenBLAS starts a worker for each CPU that it sees as it loads, so it is shown one. */
static void narrow_affinity(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    narrowed = sched_getaffinity(0, sizeof allowed_cpus, &allowed_cpus) == 0 &&
               sched_setaffinity(0, sizeof one, &one) == 0;
}

__attribute__((used, section(".preinit_array"))) static void (*const before_libraries)(void) =
    narrow_affinity;

/* Where it cannot map a buffer OpenBLAS retries for ever, so under ulimit -v we map them first. */
static void prepare(void)
{
    const size_t space = resources_address_space();
    factoring_threads = parallel_threads();
    report_detail("BLAS kernel: %s", openblas_get_corename());
    if (space == SIZE_MAX)
        return;
    if (space < BUFFER_BYTES)
        fail("out of memory: OpenBLAS needs %d MiB of address space, and ulimit leaves %zu",
             BUFFER_BYTES / MEBIBYTE, space / MEBIBYTE);
    /* At most a third goes to buffers: one for each of our threads, and none for workers of its
     * own. */
    const size_t affordable = size_max(space / 3 / BUFFER_BYTES, 1);
    parallel_set_threads(size_min(parallel_threads(), affordable));
    factoring_threads = 1;
    void *buffers[PARALLEL_MOST_THREADS];
    const size_t count = parallel_threads();
    for (size_t i = 0; i < count; i++)
        buffers[i] = blas_memory_alloc(0);
    for (size_t i = 0; i < count; i++)
        blas_memory_free(buffers[i]);
}

__attribute__((constructor)) static void after_libraries(void)
{
    if (narrowed)
        sched_setaffinity(0, sizeof allowed_cpus, &allowed_cpus);
    openblas_set_num_threads(1);
    LAPACKE_set_nancheck(0);
    cli_before_work(prepare);
}

void runtime_begin_factoring(double operations)
{
    if (operations >= LEAST_THREADED_OPERATIONS && parallel_workers(2) > 1)
        openblas_set_num_threads((int)factoring_threads);
}

void runtime_end_factoring(void)
{
    if (parallel_workers(2) > 1)
        openblas_set_num_threads(1);
}

void runtime_check(int info, const char *routine)
{
    if (info == LAPACK_WORK_MEMORY_ERROR)
        fail("out of memory, in %s", routine);
    if (info != 0)
        fail("LAPACK's %s failed with code %d", routine, info);
}

/* LAPACKE would print its complaint on standard output; runtime_check makes ours. */
void LAPACKE_xerbla(const char *name, lapack_int info)
{
    (void)name;
    (void)info;
}

int blas_int(size_t size)
{
    if (size > INT_MAX)
        fail("a matrix with a side of %zu is past the limit of %d", size, INT_MAX);
    return (int)size;
}

int blas_stride(struct matrix m)
{
    return blas_int(size_max(m.stride, 1));
}
