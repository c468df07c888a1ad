/* A metric between every row of one set and every row of another. */
#ifndef METRIC_TABLE_H
#define METRIC_TABLE_H

#include "metric/metric.h"

/* Rows made ready for one metric. It borrows them. */
struct metric_side {
    struct matrix given;
    struct matrix rows; /* the same, or whitened, or as bytes */
    double *squares;    /* of the lengths of `rows` */
};

/* `origin` is any one row near the data, and the same for both sides. */
struct metric_side metric_side_of(enum metric metric, const struct metric_context *context,
                                  struct matrix rows, struct matrix origin);
void metric_side_free(struct metric_side side);

/* A view of at most `most` rows from `first` on. */
struct metric_side metric_side_block(struct metric_side side, size_t first, size_t most);

/* table[i][j] = the metric of row i of `a` and row j of `b` */
void metric_table(enum metric metric, const struct metric_context *context, struct matrix table,
                  struct metric_side a, struct metric_side b);

/* One entry of that table, taken directly. */
double metric_entry(enum metric metric, const struct metric_context *context,
                    const struct metric_side *a, size_t i, const struct metric_side *b, size_t j);

/* A good count of rows of `a` for one table against `b`. */
size_t metric_table_rows(struct matrix b);

#endif
