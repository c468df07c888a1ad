/* The mean and the spread of each column, in one pass and without cancellation. */
#ifndef LINALG_MEANS_H
#define LINALG_MEANS_H

#include "matrix/matrix.h"

/*
 * The mean is origin + offset, where the origin is the first row: so a large mean costs no digits,
 * and a constant column has a spread of exactly 0. Start from zero.
 */
struct means {
    size_t count, columns;
    double *origin, *offset;
    double *squares; /* of the deviations from the mean, summed */
};

/* Rows of any type. */
void means_add(struct means *means, struct matrix rows);

/* These return new vectors. */
double *means_mean(const struct means *means);
double *means_of(struct matrix rows);

/* The standard deviations, dividing by count - 1. */
double *means_deviations(const struct means *means);

void means_free(struct means *means);

/* sums += the rows, exactly; the same for their squares, unless `squares` is NULL. */
void means_sum_bytes(double *sums, double *squares, struct matrix bytes);

/* Sets `mean` to the mean of some rows of doubles, and takes it off them. */
void means_centre(struct matrix rows, double *mean);

#endif
