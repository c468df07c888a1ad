/* A first path: again and again, the cheapest join that fits. */
#ifndef ORDER_GREEDY_H
#define ORDER_GREEDY_H

#include "order/costs.h"

/* Fills `path` with every item but the outside. */
void greedy_path(const struct costs *costs, size_t *path);

#endif
