/*
 * The inner loop of the exact product of 8-bit vectors, for each CPU level.
 *
 * Operands come in panels of 32-bit words. A word holds `group` consecutive samples of one vector,
 * and a panel holds word 0 of each of its vectors, then word 1 of each, and so on.
 */
#ifndef KERNEL_TILE_H
#define KERNEL_TILE_H

#include "kernel/cpu.h"

#include <stddef.h>
#include <stdint.h>

/* With at most 4 samples a word, these sums stay far inside 32 bits. */
enum { TILE_MOST_WORDS = 512, TILE_MOST_ROWS = 8, TILE_MOST_COLUMNS = 48 };

/* The most vectors that are packed at once: a multiple of every panel width. */
enum { TILE_PACK_VECTORS = 192 };

struct tile_kernel {
    enum cpu_level level;
    size_t group;         /* 2 samples of 16 bits, or 4 of 8 */
    size_t rows, columns; /* vectors in a left panel, and in a right panel */
    unsigned right_bias;  /* VNNI wants one side signed: right samples are stored less this */

    /* sums[i * columns + j] = left vector i . right vector j */
    void (*multiply)(int32_t *sums, const uint32_t *left, const uint32_t *right, size_t words);
};

extern const struct tile_kernel tile_avx2, tile_avx_vnni, tile_avx512_vnni;

/* The best that this CPU runs; NULL if it has none. */
const struct tile_kernel *tile_best(void);

/* Where the samples of some vectors lie. One of the steps is 1. */
struct tile_source {
    const uint8_t *samples;
    size_t vectors, length;
    size_t vector_step, sample_step;
};

/* Panels of `width` vectors, of samples less `bias` (0 or 128). */
struct tile_panels {
    uint32_t *words;
    size_t width;
    unsigned bias;
};

/* Packs one source into `count` sets of panels, the widest last. A short word ends in samples of 0.
 */
void tile_pack(const struct tile_panels *sets, size_t count, struct tile_source source,
               size_t group);

/* totals[i] = `factor` times the sum of the samples of vector i, in an unbiased panel of 4 samples
 * a word. */
void tile_totals(int32_t *totals, const uint32_t *panel, size_t width, size_t words,
                 unsigned factor);

/* Where a tile goes. On the diagonal of a triangle, each row takes one column more than the last.
 */
struct tile_target {
    double *sums;
    size_t stride, rows, columns, first_row_columns;
};

/* target[i][j] += sums[i * width + j] + extras[i] */
void tile_add(struct tile_target target, const int32_t *sums, size_t width, const int32_t *extras);

#endif
