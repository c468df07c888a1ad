/* A first path: the cheapest joins that fit, and then each fragment to the nearest that is left. */
#ifndef ORDER_GREEDY_H
#define ORDER_GREEDY_H

#include "order/costs.h"

/* Fills `path` with every item but the outside. */
void greedy_path(const struct costs *costs, size_t *path);

#endif
