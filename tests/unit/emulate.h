/* Makes a kernel's source compile to plain C, through SIMDe. */
#if defined(__x86_64__)
#include <immintrin.h>

#include <simde/x86/avx512.h>

#define CPU_TARGET(features)

#define __m256i simde__m256i
#define _mm256_setzero_si256 simde_mm256_setzero_si256
#define _mm256_loadu_si256 simde_mm256_loadu_si256
#define _mm256_storeu_si256 simde_mm256_storeu_si256
#define _mm256_set1_epi32 simde_mm256_set1_epi32
#define _mm256_dpbusd_avx_epi32 simde_mm256_dpbusd_epi32

#define __m512i simde__m512i
#define _mm512_setzero_si512 simde_mm512_setzero_si512
#define _mm512_loadu_si512 simde_mm512_loadu_si512
#define _mm512_storeu_si512 simde_mm512_storeu_si512
#define _mm512_set1_epi32 simde_mm512_set1_epi32
#define _mm512_dpbusd_epi32 simde_mm512_dpbusd_epi32

#define tile_avx_vnni emulated_avx_vnni
#define tile_avx512_vnni emulated_avx512_vnni
#endif
