/*
 * Positive definite systems whose entries lie near the diagonal. Row i of a band holds
 * A[i][i], A[i][i + 1], and so on; entries past the edge of A are ignored.
 */
#ifndef LINALG_BAND_H
#define LINALG_BAND_H

#include "matrix/matrix.h"

/* Replaces the band by its Cholesky factor. */
void band_factor(struct matrix band);

/* Replaces each row b of `vectors` by the x of A x = b. */
void band_solve(struct matrix factor, struct matrix vectors);

#endif
