/* The two solvers that eigen.c chooses between. Neither fixes signs. */
#ifndef LINALG_EIGEN_SOLVERS_H
#define LINALG_EIGEN_SOLVERS_H

#include "linalg/eigen.h"

/* By reduction to a tridiagonal matrix. It reads the lower triangle, and destroys it. */
struct eigenpairs eigen_dense(struct matrix symmetric, struct eigen_goal goal);
size_t eigen_dense_memory(size_t size);

/* By block Lanczos, with room for `capacity` vectors: from count + 3 block to the size. */
struct eigenpairs eigen_krylov(const struct linear_operator *map, size_t count, size_t block,
                               size_t capacity);
size_t eigen_krylov_memory(size_t size, size_t capacity);

#endif
