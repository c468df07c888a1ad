/* The leading eigenpairs of a symmetric matrix or operator, to working precision. */
#ifndef LINALG_EIGEN_H
#define LINALG_EIGEN_H

#include "matrix/matrix.h"

/* Values descend. Vectors are orthonormal rows, with the sign of basis_sign. */
struct eigenpairs {
    size_t count;
    double *values;
    struct matrix vectors;
};

struct eigen_goal {
    size_t count;  /* from 1 to the size */
    double sum;    /* if positive: stop at the first pair that brings the values to this sum */
    size_t memory; /* bytes for the work and the result; 0 for no bound */
};

struct linear_operator {
    size_t size;
    size_t block; /* how many vectors it maps at once with good speed */
    double cost;  /* multiply-adds a vector, roughly */

    /* Each row of `to` becomes the operator times that row of `from`. */
    void (*apply)(void *context, struct matrix to, struct matrix from);
    void *context;
};

/* The whole matrix must be filled in, and is destroyed. */
struct eigenpairs eigen_of_matrix(struct matrix symmetric, struct eigen_goal goal);

/* Leading means greatest, not greatest in magnitude. */
struct eigenpairs eigen_of_operator(const struct linear_operator *map, struct eigen_goal goal);

/* The least `memory` with which `count` pairs can be found. */
size_t eigen_least_memory(size_t size, size_t count);

/* How many of `count` descending values it takes to reach the goal. */
size_t eigen_count_for(const double *values, size_t count, struct eigen_goal goal);

/* Keeps the first `count` pairs. */
void eigenpairs_keep(struct eigenpairs *pairs, size_t count);
void eigenpairs_free(struct eigenpairs pairs);

#endif
