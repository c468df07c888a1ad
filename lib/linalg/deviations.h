/* Products with rows of any type less their centre, which never exist in full as doubles. */
#ifndef LINALG_DEVIATIONS_H
#define LINALG_DEVIATIONS_H

#include "linalg/multiply.h"
#include "linalg/product.h"

/* x becomes (x - centre - remainder) / scale. Each has an entry for each column, or is NULL. */
struct centring {
    const double *centre;
    const double *remainder; /* of the centre, beyond a double's digits */
    const double *scale;
};

struct deviations {
    struct matrix values;
    struct centring centring;
};

/* That of the columns from `first` on. */
struct centring centring_from(struct centring all, size_t first);

void deviations_copy(struct matrix to, struct deviations from);

/* to = left weights + bias, in each row; a NULL bias is zero. */
void deviations_times(struct matrix to, struct deviations left, struct matrix weights,
                      enum orientation weights_as, const double *bias);

/* to += weights right */
void deviations_mix(struct matrix to, struct matrix weights, struct deviations right,
                    enum orientation right_as);

#endif
