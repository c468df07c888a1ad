#include "kernel/sums.h"

#include "kernel/cpu.h"

CPU_CLONED static void add_rows(uint32_t *restrict sums, uint32_t *restrict squares,
                                const uint8_t *restrict row, size_t rows, size_t columns,
                                size_t stride)
{
    for (size_t i = 0; i < rows; i++, row += stride) {
        for (size_t j = 0; j < columns; j++)
            sums[j] += row[j];
        for (size_t j = 0; squares && j < columns; j++)
            squares[j] += (uint16_t)(row[j] * row[j]);
    }
}

void sums_add_rows(uint32_t *sums, uint32_t *squares, const uint8_t *samples, size_t rows,
                   size_t columns, size_t stride)
{
    add_rows(sums, squares, samples, rows, columns, stride);
}
