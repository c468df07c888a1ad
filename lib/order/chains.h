/* Runs of items that stay together, put end to end by the shortest path through their ends. */
#ifndef ORDER_CHAINS_H
#define ORDER_CHAINS_H

#include "matrix/permutation.h"
#include "order/graph.h"

/* The order of all the items. A chain may be turned round. */
size_t *chains_join(const struct measure *measure, struct pieces chains);

/* Sets the order of strips of the measure's items. None is turned round. */
void chains_order_strips(const struct measure *measure, struct strips *strips);

#endif
