/* Rows kept for a later pass: in memory within a budget, and in a temporary file beyond it. */
#ifndef MATRIX_STORE_H
#define MATRIX_STORE_H

#include "base/spool.h"
#include "matrix/matrix.h"

/* Start from zero, with a budget. */
struct store {
    size_t budget; /* bytes */
    size_t rows, columns;
    enum element type; /* the widest that was added */
    bool spooled;
    struct matrix_buffer memory;
    struct spool spool;
};

void store_append(struct store *store, struct matrix rows);

/* Lowers the budget, which may move the rows to disk. */
void store_limit(struct store *store, size_t budget);

/* The bytes of memory that the rows take. */
size_t store_resident(const struct store *store);

/*
 * A view of at most `count` whole rows, or of at most `count` columns of every row. Spooled rows
 * are read into `scratch`. Safe from several threads, each with its own scratch.
 */
struct matrix store_rows(const struct store *store, size_t first, size_t count,
                         struct matrix_buffer *scratch);
struct matrix store_columns(const struct store *store, size_t first, size_t count,
                            struct matrix_buffer *scratch);

/* Empties the store, and keeps its budget. */
void store_free(struct store *store);

#endif
