/*
 * Laplacian eigenmaps. With weights W and degrees D, the coordinates are phi = D^-1/2 v, for the
 * unit eigenvectors v of L = I - D^-1/2 W D^-1/2 that have the least eigenvalues.
 */
#ifndef ORDER_EIGENMAP_H
#define ORDER_EIGENMAP_H

#include "order/graph.h"

struct eigenmap {
    size_t components;
    double *values;            /* from lambda 1, which is 0: one more than the coordinates */
    struct matrix coordinates; /* a row for each vertex: phi 2, phi 3, ... */
};

/*
 * Every vertex must have an edge, and `dimensions` is less than their count. With c components,
 * the first c - 1 coordinates each set one component against those after it.
 */
struct eigenmap eigenmap_of(const struct graph *graph, size_t dimensions);

void eigenmap_free(struct eigenmap map);

#endif
