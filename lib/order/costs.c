#include "order/costs.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

enum { USUAL_OF = 8, MEMOS_AN_ITEM = 128, MOST_MEMOS = 1 << 20 };

/* For a pair, `middle` is the outside. Items are stored plus 1, so that zeros are empty. */
struct memo {
    uint32_t low, middle, high;
    double cost;
};

static double remembered(const struct costs *costs, size_t a, size_t middle, size_t c)
{
    const size_t low = size_min(a, c);
    const size_t high = size_max(a, c);
    struct random hash = {(low * costs->outside + high) * (costs->outside + 1) + middle};
    struct memo *memo = &costs->memos[(random_next(&hash) >> 32) * costs->memo_count >> 32];
    if (memo->low != low + 1 || memo->middle != middle + 1 || memo->high != high + 1)
        *memo = (struct memo){(uint32_t)low + 1, (uint32_t)middle + 1, (uint32_t)high + 1,
                              middle == costs->outside
                                  ? measure_pair(costs->measure, low, high)
                                  : measure_bend(costs->measure, low, middle, high)};
    return memo->cost;
}

double costs_join(const struct costs *costs, size_t a, size_t b)
{
    if (a == costs->outside || b == costs->outside)
        return 0;
    if (costs->measure->linked && a / 2 == b / 2)
        return -INFINITY;
    return remembered(costs, a, costs->outside, b) - (costs->usual[a] + costs->usual[b]) / 2;
}

double costs_bend(const struct costs *costs, size_t a, size_t b, size_t c)
{
    return remembered(costs, a, b, c);
}

static double near_cost(const struct costs *costs, struct nearest nearest, size_t item, size_t rank)
{
    return remembered(costs, item, costs->outside, nearest_item(nearest, item, rank));
}

/*
 * An item's best join earns what it costs less than this, and the path ends where that is least.
 * That two blank margins match is no evidence, so an item earns in proportion to its detail.
 */
static double usual_cost(const struct costs *costs, struct nearest nearest, size_t item,
                         double mean_detail)
{
    double mean = 0;
    for (size_t rank = 0; rank < size_min(nearest.each, USUAL_OF); rank++) {
        const double cost = near_cost(costs, nearest, item, rank);
        if (isfinite(cost))
            mean += (cost - mean) / (double)(rank + 1);
    }
    const double detail = measure_detail(costs->measure, item);
    const double usual = fmin(mean, detail);
    const double earned = fmax(usual - near_cost(costs, nearest, item, 0), 0);
    return detail < mean_detail ? usual - earned * (1 - detail / mean_detail) : usual;
}

static void find_usual_costs(const struct costs *costs, struct nearest nearest)
{
    const size_t count = costs->measure->count;
    double mean_detail = 0;
    for (size_t a = 0; a < count; a++)
        mean_detail += measure_detail(costs->measure, a) / (double)count;
    for (size_t a = 0; a < count; a++)
        costs->usual[a] = usual_cost(costs, nearest, a, mean_detail);
}

static void offer(struct partners *partners, struct partner candidate)
{
    size_t rank = 0;
    for (; rank < partners->count && partners->list[rank].cost <= candidate.cost; rank++)
        if (partners->list[rank].item == candidate.item)
            return;
    if (rank == COSTS_PARTNERS || !isfinite(candidate.cost))
        return;
    partners->count = size_min(partners->count + 1, COSTS_PARTNERS);
    for (size_t later = partners->count - 1; later > rank; later--)
        partners->list[later] = partners->list[later - 1];
    partners->list[rank] = candidate;
}

/* Its own partners are the likeliest ends of the path: the items whose last join is dearest. */
static void add_outside(const struct costs *costs)
{
    struct partners *ends = &costs->partners[costs->outside];
    for (size_t a = 0; a < costs->outside; a++) {
        struct partners *own = &costs->partners[a];
        offer(ends, (struct partner){a, -own->list[costs->measure->linked ? 0 : 1].cost});
        offer(own, (struct partner){costs->outside, 0});
    }
    for (size_t rank = 0; rank < ends->count; rank++)
        ends->list[rank].cost = 0;
}

struct costs costs_new(const struct measure *measure, struct nearest nearest)
{
    const size_t count = measure->count;
    struct costs costs = {
        .measure = measure,
        .outside = count,
        .usual = allocate_zeroed(count, sizeof(double)),
        .partners = allocate_zeroed(count + 1, sizeof(struct partners)),
        .memo_count = size_min(count * MEMOS_AN_ITEM, MOST_MEMOS),
    };
    costs.memos = allocate_zeroed(costs.memo_count, sizeof *costs.memos);
    if (measure->detail)
        find_usual_costs(&costs, nearest);
    for (size_t a = 0; a < count; a++) {
        for (size_t rank = 0; rank < size_min(nearest.each, COSTS_NEAREST); rank++) {
            const size_t b = nearest_item(nearest, a, rank);
            const double cost = costs_join(&costs, a, b);
            offer(&costs.partners[a], (struct partner){b, cost});
            offer(&costs.partners[b], (struct partner){a, cost});
        }
    }
    add_outside(&costs);
    return costs;
}

void costs_free(struct costs costs)
{
    free(costs.usual);
    free(costs.partners);
    free(costs.memos);
}
