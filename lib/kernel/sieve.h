/* The loops that rule rows out of a search, on floats. */
#ifndef KERNEL_SIEVE_H
#define KERNEL_SIEVE_H

#include <stddef.h>
#include <stdint.h>

/* Lengths are multiples of this. */
enum { SIEVE_LANES = 8 };

/* Lists the places of the values that are at most `limit`, and returns their count. */
size_t sieve_at_most(uint32_t *places, const float *values, size_t count, float limit);

/* The squared distance from a point to the box between two corners. */
float sieve_box_gap(const float *point, const float *low, const float *high, size_t length);

#endif
