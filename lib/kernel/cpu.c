#include "kernel/cpu.h"

#include "base/report.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

static const char *const names[CPU_LEVELS] = {"portable", "avx2", "avxvnni", "avx512vnni"};
static bool usable[CPU_LEVELS] = {[CPU_PORTABLE] = true};

const char *cpu_level_name(enum cpu_level level)
{
    return names[level];
}

static void detect(void)
{
#if defined(__x86_64__)
    /* clang 14 has no name for AVX-VNNI in __builtin_cpu_supports. */
    unsigned features = 0;
    unsigned unused;
    __get_cpuid_count(7, 1, &features, &unused, &unused, &unused);
    usable[CPU_AVX2] = __builtin_cpu_supports("avx2");
    usable[CPU_AVX_VNNI] = usable[CPU_AVX2] && (features & bit_AVXVNNI);
    usable[CPU_AVX512_VNNI] =
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
#endif
    const char *ceiling = getenv("EIGENPNM_CPU");
    if (!ceiling || !*ceiling)
        return;
    for (int level = CPU_LEVELS - 1; level >= 0; level--) {
        if (strcmp(ceiling, names[level]) == 0)
            return;
        usable[level] = false;
    }
    fail("EIGENPNM_CPU is '%s', not one of portable, avx2, avxvnni, avx512vnni", ceiling);
}

bool cpu_has(enum cpu_level level)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, detect);
    return usable[level];
}
