#include "order/curve.h"

#include "base/memory.h"
#include "matrix/permutation.h"
#include "order/costs.h"
#include "order/path.h"
#include "order/spectral.h"

#include <math.h>

enum { MOST_NEIGHBOURS = 32, JUDGES = 8, LEAST_ITEMS_A_NEIGHBOUR = 4 };

/* The earlier orders are better at equal spans, so a later one must have this share or less. */
static const double CLEARLY_LESS = 0.9;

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

size_t *curve_order(const struct measure *measure, size_t neighbours)
{
    const size_t most = neighbours ? neighbours : MOST_NEIGHBOURS;
    const size_t fewest = neighbours ? neighbours : JUDGES;
    const struct nearest nearest = measure_nearest(measure, size_max(most, COSTS_NEAREST));
    size_t *best = path_among(measure, nearest);
    double least = span(nearest, best);
    size_t chosen = 0;
    for (size_t each = most; each >= fewest; each /= 2) {
        if (each * LEAST_ITEMS_A_NEIGHBOUR > measure->count)
            continue;
        const struct graph graph = graph_of_nearest(nearest, each);
        size_t *order = spectral_order(&graph, measure);
        const double own = span(nearest, order);
        const bool wins = own < CLEARLY_LESS * least;
        free(wins ? best : order);
        if (wins) {
            best = order;
            least = own;
            chosen = each;
        }
        graph_free(graph);
    }
    if (chosen)
        report_detail("method: the eigenmap of %zu neighbours, as a path doubles back", chosen);
    else
        report_detail("method: the shortest path, as no eigenmap keeps near items closer");
    free(nearest.list);
    return best;
}
