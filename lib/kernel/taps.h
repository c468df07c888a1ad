/* The inner loop of a convolution. */
#ifndef KERNEL_TAPS_H
#define KERNEL_TAPS_H

#include <stddef.h>

/* to[i] = (the sum over t of weights[t] lines[t][i]) / divisor */
void taps_apply(double *to, const double *const *lines, const double *weights, size_t taps,
                double divisor, size_t count);

#endif
