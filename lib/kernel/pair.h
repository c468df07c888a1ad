/* Sums over the samples of two vectors. Those of bytes are exact. */
#ifndef KERNEL_PAIR_H
#define KERNEL_PAIR_H

#include <stddef.h>
#include <stdint.h>

/* What is summed: a b, (a - b)^2 or |a - b|. */
enum pair_term { PAIR_PRODUCT, PAIR_SQUARED_GAP, PAIR_GAP };

uint64_t pair_sum_u8(enum pair_term term, const uint8_t *a, const uint8_t *b, size_t count);

/* It rounds alike on every CPU, and whichever vector comes first. */
double pair_sum_f64(enum pair_term term, const double *a, const double *b, size_t count);

#endif
