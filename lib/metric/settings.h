/* The options that choose a metric, and the meeting of two inputs under it. */
#ifndef METRIC_SETTINGS_H
#define METRIC_SETTINGS_H

#include "io/reader.h"
#include "metric/metric.h"

struct metric_list {
    size_t count;
    enum metric items[METRICS];
};

/* What --metric names; l2 by default. */
extern struct metric_list chosen_metrics;

/* --metric, --maxval, --covariance-file, --model */
extern const struct option_spec metric_options[];

/* Checks those options, and loads what they name. Call it before any input is opened. */
struct metric_context metric_context_open(void);

/* Makes the rows of both inputs agree, in shape and scale. `second` may be NULL. */
void metric_context_meet(struct metric_context *context, struct reader *first,
                         struct reader *second);

void metric_context_close(struct metric_context *context);

#endif
