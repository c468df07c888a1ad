/* Sparse undirected graphs with positive weights. */
#ifndef ORDER_GRAPH_H
#define ORDER_GRAPH_H

#include "order/measure.h"

/* The edges of vertex v are those from starts[v] to starts[v + 1]. */
struct graph {
    size_t size;
    size_t *starts;
    struct edge {
        uint32_t to;
        float weight;
    } * edges;
};

/* Joins two items, with weight 1, if either is among the first `each` neighbours of the other. */
struct graph graph_of_nearest(struct nearest nearest, size_t each);

/* The rows of a table and then its columns, each entry joining its row to its column. */
struct graph graph_of_table(struct matrix counts);

/* Fills in one row of the adjacency matrix. */
void graph_adjacency(const struct graph *graph, size_t vertex, double *row);

/* Whole components, renumbered: `vertices[j]` becomes j, and `places` is its inverse plus `first`.
 */
struct graph graph_part(const struct graph *graph, const size_t *vertices, size_t count,
                        const size_t *places, size_t first);

void graph_free(struct graph graph);

/* Items in runs: piece p is those from starts[p] to starts[p + 1]. */
struct pieces {
    size_t count;
    size_t *starts, *items;
};

/*
 * The connected components, by their lowest vertex. Each is listed breadth first from a far
 * corner, as Cuthill and McKee do, so that its edges join vertices that are close in the list.
 */
struct pieces graph_components(const struct graph *graph);

void pieces_free(struct pieces pieces);

#endif
