#include "kernel/pair.h"

#include "base/memory.h"
#include "kernel/cpu.h"

#include <math.h>

/* A sum of this many products of bytes stays within 31 bits. */
enum { MOST_BYTES = 32768, LANES = 8 };

CPU_CLONED static int32_t sum_bytes(enum pair_term term, const uint8_t *a, const uint8_t *b,
                                    size_t count)
{
    int32_t sum = 0;
    if (term == PAIR_PRODUCT)
        for (size_t i = 0; i < count; i++)
            sum += (int16_t)a[i] * (int16_t)b[i];
    else if (term == PAIR_SQUARED_GAP)
        for (size_t i = 0; i < count; i++)
            sum += (int16_t)(a[i] - b[i]) * (int16_t)(a[i] - b[i]);
    else
        for (size_t i = 0; i < count; i++)
            sum += abs(a[i] - b[i]);
    return sum;
}

uint64_t pair_sum_u8(enum pair_term term, const uint8_t *a, const uint8_t *b, size_t count)
{
    uint64_t sum = 0;
    for (size_t first = 0; first < count; first += MOST_BYTES)
        sum += (uint64_t)sum_bytes(term, a + first, b + first, size_min(count - first, MOST_BYTES));
    return sum;
}

static inline double term_of(enum pair_term term, double a, double b)
{
    return term == PAIR_PRODUCT ? a * b : term == PAIR_GAP ? fabs(a - b) : (a - b) * (a - b);
}

/* Separate sums, side by side, are what lets the compiler use vectors. */
__attribute__((always_inline)) static inline double sum_lanes(enum pair_term term, const double *a,
                                                              const double *b, size_t count)
{
    const size_t whole = count - count % LANES;
    double lanes[LANES] = {0};
    double rest = 0;
    for (size_t i = 0; i < whole; i += LANES)
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += term_of(term, a[i + lane], b[i + lane]);
    for (size_t i = whole; i < count; i++)
        rest += term_of(term, a[i], b[i]);
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7])) + rest;
}

CPU_CLONED static double sum_reals(enum pair_term term, const double *a, const double *b,
                                   size_t count)
{
    if (term == PAIR_PRODUCT)
        return sum_lanes(PAIR_PRODUCT, a, b, count);
    if (term == PAIR_SQUARED_GAP)
        return sum_lanes(PAIR_SQUARED_GAP, a, b, count);
    return sum_lanes(PAIR_GAP, a, b, count);
}

double pair_sum_f64(enum pair_term term, const double *a, const double *b, size_t count)
{
    return sum_reals(term, a, b, count);
}
