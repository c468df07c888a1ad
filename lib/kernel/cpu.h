/* Which vector instructions the kernels may use. */
#ifndef KERNEL_CPU_H
#define KERNEL_CPU_H

#include <stdbool.h>

enum { CACHE_LINE = 64 };

enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX_VNNI, CPU_AVX512_VNNI, CPU_LEVELS };

/* True if the CPU has the level, and EIGENPNM_CPU does not name a lower one. */
bool cpu_has(enum cpu_level level);

const char *cpu_level_name(enum cpu_level level);

/* Compiles one function for more instructions than the rest of the program may use. */
#ifndef CPU_TARGET
#define CPU_TARGET(features) __attribute__((target(features)))
#endif

/* Has the compiler vectorise a static function for AVX2 too. Both versions round alike. */
#if defined(__x86_64__)
#define CPU_CLONED __attribute__((target_clones("avx2", "default")))
#else
#define CPU_CLONED
#endif

#endif
