/* Exact nearest rows by Euclidean distance. Ties go to the lower index. */
#ifndef LINALG_NEIGHBOURS_H
#define LINALG_NEIGHBOURS_H

#include "matrix/matrix.h"

struct neighbour {
    double cost; /* from the functions here, the squared distance */
    size_t index;
};

/*
 * Searches return `count` neighbours for each query, nearest first. The caller frees them.
 * This one is among the other rows of the same matrix, so `count` is less than the count of rows.
 */
struct neighbour *neighbours_within(struct matrix rows, size_t count);

/* For queries that come in blocks: what is learnt about the rows is kept. It borrows them. */
struct neighbour_index;

struct neighbour_index *neighbours_open(struct matrix rows);
struct neighbour *neighbours_find(struct neighbour_index *index, struct matrix queries,
                                  size_t count);
void neighbours_close(struct neighbour_index *index);

#endif
