#include "kernel/taps.h"

#include "kernel/cpu.h"

/* The compiler's own vectors, at any address: it keeps these in registers, unlike an array. */
typedef double quad __attribute__((vector_size(32), aligned(8), may_alias));
enum { QUADS = 4, STRETCH = 4 * QUADS };

CPU_CLONED static void apply(double *restrict to, const double *const *lines, const double *weights,
                             size_t taps, double divisor, size_t count)
{
    const size_t whole = count - count % STRETCH;
    for (size_t first = 0; first < whole; first += STRETCH) {
        quad sums[QUADS] = {0};
        for (size_t t = 0; t < taps; t++) {
#pragma GCC unroll 4
            for (size_t q = 0; q < QUADS; q++)
                sums[q] += weights[t] * ((const quad *)(lines[t] + first))[q];
        }
#pragma GCC unroll 4
        for (size_t q = 0; q < QUADS; q++) {
            if (divisor != 1)
                sums[q] /= divisor;
            ((quad *)(to + first))[q] = sums[q];
        }
    }
    for (size_t i = whole; i < count; i++) {
        double sum = 0;
        for (size_t t = 0; t < taps; t++)
            sum += weights[t] * lines[t][i];
        to[i] = sum / divisor;
    }
}

void taps_apply(double *to, const double *const *lines, const double *weights, size_t taps,
                double divisor, size_t count)
{
    apply(to, lines, weights, taps, divisor, count);
}
