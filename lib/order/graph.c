#include "order/graph.h"

#include "base/memory.h"

#include <string.h>

/* A graph is built in two passes over its edges: one counts them, and one files them. */
static struct graph graph_begin(size_t size)
{
    if (size > UINT32_MAX)
        fail("a graph of %zu vertices is too large", size);
    return (struct graph){size, allocate_zeroed(size + 2, sizeof(size_t)), NULL};
}

static void join(struct graph *graph, size_t a, size_t b, double weight)
{
    if (graph->edges) {
        graph->edges[graph->starts[a + 1]++] = (struct edge){(uint32_t)b, (float)weight};
        graph->edges[graph->starts[b + 1]++] = (struct edge){(uint32_t)a, (float)weight};
    } else {
        graph->starts[a + 2]++;
        graph->starts[b + 2]++;
    }
}

/* Whether another pass is needed. */
static bool graph_end_pass(struct graph *graph)
{
    if (graph->edges)
        return false;
    for (size_t v = 0; v <= graph->size; v++)
        graph->starts[v + 1] += graph->starts[v];
    graph->edges = allocate(graph->starts[graph->size + 1], sizeof *graph->edges);
    return true;
}

static bool chooses(struct nearest nearest, size_t each, size_t item, size_t other)
{
    for (size_t rank = 0; rank < each; rank++)
        if (nearest_item(nearest, item, rank) == other)
            return true;
    return false;
}

/* A list may repeat its nearest item, to stand for no neighbour. */
struct graph graph_of_nearest(struct nearest nearest, size_t each)
{
    struct graph graph = graph_begin(nearest.count);
    do
        for (size_t a = 0; a < nearest.count; a++)
            for (size_t rank = 0; rank < each; rank++) {
                const size_t b = nearest_item(nearest, a, rank);
                const bool repeated = rank > 0 && b == nearest_item(nearest, a, 0);
                if (!repeated && (a < b || !chooses(nearest, each, b, a)))
                    join(&graph, a, b, 1);
            }
    while (graph_end_pass(&graph));
    return graph;
}

struct graph graph_of_table(struct matrix counts)
{
    struct graph graph = graph_begin(counts.rows + counts.columns);
    do
        for (size_t i = 0; i < counts.rows; i++)
            for (size_t j = 0; j < counts.columns; j++)
                if (matrix_get(counts, i, j) > 0)
                    join(&graph, i, counts.rows + j, matrix_get(counts, i, j));
    while (graph_end_pass(&graph));
    return graph;
}

void graph_adjacency(const struct graph *graph, size_t vertex, double *row)
{
    memset(row, 0, graph->size * sizeof *row);
    for (size_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++)
        row[graph->edges[e].to] = graph->edges[e].weight;
}

struct graph graph_part(const struct graph *graph, const size_t *vertices, size_t count,
                        const size_t *places, size_t first)
{
    struct graph part = graph_begin(count);
    do
        for (size_t a = 0; a < count; a++)
            for (size_t e = graph->starts[vertices[a]]; e < graph->starts[vertices[a] + 1]; e++) {
                const size_t b = places[graph->edges[e].to] - first;
                if (a < b)
                    join(&part, a, b, graph->edges[e].weight);
            }
    while (graph_end_pass(&part));
    return part;
}

void graph_free(struct graph graph)
{
    free(graph.starts);
    free(graph.edges);
}

/* Lists the component of `root`, and returns its size. Each sweep has a higher `mark`. */
static size_t sweep(const struct graph *graph, size_t root, size_t *list, uint8_t *marks,
                    uint8_t mark)
{
    size_t count = 0;
    list[count++] = root;
    marks[root] = mark;
    for (size_t done = 0; done < count; done++)
        for (size_t e = graph->starts[list[done]]; e < graph->starts[list[done] + 1]; e++)
            if (marks[graph->edges[e].to] != mark) {
                marks[graph->edges[e].to] = mark;
                list[count++] = graph->edges[e].to;
            }
    return count;
}

struct pieces graph_components(const struct graph *graph)
{
    struct pieces pieces = {0, allocate_zeroed(graph->size + 1, sizeof(size_t)),
                            allocate(graph->size, sizeof(size_t))};
    uint8_t *marks = allocate_zeroed(graph->size, sizeof *marks);
    for (size_t v = 0, filled = 0; v < graph->size; v++) {
        if (marks[v])
            continue;
        size_t *list = pieces.items + filled;
        const size_t size = sweep(graph, v, list, marks, 1);
        filled += sweep(graph, list[size - 1], list, marks, 2);
        pieces.starts[++pieces.count] = filled;
    }
    free(marks);
    return pieces;
}

void pieces_free(struct pieces pieces)
{
    free(pieces.starts);
    free(pieces.items);
}
