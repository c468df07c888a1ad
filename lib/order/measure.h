/* How unlike the items to be ordered are, and which lie nearest to each. */
#ifndef ORDER_MEASURE_H
#define ORDER_MEASURE_H

#include "linalg/neighbours.h"

/* The functions are safe from several threads. A measure borrows everything. */
struct measure {
    size_t count;
    const size_t *members; /* what the functions call items 0 to count - 1; NULL for themselves */
    const void *context;

    /* Symmetric; infinite for items that may not meet. */
    double (*pair)(const void *context, size_t a, size_t b);

    /* Optional: a quicker estimate of that, in any unit, by which to find the nearest. */
    double (*estimate)(const void *context, size_t a, size_t b);

    /* Optional: a further cost of having b between a and c. */
    double (*bend)(const void *context, size_t a, size_t b, size_t c);

    /*
     * Optional: the cost of an item with an unrelated one that is as busy. With it, a pair is
     * judged against what is usual for its items, as a busy one is far even from its neighbours.
     */
    double (*detail)(const void *context, size_t a);

    bool linked; /* items 2i and 2i + 1 are the two ends of one piece */
};

struct measure measure_euclidean(const struct matrix *rows);

/* From a square matrix of distances, averaged with its transpose. */
struct measure measure_given(const struct matrix *distances);

static inline size_t measure_member(const struct measure *measure, size_t item)
{
    return measure->members ? measure->members[item] : item;
}

static inline double measure_pair(const struct measure *measure, size_t a, size_t b)
{
    return measure->pair(measure->context, measure_member(measure, a), measure_member(measure, b));
}

static inline double measure_bend(const struct measure *measure, size_t a, size_t b, size_t c)
{
    return measure->bend(measure->context, measure_member(measure, a), measure_member(measure, b),
                         measure_member(measure, c));
}

static inline double measure_detail(const struct measure *measure, size_t a)
{
    return measure->detail(measure->context, measure_member(measure, a));
}

/* `each` other items for each of `count`, nearest first, with ties by index. Free the list. */
struct nearest {
    size_t count, each;
    struct neighbour *list;
};

/* As many as `each`, if there are so many others. No matrix of all pairs is held. */
struct nearest measure_nearest(const struct measure *measure, size_t each);

static inline size_t nearest_item(struct nearest nearest, size_t item, size_t rank)
{
    return nearest.list[item * nearest.each + rank].index;
}

#endif
