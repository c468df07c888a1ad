#include "linalg/product.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/product_job.h"

enum { MIRROR_BAND = 64 };

static void run(struct product_job job)
{
    if (job.left.type != ELEMENT_U8 || job.right.type != ELEMENT_U8)
        product_by_doubles(job);
    else if (tile_best())
        product_by_tiles(job, tile_best());
    else
        product_by_floats(job);
}

void product_add(struct matrix sums, struct matrix left, struct matrix right, enum vectors of)
{
    run((struct product_job){sums, left, right, of, false});
}

void product_add_lower(struct matrix sums, struct matrix data, enum vectors of)
{
    run((struct product_job){sums, data, data, of, true});
}

static void mirror_band(void *context, size_t index)
{
    const struct matrix sums = *(const struct matrix *)context;
    const size_t first = index * MIRROR_BAND;
    const struct matrix band = matrix_block(sums, first, MIRROR_BAND);
    matrix_transpose(matrix_columns(matrix_rows(sums, 0, first), first, band.rows),
                     matrix_columns(band, 0, first));
    for (size_t i = first; i < first + band.rows; i++)
        for (size_t j = first; j < i; j++)
            matrix_reals(sums, j)[i] = matrix_reals(sums, i)[j];
}

void product_mirror(struct matrix sums)
{
    parallel_for(size_pieces(sums.rows, MIRROR_BAND), mirror_band, &sums);
}

struct matrix product_gram(struct matrix data, enum vectors of)
{
    const struct matrix gram = matrix_cleared(vectors_count(data, of), vectors_count(data, of));
    product_add_lower(gram, data, of);
    product_mirror(gram);
    return gram;
}

const char *product_kernel_name(enum element type)
{
    if (type != ELEMENT_U8)
        return "double";
    return cpu_level_name(tile_best() ? tile_best()->level : CPU_PORTABLE);
}
