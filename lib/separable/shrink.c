#include "separable/stage.h"

#include "base/memory.h"

struct shrinking {
    struct stage base, *from;
    size_t across, down, rows_in;
    struct matrix_buffer row, sums, result;
};

/* Sums the next `count` rows down their columns. */
static const double *sum_down(struct shrinking *stage, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct matrix row = stage->from->read(stage->from, 1);
        const struct matrix sums = matrix_buffer_shape(&stage->sums, 1, row.columns, ELEMENT_F64);
        if (i == 0) {
            matrix_copy(sums, row);
            continue;
        }
        const double *values = matrix_packed(row, ELEMENT_F64, &stage->row).data;
        for (size_t j = 0; j < sums.columns; j++)
            matrix_reals(sums, 0)[j] += values[j];
    }
    stage->rows_in += count;
    return stage->sums.matrix.data;
}

static void shrink_row(struct shrinking *stage, double *out)
{
    const size_t depth = stage->base.depth;
    const size_t height = size_min(stage->down, stage->from->height - stage->rows_in);
    const double *sums = sum_down(stage, height);
    for (size_t left = 0; left < stage->from->width; left += stage->across) {
        const size_t width = size_min(stage->across, stage->from->width - left);
        for (size_t c = 0; c < depth; c++) {
            double sum = 0;
            for (size_t x = left; x < left + width; x++)
                sum += sums[x * depth + c];
            *out++ = sum / (double)(width * height);
        }
    }
}

static struct matrix read_rows(struct stage *base, size_t count)
{
    struct shrinking *stage = (struct shrinking *)base;
    matrix_buffer_shape(&stage->result, count, stage_columns(base), ELEMENT_F64);
    for (size_t i = 0; i < count; i++)
        shrink_row(stage, matrix_reals(stage->result.matrix, i));
    return stage->result.matrix;
}

static void close_stage(struct stage *base)
{
    struct shrinking *stage = (struct shrinking *)base;
    stage->from->close(stage->from);
    matrix_buffer_free(&stage->row);
    matrix_buffer_free(&stage->sums);
    matrix_buffer_free(&stage->result);
    free(stage);
}

struct stage *stage_shrink(struct stage *from, size_t across, size_t down)
{
    struct shrinking *stage = allocate(1, sizeof *stage);
    *stage = (struct shrinking){
        .base = {size_pieces(from->width, across), size_pieces(from->height, down), from->depth,
                 read_rows, close_stage},
        .from = from,
        .across = across,
        .down = down,
    };
    return &stage->base;
}
