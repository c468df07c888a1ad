#include "order/chains.h"

#include "base/memory.h"
#include "order/path.h"

#include <math.h>
#include <string.h>

/* End 2i is the start of chain i, and end 2i + 1 is its finish. */
struct ends {
    const struct measure *measure;
    struct pieces chains;
    bool directed;
};

static size_t item_at(const struct ends *ends, size_t end)
{
    const size_t *starts = ends->chains.starts + end / 2;
    return ends->chains.items[end % 2 ? starts[1] - 1 : starts[0]];
}

static double join_cost(const void *context, size_t a, size_t b)
{
    const struct ends *ends = context;
    if (a / 2 == b / 2 || (ends->directed && a % 2 == b % 2))
        return INFINITY;
    return measure_pair(ends->measure, item_at(ends, a), item_at(ends, b));
}

static double end_detail(const void *context, size_t end)
{
    const struct ends *ends = context;
    return measure_detail(ends->measure, item_at(ends, end));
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
        const size_t length = chains.starts[end / 2 + 1] - chains.starts[end / 2];
        memcpy(order + filled, chains.items + chains.starts[end / 2], length * sizeof *order);
        if (end % 2)
            permutation_reverse(order + filled, length);
        filled += length;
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
