#include "base/memory.h"
#include "io/reader.h"
#include "io/writer.h"
#include "order/eigenmap.h"
#include "order/order.h"

enum product { PRODUCT_COORDINATES, PRODUCT_EIGENVALUES, PRODUCT_GRAPH };

static enum product product;
static size_t dimensions = 2;
static size_t neighbours = ORDER_USUAL_NEIGHBOURS;

static const struct about about = {
    .name = "pnmeigenmap",
    .operands = "[FILE]...",
    .summary = "Give each row its coordinates in the Laplacian eigenmap of a neighbour graph.",
};

static const struct option_spec options[] = {
    COUNT('m', "dimensions", "N", &dimensions, "how many coordinates"),
    COUNT('k', "neighbours", "N", &neighbours, "join each row to its N nearest"),
    MODE(0, "eigenvalues", &product, PRODUCT_EIGENVALUES, "write the m + 1 least eigenvalues"),
    MODE(0, "graph", &product, PRODUCT_GRAPH, "write the adjacency matrix"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

static void write_graph(const struct graph *graph, const struct description *input,
                        struct rows rows)
{
    struct description description = description_mapped(input, graph->size, NULL);
    description.pixels = pixel_format_for(1, 1);
    struct writer *out = writer_open(&description);
    const struct matrix line = matrix_new(1, graph->size, ELEMENT_F64);
    for (size_t vertex = 0; vertex < graph->size; vertex++) {
        graph_adjacency(graph, vertex, line.data);
        const char *const *labels = rows.labels ? rows.labels + vertex * input->label_count : NULL;
        writer_put(out, (struct rows){.values = line, .labels = labels});
    }
    writer_close(out);
    matrix_free(line);
}

static void write_coordinates(struct matrix coordinates, struct reader *in, struct rows rows)
{
    struct arena arena = {0};
    struct description description = description_mapped(
        reader_description(in), dimensions, names_numbered(&arena, "phi", 2, dimensions));
    description.is_signed = true;
    struct writer *out = writer_open(&description);
    writer_set_grids(out, reader_grids(in));
    writer_put(out, rows_with(rows, coordinates));
    writer_close(out);
    arena_clear(&arena);
}

static void write_eigenmap(const struct graph *graph, struct reader *in, struct rows rows)
{
    const struct eigenmap map = eigenmap_of(graph, dimensions);
    if (map.components > 1)
        report_note("the graph is in %zu pieces, which the first coordinates only tell apart; "
                    "a larger -k may join them",
                    map.components);
    if (product == PRODUCT_EIGENVALUES)
        writer_write(&(struct description){.columns = 1, .names = (const char *const[]){"lambda"}},
                     matrix_view(map.values, dimensions + 1, 1, ELEMENT_F64));
    else
        write_coordinates(map.coordinates, in, rows);
    eigenmap_free(map);
}

int main(int argc, char **argv)
{
    struct reader *in = reader_open(cli_parse(&about, options, argc, argv));
    const struct rows rows = reader_all(in);
    const size_t others = rows.values.rows - 1;
    if (!others)
        fail("%s: gives one row, and a graph needs two; pnmvec --by column cuts an image up",
             reader_name(in));
    if (cli_given(&neighbours) && neighbours > others)
        fail("%s: -k is %zu, but each row has only %zu other%s", reader_name(in), neighbours,
             others, plural(others));
    if (cli_given(&dimensions) && dimensions > others)
        fail("%s: -m is %zu, but %zu rows have at most %zu coordinate%s", reader_name(in),
             dimensions, others + 1, others, plural(others));
    dimensions = size_min(dimensions, others);

    const struct measure measure = measure_euclidean(&rows.values);
    const struct nearest nearest = measure_nearest(&measure, neighbours);
    const struct graph graph = graph_of_nearest(nearest, nearest.each);
    if (product == PRODUCT_GRAPH)
        write_graph(&graph, reader_description(in), rows);
    else
        write_eigenmap(&graph, in, rows);
    graph_free(graph);
    free(nearest.list);
    reader_close(in);
    return EXIT_SUCCESS;
}
