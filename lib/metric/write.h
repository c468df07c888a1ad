/* Metrics between the rows of two inputs, written to the filter's main output. */
#ifndef METRIC_WRITE_H
#define METRIC_WRITE_H

#include "io/reference.h"
#include "metric/settings.h"

/* A row for each pair, and a column for each metric. An input with one row meets all the others. */
void metric_write_pairs(const struct metric_list *metrics, const struct metric_context *context,
                        struct reader *a, struct reader *b);

/* A row for each row of `a`, and a column for each row of `b`. A NULL `a` is `b` itself. */
void metric_write_table(enum metric metric, const struct metric_context *context, struct reader *a,
                        struct reference *b);

#endif
