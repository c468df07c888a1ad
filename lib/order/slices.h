/* The items to be ordered, a row each: the columns or scanlines of an image, or whole images. */
#ifndef ORDER_SLICES_H
#define ORDER_SLICES_H

#include "matrix/matrix.h"

struct slices {
    struct matrix values;
    size_t depth;
    bool planar; /* a row has one plane after another, not one pixel after another */
};

static inline size_t slices_length(struct slices slices)
{
    return slices.values.columns / slices.depth;
}

static inline double slices_get(struct slices slices, size_t item, size_t plane, size_t at)
{
    return matrix_get(slices.values, item,
                      slices.planar ? plane * slices_length(slices) + at
                                    : at * slices.depth + plane);
}

#endif
