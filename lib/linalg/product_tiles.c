/* The exact 8-bit product, on our own kernels. */
#include "linalg/product_job.h"

#include "base/memory.h"
#include "base/parallel.h"

/* A left width divides the right one, and that BAND. A band of left panels stays in the
 * second-level cache. */
enum { BAND = 48, TASK_COLUMNS = 32 * BAND };

struct slab {
    struct product_job job;
    const struct tile_kernel *kernel;
    size_t words, bands;
    uint32_t *left, *right;
};

static void pack_source(const struct slab *slab, struct matrix m, size_t first,
                        const struct tile_panels *sets, size_t set_count)
{
    const enum vectors of = slab->job.of;
    if (first >= vectors_count(m, of))
        return;
    m = vectors_block(m, of, first, TILE_PACK_VECTORS);
    const struct tile_source source = {m.data, vectors_count(m, of), vectors_length(m, of),
                                       of == OF_ROWS ? m.stride : 1, of == OF_ROWS ? 1 : m.stride};
    tile_pack(sets, set_count, source, slab->kernel->group);
}

static void pack(void *context, size_t index)
{
    const struct slab *slab = context;
    const struct tile_kernel *kernel = slab->kernel;
    const size_t first = index * TILE_PACK_VECTORS;
    const struct tile_panels sides[] = {
        {slab->left + first * slab->words, kernel->rows, 0},
        {slab->right + first * slab->words, kernel->columns, kernel->right_bias}};
    pack_source(slab, slab->job.left, first, sides, slab->job.lower ? 2 : 1);
    if (!slab->job.lower)
        pack_source(slab, slab->job.right, first, sides + 1, 1);
}

/* a . b = a . (b - bias) + bias sum(a), and `totals` holds that last term for each left vector. */
static void add_tile(const struct slab *slab, size_t top, size_t left, const int32_t *totals)
{
    const struct tile_kernel *kernel = slab->kernel;
    const struct matrix sums = slab->job.sums;
    const size_t bottom = size_min(top + kernel->rows, sums.rows);
    int32_t tile[TILE_MOST_ROWS * TILE_MOST_COLUMNS];
    for (size_t i = top; i < bottom; i++)
        for (size_t j = 0; j < kernel->columns; j += CACHE_LINE / sizeof(double))
            __builtin_prefetch(matrix_reals(sums, i) + left + j, 1, 2);
    kernel->multiply(tile, slab->left + top * slab->words, slab->right + left * slab->words,
                     slab->words);
    const size_t columns = size_min(kernel->columns, sums.columns - left);
    tile_add((struct tile_target){matrix_reals(sums, top) + left, sums.stride, bottom - top,
                                  columns, slab->job.lower ? top + 1 - left : columns},
             tile, kernel->columns, totals);
}

static void multiply_band(void *context, size_t index)
{
    const struct slab *slab = context;
    const struct tile_kernel *kernel = slab->kernel;
    const struct matrix sums = slab->job.sums;
    const size_t bands = slab->bands;
    /* From the bottom, where a triangle's bands are longest, so that the threads end together. */
    const size_t top = (bands - 1 - index % bands) * BAND;
    const size_t bottom = size_min(top + BAND, sums.rows);
    const size_t start = index / bands * TASK_COLUMNS;
    const size_t end = size_min(start + TASK_COLUMNS, slab->job.lower ? bottom : sums.columns);

    int32_t totals[BAND] = {0};
    for (size_t i = top; i < bottom && start < end && kernel->right_bias; i += kernel->rows)
        tile_totals(totals + (i - top), slab->left + i * slab->words, kernel->rows, slab->words,
                    kernel->right_bias);
    for (size_t j = start; j < end; j += kernel->columns)
        for (size_t i = top; i < bottom; i += kernel->rows)
            if (!slab->job.lower || j <= i)
                add_tile(slab, i, j, totals + (i - top));
}

void product_by_tiles(struct product_job job, const struct tile_kernel *kernel)
{
    const size_t length = vectors_length(job.left, job.of);
    if (length == 0)
        return;
    const size_t all_words = size_pieces(length, kernel->group);
    const size_t words = size_pieces(all_words, size_pieces(all_words, TILE_MOST_WORDS));
    const size_t right_words = size_round_up(job.sums.columns, BAND) * words;
    const size_t left_words = size_round_up(job.sums.rows, BAND) * words;
    uint32_t *storage = allocate(left_words + right_words + CACHE_LINE, sizeof *storage);
    struct slab slab = {.kernel = kernel, .bands = size_pieces(job.sums.rows, BAND)};
    slab.right = storage + -(uintptr_t)storage % CACHE_LINE / sizeof *storage;
    slab.left = slab.right + right_words;

    const size_t packs = size_pieces(size_max(job.sums.rows, job.sums.columns), TILE_PACK_VECTORS);
    const size_t tasks = slab.bands * size_pieces(job.sums.columns, TASK_COLUMNS);
    for (size_t first = 0; first < length; first += words * kernel->group) {
        slab.job = product_slab(job, first, words * kernel->group);
        slab.words = size_pieces(vectors_length(slab.job.left, job.of), kernel->group);
        parallel_for(packs, pack, &slab);
        parallel_for(tasks, multiply_band, &slab);
    }
    free(storage);
}
