/* How near two rows are. No square overflows or underflows on the way to a result that fits. */
#ifndef METRIC_METRIC_H
#define METRIC_METRIC_H

#include "metric/whitening.h"

enum metric {
    METRIC_L2,
    METRIC_L1,
    METRIC_DOT,
    METRIC_COSINE,
    METRIC_MSE,
    METRIC_PSNR,
    METRIC_MAHALANOBIS,
    METRICS
};
extern const char *const metric_names[METRICS + 1];

/* What some metrics need beside the rows. */
struct metric_context {
    double peak;                 /* of the PSNR */
    struct whitening *whitening; /* of the Mahalanobis distance */
};

/* Whether a greater value means nearer. */
static inline bool metric_is_similarity(enum metric metric)
{
    return metric == METRIC_DOT || metric == METRIC_COSINE || metric == METRIC_PSNR;
}

/* Refuses rows for which the metric has no value. `earlier` rows of `file` came before these. */
void metric_check_rows(enum metric metric, struct matrix rows, const char *file, size_t earlier);

/* Refuses values that overflowed. Only a PSNR may be infinite. */
void metric_check_range(enum metric metric, struct matrix values);

/* Of row i of `a` and row j of `b`, by any metric but the Mahalanobis distance. */
double metric_between(enum metric metric, const struct metric_context *context, struct matrix a,
                      size_t i, struct matrix b, size_t j);

/* Fills a column, row by row. A side with one row meets every row of the other. */
void metric_pairs(enum metric metric, const struct metric_context *context, struct matrix column,
                  struct matrix a, struct matrix b);

/* The Euclidean length of row i. */
double metric_norm(struct matrix m, size_t i);

/* Whether a sum of squares is far from overflow and underflow, so that these two hold: */
static inline bool metric_trusts(double squares)
{
    return squares > 1e-140 && squares < 1e140;
}

/* The l2, MSE or PSNR of rows whose gaps have these summed squares. */
double metric_of_squares(enum metric metric, const struct metric_context *context, double squares,
                         size_t columns);
double metric_cosine(double product, double squares, double other_squares);

#endif
