#include "metric/nearest.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/shortlist.h"
#include "matrix/pair.h"

#include <math.h>

enum { BLOCK_BYTES = 16 * MEBIBYTE, BLOCK_NEIGHBOURS = 1 << 19, MOST_BLOCK_ROWS = 16384 };
enum { BAND = 192, CHUNK = 384 };

struct job {
    const struct nearest_search *nearest;
    struct metric_side queries;
    struct neighbour *found;
};

static bool squares_fit(struct metric_side side)
{
    const double largest = matrix_largest(matrix_of_vector(side.squares, side.rows.rows));
    return largest < 1 || metric_trusts(largest);
}

struct nearest_search nearest_open(enum metric metric, const struct metric_context *context,
                                   struct matrix rows, size_t count)
{
    struct nearest_search nearest = {
        metric, context, count,
        .rows = metric_side_of(metric, context, rows, matrix_rows(rows, 0, 1))};
    if (metric != METRIC_L1 && metric != METRIC_DOT && metric != METRIC_COSINE &&
        squares_fit(nearest.rows))
        nearest.index = neighbours_open(nearest.rows.rows);
    return nearest;
}

size_t nearest_block_rows(const struct nearest_search *nearest, enum element type)
{
    const size_t bytes = nearest->rows.given.columns *
                         element_size(nearest->metric == METRIC_MAHALANOBIS ? ELEMENT_F64 : type);
    const size_t most = size_clamp(BLOCK_NEIGHBOURS / nearest->count, 1, MOST_BLOCK_ROWS);
    /* Queries never take more memory than the rows do, once they pass the usual bound. */
    const size_t least = size_min(nearest->rows.given.rows, BAND);
    return size_min(size_max(BLOCK_BYTES / bytes, least), most);
}

/* A shortlist keeps the least, so similarities go into it negated. */
static double sign_of(const struct nearest_search *nearest)
{
    return metric_is_similarity(nearest->metric) ? -1 : 1;
}

/* Ranks every row for `count` queries from `top` on. */
static void rank_all(const struct job *job, size_t top, size_t count)
{
    const struct nearest_search *nearest = job->nearest;
    const struct metric_side queries = metric_side_block(job->queries, top, count);
    const double sign = sign_of(nearest);
    struct neighbour *lists = job->found + top * nearest->count;
    struct matrix_buffer buffer = {0};
    shortlist_clear(lists, queries.rows.rows * nearest->count);
    for (size_t left = 0; left < nearest->rows.rows.rows; left += CHUNK) {
        const struct metric_side rows = metric_side_block(nearest->rows, left, CHUNK);
        const struct matrix table =
            matrix_buffer_shape(&buffer, queries.rows.rows, rows.rows.rows, ELEMENT_F64);
        metric_table(nearest->metric, nearest->context, table, queries, rows);
        if (nearest->metric == METRIC_DOT && !isfinite(matrix_largest(table)))
            fail("the values are too large: their products overflow a double");
        for (size_t i = 0; i < table.rows; i++)
            for (size_t j = 0; j < table.columns; j++)
                shortlist_offer(lists + i * nearest->count, nearest->count,
                                (struct neighbour){sign * matrix_reals(table, i)[j], left + j});
    }
    matrix_buffer_free(&buffer);
}

/* Whether the squared distances of a list can be told apart: none has underflowed. */
static bool is_sound(const struct job *job, size_t query, const struct neighbour *list)
{
    for (size_t i = 0; i < job->nearest->count && !metric_trusts(list[i].cost); i++)
        if (pair_sum(PAIR_GAP, job->queries.rows, query, job->nearest->rows.rows, list[i].index) >
            0)
            return false;
    return true;
}

/* Takes each value directly, so that it is the one that pnmdist gives, and ranks by those. */
static void report(const struct job *job, size_t query, struct neighbour *ranked)
{
    const struct nearest_search *nearest = job->nearest;
    const struct neighbour *list = job->found + query * nearest->count;
    shortlist_clear(ranked, nearest->count);
    for (size_t i = 0; i < nearest->count; i++) {
        const double value = metric_entry(nearest->metric, nearest->context, &job->queries, query,
                                          &nearest->rows, list[i].index);
        metric_check_range(nearest->metric, matrix_of_vector(&value, 1));
        shortlist_offer(ranked, nearest->count,
                        (struct neighbour){sign_of(nearest) * value, list[i].index});
    }
    shortlist_sort(ranked, nearest->count);
    for (size_t i = 0; i < nearest->count; i++) {
        double *row = matrix_reals(nearest->result.matrix, query * nearest->count + i);
        row[0] = (double)ranked[i].index;
        row[1] = sign_of(nearest) * ranked[i].cost;
    }
}

static void rank_band(void *context, size_t index)
{
    rank_all(context, index * BAND, BAND);
}

static void report_band(void *context, size_t index)
{
    const struct job *job = context;
    struct neighbour *ranked = allocate(job->nearest->count, sizeof *ranked);
    for (size_t i = index * BAND; i < size_min((index + 1) * BAND, job->queries.rows.rows); i++)
        report(job, i, ranked);
    free(ranked);
}

struct matrix nearest_find(struct nearest_search *nearest, struct matrix queries)
{
    const size_t count = nearest->count;
    const size_t bands = size_pieces(queries.rows, BAND);
    struct job job = {nearest, .queries = metric_side_of(nearest->metric, nearest->context, queries,
                                                         matrix_rows(nearest->rows.given, 0, 1))};
    if (nearest->index && squares_fit(job.queries)) {
        job.found = neighbours_find(nearest->index, job.queries.rows, count);
        for (size_t i = 0; i < queries.rows; i++)
            if (!is_sound(&job, i, job.found + i * count))
                rank_all(&job, i, 1);
    } else {
        report_detail("neighbours: %zu by every pair", queries.rows);
        job.found = allocate(queries.rows * count, sizeof *job.found);
        parallel_for(bands, rank_band, &job);
    }
    matrix_buffer_shape(&nearest->result, queries.rows * count, 2, ELEMENT_F64);
    parallel_for(bands, report_band, &job);
    metric_side_free(job.queries);
    free(job.found);
    return nearest->result.matrix;
}

void nearest_close(struct nearest_search *nearest)
{
    if (nearest->index)
        neighbours_close(nearest->index);
    metric_side_free(nearest->rows);
    matrix_buffer_free(&nearest->result);
}
