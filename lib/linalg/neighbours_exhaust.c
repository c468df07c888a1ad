/*
 * Every pair, through the product: |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, which is exact for bytes.
 * For other rows it cancels, so there it only rules rows out, with a bound on its error, and the
 * rest are measured directly.
 */
#include "linalg/neighbours_search.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "linalg/means.h"
#include "linalg/product.h"
#include "matrix/pair.h"

#include <float.h>

enum { BAND = 768, CHUNK = 384, SLAB_COLUMNS = 512, SCAN_QUERIES = 32 };
/* Fewer queries do not pay for the product's packing; narrower rows, for its symmetry. */
enum { LEAST_MULTIPLIED_QUERIES = 8, LEAST_SYMMETRIC_COLUMNS = 128 };

struct job {
    const struct neighbour_search *search;
    double *centre; /* NULL for bytes */
    double trust;
    double *query_squares, *row_squares;
    size_t band;
};

/* Products of the queries from `top` with the rows from `left`; if `turned`, the other way up. */
struct tile {
    const struct job *job;
    struct matrix products;
    size_t top, left;
    bool turned;
};

static bool of_bytes(const struct neighbour_search *search)
{
    return search->queries.type == ELEMENT_U8 && search->rows.type == ELEMENT_U8;
}

static bool is_symmetric(const struct neighbour_search *search)
{
    return search->own_rows && search->queries.data == search->rows.data &&
           search->rows.columns >= LEAST_SYMMETRIC_COLUMNS;
}

double neighbours_exhaust_cost(const struct neighbour_search *search)
{
    const double product = (double)search->rows.columns / (of_bytes(search) ? 80 : 18);
    return 1.5 + (is_symmetric(search) ? product / 2 : product);
}

double neighbours_measure_cost(const struct neighbour_search *search)
{
    return 10 + (double)search->rows.columns / (of_bytes(search) ? 20 : 3);
}

static bool is_own_row(const struct neighbour_search *search, size_t query, size_t row)
{
    return search->own_rows && search->own_rows[query] == row;
}

static void measure_query(void *context, size_t query)
{
    const struct neighbour_search *search = ((const struct job *)context)->search;
    for (size_t row = 0; row < search->rows.rows; row++)
        if (!is_own_row(search, query, row))
            shortlist_offer(
                search->found + query * search->count, search->count,
                (struct neighbour){
                    pair_sum(PAIR_SQUARED_GAP, search->queries, query, search->rows, row), row});
}

static double *squares_about(struct matrix m, const double *centre)
{
    double *squares = allocate(m.rows, sizeof *squares);
    for (size_t i = 0; i < m.rows; i++)
        squares[i] = centre
                         ? pair_sum(PAIR_SQUARED_GAP, m, i, matrix_of_vector(centre, m.columns), 0)
                         : pair_sum(PAIR_PRODUCT, m, i, m, i);
    return squares;
}

/* Each query meets the rows in order of index, so a tie with its worst can be passed over. */
static void scan(const struct tile *tile, size_t i)
{
    const struct job *job = tile->job;
    const struct neighbour_search *search = job->search;
    const struct matrix products = tile->products;
    const size_t query = tile->top + i;
    const size_t count = tile->turned ? products.rows : products.columns;
    const size_t step = tile->turned ? products.stride : 1;
    const double *dots = tile->turned ? matrix_reals(products, 0) + i : matrix_reals(products, i);
    const double *squares = job->row_squares + tile->left;
    const double own = job->query_squares[query];
    const double trust = job->trust;
    struct neighbour *list = search->found + query * search->count;
    double worst = list->cost;
    for (size_t j = 0; j < count; j++) {
        double distance = trust * (own + squares[j]) - 2 * dots[j * step];
        if (distance >= worst || is_own_row(search, query, tile->left + j))
            continue;
        if (worst == 0)
            return;
        if (job->centre)
            distance =
                pair_sum(PAIR_SQUARED_GAP, search->queries, query, search->rows, tile->left + j);
        shortlist_offer(list, search->count, (struct neighbour){distance, tile->left + j});
        worst = list->cost;
    }
}

static size_t tile_queries(const struct tile *tile)
{
    return tile->turned ? tile->products.columns : tile->products.rows;
}

static void scan_some(void *context, size_t index)
{
    const struct tile *tile = context;
    const size_t end = size_min((index + 1) * SCAN_QUERIES, tile_queries(tile));
    for (size_t i = index * SCAN_QUERIES; i < end; i++)
        scan(tile, i);
}

static void scan_tile(struct tile tile)
{
    parallel_for(size_pieces(tile_queries(&tile), SCAN_QUERIES), scan_some, &tile);
}

struct scratch {
    struct matrix_buffer products, queries, rows;
};

static void scratch_free(struct scratch *scratch)
{
    matrix_buffer_free(&scratch->products);
    matrix_buffer_free(&scratch->queries);
    matrix_buffer_free(&scratch->rows);
}

static struct matrix centred_slab(struct matrix m, size_t first, const double *centre,
                                  struct matrix_buffer *scratch)
{
    if (!centre)
        return m;
    m = vectors_block(m, OF_COLUMNS, first, SLAB_COLUMNS);
    matrix_subtract(matrix_buffer_shape(scratch, m.rows, m.columns, ELEMENT_F64), m,
                    centre + first);
    return scratch->matrix;
}

static struct matrix products_of(const struct job *job, struct matrix queries, struct matrix rows,
                                 struct scratch *scratch)
{
    const bool diagonal =
        queries.data == rows.data && queries.rows == rows.rows && queries.stride == rows.stride;
    const struct matrix sums =
        matrix_buffer_shape(&scratch->products, queries.rows, rows.rows, ELEMENT_F64);
    matrix_fill(sums, 0);
    for (size_t first = 0; first < rows.columns;) {
        const struct matrix left = centred_slab(queries, first, job->centre, &scratch->queries);
        if (diagonal)
            product_add_lower(sums, left, OF_ROWS);
        else
            product_add(sums, left, centred_slab(rows, first, job->centre, &scratch->rows),
                        OF_ROWS);
        first += left.columns;
    }
    if (diagonal)
        product_mirror(sums);
    return sums;
}

static void search_band(void *context, size_t index)
{
    const struct job *job = context;
    const struct neighbour_search *search = job->search;
    const size_t top = index * job->band;
    const struct matrix queries = matrix_block(search->queries, top, job->band);
    struct scratch scratch = {0};
    progress_update("finding neighbours", top, search->queries.rows);
    for (size_t left = 0; left < search->rows.rows; left += CHUNK) {
        const struct matrix rows = matrix_block(search->rows, left, CHUNK);
        scan_tile((struct tile){job, products_of(job, queries, rows, &scratch), top, left, false});
    }
    scratch_free(&scratch);
}

/* A tile below the diagonal serves its mirror image too. The threads share each tile. */
static void search_symmetric(const struct job *job)
{
    const struct matrix rows = job->search->rows;
    struct scratch scratch = {0};
    for (size_t top = 0; top < rows.rows; top += BAND) {
        progress_update("finding neighbours", top, rows.rows);
        for (size_t left = 0; left <= top; left += BAND) {
            const struct matrix products = products_of(job, matrix_block(rows, top, BAND),
                                                       matrix_block(rows, left, BAND), &scratch);
            scan_tile((struct tile){job, products, top, left, false});
            if (left < top)
                scan_tile((struct tile){job, products, left, top, true});
        }
    }
    scratch_free(&scratch);
}

void neighbours_exhaust(const struct neighbour_search *search)
{
    const size_t queries = search->queries.rows;
    struct job job = {.search = search, .trust = 1};
    if (queries < LEAST_MULTIPLIED_QUERIES) {
        parallel_for(queries, measure_query, &job);
        return;
    }
    if (!of_bytes(search)) {
        job.centre = means_of(search->rows);
        job.trust -= 4 * DBL_EPSILON * (double)(search->rows.columns + 8);
    }
    job.row_squares = squares_about(search->rows, job.centre);
    if (is_symmetric(search)) {
        job.query_squares = job.row_squares;
        search_symmetric(&job);
    } else {
        const size_t workers = parallel_workers(queries / SCAN_QUERIES);
        job.band = size_pieces(queries, size_round_up(size_pieces(queries, BAND), workers));
        job.query_squares = squares_about(search->queries, job.centre);
        parallel_for(size_pieces(queries, job.band), search_band, &job);
        free(job.query_squares);
    }
    free(job.row_squares);
    free(job.centre);
}
