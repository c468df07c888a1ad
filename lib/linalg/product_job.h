/* One product, as product.c hands it to the path that suits its type and the CPU. */
#ifndef LINALG_PRODUCT_JOB_H
#define LINALG_PRODUCT_JOB_H

#include "kernel/tile.h"
#include "linalg/product.h"

struct product_job {
    struct matrix sums, left, right;
    enum vectors of;
    bool lower; /* `right` is `left`, and only the lower triangle is wanted */
};

/* The job for at most `most` samples of each vector, from `first` on. */
static inline struct product_job product_slab(struct product_job job, size_t first, size_t most)
{
    job.left = vectors_block(job.left, vectors_other(job.of), first, most);
    job.right = vectors_block(job.right, vectors_other(job.of), first, most);
    return job;
}

void product_by_tiles(struct product_job job, const struct tile_kernel *kernel);
void product_by_floats(struct product_job job);
void product_by_doubles(struct product_job job);

#endif
