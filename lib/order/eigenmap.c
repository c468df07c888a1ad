/*
 * A graph that is nearly a path has eigenvalues so close together that iterating on L is hopeless.
 * But its L is a narrow band, cheap to factor, and in the inverse they lie far apart. A graph with
 * a wide band is well connected, and there 3 I - L serves.
 */
#include "order/eigenmap.h"

#include "base/memory.h"
#include "linalg/band.h"
#include "linalg/basis.h"
#include "linalg/eigen.h"
#include "linalg/multiply.h"
#include "matrix/permutation.h"

#include <math.h>

/* Makes L definite; far above rounding, and below the lambda 2 of a path of 100000. */
static const double SHIFT = 1e-10;

/* Factoring takes n b^2 steps and iterating about n^2 / b, times this. */
static const double ITERATION_COST = 1e5;

enum { MOST_BAND_BYTES = 400 * MEBIBYTE };

/* Vertices are numbered as graph_components lists them. */
struct laplacian {
    struct graph graph;
    struct pieces components;
    double *roots;        /* of the degrees */
    struct matrix factor; /* of L + SHIFT I; empty if the band is too wide */
};

static double volume(const struct laplacian *laplacian, size_t first, size_t end)
{
    return vector_dot(laplacian->roots + first, laplacian->roots + first, end - first);
}

/* Takes out the eigenvectors of eigenvalue 0, which are known. */
static void deflate(const struct laplacian *laplacian, struct matrix vectors)
{
    for (size_t i = 0; i < vectors.rows; i++)
        for (size_t piece = 0; piece < laplacian->components.count; piece++) {
            const size_t first = laplacian->components.starts[piece];
            const size_t end = laplacian->components.starts[piece + 1];
            double *part = matrix_reals(vectors, i) + first;
            const double overlap = vector_dot(part, laplacian->roots + first, end - first);
            vector_add(part, -overlap / volume(laplacian, first, end), laplacian->roots + first,
                       end - first);
        }
}

static void apply_inverse(void *context, struct matrix to, struct matrix from)
{
    const struct laplacian *laplacian = context;
    matrix_copy(to, from);
    deflate(laplacian, to);
    band_solve(laplacian->factor, to);
    deflate(laplacian, to);
}

static void apply_reflected(void *context, struct matrix to, struct matrix from)
{
    const struct laplacian *laplacian = context;
    const struct graph *graph = &laplacian->graph;
    double *phi = allocate(graph->size, sizeof *phi);
    for (size_t i = 0; i < from.rows; i++) {
        const double *in = matrix_reals(from, i);
        for (size_t v = 0; v < graph->size; v++)
            phi[v] = in[v] / laplacian->roots[v];
        for (size_t v = 0; v < graph->size; v++) {
            double sum = 0;
            for (size_t e = graph->starts[v]; e < graph->starts[v + 1]; e++)
                sum += graph->edges[e].weight * phi[graph->edges[e].to];
            matrix_reals(to, i)[v] = 2 * in[v] + sum / laplacian->roots[v];
        }
    }
    free(phi);
    deflate(laplacian, to);
}

static struct matrix factor_if_narrow(const struct graph *graph, const double *roots)
{
    size_t width = 1;
    for (size_t v = 0; v < graph->size; v++)
        for (size_t e = graph->starts[v]; e < graph->starts[v + 1]; e++)
            width = graph->edges[e].to > v ? size_max(width, graph->edges[e].to - v + 1) : width;
    if (pow((double)width, 3) > ITERATION_COST * (double)graph->size ||
        graph->size * width > MOST_BAND_BYTES / sizeof(double))
        return (struct matrix){0};
    const struct matrix band = matrix_zeros(graph->size, width);
    for (size_t v = 0; v < graph->size; v++) {
        double *row = matrix_reals(band, v);
        row[0] = 1 + SHIFT;
        for (const struct edge *edge = graph->edges + graph->starts[v];
             edge < graph->edges + graph->starts[v + 1]; edge++)
            if (edge->to > v)
                row[edge->to - v] = -edge->weight / (roots[v] * roots[edge->to]);
    }
    band_factor(band);
    return band;
}

/* The `count` unit eigenvectors with the least eigenvalues above 0. */
static struct eigenpairs smoothest(struct laplacian *laplacian, size_t count)
{
    const struct graph *graph = &laplacian->graph;
    laplacian->factor = factor_if_narrow(graph, laplacian->roots);
    const size_t band = laplacian->factor.rows * laplacian->factor.columns;
    const struct linear_operator map = {
        .size = graph->size,
        .block = 1,
        .cost = (double)(band ? 8 * band : 16 * graph->starts[graph->size]),
        .apply = band ? apply_inverse : apply_reflected,
        .context = laplacian,
    };
    const struct eigenpairs pairs = eigen_of_operator(&map, (struct eigen_goal){.count = count});
    matrix_free(laplacian->factor);
    return pairs;
}

/* The unit vector of eigenvalue 0 that sets one component against those after it. */
static void contrast(const struct laplacian *laplacian, size_t piece, double *vector)
{
    const size_t size = laplacian->graph.size;
    const size_t first = laplacian->components.starts[piece];
    const size_t end = laplacian->components.starts[piece + 1];
    const double own = volume(laplacian, first, end);
    const double rest = volume(laplacian, end, size);
    const double scale = 1 / sqrt(1 / own + 1 / rest);
    for (size_t v = 0; v < size; v++)
        vector[v] = v < first ? 0 : laplacian->roots[v] * scale / (v < end ? own : -rest);
}

/* The eigenvalue as a sum of squares, which is accurate however small it is. */
static double energy(const struct graph *graph, const double *phi)
{
    double sum = 0;
    for (size_t v = 0; v < graph->size; v++)
        for (size_t e = graph->starts[v]; e < graph->starts[v + 1]; e++) {
            const double step = phi[v] - phi[graph->edges[e].to];
            sum += graph->edges[e].weight * step * step;
        }
    return sum / 2;
}

static double *degree_roots(const struct graph *graph)
{
    double *roots = allocate_zeroed(graph->size, sizeof *roots);
    for (size_t v = 0; v < graph->size; v++) {
        for (size_t e = graph->starts[v]; e < graph->starts[v + 1]; e++)
            roots[v] += graph->edges[e].weight;
        roots[v] = sqrt(roots[v]);
    }
    return roots;
}

struct eigenmap eigenmap_of(const struct graph *graph, size_t dimensions)
{
    const size_t size = graph->size;
    const struct pieces components = graph_components(graph);
    size_t *places = permutation_inverse(components.items, size);
    struct laplacian laplacian = {.graph = graph_part(graph, components.items, size, places, 0),
                                  .components = components};
    laplacian.roots = degree_roots(&laplacian.graph);

    const size_t flat = size_min(components.count - 1, dimensions);
    const struct matrix vectors = matrix_new(dimensions, size, ELEMENT_F64);
    for (size_t i = 0; i < flat; i++)
        contrast(&laplacian, i, matrix_reals(vectors, i));
    if (flat < dimensions) {
        const struct eigenpairs pairs = smoothest(&laplacian, dimensions - flat);
        matrix_copy(matrix_rows(vectors, flat, dimensions - flat), pairs.vectors);
        eigenpairs_free(pairs);
    }

    double *values = allocate_zeroed(dimensions + 1, sizeof *values);
    const struct matrix phi = matrix_new(dimensions, size, ELEMENT_F64);
    for (size_t i = 0; i < dimensions; i++) {
        for (size_t v = 0; v < size; v++)
            matrix_reals(phi, i)[v] =
                matrix_reals(vectors, i)[places[v]] / laplacian.roots[places[v]];
        values[i + 1] = i < flat ? 0 : energy(graph, matrix_reals(phi, i));
    }
    basis_fix_signs(phi);
    const struct eigenmap map = {components.count, values, matrix_transposed(phi)};
    matrix_free(phi);
    matrix_free(vectors);
    free(laplacian.roots);
    graph_free(laplacian.graph);
    pieces_free(components);
    free(places);
    return map;
}

void eigenmap_free(struct eigenmap map)
{
    free(map.values);
    matrix_free(map.coordinates);
}
