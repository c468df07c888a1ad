/* Symmetric positive definite systems. */
#ifndef LINALG_CHOLESKY_H
#define LINALG_CHOLESKY_H

#include "matrix/matrix.h"

/* Replaces the lower triangle by L, where the matrix is L L'. False if it is not definite. */
bool cholesky_factor(struct matrix symmetric);

/* Replaces b by the x of L L' x = b. */
void cholesky_solve(struct matrix factor, double *vector);

#endif
