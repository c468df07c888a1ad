#include "pca/slabs.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { AMPLE_WIDTH = 512, TASK_VALUES = 1 << 16, AMPLE_READ_BYTES = 1 << 16 };

struct job {
    const struct slabs *slabs;
    struct matrix to, from;
    size_t first_column, band;
};

size_t slabs_total(const struct slabs *slabs)
{
    return slabs->of == OF_ROWS ? slabs->store->rows : slabs->store->columns;
}

size_t slabs_fit(struct slabs *slabs, size_t memory)
{
    const struct store *store = slabs->store;
    const size_t length = slabs->of == OF_ROWS ? store->columns : store->rows;
    const size_t size = element_size(store->type);
    slabs->width = size_clamp(memory / 2 / (length * sizeof(double)), 1, AMPLE_WIDTH);
    /* Columns on disk take a read for each row, so more of them are read at once. */
    const size_t ample = slabs->of == OF_COLUMNS ? AMPLE_READ_BYTES / size : AMPLE_WIDTH;
    const size_t readable =
        size_min(size_min(memory / 2 / (length * size), ample), slabs_total(slabs));
    slabs->stored_width = size_max(readable / slabs->width, 1) * slabs->width;
    return length * (slabs->width * sizeof(double) + slabs->stored_width * size);
}

struct matrix slabs_stored(struct slabs *slabs, size_t first)
{
    return (slabs->of == OF_ROWS ? store_rows : store_columns)(slabs->store, first,
                                                               slabs->stored_width, &slabs->stored);
}

static void deviate_band(void *context, size_t index, size_t worker)
{
    (void)worker;
    const struct job *job = context;
    const struct slabs *slabs = job->slabs;
    const struct matrix to = matrix_block(job->to, index * job->band, job->band);
    matrix_subtract(to, matrix_block(job->from, index * job->band, job->band),
                    slabs->mean + job->first_column);
    if (slabs->remainder)
        matrix_subtract(to, to, slabs->remainder + job->first_column);
    for (size_t i = 0; slabs->scale && i < to.rows; i++)
        for (size_t j = 0; j < to.columns; j++)
            matrix_reals(to, i)[j] /= slabs->scale[job->first_column + j];
}

struct matrix slabs_deviations(struct slabs *slabs, size_t first)
{
    if (first % slabs->stored_width == 0)
        slabs->current = slabs_stored(slabs, first);
    const struct matrix from =
        vectors_block(slabs->current, slabs->of, first % slabs->stored_width, slabs->width);
    struct job job = {
        slabs, matrix_buffer_shape(&slabs->deviations, from.rows, from.columns, ELEMENT_F64), from,
        slabs->of == OF_COLUMNS ? first : 0, size_pieces(TASK_VALUES, from.columns)};
    parallel_for(size_pieces(from.rows, job.band), deviate_band, &job);
    return job.to;
}

void slabs_free(struct slabs *slabs)
{
    matrix_buffer_free(&slabs->stored);
    matrix_buffer_free(&slabs->deviations);
}
