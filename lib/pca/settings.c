#include "pca/settings.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/resources.h"

#include <float.h>
#include <malloc.h>

/* Libraries and buffers; OpenBLAS's panels for a thread; vectors as long as a row, and its text. */
enum { PROGRAM_BYTES = 20 * MEBIBYTE, THREAD_BYTES = 4 * MEBIBYTE, COLUMN_BYTES = 128 };

struct pca_settings pca_settings;

const struct option_spec pca_options[] = {
    COUNT('k', "rank", "N", &pca_settings.count, "keep N components (default: all)"),
    REAL(0, "variance", "F", &pca_settings.variance, DBL_MIN, 1,
         "keep the fewest components that hold this share of the variance"),
    FLAG(0, "scale", &pca_settings.scale, "divide each column by its standard deviation"),
    FLAG(0, "no-center", &pca_settings.uncentred, "do not subtract the mean"),
    BYTES(0, "memory", &pca_settings.memory,
          "use no more, such as 200M (default: half of what there is)"),
    FLAG(0, "partial", &pca_settings.partial, "write a partial fit, for pnmpca-merge"),
    {0},
};

size_t pca_usable_memory(const struct pca_settings *settings, size_t columns)
{
    const size_t allowed = resources_memory();
    /* The default leaves room for the rest of the pipe, and for the page cache. */
    const size_t bound = settings->memory
                             ? size_min(settings->memory, allowed)
                             : size_max(allowed / 2, size_min(allowed, 64 * (size_t)MEBIBYTE));
    parallel_set_threads(size_min(parallel_threads(), bound / 8 / THREAD_BYTES));
    const size_t own = PROGRAM_BYTES + parallel_threads() * THREAD_BYTES + columns * COLUMN_BYTES;
    if (bound < own + 4 * (size_t)MEBIBYTE)
        fail("%zu MiB of memory is too little: rows of %zu columns need at least %zu",
             bound / MEBIBYTE, columns, own / MEBIBYTE + 5);
    /* Else malloc keeps freed blocks of up to 32 MiB, which would count against the bound. */
    if (bound < 1024 * (size_t)MEBIBYTE)
        mallopt(M_MMAP_THRESHOLD, MEBIBYTE);
    return (bound - own) / 8 * 7;
}
