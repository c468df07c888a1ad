#include "kernel/taps.h"

#include "base/memory.h"
#include "kernel/cpu.h"

/* The sums of a stretch stay in the first-level cache while the taps go by. */
enum { STRETCH = 512 };

CPU_CLONED static void apply(double *restrict to, const double *const *lines, const double *weights,
                             size_t taps, double divisor, size_t count)
{
    for (size_t first = 0; first < count; first += STRETCH) {
        const size_t end = size_min(first + STRETCH, count);
        for (size_t i = first; i < end; i++)
            to[i] = 0;
        for (size_t t = 0; t < taps; t++) {
            const double *line = lines[t];
            const double weight = weights[t];
            for (size_t i = first; i < end; i++)
                to[i] += weight * line[i];
        }
        for (size_t i = first; divisor != 1 && i < end; i++)
            to[i] /= divisor;
    }
}

void taps_apply(double *to, const double *const *lines, const double *weights, size_t taps,
                double divisor, size_t count)
{
    apply(to, lines, weights, taps, divisor, count);
}
