/* Checked sizes and allocation. Nothing here returns on failure; release with free. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/report.h"

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { MEBIBYTE = 1 << 20 };

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t size_clamp(size_t value, size_t low, size_t high)
{
    return size_max(low, size_min(value, high));
}

/* How many pieces of size `piece` cover `total`. */
static inline size_t size_pieces(size_t total, size_t piece)
{
    return total == 0 ? 0 : (total - 1) / size_max(piece, 1) + 1;
}

static inline size_t size_round_up(size_t value, size_t multiple)
{
    return size_pieces(value, multiple) * multiple;
}

size_t size_multiply(size_t a, size_t b);

/* Pages cost nothing until they are written, so a size that a header only claims is safe here. */
void *allocate(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *allocate_zeroed(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *reallocate(void *old, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for `count` items in an array of `*capacity`, growing it geometrically. */
void *reserve(void *array, size_t *capacity, size_t count, size_t size);

char *text_format(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
char *text_format_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

#endif
