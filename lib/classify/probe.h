/*
 * Multinomial logistic regression: the W and b that minimise
 * sum -log softmax(W x + b)[class of x] + ridge |W|^2 / 2.
 */
#ifndef CLASSIFY_PROBE_H
#define CLASSIFY_PROBE_H

#include "classify/classes.h"

/* It owns both. Adding one number to all biases changes nothing, so they sum to 0. */
struct probe {
    struct matrix weights; /* a row for each class */
    double *bias;
};

/* Rows of any type, in at least two classes. It fails unless it reaches the minimum. */
struct probe probe_fit(struct matrix rows, const struct classes *classes, double ridge);

void probe_free(struct probe probe);

#endif
