/* For each row x, the a of least norm among those that minimise |x - a B|^2 + ridge |a|^2. */
#ifndef LINALG_LEAST_SQUARES_H
#define LINALG_LEAST_SQUARES_H

#include "linalg/svd.h"

/* a, or a B, or x - a B */
enum fit_part { FIT_COEFFICIENTS, FIT_PROJECTION, FIT_RESIDUAL };

struct least_squares {
    struct svd svd;
    size_t rank;
    double ridge;
    struct matrix_buffer along, result;
};

/* Singular values of the basis up to `tolerance` times the greatest count as zero. */
struct least_squares least_squares_begin(struct matrix basis, double ridge, double tolerance);

size_t least_squares_block_rows(const struct least_squares *fit);

/* Valid until the next call. */
struct matrix least_squares_apply(struct least_squares *fit, struct matrix rows,
                                  enum fit_part part);

void least_squares_free(struct least_squares *fit);

#endif
