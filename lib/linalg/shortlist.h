/* The least `count` of the neighbours offered, in any order. The worst of them is list[0]. */
#ifndef LINALG_SHORTLIST_H
#define LINALG_SHORTLIST_H

#include "linalg/neighbours.h"

/* Fills the places with neighbours that any other beats. */
void shortlist_clear(struct neighbour *list, size_t count);

void shortlist_replace_worst(struct neighbour *list, size_t count, struct neighbour candidate);

static inline bool neighbour_precedes(struct neighbour a, struct neighbour b)
{
    return a.cost < b.cost || (a.cost == b.cost && a.index < b.index);
}

static inline void shortlist_offer(struct neighbour *list, size_t count, struct neighbour candidate)
{
    if (neighbour_precedes(candidate, list[0]))
        shortlist_replace_worst(list, count, candidate);
}

/* Puts the best first. Nothing more may be offered. */
void shortlist_sort(struct neighbour *list, size_t count);

#endif
