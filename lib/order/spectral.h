/* Ordering by one eigenvector. */
#ifndef ORDER_SPECTRAL_H
#define ORDER_SPECTRAL_H

#include "order/graph.h"

/*
 * Sorts each component by its own phi 2, with ties by index, and joins the components end to end
 * where the measure finds them nearest. Vertices beyond the measure's items are left out.
 */
size_t *spectral_order(const struct graph *graph, const struct measure *measure);

#endif
