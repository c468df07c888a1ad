/* A cheap path through all the items: its joins, and its bends if the measure has them. */
#ifndef ORDER_PATH_H
#define ORDER_PATH_H

#include "order/measure.h"

/* A new order, found among joins between near items. */
size_t *path_among(const struct measure *measure, struct nearest nearest);

/* The same, finding the near items first. */
size_t *path_through_all(const struct measure *measure);

#endif
