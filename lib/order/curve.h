/* Items that lie along a curve, cleanly or with noise. */
#ifndef ORDER_CURVE_H
#define ORDER_CURVE_H

#include "order/measure.h"

/*
 * A path follows clean items exactly, but doubles back through noisy ones, which an eigenmap
 * averages. This tries both, and keeps the order that puts near items closest together. The graph
 * joins `neighbours` items; with 0, several counts are tried.
 */
size_t *curve_order(const struct measure *measure, size_t neighbours);

#endif
