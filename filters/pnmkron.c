#include "base/memory.h"
#include "separable/map.h"

static const char *const edge_words[] = {"nearest", "reflect", "mirror", "wrap", "zero", NULL};
static struct separable map;
static struct taps both;

static bool parse_taps(const char *text, void *target)
{
    return taps_parse(text, target);
}

static const struct about about = {
    .name = "pnmkron",
    .operands = "[FILE]...",
    .summary = "Apply a separable map, B I A', to each image or table I.",
};

static const struct option_spec options[] = {
    TEXT(0, "left", "FILE", &map.left.path, "the matrix B, which mixes rows"),
    TEXT(0, "right", "FILE", &map.right.path, "the matrix A, which mixes columns"),
    CUSTOM(0, "kernel", "WEIGHTS", &both, parse_taps, "filter both ways, as with '1 2 1'"),
    CUSTOM(0, "across", "WEIGHTS", &map.across, parse_taps, "filter along the rows with these"),
    CUSTOM(0, "down", "WEIGHTS", &map.down, parse_taps, "filter down the columns with these"),
    CHOICE(0, "edge", &map.edge, edge_words, "what a kernel finds past an edge"),
    CUSTOM(0, "shrink", "N|WxH", map.shrink, cli_parse_pair, "average blocks of this size"),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(image_options),
    GROUP(output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&both, &map.across);
    cli_exclude(&both, &map.down);
    if (both.count)
        map.across = map.down = both;
    const bool filters = map.across.count || map.down.count;
    if (!filters && !map.shrink[0] && !map.left.path && !map.right.path)
        fail_usage("give --left, --right, --kernel or --shrink");
    if (!filters && cli_given(&map.edge))
        fail_usage("--edge is for a kernel");
    separable_load(&map.left);
    separable_load(&map.right);

    struct sheet_reader *in = sheet_reader_open(files, &input_settings);
    struct sheet_writer *out = sheet_writer_open();
    for (struct sheet sheet; sheet_begin(in, &sheet);)
        separable_apply(&map, in, &sheet, out);
    sheet_writer_close(out);
    sheet_reader_close(in);
    matrix_free(map.left.values);
    matrix_free(map.right.values);
    return EXIT_SUCCESS;
}
