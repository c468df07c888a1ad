/* The map z = W (x - centre) + bias, of each row of a block. */
#ifndef LINALG_AFFINE_H
#define LINALG_AFFINE_H

#include "linalg/multiply.h"

/* It borrows its parts. A NULL centre or bias is zero. */
struct affine {
    struct matrix weights;       /* doubles: a row for each output... */
    enum orientation weights_as; /* ...or, if TRANSPOSED, a row for each input */
    const double *centre, *bias;
};

static inline size_t affine_inputs(const struct affine *map)
{
    return map->weights_as == AS_IS ? map->weights.columns : map->weights.rows;
}

static inline size_t affine_outputs(const struct affine *map)
{
    return map->weights_as == AS_IS ? map->weights.rows : map->weights.columns;
}

/* A good count of rows for a block: enough to pay for reading W, in bounded memory. */
size_t affine_block_rows(const struct affine *map);

/* Rows of any type; the result is in `result`. */
struct matrix affine_apply(const struct affine *map, struct matrix rows,
                           struct matrix_buffer *result);

#endif
