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

/* Whether each plane of a slice has one value. */
bool slices_is_flat(struct slices slices, size_t item);

/* False for short slices and for ramps, which are better ordered as plain points. */
bool slices_have_texture(struct slices slices);

#endif
