#include "kernel/spaced.h"

#include "kernel/cpu.h"

#include <string.h>

static inline void copy(char *restrict to, size_t to_step, const char *restrict from,
                        size_t from_step, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
}

/* Constants let the compiler make a move of each memcpy, and shuffles of the commonest case. */
CPU_CLONED static void copy_by_size(char *to, size_t to_step, const char *from, size_t from_step,
                                    size_t count, size_t size)
{
    if (size == 1 && to_step == 1 && from_step == 3)
        copy(to, 1, from, 3, count, 1);
    else if (size == 1)
        copy(to, to_step, from, from_step, count, 1);
    else if (size == 2)
        copy(to, to_step, from, from_step, count, 2);
    else
        copy(to, to_step, from, from_step, count, sizeof(double));
}

void spaced_copy(void *to, size_t to_step, const void *from, size_t from_step, size_t count,
                 size_t size)
{
    copy_by_size(to, to_step, from, from_step, count, size);
}
