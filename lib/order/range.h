/* Samples of any scale as grey levels from 0 to 255. */
#ifndef ORDER_RANGE_H
#define ORDER_RANGE_H

#include "matrix/matrix.h"

struct range {
    double darkest, scale;
};

/* From the least value to the greatest, but a few hot pixels do not squash a deep picture. */
struct range range_of(struct matrix values);

static inline double range_level(struct range range, double value)
{
    const double level = (value - range.darkest) * range.scale;
    return level < 0 ? 0 : level > UINT8_MAX ? UINT8_MAX : level;
}

#endif
