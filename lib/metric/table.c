/* Through the product where that loses nothing; else pair by pair, in blocks that stay in cache. */
#include "metric/table.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/product.h"
#include "matrix/pair.h"

#include <math.h>

enum { TASK_ROWS = 16, TABLE_VALUES = 1 << 20, LEAST_TABLE_ROWS = 48, MOST_TABLE_ROWS = 4096 };

/* Whitened rows nearer than this share of their lengths have lost digits to cancellation. */
static const double NEAR_SHARE = 1e-3;
/* Past this a cosine is taken directly, so that parallel rows give exactly 1. */
static const double NEARLY_PARALLEL = 1 - 1e-9;

struct metric_side metric_side_of(enum metric metric, const struct metric_context *context,
                                  struct matrix rows, struct matrix origin)
{
    struct metric_side side = {rows, rows, allocate(rows.rows, sizeof(double))};
    if (metric == METRIC_MAHALANOBIS) {
        const struct matrix centre = matrix_clone(origin, ELEMENT_F64);
        side.rows = whitening_apply(context->whitening, rows, centre.data);
        matrix_free(centre);
    } else if (rows.type != ELEMENT_U8 && matrix_holds_bytes(rows)) {
        side.rows = matrix_clone(rows, ELEMENT_U8);
    }
    for (size_t i = 0; i < rows.rows; i++)
        side.squares[i] = pair_sum(PAIR_PRODUCT, side.rows, i, side.rows, i);
    return side;
}

void metric_side_free(struct metric_side side)
{
    if (side.rows.data != side.given.data)
        matrix_free(side.rows);
    free(side.squares);
}

struct metric_side metric_side_block(struct metric_side side, size_t first, size_t most)
{
    return (struct metric_side){matrix_block(side.given, first, most),
                                matrix_block(side.rows, first, most), side.squares + first};
}

size_t metric_table_rows(struct matrix b)
{
    const size_t rows = size_clamp(TABLE_VALUES / b.rows, LEAST_TABLE_ROWS, MOST_TABLE_ROWS);
    return size_min(rows, size_max(size_min(b.rows, LEAST_TABLE_ROWS), TABLE_VALUES / b.columns));
}

double metric_entry(enum metric metric, const struct metric_context *context,
                    const struct metric_side *a, size_t i, const struct metric_side *b, size_t j)
{
    if (metric != METRIC_MAHALANOBIS)
        return metric_between(metric, context, a->rows, i, b->rows, j);
    double value = metric_between(METRIC_L2, context, a->rows, i, b->rows, j);
    if (value * value < NEAR_SHARE * NEAR_SHARE * a->squares[i]) {
        if (pair_sum(PAIR_GAP, a->given, i, b->given, j) == 0)
            return 0;
        metric_pairs(metric, context, matrix_view(&value, 1, 1, ELEMENT_F64),
                     matrix_rows(a->given, i, 1), matrix_rows(b->given, j, 1));
    }
    return value;
}

struct job {
    enum metric metric;
    const struct metric_context *context;
    struct matrix table;
    struct metric_side a, b;
    bool exact;
};

static void measure_band(void *context, size_t index)
{
    const struct job *job = context;
    const size_t end = size_min((index + 1) * TASK_ROWS, job->table.rows);
    for (size_t j = 0; j < job->table.columns; j++)
        for (size_t i = index * TASK_ROWS; i < end; i++)
            matrix_reals(job->table, i)[j] =
                metric_entry(job->metric, job->context, &job->a, i, &job->b, j);
}

static double from_product(const struct job *job, size_t i, size_t j, double product)
{
    const double own = job->a.squares[i];
    const double other = job->b.squares[j];
    if (job->metric != METRIC_COSINE)
        return metric_of_squares(job->metric, job->context, own + other - 2 * product,
                                 job->a.rows.columns);
    const double cosine = metric_cosine(product, own, other);
    if (job->exact ||
        (fabs(cosine) < NEARLY_PARALLEL && metric_trusts(own) && metric_trusts(other)))
        return cosine;
    return metric_entry(job->metric, job->context, &job->a, i, &job->b, j);
}

static void finish_band(void *context, size_t index)
{
    const struct job *job = context;
    for (size_t i = index * TASK_ROWS; i < size_min((index + 1) * TASK_ROWS, job->table.rows);
         i++) {
        double *row = matrix_reals(job->table, i);
        for (size_t j = 0; j < job->table.columns; j++)
            row[j] = from_product(job, i, j, row[j]);
    }
}

void metric_table(enum metric metric, const struct metric_context *context, struct matrix table,
                  struct metric_side a, struct metric_side b)
{
    const bool exact = a.rows.type == ELEMENT_U8 && b.rows.type == ELEMENT_U8;
    const size_t bands = size_pieces(table.rows, TASK_ROWS);
    struct job job = {metric, context, table, a, b, exact};
    if (metric == METRIC_L1 || !(exact || metric == METRIC_DOT || metric == METRIC_COSINE)) {
        parallel_for(bands, measure_band, &job);
        return;
    }
    matrix_fill(table, 0);
    /* In pieces of `b`, which bounds what the product packs or converts. */
    for (size_t first = 0; first < b.rows.rows; first += MOST_TABLE_ROWS)
        product_add(vectors_block(table, OF_COLUMNS, first, MOST_TABLE_ROWS), a.rows,
                    matrix_block(b.rows, first, MOST_TABLE_ROWS), OF_ROWS);
    if (metric != METRIC_DOT)
        parallel_for(bands, finish_band, &job);
}
