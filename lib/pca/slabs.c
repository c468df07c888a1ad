#include "pca/slabs.h"

#include "base/memory.h"

enum { AMPLE_WIDTH = 512, AMPLE_READ_BYTES = 1 << 16 };

size_t slabs_total(const struct slabs *slabs)
{
    return slabs->of == OF_ROWS ? slabs->store->rows : slabs->store->columns;
}

size_t slabs_fit(struct slabs *slabs, size_t memory)
{
    const struct store *store = slabs->store;
    const size_t length = slabs->of == OF_ROWS ? store->columns : store->rows;
    const size_t size = element_size(store->type);
    slabs->width = size_clamp(memory / 2 / (length * sizeof(double)), 1, AMPLE_WIDTH);
    /* Columns on disk take a read for each row, so more of them are read at once. */
    const size_t ample = slabs->of == OF_COLUMNS ? AMPLE_READ_BYTES / size : AMPLE_WIDTH;
    const size_t readable =
        size_min(size_min(memory / 2 / (length * size), ample), slabs_total(slabs));
    slabs->stored_width = size_max(readable / slabs->width, 1) * slabs->width;
    return length * (slabs->width * sizeof(double) + slabs->stored_width * size);
}

struct matrix slabs_stored(struct slabs *slabs, size_t first)
{
    return (slabs->of == OF_ROWS ? store_rows : store_columns)(slabs->store, first,
                                                               slabs->stored_width, &slabs->stored);
}

struct deviations slabs_deviations(struct slabs *slabs, size_t first)
{
    if (first % slabs->stored_width == 0)
        slabs->current = slabs_stored(slabs, first);
    return (struct deviations){
        vectors_block(slabs->current, slabs->of, first % slabs->stored_width, slabs->width),
        centring_from(slabs->centring, slabs->of == OF_COLUMNS ? first : 0)};
}

struct matrix slabs_doubles(struct slabs *slabs, size_t first)
{
    const struct deviations slab = slabs_deviations(slabs, first);
    deviations_copy(
        matrix_buffer_shape(&slabs->doubles, slab.values.rows, slab.values.columns, ELEMENT_F64),
        slab);
    return slabs->doubles.matrix;
}

void slabs_free(struct slabs *slabs)
{
    matrix_buffer_free(&slabs->stored);
    matrix_buffer_free(&slabs->doubles);
}
