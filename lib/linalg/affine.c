#include "linalg/affine.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/product.h"

#include <string.h>

/* A task turns a piece of this size into doubles, and multiplies it while it is in cache. */
enum { PIECE_VALUES = 1 << 15, PIECE_COLUMNS = 256, LEAST_BLOCK_ROWS = 256 };
enum { BLOCK_VALUES = 1 << 20 };

struct job {
    const struct affine *map;
    struct matrix rows, result;
    size_t band;
};

size_t affine_block_rows(const struct affine *map)
{
    const size_t widest = size_max(affine_inputs(map), affine_outputs(map));
    const size_t narrowest = size_min(affine_inputs(map), affine_outputs(map));
    /* A block with no more rows than W has at most doubles the memory that W takes. */
    const size_t least = size_clamp(narrowest, 1, LEAST_BLOCK_ROWS);
    return size_clamp(BLOCK_VALUES / size_max(widest + narrowest, 1), least, 16384);
}

static void map_band(void *context, size_t index, size_t worker)
{
    (void)worker;
    const struct job *job = context;
    const struct affine *map = job->map;
    const struct matrix rows = matrix_block(job->rows, index * job->band, job->band);
    const struct matrix result = matrix_block(job->result, index * job->band, job->band);
    const enum vectors inputs = map->weights_as == AS_IS ? OF_COLUMNS : OF_ROWS;
    for (size_t i = 0; i < result.rows; i++)
        if (map->bias)
            memcpy(matrix_reals(result, i), map->bias, result.columns * sizeof(double));
        else
            memset(matrix_reals(result, i), 0, result.columns * sizeof(double));

    const size_t step = size_pieces(rows.columns, size_pieces(rows.columns, PIECE_COLUMNS));
    double values[PIECE_VALUES];
    for (size_t first = 0; first < rows.columns; first += step) {
        const struct matrix part = vectors_block(rows, OF_COLUMNS, first, step);
        const struct matrix piece = matrix_view(values, part.rows, part.columns, ELEMENT_F64);
        matrix_subtract(piece, part, map->centre ? map->centre + first : NULL);
        multiply_add(result, 1, piece, AS_IS, vectors_block(map->weights, inputs, first, step),
                     inputs == OF_COLUMNS ? TRANSPOSED : AS_IS);
    }
}

struct matrix affine_apply(const struct affine *map, struct matrix rows,
                           struct matrix_buffer *result)
{
    struct job job = {map, rows,
                      matrix_buffer_shape(result, rows.rows, affine_outputs(map), ELEMENT_F64),
                      PIECE_VALUES / size_clamp(rows.columns, 1, PIECE_COLUMNS)};
    const size_t bands = size_pieces(rows.rows, job.band);
    /* One band shares its products among the threads; several come out even among them. */
    if (bands > 1)
        job.band = size_pieces(rows.rows, size_round_up(bands, parallel_workers(bands)));
    parallel_for(size_pieces(rows.rows, job.band), map_band, &job);
    return job.result;
}
