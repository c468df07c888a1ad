/*
 * A group of near queries visits the leaves of the rows' sketches, nearest first. A leaf's box
 * rules out most queries, the distance between sketches most rows, and the rest are measured.
 */
#include "linalg/neighbours_search.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "kernel/sieve.h"
#include "linalg/runtime.h"
#include "linalg/sketch.h"
#include "matrix/pair.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { LEAF_ROWS = 256, GROUP_QUERIES = 128, SPARE_FAILURES = 2 };

/* More than underflow can take from a distance between sketches. */
static const double UNDERFLOW_MARGIN = 1e-30;

struct leaf {
    float low[SKETCH_LONGEST], high[SKETCH_LONGEST];
    float largest_square;
    size_t least_row;
};

struct pruner {
    struct sketcher sketcher;
    struct sketches rows; /* the spare float holds (1 - slack) |sketch|^2 */
    struct leaf *leaves;
    size_t leaf_count;
    bool fits;
    atomic_size_t successes, failures;
};

struct job {
    struct pruner *pruner;
    const struct neighbour_search *search;
    struct sketches queries;
};

double pruner_open_cost(const struct neighbour_search *search)
{
    return sketcher_cost(search->rows, search->rows.rows + search->queries.rows);
}

static struct leaf leaf_around(const struct sketches *sketches, size_t first, size_t most)
{
    struct leaf leaf = {.least_row = SIZE_MAX};
    for (size_t i = first; i < size_min(first + most, sketches->count); i++) {
        const float *sketch = sketches_at(sketches, i);
        for (size_t j = 0; j < sketches->length; j++) {
            leaf.low[j] = i == first || sketch[j] < leaf.low[j] ? sketch[j] : leaf.low[j];
            leaf.high[j] = i == first || sketch[j] > leaf.high[j] ? sketch[j] : leaf.high[j];
        }
        leaf.largest_square = fmaxf(leaf.largest_square, sketches->squares[i]);
        leaf.least_row = size_min(leaf.least_row, sketches->rows[i]);
    }
    /* The spare float is no coordinate, so every box takes in all its values. */
    leaf.low[sketches->length - 1] = -FLT_MAX;
    leaf.high[sketches->length - 1] = FLT_MAX;
    return leaf;
}

struct pruner *pruner_open(struct matrix rows)
{
    struct pruner *pruner = allocate_zeroed(1, sizeof *pruner);
    progress_update("sketching", 0, 0);
    pruner->sketcher = sketcher_for(rows);
    pruner->rows = sketches_of(&pruner->sketcher, rows, LEAF_ROWS);
    pruner->leaf_count = size_pieces(rows.rows, LEAF_ROWS);
    pruner->leaves = allocate(pruner->leaf_count, sizeof *pruner->leaves);
    pruner->fits = true;
    for (size_t i = 0; i < pruner->leaf_count; i++) {
        pruner->leaves[i] = leaf_around(&pruner->rows, i * LEAF_ROWS, LEAF_ROWS);
        pruner->fits &= isfinite(pruner->leaves[i].largest_square) != 0;
    }
    for (size_t i = 0; i < rows.rows; i++)
        sketches_at(&pruner->rows, i)[pruner->rows.length - 1] =
            (float)((1 - pruner->sketcher.slack) * pruner->rows.squares[i]);
    return pruner;
}

bool pruner_is_useless(const struct pruner *pruner)
{
    return !pruner->fits || pruner->failures >= pruner->successes + SPARE_FAILURES;
}

void pruner_close(struct pruner *pruner)
{
    sketcher_free(pruner->sketcher);
    sketches_free(pruner->rows);
    free(pruner->leaves);
    free(pruner);
}

static struct neighbour *list_of(const struct job *job, size_t place)
{
    return job->search->found + job->queries.rows[place] * job->search->count;
}

/* The squared distance between sketches past which a row cannot enter a query's list. */
static double reach_of(const struct job *job, size_t place)
{
    const struct sketcher *sketcher = &job->pruner->sketcher;
    return list_of(job, place)->cost * sketcher->scale +
           sketcher->slack * job->queries.squares[place] + UNDERFLOW_MARGIN;
}

static bool may_hold_neighbour(const struct job *job, size_t place, const struct leaf *leaf)
{
    const struct neighbour *worst = list_of(job, place);
    return (worst->cost > 0 || leaf->least_row < worst->index) &&
           sieve_box_gap(sketches_at(&job->queries, place), leaf->low, leaf->high,
                         job->queries.length) <=
               reach_of(job, place) + job->pruner->sketcher.slack * leaf->largest_square;
}

/* `bounds` holds |b|^2 - 2 a.b for the rows of a leaf. Returns how many rows it measured. */
static size_t measure_survivors(const struct job *job, size_t place, const float *bounds,
                                const size_t *rows, size_t count)
{
    const struct neighbour_search *search = job->search;
    const size_t query = job->queries.rows[place];
    const double own = job->queries.squares[place];
    double limit = reach_of(job, place) - own;
    uint32_t survivors[LEAF_ROWS];
    size_t measured = 0;
    count = sieve_at_most(survivors, bounds, count, limit < FLT_MAX ? (float)limit : INFINITY);
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows[survivors[i]];
        if (bounds[survivors[i]] > limit || (search->own_rows && search->own_rows[query] == row))
            continue;
        const double distance =
            pair_sum(PAIR_SQUARED_GAP, search->queries, query, search->rows, row);
        shortlist_offer(list_of(job, place), search->count, (struct neighbour){distance, row});
        limit = reach_of(job, place) - own;
        measured++;
    }
    return measured;
}

/* Returns about the nanoseconds that the visit took. */
static double visit(const struct job *job, size_t first, size_t end, size_t leaf)
{
    const struct sketches *rows = &job->pruner->rows;
    const size_t length = rows->length;
    const size_t width = size_min(rows->count - leaf * LEAF_ROWS, LEAF_ROWS);
    size_t places[GROUP_QUERIES];
    float factors[GROUP_QUERIES * SKETCH_LONGEST];
    float bounds[GROUP_QUERIES * LEAF_ROWS];
    size_t count = 0;
    for (size_t place = first; place < end; place++) {
        if (!may_hold_neighbour(job, place, &job->pruner->leaves[leaf]))
            continue;
        float *factor = memcpy(factors + count * length, sketches_at(&job->queries, place),
                               length * sizeof *factor);
        factor[length - 1] = -0.5F;
        places[count++] = place;
    }
    if (count == 0)
        return 0;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)width, (int)length, -2,
                factors, (int)length, sketches_at(rows, leaf * LEAF_ROWS), (int)length, 0, bounds,
                (int)width);
    size_t measured = 0;
    for (size_t i = 0; i < count; i++)
        measured += measure_survivors(job, places[i], bounds + i * width,
                                      rows->rows + leaf * LEAF_ROWS, width);
    return (double)(count * width * length) / 40 +
           (double)measured * neighbours_measure_cost(job->search);
}

/* The leaves, in order of the distance from their centres to the group's. */
static struct neighbour *itinerary(const struct pruner *pruner, const struct leaf *group)
{
    struct neighbour *stops = allocate(pruner->leaf_count, sizeof *stops);
    shortlist_clear(stops, pruner->leaf_count);
    for (size_t i = 0; i < pruner->leaf_count; i++) {
        const struct leaf *leaf = &pruner->leaves[i];
        double sum = 0;
        for (size_t j = 0; j < pruner->rows.length; j++) {
            const double gap = (leaf->low[j] + leaf->high[j]) - (group->low[j] + group->high[j]);
            sum += gap * gap;
        }
        shortlist_offer(stops, pruner->leaf_count, (struct neighbour){sum, i});
    }
    shortlist_sort(stops, pruner->leaf_count);
    return stops;
}

static double gap_between(const struct leaf *a, const struct leaf *b, size_t length)
{
    float nearest[SKETCH_LONGEST];
    for (size_t j = 0; j < length; j++)
        nearest[j] = a->high[j] < b->low[j] ? a->high[j] : fmaxf(a->low[j], b->low[j]);
    return sieve_box_gap(nearest, b->low, b->high, length);
}

static void search_group(void *context, size_t index)
{
    const struct job *job = context;
    struct pruner *pruner = job->pruner;
    const size_t first = index * GROUP_QUERIES;
    const size_t end = size_min(first + GROUP_QUERIES, job->queries.count);
    const struct leaf group = leaf_around(&job->queries, first, GROUP_QUERIES);
    if (pruner_is_useless(pruner) || !isfinite(group.largest_square))
        return;
    progress_update("finding neighbours", first, job->queries.count);
    struct neighbour *stops = itinerary(pruner, &group);
    double budget =
        (double)((end - first) * pruner->rows.count) * neighbours_exhaust_cost(job->search);
    double reach = INFINITY;
    for (size_t i = 0; i < pruner->leaf_count && budget > 0; i++) {
        const struct leaf *leaf = &pruner->leaves[stops[i].index];
        if (gap_between(&group, leaf, pruner->rows.length) >
            reach + pruner->sketcher.slack * leaf->largest_square)
            continue;
        budget -= visit(job, first, end, stops[i].index);
        reach = 0;
        for (size_t place = first; place < end; place++)
            reach = reach_of(job, place) > reach ? reach_of(job, place) : reach;
    }
    for (size_t place = first; budget <= 0 && place < end; place++)
        shortlist_clear(list_of(job, place), job->search->count);
    atomic_fetch_add(budget > 0 ? &pruner->successes : &pruner->failures, 1);
    free(stops);
}

void pruner_search(struct pruner *pruner, const struct neighbour_search *search)
{
    struct job job = {pruner, search, pruner->rows};
    if (!search->own_rows)
        job.queries = sketches_of(&pruner->sketcher, search->queries, GROUP_QUERIES);
    parallel_for(size_pieces(search->queries.rows, GROUP_QUERIES), search_group, &job);
    if (!search->own_rows)
        sketches_free(job.queries);
}
