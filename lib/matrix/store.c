#include "matrix/store.h"

#include "base/memory.h"

size_t store_resident(const struct store *store)
{
    return store->spooled ? 0 : store->rows * store->columns * element_size(store->type);
}

static void spool_rows(struct spool *spool, struct matrix rows, enum element type)
{
    struct matrix_buffer packed = {0};
    const size_t step = matrix_block_rows(rows.columns, type);
    for (size_t first = 0; first < rows.rows; first += step) {
        const struct matrix block = matrix_packed(matrix_block(rows, first, step), type, &packed);
        spool_append(spool, block.data, block.rows * block.columns * element_size(type));
    }
    matrix_buffer_free(&packed);
}

static void move_to_new_spool(struct store *store, enum element type)
{
    struct store moved = *store;
    struct matrix_buffer scratch = {0};
    const size_t step = matrix_block_rows(store->columns, store->type);
    moved.type = type;
    moved.spooled = true;
    moved.memory = scratch;
    moved.spool = spool_open();
    for (size_t first = 0; first < store->rows; first += step)
        spool_rows(&moved.spool, store_rows(store, first, step, &scratch), type);
    matrix_buffer_free(&scratch);
    store_free(store);
    *store = moved;
}

void store_append(struct store *store, struct matrix rows)
{
    const bool widens = rows.type > store->type;
    const enum element type = widens ? rows.type : store->type;
    const size_t row_bytes = rows.columns * element_size(type);
    const size_t peak =
        (store->rows + rows.rows) * row_bytes + (widens ? store_resident(store) : 0);
    store->columns = rows.columns;
    if (store->spooled ? widens : peak > store->budget)
        move_to_new_spool(store, type);
    if (store->spooled)
        spool_rows(&store->spool, rows, type);
    else
        matrix_buffer_append(&store->memory, rows);
    store->type = type;
    store->rows += rows.rows;
}

void store_limit(struct store *store, size_t budget)
{
    store->budget = budget;
    if (store_resident(store) > budget)
        move_to_new_spool(store, store->type);
}

struct matrix store_rows(const struct store *store, size_t first, size_t count,
                         struct matrix_buffer *scratch)
{
    count = size_min(count, store->rows - first);
    if (!store->spooled)
        return matrix_rows(store->memory.matrix, first, count);
    const size_t row_bytes = store->columns * element_size(store->type);
    const struct matrix rows = matrix_buffer_shape(scratch, count, store->columns, store->type);
    spool_read(&store->spool, first * row_bytes, rows.data, count * row_bytes);
    return rows;
}

struct matrix store_columns(const struct store *store, size_t first, size_t count,
                            struct matrix_buffer *scratch)
{
    count = size_min(count, store->columns - first);
    if (!store->spooled)
        return matrix_columns(store->memory.matrix, first, count);
    const size_t size = element_size(store->type);
    const struct matrix slab = matrix_buffer_shape(scratch, store->rows, count, store->type);
    for (size_t i = 0; i < store->rows; i++)
        spool_read(&store->spool, (i * store->columns + first) * size, matrix_row(slab, i),
                   count * size);
    return slab;
}

void store_free(struct store *store)
{
    if (store->spooled)
        spool_close(&store->spool);
    matrix_buffer_free(&store->memory);
    *store = (struct store){.budget = store->budget};
}
