/* The nearest rows under any metric. Similarities rank downwards, and ties go to the lower index.
 */
#ifndef METRIC_NEAREST_H
#define METRIC_NEAREST_H

#include "linalg/neighbours.h"
#include "metric/table.h"

/* It borrows the context and the rows. */
struct nearest_search {
    enum metric metric;
    const struct metric_context *context;
    size_t count;
    struct metric_side rows;
    struct neighbour_index *index; /* if the metric ranks as the Euclidean distance does */
    struct matrix_buffer result;
};

/* `count` is at most the count of rows. */
struct nearest_search nearest_open(enum metric metric, const struct metric_context *context,
                                   struct matrix rows, size_t count);

/* A good count of queries for a block. */
size_t nearest_block_rows(const struct nearest_search *nearest, enum element type);

/* `count` rows for each query, nearest first: an index and a value. Valid until the next call. */
struct matrix nearest_find(struct nearest_search *nearest, struct matrix queries);

void nearest_close(struct nearest_search *nearest);

#endif
