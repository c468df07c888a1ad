/* Sums down the columns of 8-bit rows. */
#ifndef KERNEL_SUMS_H
#define KERNEL_SUMS_H

#include <stddef.h>
#include <stdint.h>

/* So that a sum of squares stays within 32 bits. */
enum { SUMS_MOST_ROWS = 65536 };

/* Adds the rows to `sums`, and their squares to `squares` unless that is NULL. */
void sums_add_rows(uint32_t *sums, uint32_t *squares, const uint8_t *samples, size_t rows,
                   size_t columns, size_t stride);

#endif
