/* Passes over stored rows, which meet them as slabs of deviations: (x - mean) / scale. */
#ifndef PCA_SLABS_H
#define PCA_SLABS_H

#include "linalg/deviations.h"
#include "matrix/store.h"

/* It borrows the store and the vectors. */
struct slabs {
    const struct store *store;
    enum vectors of; /* a slab is some whole rows, or some whole columns */
    struct centring centring;
    size_t width; /* vectors in a slab */
    struct matrix_buffer stored, doubles;
    size_t stored_width; /* a multiple of it */
    struct matrix current;
};

/* Sets the width so that the buffers take at most `memory`, and returns what they will take. */
size_t slabs_fit(struct slabs *slabs, size_t memory);

/* The count of vectors in all the slabs. */
size_t slabs_total(const struct slabs *slabs);

/* The slab from vector `first` on, valid until the next call. Go through them in order. */
struct deviations slabs_deviations(struct slabs *slabs, size_t first);

/* The same, worked out. */
struct matrix slabs_doubles(struct slabs *slabs, size_t first);

/* The values as they are stored, `stored_width` vectors at a time. */
struct matrix slabs_stored(struct slabs *slabs, size_t first);

void slabs_free(struct slabs *slabs);

#endif
