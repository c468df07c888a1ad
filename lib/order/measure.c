#include "order/measure.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "linalg/shortlist.h"
#include "linalg/squares.h"
#include "matrix/pair.h"
#include "matrix/permutation.h"

#include <math.h>
#include <pthread.h>

/* A band of items stays in cache while a run of the others passes it. */
enum { BAND = 12, RUN = 256 };

static double euclidean(const void *context, size_t a, size_t b)
{
    const struct matrix *rows = context;
    return sqrt(pair_sum(PAIR_SQUARED_GAP, *rows, a, *rows, b));
}

struct measure measure_euclidean(const struct matrix *rows)
{
    if (rows->type == ELEMENT_F64)
        squares_check_size(matrix_largest(*rows));
    return (struct measure){.count = rows->rows, .context = rows, .pair = euclidean};
}

static double given(const void *context, size_t a, size_t b)
{
    const struct matrix *distances = context;
    return matrix_get(*distances, a, b) / 2 + matrix_get(*distances, b, a) / 2;
}

struct measure measure_given(const struct matrix *distances)
{
    return (struct measure){.count = distances->rows, .context = distances, .pair = given};
}

struct search {
    const struct measure *measure;
    struct nearest nearest;
    pthread_mutex_t lock;
};

static void offer(struct nearest nearest, size_t item, struct neighbour candidate)
{
    shortlist_offer(nearest.list + item * nearest.each, nearest.each, candidate);
}

/* Each pair is measured once, and offered to both of its items. */
static void search_band(void *context, size_t index)
{
    struct search *search = context;
    const size_t count = search->nearest.count;
    const size_t top = index * BAND;
    progress_update("finding neighbours", top, count);
    for (size_t first = top; first < count; first += RUN) {
        const size_t end = size_min(first + RUN, count);
        double costs[RUN][BAND];
        for (size_t b = first; b < end; b++)
            for (size_t a = top; a < size_min(top + BAND, b); a++)
                costs[b - first][a - top] = measure_pair(search->measure, a, b);
        pthread_mutex_lock(&search->lock);
        for (size_t b = first; b < end; b++)
            for (size_t a = top; a < size_min(top + BAND, b); a++) {
                offer(search->nearest, a, (struct neighbour){costs[b - first][a - top], b});
                offer(search->nearest, b, (struct neighbour){costs[b - first][a - top], a});
            }
        pthread_mutex_unlock(&search->lock);
    }
}

static struct neighbour *nearest_by_products(const struct measure *measure, size_t each)
{
    const struct matrix *all = measure->context;
    if (!measure->members)
        return neighbours_within(*all, each);
    const struct matrix rows = matrix_new(measure->count, all->columns, all->type);
    permutation_take_rows(rows, *all, measure->members);
    struct neighbour *list = neighbours_within(rows, each);
    matrix_free(rows);
    return list;
}

struct nearest measure_nearest(const struct measure *measure, size_t each)
{
    const size_t count = measure->count;
    each = size_min(each, count - 1);
    if (each == 0)
        return (struct nearest){.count = count};
    if (measure->pair == euclidean)
        return (struct nearest){count, each, nearest_by_products(measure, each)};
    struct measure quick = *measure;
    quick.pair = measure->estimate ? measure->estimate : measure->pair;
    struct search search = {
        &quick,
        {count, each, allocate(size_multiply(count, each), sizeof(struct neighbour))},
        PTHREAD_MUTEX_INITIALIZER,
    };
    shortlist_clear(search.nearest.list, count * each);
    parallel_for(size_pieces(count, BAND), search_band, &search);
    for (size_t item = 0; item < count; item++)
        shortlist_sort(search.nearest.list + item * each, each);
    return search.nearest;
}
