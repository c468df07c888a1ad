#include "kernel/mismatch.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

/* A vector of 32 bytes holds a run of 8 from each of the four blocks, as psadbw sums them. */
enum { RUN = 8, BLOCKS = 4, VECTOR = RUN * BLOCKS, FLOOR = 16, MANTISSA_BITS = 23 };

void mismatch_pack(uint8_t *to, const uint8_t *from, size_t length)
{
    for (size_t at = 0; at < length; at += MISMATCH_UNIT)
        for (size_t block = 0; block < BLOCKS; block++)
            for (size_t run = 0; run < BLOCKS; run++)
                memcpy(to + at + run * VECTOR + block * RUN, from + at + block * VECTOR + run * RUN,
                       RUN);
}

static int64_t float_bits(int value)
{
    const union {
        float real;
        int32_t bits;
    } both = {(float)value};
    return both.bits;
}

static double logarithms(int64_t sum_of_bits, size_t length)
{
    return (double)(sum_of_bits - float_bits(FLOOR) * (int64_t)(length / VECTOR)) /
           (1 << MANTISSA_BITS);
}

static inline double bend_portable(const uint8_t *a, const uint8_t *b, const uint8_t *c,
                                   size_t length)
{
    int64_t total = 0;
    for (size_t at = 0; at < length; at += MISMATCH_UNIT) {
        uint16_t down[VECTOR] = {0};
        for (size_t i = at; i < at + MISMATCH_UNIT; i += VECTOR)
            for (size_t j = 0; j < VECTOR; j++)
                down[j] += (uint16_t)abs(b[i + j] - (a[i + j] + c[i + j] + 1) / 2);
        for (size_t block = 0; block < BLOCKS; block++) {
            int distance = FLOOR;
            for (size_t j = 0; j < RUN; j++)
                distance += down[block * RUN + j];
            total += float_bits(distance);
        }
    }
    return logarithms(total, length);
}

static double pair_portable(const uint8_t *a, const uint8_t *b, size_t length)
{
    return bend_portable(a, b, a, length);
}

#if defined(__x86_64__)
CPU_TARGET("avx2") static inline __m256i load(const uint8_t *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

/* Without `c`, b is compared with a alone. */
CPU_TARGET("avx2")
static inline double sum_avx2(const uint8_t *a, const uint8_t *b, const uint8_t *c, size_t length)
{
    __m256i totals = _mm256_setzero_si256();
    for (size_t at = 0; at < length; at += MISMATCH_UNIT) {
        __m256i distances = _mm256_set1_epi64x(FLOOR);
#pragma GCC unroll 4
        for (size_t run = 0; run < BLOCKS; run++) {
            const size_t i = at + run * VECTOR;
            const __m256i guess = c ? _mm256_avg_epu8(load(a + i), load(c + i)) : load(a + i);
            distances = _mm256_add_epi64(distances, _mm256_sad_epu8(guess, load(b + i)));
        }
        totals = _mm256_add_epi64(totals, _mm256_castps_si256(_mm256_cvtepi32_ps(distances)));
    }
    return logarithms(totals[0] + totals[1] + totals[2] + totals[3], length);
}

CPU_TARGET("avx2") static double pair_avx2(const uint8_t *a, const uint8_t *b, size_t length)
{
    return sum_avx2(a, b, NULL, length);
}

CPU_TARGET("avx2")
__attribute__((nonnull)) static double bend_avx2(const uint8_t *a, const uint8_t *b,
                                                 const uint8_t *c, size_t length)
{
    return sum_avx2(a, b, c, length);
}
#endif

struct mismatch_kernel mismatch_kernel(enum cpu_level most)
{
#if defined(__x86_64__)
    if (most >= CPU_AVX2 && cpu_has(CPU_AVX2))
        return (struct mismatch_kernel){pair_avx2, bend_avx2};
#endif
    (void)most;
    return (struct mismatch_kernel){pair_portable, bend_portable};
}
