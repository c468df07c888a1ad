/* Orders the items of one axis, by the method that suits them. */
#ifndef ORDER_ITEMS_H
#define ORDER_ITEMS_H

#include "matrix/permutation.h"
#include "order/order.h"
#include "order/slices.h"

enum item_source { ITEMS_SLICES, ITEMS_FRAMES, ITEMS_TABLE, ITEMS_DISTANCES };

struct strips items_order(struct slices items, enum item_source source,
                          const struct order_settings *settings);

#endif
