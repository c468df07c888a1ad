/*
 * Inner products between two sets of vectors of any element type. Between 8-bit vectors they are
 * exact, up to 2^53, and so depend on no thread count, kernel or order of summing.
 */
#ifndef LINALG_PRODUCT_H
#define LINALG_PRODUCT_H

#include "matrix/matrix.h"

/* A product takes at most this much scratch for each vector of its longer side. */
enum { PRODUCT_BYTES_A_VECTOR = 8192 };

/* Whether the vectors of a matrix are its rows or its columns. */
enum vectors { OF_ROWS, OF_COLUMNS };

static inline size_t vectors_count(struct matrix m, enum vectors of)
{
    return of == OF_ROWS ? m.rows : m.columns;
}

static inline size_t vectors_length(struct matrix m, enum vectors of)
{
    return of == OF_ROWS ? m.columns : m.rows;
}

static inline enum vectors vectors_other(enum vectors of)
{
    return of == OF_ROWS ? OF_COLUMNS : OF_ROWS;
}

/* The vectors from `first` on, but no more than `most`. */
static inline struct matrix vectors_block(struct matrix m, enum vectors of, size_t first,
                                          size_t most)
{
    if (of == OF_ROWS)
        return matrix_block(m, first, most);
    return matrix_columns(m, first, m.columns - first < most ? m.columns - first : most);
}

/* sums[i][j] += left vector i . right vector j */
void product_add(struct matrix sums, struct matrix left, struct matrix right, enum vectors of);

/* The same for a set with itself, in half the time: only for j <= i. */
void product_add_lower(struct matrix sums, struct matrix data, enum vectors of);

/* Copies the lower triangle over the upper. */
void product_mirror(struct matrix sums);

/* A new, whole Gram matrix. */
struct matrix product_gram(struct matrix data, enum vectors of);

/* For -v: what multiplies vectors of this type here. */
const char *product_kernel_name(enum element type);

#endif
