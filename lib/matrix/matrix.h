/* A view of rows of numbers, in the type in which they are stored. Views are passed by value. */
#ifndef MATRIX_MATRIX_H
#define MATRIX_MATRIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In order of width: each holds every value of those before it. */
enum element { ELEMENT_U8, ELEMENT_U16, ELEMENT_F64 };

/* The most samples in an image, and columns in a row: BLAS counts in int. */
enum { MATRIX_MOST_COLUMNS = INT32_MAX };

struct matrix {
    void *data;
    size_t rows, columns;
    size_t stride; /* elements from one row to the next */
    enum element type;
};

static inline size_t element_size(enum element type)
{
    return type == ELEMENT_F64 ? sizeof(double) : type == ELEMENT_U16 ? sizeof(uint16_t) : 1;
}

static inline struct matrix matrix_view(void *data, size_t rows, size_t columns, enum element type)
{
    return (struct matrix){data, rows, columns, columns, type};
}

/* A vector as a matrix of one row. Nothing may write through the view of a const vector. */
static inline struct matrix matrix_of_vector(const double *vector, size_t length)
{
    return matrix_view((double *)vector, 1, length, ELEMENT_F64);
}

static inline void *matrix_row(struct matrix m, size_t row)
{
    return (char *)m.data + row * m.stride * element_size(m.type);
}

/* A row of a matrix of doubles. */
static inline double *matrix_reals(struct matrix m, size_t row)
{
    return (double *)m.data + row * m.stride;
}

static inline double matrix_get(struct matrix m, size_t row, size_t column)
{
    const size_t at = row * m.stride + column;
    if (m.type == ELEMENT_F64)
        return ((const double *)m.data)[at];
    return m.type == ELEMENT_U8 ? ((const uint8_t *)m.data)[at] : ((const uint16_t *)m.data)[at];
}

static inline struct matrix matrix_rows(struct matrix m, size_t first, size_t count)
{
    return (struct matrix){matrix_row(m, first), count, m.columns, m.stride, m.type};
}

static inline struct matrix matrix_columns(struct matrix m, size_t first, size_t count)
{
    void *data = (char *)m.data + first * element_size(m.type);
    return (struct matrix){data, m.rows, count, m.stride, m.type};
}

/* The rows from `first` on, but no more than `most`: the step of a loop over blocks. */
static inline struct matrix matrix_block(struct matrix m, size_t first, size_t most)
{
    return matrix_rows(m, first, m.rows - first < most ? m.rows - first : most);
}

/* These own their data, until matrix_free. */
struct matrix matrix_new(size_t rows, size_t columns, enum element type);
struct matrix matrix_clone(struct matrix from, enum element type);
struct matrix matrix_transposed(struct matrix from);
/* These zeros cost no memory until they are used, so a size that a file only claims is safe. */
struct matrix matrix_zeros(size_t rows, size_t columns);
/* These are written at once, which is quicker if all of them will be added to. */
struct matrix matrix_cleared(size_t rows, size_t columns);
void matrix_free(struct matrix m);

/* Copies between equal shapes, converting. Narrowing rounds to nearest, and clips. */
void matrix_copy(struct matrix to, struct matrix from);

/* Doubles `from` less `offset` in each row; a NULL offset is zero. `to` may be `from`. */
void matrix_subtract(struct matrix to, struct matrix from, const double *offset);

/* Between matrices of one type. */
void matrix_transpose(struct matrix to, struct matrix from);

/* Between one plane and an image of the same type whose rows interleave several. */
void matrix_take_plane(struct matrix plane, struct matrix image, size_t index);
void matrix_put_plane(struct matrix image, struct matrix plane, size_t index);

/* These work on doubles. */
void matrix_fill(struct matrix m, double value);
void matrix_scale(struct matrix m, double factor);

/* Whether every value is a whole number from 0 to 255. */
bool matrix_holds_bytes(struct matrix m);

/* The greatest magnitude; not finite if any value is not. */
double matrix_largest(struct matrix m);

struct bounds {
    double low, high;
};

/* The least and the greatest value. */
struct bounds matrix_bounds(struct matrix m);

/* How many rows make a block that is worth a call and still sits in cache. */
size_t matrix_block_rows(size_t columns, enum element type);

/* Storage that is reused from block to block. A zeroed buffer is empty. */
struct matrix_buffer {
    struct matrix matrix;
    size_t capacity; /* bytes */
};

/* Gives the buffer's matrix a new shape, and undefined values. */
struct matrix matrix_buffer_shape(struct matrix_buffer *buffer, size_t rows, size_t columns,
                                  enum element type);

/* `m` in `type` with no gaps between rows: `m` itself if it is so, or else a copy in `scratch`. */
struct matrix matrix_packed(struct matrix m, enum element type, struct matrix_buffer *scratch);

/* As bytes, if that changes no value; else `m` itself. */
struct matrix matrix_narrowed(struct matrix m, struct matrix_buffer *scratch);

/* Samples at one maxval brought to another, unrounded; `m` itself if they agree or either is 0. */
struct matrix matrix_rescaled(struct matrix m, unsigned from, unsigned to,
                              struct matrix_buffer *scratch);

/* Adds rows at the end, widening the type if they need it. */
void matrix_buffer_append(struct matrix_buffer *buffer, struct matrix rows);

void matrix_buffer_free(struct matrix_buffer *buffer);

#endif
