#include "linalg/neighbours.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "linalg/means.h"
#include "linalg/multiply.h"
#include "linalg/product.h"
#include "linalg/runtime.h"

#include <float.h>
#include <math.h>

enum { MOST_QUERIES = 384, CHUNK_ROWS = 384 };

/*
 * |a - b|^2 = |a|^2 + |b|^2 - 2 a.b is exact for 8-bit rows. For others it cancels, so there it
 * only rules rows out, with a bound on its error, and the rest are measured directly.
 */
struct side {
    struct matrix given;
    struct matrix rows; /* the same bytes, or doubles about a common centre */
    double *squares;
};

struct search {
    struct side queries, rows;
    size_t count, band;
    bool within, exact;
    struct neighbour *found;
};

static double squared_distance(struct matrix a, size_t i, struct matrix b, size_t j)
{
    double sum = 0;
    for (size_t k = 0; k < a.columns; k++) {
        const double difference = matrix_get(a, i, k) - matrix_get(b, j, k);
        sum += difference * difference;
    }
    return sum;
}

static struct side side_of(struct matrix given, const double *centre)
{
    struct side side = {given, given, allocate(given.rows, sizeof(double))};
    if (centre) {
        side.rows = matrix_new(given.rows, given.columns, ELEMENT_F64);
        matrix_subtract(side.rows, given, centre);
    }
    for (size_t i = 0; i < given.rows; i++) {
        const uint8_t *bytes = matrix_row(side.rows, i);
        uint64_t sum = 0;
        for (size_t k = 0; !centre && k < given.columns; k++)
            sum += (uint16_t)(bytes[k] * bytes[k]);
        const double *reals = matrix_row(side.rows, i);
        side.squares[i] = centre ? vector_dot(reals, reals, given.columns) : (double)sum;
    }
    const double reach = 4 * matrix_largest(matrix_of_vector(side.squares, given.rows));
    runtime_check_finite(matrix_of_vector(&reach, 1));
    return side;
}

static void side_free(struct side side)
{
    if (side.rows.data != side.given.data)
        matrix_free(side.rows);
    free(side.squares);
}

/* Rows come in order of index, so a tie leaves the earlier row in front. */
static void insert(struct neighbour *list, size_t count, struct neighbour candidate)
{
    size_t i = count - 1;
    for (; i > 0 && list[i - 1].squared_distance > candidate.squared_distance; i--)
        list[i] = list[i - 1];
    list[i] = candidate;
}

static void scan(const struct search *search, size_t query, size_t first, struct matrix products)
{
    struct neighbour *list = search->found + query * search->count;
    const double trust =
        search->exact ? 1 : 1 - 2 * DBL_EPSILON * (double)(search->rows.rows.columns + 8);
    const double own = search->queries.squares[query];
    const double *squares = search->rows.squares + first;
    const double *dots = products.data;
    double worst = list[search->count - 1].squared_distance;
    for (size_t j = 0; j < products.columns && worst > 0; j++) {
        double distance = trust * (own + squares[j]) - 2 * dots[j];
        if (distance >= worst || (search->within && first + j == query))
            continue;
        if (!search->exact)
            distance =
                squared_distance(search->queries.given, query, search->rows.given, first + j);
        if (distance < worst)
            insert(list, search->count, (struct neighbour){distance, first + j});
        worst = list[search->count - 1].squared_distance;
    }
}

static void search_band(void *context, size_t index, size_t worker)
{
    (void)worker;
    const struct search *search = context;
    const size_t top = index * search->band;
    const struct matrix queries = matrix_block(search->queries.rows, top, search->band);
    struct matrix_buffer products = {0};
    progress_update("finding neighbours", top, search->queries.rows.rows);
    for (size_t i = 0; i < queries.rows * search->count; i++)
        search->found[top * search->count + i] = (struct neighbour){INFINITY, 0};
    for (size_t first = 0; first < search->rows.rows.rows; first += CHUNK_ROWS) {
        const struct matrix rows = matrix_block(search->rows.rows, first, CHUNK_ROWS);
        matrix_fill(matrix_buffer_shape(&products, queries.rows, rows.rows, ELEMENT_F64), 0);
        product_add(products.matrix, queries, rows, OF_ROWS);
        for (size_t i = 0; i < queries.rows; i++)
            scan(search, top + i, first, matrix_rows(products.matrix, i, 1));
    }
    matrix_buffer_free(&products);
}

static struct neighbour *find(struct matrix queries, struct matrix rows, size_t count, bool within)
{
    struct search search = {.count = count, .within = within};
    search.exact = queries.type == ELEMENT_U8 && rows.type == ELEMENT_U8;
    double *centre = search.exact ? NULL : means_of(rows);
    search.rows = side_of(rows, centre);
    search.queries = within ? search.rows : side_of(queries, centre);
    search.found = allocate(size_multiply(queries.rows, count), sizeof *search.found);
    const size_t bands = size_pieces(queries.rows, MOST_QUERIES);
    search.band = size_pieces(queries.rows, size_round_up(bands, parallel_workers(bands)));
    parallel_for(size_pieces(queries.rows, search.band), search_band, &search);
    if (!within)
        side_free(search.queries);
    side_free(search.rows);
    free(centre);
    return search.found;
}

struct neighbour *neighbours_of(struct matrix queries, struct matrix rows, size_t count)
{
    return find(queries, rows, count, false);
}

struct neighbour *neighbours_within(struct matrix rows, size_t count)
{
    return find(rows, rows, count, true);
}
