#include "order/range.h"

#include "base/memory.h"
#include "matrix/permutation.h"

#include <math.h>

enum { DRAWS = 2000, TAIL = DRAWS / 100 };

/* The middle 98% of the values, and as much again on either side. */
static struct bounds fences_of(struct matrix values)
{
    double drawn[DRAWS];
    struct random random = {0};
    for (size_t i = 0; i < DRAWS; i++) {
        const size_t at = (size_t)random_below(&random, values.rows * values.columns);
        drawn[i] = matrix_get(values, at / values.columns, at % values.columns);
    }
    size_t *order = permutation_sorting(drawn, DRAWS);
    const double low = drawn[order[TAIL]];
    const double high = drawn[order[DRAWS - 1 - TAIL]];
    free(order);
    return (struct bounds){2 * low - high, 2 * high - low};
}

struct range range_of(struct matrix values)
{
    struct bounds bounds = matrix_bounds(values);
    const struct bounds fences = values.type == ELEMENT_U8 ? bounds : fences_of(values);
    if (fences.low < fences.high)
        bounds = (struct bounds){fmax(bounds.low, fences.low), fmin(bounds.high, fences.high)};
    const double scale = UINT8_MAX / (bounds.high - bounds.low);
    return (struct range){bounds.low, isnormal(scale) ? scale : 1};
}
