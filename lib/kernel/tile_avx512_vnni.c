/* vpdpbusd on 32 registers of 512 bits. */
#include "kernel/tile.h"

#if defined(__x86_64__)
#include <immintrin.h>

enum { LANES = 16, ROWS = 8, VECTORS = 3 };

#define TARGET CPU_TARGET("avx512f,avx512bw,avx512vnni")
#define VECTOR __m512i
#define ZERO _mm512_setzero_si512
#define LOAD(p) _mm512_loadu_si512((const VECTOR *)(p))
#define STORE(p, v) _mm512_storeu_si512((VECTOR *)(p), v)
#define BROADCAST _mm512_set1_epi32
#define MULTIPLY_ADD(sum, left, right) _mm512_dpbusd_epi32(sum, left, right)

#include "kernel/tile_loop.h"

const struct tile_kernel tile_avx512_vnni = {CPU_AVX512_VNNI,        4,   ROWS,
                                             (size_t)VECTORS *LANES, 128, multiply};
#endif
