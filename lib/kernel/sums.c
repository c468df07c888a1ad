#include "kernel/sums.h"

#include "kernel/cpu.h"

CPU_CLONED static void add_row(uint32_t *restrict sums, uint32_t *restrict squares,
                               const uint8_t *restrict row, size_t count)
{
    for (size_t j = 0; j < count; j++)
        sums[j] += row[j];
    for (size_t j = 0; squares && j < count; j++)
        squares[j] += (uint16_t)(row[j] * row[j]);
}

void sums_add_row(uint32_t *sums, uint32_t *squares, const uint8_t *row, size_t count)
{
    add_row(sums, squares, row, count);
}
