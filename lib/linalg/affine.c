#include "linalg/affine.h"

#include "base/memory.h"
#include "linalg/deviations.h"

enum { BLOCK_VALUES = 1 << 20, LEAST_BLOCK_ROWS = 256 };

size_t affine_block_rows(const struct affine *map)
{
    const size_t widest = size_max(affine_inputs(map), affine_outputs(map));
    const size_t narrowest = size_min(affine_inputs(map), affine_outputs(map));
    /* With no more rows than the short side of W, a block is no larger than W. */
    const size_t least = size_clamp(narrowest, 1, LEAST_BLOCK_ROWS);
    return size_clamp(BLOCK_VALUES / size_max(widest + narrowest, 1), least, 16384);
}

struct matrix affine_apply(const struct affine *map, struct matrix rows,
                           struct matrix_buffer *result)
{
    const struct matrix to =
        matrix_buffer_shape(result, rows.rows, affine_outputs(map), ELEMENT_F64);
    deviations_times(to, (struct deviations){rows, {.centre = map->centre}}, map->weights,
                     map->weights_as == AS_IS ? TRANSPOSED : AS_IS, map->bias);
    return to;
}
