/*
 * Short vectors of floats that lie no farther apart than the rows they stand for. A sketch holds a
 * row's coordinates on some orthonormal directions, the length of what is left, and one spare 0.
 */
#ifndef LINALG_SKETCH_H
#define LINALG_SKETCH_H

#include "matrix/matrix.h"

enum { SKETCH_LONGEST = 48 };

struct sketcher {
    size_t length; /* floats in a sketch: a multiple of SIEVE_LANES */
    double scale;  /* squared distances of sketches are those of rows times this */
    double slack;  /* rounding adds at most slack (|a|^2 + |b|^2) to that of sketches a and b */
    double *centre;
    struct matrix directions;
};

/* Finds directions along which a sample of the rows varies most. */
struct sketcher sketcher_for(struct matrix rows);
void sketcher_free(struct sketcher sketcher);

/* Roughly, in nanoseconds: finding the directions, and making `count` sketches. */
double sketcher_cost(struct matrix rows, size_t count);

/* Sketches in an order that keeps near ones together, as the leaves of a k-d tree do. */
struct sketches {
    size_t count, length;
    float *values;
    float *squares; /* of their lengths; infinite for a row too far out to be sketched */
    size_t *rows;   /* which row each stands for */
};

/* Each run of `group` sketches, from the first on, is one leaf. */
struct sketches sketches_of(const struct sketcher *sketcher, struct matrix rows, size_t group);
void sketches_free(struct sketches sketches);

static inline float *sketches_at(const struct sketches *sketches, size_t index)
{
    return sketches->values + index * sketches->length;
}

#endif
