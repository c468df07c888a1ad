#include "order/chains.h"

#include "base/memory.h"
#include "order/path.h"

#include <math.h>

/* End 2i is the start of chain i, and end 2i + 1 is its finish. */
struct ends {
    const struct measure *measure;
    struct pieces chains;
    bool directed;
};

/* The item that lies `depth` places in from an end, or as far in as the chain goes. */
static size_t item_at(const struct ends *ends, size_t end, size_t depth)
{
    const size_t first = ends->chains.starts[end / 2];
    const size_t last = ends->chains.starts[end / 2 + 1] - 1;
    depth = size_min(depth, last - first);
    return ends->chains.items[end % 2 ? last - depth : first + depth];
}

static double join_cost(const void *context, size_t a, size_t b)
{
    const struct ends *ends = context;
    const struct measure *measure = ends->measure;
    if (a / 2 == b / 2 || (ends->directed && a % 2 == b % 2))
        return INFINITY;
    const size_t left = item_at(ends, a, 0);
    const size_t right = item_at(ends, b, 0);
    const double cost = measure_pair(measure, left, right);
    if (!measure->bend)
        return cost;
    return cost + (measure_bend(measure, item_at(ends, a, 1), left, right) +
                   measure_bend(measure, left, right, item_at(ends, b, 1)));
}

/* The bends of a join cost about as much again as its pair. */
static double end_detail(const void *context, size_t end)
{
    const struct ends *ends = context;
    return 2 * measure_detail(ends->measure, item_at(ends, end, 0));
}

static size_t *path_through(const struct ends *ends)
{
    const struct measure measure = {
        .count = 2 * ends->chains.count,
        .context = ends,
        .pair = join_cost,
        .detail = ends->measure->detail ? end_detail : NULL,
        .linked = true,
    };
    return path_through_all(&measure);
}

size_t *chains_join(const struct measure *measure, struct pieces chains)
{
    const struct ends ends = {measure, chains, false};
    size_t *path = path_through(&ends);
    size_t *order = allocate(measure->count, sizeof *order);
    for (size_t j = 0, filled = 0; j < chains.count; j++) {
        const size_t end = path[2 * j];
        for (size_t depth = 0; depth < chains.starts[end / 2 + 1] - chains.starts[end / 2]; depth++)
            order[filled++] = item_at(&ends, end, depth);
    }
    free(path);
    return order;
}

void chains_order_strips(const struct measure *measure, struct strips *strips)
{
    const struct pieces chains = {strips->count, allocate(strips->count + 1, sizeof(size_t)),
                                  permutation_identity(measure->count)};
    for (size_t strip = 0; strip <= strips->count; strip++)
        chains.starts[strip] = strips_start(*strips, measure->count, strip);
    size_t *path = path_through(&(struct ends){measure, chains, true});
    if (path[0] % 2)
        permutation_reverse(path, 2 * strips->count);
    for (size_t j = 0; j < strips->count; j++)
        strips->order[j] = path[2 * j] / 2;
    free(path);
    pieces_free(chains);
}
