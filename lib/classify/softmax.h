/* From the scores of classes to their probabilities. */
#ifndef CLASSIFY_SOFTMAX_H
#define CLASSIFY_SOFTMAX_H

#include <stddef.h>

/* The place of the first of the greatest scores. */
size_t softmax_greatest(const double *scores, size_t count);

/* Replaces scores z by exp(z) / sum exp(z). Returns -log of the result at `chosen`, to full
 * precision. */
double softmax(double *scores, size_t count, size_t chosen);

#endif
