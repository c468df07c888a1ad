/* The functions of matrix.h that move values about. Large matrices take all threads. */
#include "matrix/matrix.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "kernel/spaced.h"

#include <string.h>

enum { TASK_BYTES = 256 * 1024, TILE_BYTES = 64, TILE_ROWS = 8 };

struct job {
    struct matrix to, from;
    size_t band; /* rows of `from` in a task */
    size_t to_step, from_step, count;
};

static void run_in_bands(parallel_task *task, struct job job)
{
    const size_t row_bytes = size_max(job.count * element_size(job.from.type), 1);
    job.band = size_round_up(size_pieces(TASK_BYTES, row_bytes), TILE_BYTES);
    parallel_for(size_pieces(job.from.rows, job.band), task, &job);
}

/* Inlined with a constant size, so that each memcpy is one move. */
static inline void transpose_tiles(struct matrix to, struct matrix from, size_t size)
{
    const size_t side = TILE_BYTES / size;
    for (size_t left = 0; left < from.columns; left += side)
        for (size_t top = 0; top < from.rows; top += TILE_ROWS) {
            const size_t right = size_min(left + side, from.columns);
            const size_t bottom = size_min(top + TILE_ROWS, from.rows);
            for (size_t j = left; j < right; j++)
#pragma GCC unroll 8
                for (size_t i = top; i < bottom; i++)
                    memcpy((char *)to.data + (j * to.stride + i) * size,
                           (const char *)from.data + (i * from.stride + j) * size, size);
        }
}

static void transpose_band(void *context, size_t index)
{
    const struct job *job = context;
    const struct matrix from = matrix_block(job->from, index * job->band, job->band);
    const struct matrix to = matrix_columns(job->to, index * job->band, from.rows);
    if (from.type == ELEMENT_U8)
        transpose_tiles(to, from, sizeof(uint8_t));
    else if (from.type == ELEMENT_U16)
        transpose_tiles(to, from, sizeof(uint16_t));
    else
        transpose_tiles(to, from, sizeof(double));
}

void matrix_transpose(struct matrix to, struct matrix from)
{
    run_in_bands(transpose_band, (struct job){.to = to, .from = from, .count = from.columns});
}

static void copy_spaced_band(void *context, size_t index)
{
    const struct job *job = context;
    for (size_t i = index * job->band; i < size_min((index + 1) * job->band, job->from.rows); i++)
        spaced_copy(matrix_row(job->to, i), job->to_step, matrix_row(job->from, i), job->from_step,
                    job->count, element_size(job->from.type));
}

void matrix_take_plane(struct matrix plane, struct matrix image, size_t index)
{
    run_in_bands(copy_spaced_band,
                 (struct job){plane, matrix_columns(image, index, 1), .to_step = 1,
                              .from_step = image.columns / plane.columns, .count = plane.columns});
}

void matrix_put_plane(struct matrix image, struct matrix plane, size_t index)
{
    run_in_bands(copy_spaced_band, (struct job){matrix_columns(image, index, 1), plane,
                                                .to_step = image.columns / plane.columns,
                                                .from_step = 1, .count = plane.columns});
}
