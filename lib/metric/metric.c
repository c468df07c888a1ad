#include "metric/metric.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "matrix/pair.h"

#include <math.h>

enum { TASK_VALUES = 1 << 16 };

const char *const metric_names[] = {"l2",  "l1",   "dot",         "cosine",
                                    "mse", "psnr", "mahalanobis", NULL};

void metric_check_range(enum metric metric, struct matrix values)
{
    if (metric != METRIC_PSNR && !isfinite(matrix_largest(values)))
        fail("the values are too large: their %s overflows a double", metric_names[metric]);
}

void metric_check_rows(enum metric metric, struct matrix rows, const char *file, size_t earlier)
{
    for (size_t i = 0; metric == METRIC_COSINE && i < rows.rows; i++)
        if (matrix_largest(matrix_rows(rows, i, 1)) == 0)
            fail("%s: row %zu is all zeros, so it has no direction and no cosine", file,
                 earlier + i + 1);
}

double metric_of_squares(enum metric metric, const struct metric_context *context, double squares,
                         size_t columns)
{
    if (metric == METRIC_MSE)
        return squares / (double)columns;
    if (metric == METRIC_PSNR)
        return 10 * log10(context->peak * context->peak / (squares / (double)columns));
    return sqrt(squares);
}

double metric_cosine(double product, double squares, double other_squares)
{
    const double cosine = product / sqrt(squares * other_squares);
    return cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
}

/* A copy of row i less `offset`, brought near 1 by an exact power of two: 2^-exponent. */
static struct matrix scaled_row(struct matrix m, size_t i, const double *offset, int *exponent)
{
    const struct matrix row = matrix_new(1, m.columns, ELEMENT_F64);
    matrix_subtract(row, matrix_rows(m, i, 1), offset);
    const double largest = matrix_largest(row);
    *exponent = largest > 0 && isfinite(largest) ? ilogb(largest) : 0;
    for (size_t j = 0; j < m.columns; j++)
        matrix_reals(row, 0)[j] = ldexp(matrix_reals(row, 0)[j], -*exponent);
    return row;
}

/* The summed squares of row i less `offset`, as the result times 4^exponent. */
static double scaled_squares(struct matrix m, size_t i, const double *offset, int *exponent)
{
    const struct matrix row = scaled_row(m, i, offset, exponent);
    const double squares = pair_sum(PAIR_PRODUCT, row, 0, row, 0);
    matrix_free(row);
    return squares;
}

double metric_norm(struct matrix m, size_t i)
{
    int exponent = 0;
    double squares = pair_sum(PAIR_PRODUCT, m, i, m, i);
    if (m.type == ELEMENT_F64 && !metric_trusts(squares))
        squares = scaled_squares(m, i, NULL, &exponent);
    return ldexp(sqrt(squares), exponent);
}

static double by_squares(enum metric metric, const struct metric_context *context, struct matrix a,
                         size_t i, struct matrix b, size_t j)
{
    const double squares = pair_sum(PAIR_SQUARED_GAP, a, i, b, j);
    if (metric_trusts(squares) || pair_sum(PAIR_GAP, a, i, b, j) == 0)
        return metric_of_squares(metric, context, squares, a.columns);
    int exponent;
    const struct matrix other = matrix_clone(matrix_rows(b, j, 1), ELEMENT_F64);
    const double value =
        metric_of_squares(metric, context, scaled_squares(a, i, other.data, &exponent), a.columns);
    matrix_free(other);
    if (metric == METRIC_PSNR)
        return value - 20 * log10(2) * exponent;
    return ldexp(value, metric == METRIC_MSE ? 2 * exponent : exponent);
}

static double cosine_between(struct matrix a, size_t i, struct matrix b, size_t j)
{
    const double squares = pair_sum(PAIR_PRODUCT, a, i, a, i);
    const double other_squares = pair_sum(PAIR_PRODUCT, b, j, b, j);
    if (metric_trusts(squares) && metric_trusts(other_squares))
        return metric_cosine(pair_sum(PAIR_PRODUCT, a, i, b, j), squares, other_squares);
    int exponent;
    a = scaled_row(a, i, NULL, &exponent);
    b = scaled_row(b, j, NULL, &exponent);
    const double cosine =
        metric_cosine(pair_sum(PAIR_PRODUCT, a, 0, b, 0), pair_sum(PAIR_PRODUCT, a, 0, a, 0),
                      pair_sum(PAIR_PRODUCT, b, 0, b, 0));
    matrix_free(a);
    matrix_free(b);
    return cosine;
}

double metric_between(enum metric metric, const struct metric_context *context, struct matrix a,
                      size_t i, struct matrix b, size_t j)
{
    if (metric == METRIC_L1 || metric == METRIC_DOT)
        return pair_sum(metric == METRIC_L1 ? PAIR_GAP : PAIR_PRODUCT, a, i, b, j);
    return metric == METRIC_COSINE ? cosine_between(a, i, b, j)
                                   : by_squares(metric, context, a, i, b, j);
}

struct job {
    enum metric metric;
    const struct metric_context *context;
    struct matrix column, a, b;
    size_t step;
};

static void measure_some(void *context, size_t index)
{
    const struct job *job = context;
    for (size_t i = index * job->step; i < size_min((index + 1) * job->step, job->column.rows); i++)
        *matrix_reals(job->column, i) =
            metric_between(job->metric, job->context, job->a, i, job->b, i);
}

/* The gap is taken first and whitened after, so that near rows do not cancel. */
static void measure_whitened(const struct job *job)
{
    const struct matrix gaps = matrix_new(job->column.rows, job->a.columns, ELEMENT_F64);
    const struct matrix other = matrix_new(1, gaps.columns, ELEMENT_F64);
    for (size_t i = 0; i < gaps.rows; i++) {
        matrix_copy(other, matrix_rows(job->b, i, 1));
        matrix_subtract(matrix_rows(gaps, i, 1), matrix_rows(job->a, i, 1), other.data);
    }
    const struct matrix whitened = whitening_apply(job->context->whitening, gaps, NULL);
    for (size_t i = 0; i < gaps.rows; i++)
        *matrix_reals(job->column, i) = metric_norm(whitened, i);
    matrix_free(whitened);
    matrix_free(other);
    matrix_free(gaps);
}

void metric_pairs(enum metric metric, const struct metric_context *context, struct matrix column,
                  struct matrix a, struct matrix b)
{
    a.stride *= a.rows > 1;
    b.stride *= b.rows > 1;
    struct job job = {metric, context, column, a, b, size_pieces(TASK_VALUES, a.columns)};
    if (metric == METRIC_MAHALANOBIS)
        measure_whitened(&job);
    else
        parallel_for(size_pieces(column.rows, job.step), measure_some, &job);
}
