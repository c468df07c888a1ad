#include "order/curve.h"

#include "base/memory.h"
#include "matrix/permutation.h"
#include "order/costs.h"
#include "order/path.h"
#include "order/spectral.h"

#include <math.h>
#include <string.h>

enum { MOST_NEIGHBOURS = 32, JUDGES = 8, LEAST_ITEMS_A_NEIGHBOUR = 4 };

/* At equal spans a path is best, and then more neighbours; so a rival needs this share or less. */
static const double CLEARLY_LESS = 0.9;

/* Clean items have a span near 3. Through many noisy ones, a path is slow to find and loses. */
enum { NOISY_SPAN = 8, MANY_ITEMS = 5000 };

/* How many places apart the order puts near items, on average. */
static double span(struct nearest nearest, const size_t *order)
{
    size_t *places = permutation_inverse(order, nearest.count);
    const size_t judges = size_min(nearest.each, JUDGES);
    double sum = 0;
    for (size_t item = 0; item < nearest.count; item++)
        for (size_t rank = 0; rank < judges; rank++)
            sum += fabs((double)places[item] - (double)places[nearest_item(nearest, item, rank)]);
    free(places);
    return sum / (double)size_max(nearest.count * judges, 1);
}

/*
 * Where distances level off, items that tie with the last in a list are there by their index alone.
 * This copy of the lists repeats the nearest in their place.
 */
static struct nearest without_far_ties(struct nearest nearest)
{
    const size_t size = nearest.count * nearest.each;
    struct nearest sure = nearest;
    sure.list = memcpy(allocate(size, sizeof *sure.list), nearest.list, size * sizeof *sure.list);
    for (struct neighbour *list = sure.list; nearest.each > 1 && list < sure.list + size;
         list += nearest.each) {
        const double last = list[nearest.each - 1].cost;
        const bool tied = list[nearest.each - 2].cost == last && list[0].cost < last;
        for (size_t rank = 0; tied && rank < nearest.each; rank++)
            list[rank] = list[rank].cost == last ? list[0] : list[rank];
    }
    return sure;
}

struct candidate {
    size_t *order;
    double span;
    size_t neighbours; /* 0 for a path */
};

/* Takes over both. */
static struct candidate better(struct candidate favourite, struct candidate rival)
{
    const bool upset = rival.span < CLEARLY_LESS * favourite.span;
    free(upset ? favourite.order : rival.order);
    return upset ? rival : favourite;
}

size_t *curve_order(const struct measure *measure, size_t neighbours)
{
    const size_t most = neighbours ? neighbours : MOST_NEIGHBOURS;
    const size_t fewest = neighbours ? neighbours : JUDGES;
    const struct nearest nearest = measure_nearest(measure, size_max(most, COSTS_NEAREST));
    const struct nearest sure = without_far_ties(nearest);
    struct candidate best = {.span = INFINITY};
    for (size_t each = most; each >= fewest; each /= 2) {
        if (each * LEAST_ITEMS_A_NEIGHBOUR > measure->count)
            continue;
        const struct graph graph = graph_of_nearest(sure, each);
        size_t *order = spectral_order(&graph, measure);
        best = better(best, (struct candidate){order, span(sure, order), each});
        graph_free(graph);
    }
    if (!best.order || best.span < NOISY_SPAN || measure->count < MANY_ITEMS) {
        size_t *path = path_among(measure, nearest);
        best = better((struct candidate){path, span(sure, path), 0}, best);
    }
    if (best.neighbours)
        report_detail("method: the eigenmap of %zu neighbours, as the items are noisy",
                      best.neighbours);
    else
        report_detail("method: the shortest path, as no eigenmap keeps near items closer");
    free(sure.list);
    free(nearest.list);
    return best.order;
}
