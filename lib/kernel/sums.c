#include "kernel/sums.h"

#include "kernel/cpu.h"

/* Several rows at once, so that each sum is loaded and stored seldom. */
enum { ROWS_AT_ONCE = 8 };

CPU_CLONED static void add_rows(uint32_t *restrict sums, uint32_t *restrict squares,
                                const uint8_t *restrict samples, size_t rows, size_t columns,
                                size_t stride)
{
    for (size_t first = 0; first < rows; first += ROWS_AT_ONCE) {
        const uint8_t *row = samples + first * stride;
        const size_t count = rows - first < ROWS_AT_ONCE ? rows - first : ROWS_AT_ONCE;
        if (count == ROWS_AT_ONCE)
            for (size_t j = 0; j < columns; j++) {
                uint16_t sum = 0;
#pragma GCC unroll 8
                for (size_t i = 0; i < ROWS_AT_ONCE; i++)
                    sum = (uint16_t)(sum + row[i * stride + j]);
                sums[j] += sum;
            }
        for (size_t i = 0; i < count; i++, row += stride) {
            for (size_t j = 0; count < ROWS_AT_ONCE && j < columns; j++)
                sums[j] += row[j];
            for (size_t j = 0; squares && j < columns; j++)
                squares[j] += (uint16_t)(row[j] * row[j]);
        }
    }
}

void sums_add_rows(uint32_t *sums, uint32_t *squares, const uint8_t *samples, size_t rows,
                   size_t columns, size_t stride)
{
    add_rows(sums, squares, samples, rows, columns, stride);
}
