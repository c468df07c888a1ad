#include "matrix/matrix.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "kernel/convert.h"
#include "kernel/cpu.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = MEBIBYTE, MOST_BLOCK_ROWS = 16384, CLEARED_VALUES = 1 << 18 };

enum { SHORT_ROW_BYTES = 512, ROWS_AHEAD = 8 };

struct matrix matrix_new(size_t rows, size_t columns, enum element type)
{
    void *data = allocate(size_multiply(rows, columns), element_size(type));
    return matrix_view(data, rows, columns, type);
}

struct matrix matrix_zeros(size_t rows, size_t columns)
{
    void *data = allocate_zeroed(size_multiply(rows, columns), sizeof(double));
    return matrix_view(data, rows, columns, ELEMENT_F64);
}

static void clear_block(void *context, size_t index)
{
    const struct matrix all = *(const struct matrix *)context;
    const struct matrix block = matrix_block(all, index * CLEARED_VALUES, CLEARED_VALUES);
    memset(block.data, 0, block.rows * sizeof(double));
}

struct matrix matrix_cleared(size_t rows, size_t columns)
{
    const struct matrix zeros = matrix_new(rows, columns, ELEMENT_F64);
    struct matrix column = matrix_view(zeros.data, rows * columns, 1, ELEMENT_F64);
    parallel_for(size_pieces(column.rows, CLEARED_VALUES), clear_block, &column);
    return zeros;
}

struct matrix matrix_clone(struct matrix from, enum element type)
{
    const struct matrix to = matrix_new(from.rows, from.columns, type);
    matrix_copy(to, from);
    return to;
}

struct matrix matrix_transposed(struct matrix from)
{
    const struct matrix to = matrix_new(from.columns, from.rows, from.type);
    matrix_transpose(to, from);
    return to;
}

void matrix_free(struct matrix m)
{
    free(m.data);
}

/* Rows with no gaps between them are one long row, which spares narrow matrices a call a row. */
static struct matrix joined(struct matrix m)
{
    if (m.stride != m.columns || m.rows == 0)
        return m;
    return matrix_view(m.data, 1, m.rows * m.columns, m.type);
}

static void prefetch(const char *bytes, size_t count)
{
    for (size_t j = 0; j < count + CACHE_LINE - 1; j += CACHE_LINE)
        __builtin_prefetch(bytes + j);
}

void matrix_subtract(struct matrix to, struct matrix from, const double *offset)
{
    const size_t bytes = from.columns * element_size(from.type);
    /* The CPU does not foresee short rows that lie apart. */
    const bool scattered = bytes <= SHORT_ROW_BYTES && from.stride > from.columns;
    for (size_t i = 0; i < from.rows; i++) {
        if (scattered && i + ROWS_AHEAD < from.rows)
            prefetch(matrix_row(from, i + ROWS_AHEAD), bytes);
        if (from.type == ELEMENT_U8)
            convert_u8_to_f64(matrix_reals(to, i), matrix_row(from, i), offset, from.columns);
        else if (from.type == ELEMENT_U16)
            convert_u16_to_f64(matrix_reals(to, i), matrix_row(from, i), offset, from.columns);
        else
            convert_f64_to_f64(matrix_reals(to, i), matrix_row(from, i), offset, from.columns);
    }
}

static void copy_row_to_integers(struct matrix to, struct matrix from, size_t row)
{
    uint8_t *bytes = matrix_row(to, row);
    uint16_t *words = matrix_row(to, row);
    if (from.type == ELEMENT_F64 && to.type == ELEMENT_U8) {
        convert_f64_to_u8(bytes, matrix_reals(from, row), UINT8_MAX, from.columns);
    } else if (from.type == ELEMENT_F64) {
        convert_f64_to_u16(words, matrix_reals(from, row), UINT16_MAX, from.columns);
    } else if (from.type == ELEMENT_U8) {
        const uint8_t *narrow = matrix_row(from, row);
        for (size_t j = 0; j < from.columns; j++)
            words[j] = narrow[j];
    } else {
        const uint16_t *wide = matrix_row(from, row);
        for (size_t j = 0; j < from.columns; j++)
            bytes[j] = wide[j] < UINT8_MAX ? (uint8_t)wide[j] : UINT8_MAX;
    }
}

void matrix_copy(struct matrix to, struct matrix from)
{
    if (to.stride == to.columns && from.stride == from.columns) {
        to = joined(to);
        from = joined(from);
    }
    if (to.type == from.type)
        for (size_t i = 0; i < from.rows; i++)
            memmove(matrix_row(to, i), matrix_row(from, i), from.columns * element_size(to.type));
    else if (to.type == ELEMENT_F64)
        matrix_subtract(to, from, NULL);
    else
        for (size_t i = 0; i < from.rows; i++)
            copy_row_to_integers(to, from, i);
}

void matrix_fill(struct matrix m, double value)
{
    for (size_t i = 0; i < m.rows; i++)
        for (size_t j = 0; j < m.columns; j++)
            matrix_reals(m, i)[j] = value;
}

void matrix_scale(struct matrix m, double factor)
{
    for (size_t i = 0; i < m.rows; i++)
        for (size_t j = 0; j < m.columns; j++)
            matrix_reals(m, i)[j] *= factor;
}

bool matrix_holds_bytes(struct matrix m)
{
    if (m.type != ELEMENT_F64)
        return m.type == ELEMENT_U8 || matrix_largest(m) <= UINT8_MAX;
    for (size_t i = 0; i < m.rows; i++)
        for (size_t j = 0; j < m.columns; j++) {
            const double value = matrix_reals(m, i)[j];
            if (!(value >= 0 && value <= UINT8_MAX) || value != (uint8_t)value)
                return false;
        }
    return true;
}

double matrix_largest(struct matrix m)
{
    double largest = 0;
    m = joined(m);
    for (size_t i = 0; i < m.rows && isfinite(largest); i++) {
        const void *row = matrix_row(m, i);
        const double here = m.type == ELEMENT_F64  ? convert_largest_f64(row, m.columns)
                            : m.type == ELEMENT_U8 ? convert_largest_u8(row, m.columns)
                                                   : convert_largest_u16(row, m.columns);
        largest = here <= largest ? largest : here;
    }
    return largest;
}

struct bounds matrix_bounds(struct matrix m)
{
    struct bounds bounds = {INFINITY, -INFINITY};
    for (size_t i = 0; i < m.rows; i++)
        for (size_t j = 0; j < m.columns; j++) {
            const double value = matrix_get(m, i, j);
            bounds.low = value < bounds.low ? value : bounds.low;
            bounds.high = value > bounds.high ? value : bounds.high;
        }
    return bounds;
}

size_t matrix_block_rows(size_t columns, enum element type)
{
    return size_clamp(BLOCK_BYTES / size_max(columns * element_size(type), 1), 1, MOST_BLOCK_ROWS);
}

struct matrix matrix_buffer_shape(struct matrix_buffer *buffer, size_t rows, size_t columns,
                                  enum element type)
{
    const size_t bytes = size_multiply(size_multiply(rows, columns), element_size(type));
    void *data = reserve(buffer->matrix.data, &buffer->capacity, bytes, 1);
    return buffer->matrix = matrix_view(data, rows, columns, type);
}

struct matrix matrix_packed(struct matrix m, enum element type, struct matrix_buffer *scratch)
{
    if (m.type == type && m.stride == m.columns)
        return m;
    matrix_copy(matrix_buffer_shape(scratch, m.rows, m.columns, type), m);
    return scratch->matrix;
}

struct matrix matrix_narrowed(struct matrix m, struct matrix_buffer *scratch)
{
    return m.type != ELEMENT_U8 && matrix_holds_bytes(m) ? matrix_packed(m, ELEMENT_U8, scratch)
                                                         : m;
}

struct matrix matrix_rescaled(struct matrix m, unsigned from, unsigned to,
                              struct matrix_buffer *scratch)
{
    if (!from || !to || from == to)
        return m;
    matrix_copy(matrix_buffer_shape(scratch, m.rows, m.columns, ELEMENT_F64), m);
    /* Multiplying first keeps whole results exact. */
    double *values = scratch->matrix.data;
    for (size_t i = 0; i < m.rows * m.columns; i++)
        values[i] = values[i] * to / from;
    return scratch->matrix;
}

void matrix_buffer_append(struct matrix_buffer *buffer, struct matrix rows)
{
    const struct matrix held = buffer->matrix;
    enum element type = held.rows ? held.type : rows.type;
    if (rows.type > type) {
        struct matrix_buffer wider = {0};
        type = rows.type;
        matrix_copy(matrix_buffer_shape(&wider, held.rows, held.columns, type), held);
        matrix_buffer_free(buffer);
        *buffer = wider;
    }
    /* Reshaping keeps the bytes, and so the rows, that are there. */
    const struct matrix all =
        matrix_buffer_shape(buffer, held.rows + rows.rows, rows.columns, type);
    matrix_copy(matrix_rows(all, held.rows, rows.rows), rows);
}

void matrix_buffer_free(struct matrix_buffer *buffer)
{
    matrix_free(buffer->matrix);
    *buffer = (struct matrix_buffer){0};
}
