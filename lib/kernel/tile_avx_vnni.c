/* vpdpbusd on 16 registers of 256 bits. */
#include "kernel/tile.h"

#if defined(__x86_64__)
#include <immintrin.h>

enum { LANES = 8, ROWS = 4, VECTORS = 3 };

#define TARGET CPU_TARGET("avx2,avxvnni")
#define VECTOR __m256i
#define ZERO _mm256_setzero_si256
#define LOAD(p) _mm256_loadu_si256((const VECTOR *)(p))
#define STORE(p, v) _mm256_storeu_si256((VECTOR *)(p), v)
#define BROADCAST _mm256_set1_epi32
#define MULTIPLY_ADD(sum, left, right) _mm256_dpbusd_avx_epi32(sum, left, right)

#include "kernel/tile_loop.h"

const struct tile_kernel tile_avx_vnni = {CPU_AVX_VNNI,           4,   ROWS,
                                          (size_t)VECTORS *LANES, 128, multiply};
#endif
