/*
 * How the difference between neighbouring slices at one sample follows from that at the samples
 * before it, and in the planes before it. Taking the prediction off whitens the differences.
 */
#ifndef ORDER_PREDICTOR_H
#define ORDER_PREDICTOR_H

#include "order/range.h"
#include "order/slices.h"

enum { PREDICTOR_PLANES = 3, PREDICTOR_LAGS = 3 };

/* The filter of one plane: weights[p][l] is for the sample p planes and l places back. */
struct predictor {
    float weights[PREDICTOR_PLANES][PREDICTOR_LAGS];
};

/* By least squares, from pairs of slices that are probably neighbours. */
struct predictor predictor_learn(struct slices slices, size_t plane, const size_t (*pairs)[2],
                                 size_t count, struct range range);

#endif
