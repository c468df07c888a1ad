#include "order/slices.h"

#include "base/memory.h"
#include "order/measure.h"

enum { SHORTEST = 16, SAMPLES = 64 };

/* On a straight line, going by way of another slice is no longer but for rounding. */
static const double DETOUR = 1.002;

bool slices_is_flat(struct slices slices, size_t item)
{
    for (size_t plane = 0; plane < slices.depth; plane++)
        for (size_t at = 1; at < slices_length(slices); at++)
            if (slices_get(slices, item, plane, at) != slices_get(slices, item, plane, 0))
                return false;
    return true;
}

static bool are_all_flat(struct slices slices)
{
    for (size_t item = 0; item < slices.values.rows; item++)
        if (!slices_is_flat(slices, item))
            return false;
    return true;
}

static size_t farthest_from(const struct measure *measure, size_t item)
{
    size_t farthest = item;
    double most = 0;
    for (size_t other = 0; other < measure->count; other++) {
        const double distance = measure_pair(measure, item, other);
        farthest = distance > most ? other : farthest;
        most = distance > most ? distance : most;
    }
    return farthest;
}

static bool lie_on_a_line(struct slices slices)
{
    const struct measure measure = measure_euclidean(&slices.values);
    const size_t start = farthest_from(&measure, 0);
    const size_t end = farthest_from(&measure, start);
    const double allowed = DETOUR * measure_pair(&measure, start, end);
    double excess = 0;
    for (size_t item = 0; item < measure.count; item += size_pieces(measure.count, SAMPLES))
        excess += measure_pair(&measure, start, item) + measure_pair(&measure, item, end) - allowed;
    return excess <= 0;
}

bool slices_have_texture(struct slices slices)
{
    return slices_length(slices) >= SHORTEST && !are_all_flat(slices) && !lie_on_a_line(slices);
}
