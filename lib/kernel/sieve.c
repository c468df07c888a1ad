#include "kernel/sieve.h"

#include "kernel/cpu.h"

#if defined(__x86_64__)
#include <immintrin.h>

enum { STRETCH = 4 * SIEVE_LANES };

/* Takes whole stretches only. */
CPU_TARGET("avx2")
static size_t at_most_avx2(uint32_t *places, const float *values, size_t count, float limit)
{
    const __m256 limits = _mm256_set1_ps(limit);
    size_t found = 0;
    for (uint32_t first = 0; first < count; first += STRETCH) {
        uint32_t mask = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < STRETCH; i += SIEVE_LANES)
            mask |= (uint32_t)_mm256_movemask_ps(
                        _mm256_cmp_ps(_mm256_loadu_ps(values + first + i), limits, _CMP_LE_OQ))
                    << i;
        for (; mask; mask &= mask - 1)
            places[found++] = first + (uint32_t)__builtin_ctz(mask);
    }
    return found;
}
#endif

size_t sieve_at_most(uint32_t *places, const float *values, size_t count, float limit)
{
    size_t found = 0;
    size_t done = 0;
#if defined(__x86_64__)
    if (cpu_has(CPU_AVX2)) {
        done = count - count % STRETCH;
        found = at_most_avx2(places, values, done, limit);
    }
#endif
    for (size_t i = done; i < count; i++)
        if (values[i] <= limit)
            places[found++] = (uint32_t)i;
    return found;
}

CPU_CLONED static float box_gap(const float *point, const float *low, const float *high,
                                size_t length)
{
    float lanes[SIEVE_LANES] = {0};
    for (size_t i = 0; i < length; i += SIEVE_LANES)
#pragma GCC unroll 1
        for (size_t lane = 0; lane < SIEVE_LANES; lane++) {
            const float below = low[i + lane] - point[i + lane];
            const float above = point[i + lane] - high[i + lane];
            const float beyond = below > above ? below : above;
            const float gap = beyond > 0 ? beyond : 0;
            lanes[lane] += gap * gap;
        }
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

float sieve_box_gap(const float *point, const float *low, const float *high, size_t length)
{
    return box_gap(point, low, high, length);
}
