/* One search, as neighbours.c hands it to the two ways of doing it. Both give the same answer. */
#ifndef LINALG_NEIGHBOURS_SEARCH_H
#define LINALG_NEIGHBOURS_SEARCH_H

#include "linalg/shortlist.h"

struct neighbour_search {
    struct matrix queries, rows;
    const size_t *own_rows; /* for each query, the row that it may not find; or NULL */
    size_t count;
    struct neighbour *found; /* a cleared shortlist for each query */
};

/* Weighs every pair. If the queries are the rows themselves, it can weigh each pair once. */
void neighbours_exhaust(const struct neighbour_search *search);

/* Roughly, in nanoseconds: what one pair costs that way, and what it costs measured alone. */
double neighbours_exhaust_cost(const struct neighbour_search *search);
double neighbours_measure_cost(const struct neighbour_search *search);

/* Sketches of rows, in boxes, which rule most pairs out where rows lie near a small subspace. */
struct pruner;

struct pruner *pruner_open(struct matrix rows);
double pruner_open_cost(const struct neighbour_search *search);

/* Gives up on queries for which exhausting is quicker: it leaves their lists cleared. */
void pruner_search(struct pruner *pruner, const struct neighbour_search *search);

/* Whether it has given up so often that it would not try again. */
bool pruner_is_useless(const struct pruner *pruner);
void pruner_close(struct pruner *pruner);

#endif
