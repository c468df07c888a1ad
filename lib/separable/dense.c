#include "separable/stage.h"

#include "base/memory.h"
#include "linalg/affine.h"

struct dense {
    struct stage base, *from;
    struct matrix factor;
    size_t rows_out;
    struct matrix_buffer taken, mapped, result;
};

static struct matrix read_right(struct stage *base, size_t count)
{
    struct dense *stage = (struct dense *)base;
    const struct affine map = {.weights = stage->factor};
    const struct matrix rows = stage->from->read(stage->from, count);
    matrix_buffer_shape(&stage->result, count, stage_columns(base), ELEMENT_F64);
    matrix_buffer_shape(&stage->taken, count, stage->from->width, rows.type);
    for (size_t c = 0; c < base->depth; c++) {
        matrix_take_plane(stage->taken.matrix, rows, c);
        matrix_put_plane(stage->result.matrix,
                         affine_apply(&map, stage->taken.matrix, &stage->mapped), c);
    }
    return stage->result.matrix;
}

/* B mixes whole rows, so it needs all of them, and need not know of planes. */
static struct matrix read_left(struct stage *base, size_t count)
{
    struct dense *stage = (struct dense *)base;
    const size_t height = stage->from->height;
    const size_t columns = stage_columns(base);
    const size_t step = size_max(count, matrix_block_rows(columns, ELEMENT_F64));
    for (size_t done; (done = stage->taken.matrix.rows) < height;) {
        const struct matrix rows = stage->from->read(stage->from, size_min(step, height - done));
        matrix_buffer_append(&stage->taken, matrix_packed(rows, ELEMENT_F64, &stage->mapped));
    }
    multiply(matrix_buffer_shape(&stage->result, count, columns, ELEMENT_F64),
             matrix_rows(stage->factor, stage->rows_out, count), AS_IS, stage->taken.matrix, AS_IS);
    stage->rows_out += count;
    return stage->result.matrix;
}

static void close_stage(struct stage *base)
{
    struct dense *stage = (struct dense *)base;
    stage->from->close(stage->from);
    matrix_buffer_free(&stage->taken);
    matrix_buffer_free(&stage->mapped);
    matrix_buffer_free(&stage->result);
    free(stage);
}

static struct stage *open_stage(struct stage base, struct stage *from, struct matrix factor)
{
    struct dense *stage = allocate(1, sizeof *stage);
    *stage = (struct dense){.base = base, .from = from, .factor = factor};
    return &stage->base;
}

struct stage *stage_multiply_right(struct stage *from, struct matrix a)
{
    return open_stage((struct stage){a.rows, from->height, from->depth, read_right, close_stage},
                      from, a);
}

struct stage *stage_multiply_left(struct stage *from, struct matrix b)
{
    return open_stage((struct stage){from->width, b.rows, from->depth, read_left, close_stage},
                      from, b);
}
