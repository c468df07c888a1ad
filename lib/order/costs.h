/* A measure as a path search sees it: remembered, and with a short list of partners for each item.
 */
#ifndef ORDER_COSTS_H
#define ORDER_COSTS_H

#include "order/measure.h"

/* The nearest items that should be found, from which the partners are picked. */
enum { COSTS_NEAREST = 32, COSTS_PARTNERS = 8 };

struct partners {
    size_t count;
    struct partner {
        size_t item;
        double cost;
    } list[COSTS_PARTNERS]; /* cheapest first */
};

/* A path is a ring through one more item, the outside, which joins any other at no cost. */
struct costs {
    const struct measure *measure;
    size_t outside;
    double *usual; /* the cost of an item's near pairs; half comes off each of its joins */
    struct partners *partners;
    struct memo *memos;
    size_t memo_count;
};

struct costs costs_new(const struct measure *measure, struct nearest nearest);

/* Minus infinity between the ends of one piece, so that nothing parts them. */
double costs_join(const struct costs *costs, size_t a, size_t b);

/* For a measure with bends, and items other than the outside. */
double costs_bend(const struct costs *costs, size_t a, size_t b, size_t c);

void costs_free(struct costs costs);

#endif
