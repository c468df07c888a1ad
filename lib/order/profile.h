/*
 * The measure for slices of a picture. Each is seen in three ways:
 *
 *   plain    its samples;
 *   shape    each short run less its mean and over its spread, which is blind to lighting;
 *   novelty  what is left of each sample after predicting it from those before it in the slice.
 *
 * The cost of a pair is the mismatch of shape and novelty. The cost of a bend is the mismatch, in
 * plain and shape, between a slice and the mean of its two neighbours.
 */
#ifndef ORDER_PROFILE_H
#define ORDER_PROFILE_H

#include "kernel/mismatch.h"
#include "order/measure.h"
#include "order/slices.h"

struct profiles {
    struct matrix views; /* bytes: the three views of each slice, side by side */
    size_t sample_bytes; /* of each view, for an estimate */
    double *details;
    struct mismatch_kernel kernel;
};

struct profiles profiles_of(struct slices slices);
struct measure profiles_measure(const struct profiles *profiles);
void profiles_free(struct profiles profiles);

#endif
