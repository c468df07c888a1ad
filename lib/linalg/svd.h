/* The singular value decomposition A = U S V', of a matrix of any element type. */
#ifndef LINALG_SVD_H
#define LINALG_SVD_H

#include "matrix/matrix.h"

enum svd_extent { SVD_VALUES, SVD_THIN, SVD_FULL };

/* Values descend. Vectors are rows, and those of `right` have the sign of basis_sign. */
struct svd {
    size_t count;
    double *values;
    struct matrix left, right; /* under SVD_FULL, square; under SVD_VALUES, empty */
};

/* All min(rows, columns) values, each as accurate as LAPACK makes it. */
struct svd svd_of(struct matrix a, enum svd_extent extent);

/* The bytes that the thin decomposition takes, beside the matrix. */
size_t svd_memory(size_t rows, size_t columns);

/*
 * At least the first `count` triplets. They come from the Gram matrix, which is far quicker, if the
 * last value is at least `least_ratio` of the first; their errors then grow by 1 / least_ratio.
 */
struct svd svd_leading(struct matrix a, size_t count, double least_ratio);

/* The share of the greatest value at or below which a value is rounding: numpy's rule. */
double svd_usual_tolerance(size_t rows, size_t columns);

/* How many values exceed `tolerance` times the greatest. */
size_t svd_rank(const struct svd *svd, double tolerance);

/* V S^-1 U' from the first `rank` triplets, as a new matrix. */
struct matrix svd_pseudo_inverse(const struct svd *svd, size_t rank);

void svd_free(struct svd svd);

#endif
