#include "order/spectral.h"

#include "base/memory.h"
#include "matrix/permutation.h"
#include "order/chains.h"
#include "order/eigenmap.h"
#include "order/path.h"

#include <math.h>

/* Coordinates this close, as a share of the greatest, differ only by rounding. */
static const double TIE = 1e-11;

static int compare_indices(const void *left, const void *right)
{
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

/* Of phi and -phi, takes the one that rises with the index, so that ties stay in that direction. */
static void sort_by_eigenmap(size_t *sorted, const size_t *vertices, const struct graph *part)
{
    const size_t count = part->size;
    const struct eigenmap map = eigenmap_of(part, 1);
    const double *phi = map.coordinates.data;
    const double tie = TIE * matrix_largest(map.coordinates);
    report_detail("graph: a component of %zu has lambda 2 = %.4g", count, map.values[1]);
    size_t *order = permutation_sorting(phi, count);
    double trend = 0;
    for (size_t j = 0; j < count; j++)
        trend += (2 * (double)j + 1 - (double)count) * (double)vertices[order[j]];
    if (trend < 0)
        permutation_reverse(order, count);
    for (size_t j = 0, first = 0; j < count; j++) {
        sorted[j] = vertices[order[j]];
        if (j + 1 == count || fabs(phi[order[j + 1]] - phi[order[first]]) > tie) {
            qsort(sorted + first, j + 1 - first, sizeof *sorted, compare_indices);
            first = j + 1;
        }
    }
    free(order);
    eigenmap_free(map);
}

/* Ends the piece that is being filled, with those of `vertices` that are below `limit`. */
static void add_piece(struct pieces *chains, const size_t *vertices, size_t count, size_t limit)
{
    size_t filled = chains->starts[chains->count];
    for (size_t j = 0; j < count; j++)
        if (vertices[j] < limit)
            chains->items[filled++] = vertices[j];
    if (filled > chains->starts[chains->count])
        chains->starts[++chains->count] = filled;
}

/* Where all vertices are joined to all, phi 2 is arbitrary, and only the measure can tell. */
static void sort_by_path(size_t *sorted, const size_t *vertices, size_t count,
                         const struct measure *measure)
{
    size_t *members = allocate(count, sizeof *members);
    for (size_t j = 0; j < count; j++)
        members[j] = measure_member(measure, vertices[j]);
    struct measure part = *measure;
    part.count = count;
    part.members = members;
    size_t *path = path_through_all(&part);
    for (size_t j = 0; j < count; j++)
        sorted[j] = vertices[path[j]];
    free(path);
    free(members);
}

size_t *spectral_order(const struct graph *graph, const struct measure *measure)
{
    const struct pieces components = graph_components(graph);
    size_t *places = permutation_inverse(components.items, graph->size);
    size_t *sorted = allocate(graph->size, sizeof *sorted);
    size_t *lonely = allocate(graph->size, sizeof *lonely);
    size_t lonely_count = 0;
    struct pieces chains = {0, allocate_zeroed(components.count + 1, sizeof(size_t)),
                            allocate(measure->count, sizeof(size_t))};
    for (size_t piece = 0; piece < components.count; piece++) {
        const size_t first = components.starts[piece];
        const size_t count = components.starts[piece + 1] - first;
        const size_t *vertices = components.items + first;
        if (count == 1) {
            lonely[lonely_count++] = *vertices;
            continue;
        }
        const struct graph part = graph_part(graph, vertices, count, places, first);
        if (part.starts[count] == count * (count - 1) && graph->size == measure->count)
            sort_by_path(sorted, vertices, count, measure);
        else
            sort_by_eigenmap(sorted, vertices, &part);
        add_piece(&chains, sorted, count, measure->count);
        graph_free(part);
    }
    add_piece(&chains, lonely, lonely_count, measure->count);
    if (components.count > 1)
        report_detail("graph: %zu components, each ordered by itself", components.count);
    size_t *order = chains_join(measure, chains);
    pieces_free(chains);
    pieces_free(components);
    free(lonely);
    free(sorted);
    free(places);
    return order;
}
