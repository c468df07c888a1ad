#include "base/counts.h"
#include "base/memory.h"
#include "io/pnm/pnm.h"
#include "io/reader.h"
#include "matrix/patches.h"
#include "matrix/tone.h"

#include <float.h>

static const char *const range_words[] = {"", "clip", "stretch", "signed", "abs", NULL};
static enum tone_range range;
static enum sample_order order;
static double limit;
static size_t maxval, geometry[3];
static bool planes;

static bool parse_geometry(const char *text, void *target)
{
    size_t *sizes = target;
    const size_t count = counts_parse(text, 'x', sizes, 3);
    return count >= 2 && sizes[0] && sizes[1] && sizes[count - 1];
}

static const struct about about = {
    .name = "pnmunvec",
    .operands = "[FILE]...",
    .summary = "Draw rows of numbers as images: the inverse of pnmvec.",
};

static const struct option_spec options[] = {
    CHOICE(0, "range", &range, range_words, "how numbers become levels"),
    REAL(0, "limit", "V", &limit, DBL_MIN, DBL_MAX, "draw V as white, in every image"),
    CUSTOM(0, "geometry", "WxH[xC]", geometry, parse_geometry, "each row is an image of this size"),
    CHOICE(0, "order", &order, sample_order_names, "the axes of a row under --geometry"),
    COUNT_IN(0, "maxval", "N", &maxval, 1, UINT16_MAX,
             "the maxval (default: the rows' or their type's, or 255)"),
    FLAG(0, "planes", &planes, "write each plane as a grey image of its own"),
    GROUP(read_options),
    GROUP(image_options),
    GROUP(output_options),
    {0},
};

static struct pixel_format format_for(const struct description *rows, size_t depth,
                                      enum element type)
{
    struct pixel_format pixels = rows->pixels;
    const unsigned natural = type == ELEMENT_U16 && range == RANGE_CLIP ? UINT16_MAX : UINT8_MAX;
    const bool needs_greys = pixels.maxval == 1 && range != RANGE_CLIP;
    const unsigned usual = pixels.maxval && !needs_greys ? pixels.maxval : natural;
    const unsigned wanted = maxval ? (unsigned)maxval : usual;
    if (!pixels.maxval || depth != rows->shape.depth || (pixels.maxval == 1 && wanted != 1))
        return pixel_format_for(depth, wanted);
    pixels.maxval = wanted;
    return pixels;
}

/* For numbers with no known scale. A little overshoot is usual; twice the maxval is not. */
static void note_clipping(struct matrix image, unsigned white)
{
    static bool noted;
    if (noted || matrix_largest(image) <= 2.0 * white)
        return;
    report_note("values reach %g, and are clipped at %u; --maxval, --limit or --range fits them in",
                matrix_largest(image), white);
    noted = true;
}

static void draw(struct pnm_writer *out, const struct description *rows, struct matrix image,
                 size_t depth)
{
    const struct pixel_format pixels = format_for(rows, depth, image.type);
    const double white = limit == 0 && range == RANGE_CLIP ? rows->pixels.maxval : limit;
    const struct tone tone = tone_for(image, range, white, pixels.maxval);
    if (white == 0 && range == RANGE_CLIP && !cli_given(&range))
        note_clipping(image, pixels.maxval);
    const size_t step = matrix_block_rows(image.columns, ELEMENT_F64);
    struct matrix_buffer levels = {0};
    pnm_write_header(out, (struct shape){image.columns / depth, image.rows, depth, ORDER_HWC},
                     &pixels);
    for (size_t first = 0; first < image.rows; first += step)
        pnm_write_scanlines(out, tone_apply(tone, matrix_block(image, first, step), &levels));
    matrix_buffer_free(&levels);
}

static void draw_planes(struct pnm_writer *out, const struct description *rows, struct matrix image,
                        size_t depth)
{
    const struct matrix plane = matrix_new(image.rows, image.columns / depth, image.type);
    for (size_t c = 0; c < depth; c++) {
        matrix_take_plane(plane, image, c);
        draw(out, rows, plane, 1);
    }
    matrix_free(plane);
}

static struct shape shape_of_rows(struct reader *in)
{
    const struct description *rows = reader_description(in);
    if (!geometry[0])
        return rows->shape;
    const size_t depth = geometry[2] ? geometry[2] : rows->columns / geometry[0] / geometry[1];
    const struct shape shape = {geometry[0], geometry[1], size_max(depth, 1),
                                cli_given(&order) ? order : rows->shape.order};
    if (shape_samples(shape) != rows->columns)
        fail("%s: has %zu columns, which is not --geometry %s", reader_name(in), rows->columns,
             shape_text(shape).text);
    return shape;
}

static void fail_if_unfinished(const struct reader *in, const struct canvas *canvas)
{
    if (canvas->patches)
        fail("%s: an image of %zux%zu ends after %zu of its %zu rows", reader_name(in),
             canvas->grid.width, canvas->grid.height, canvas->patches,
             grid_across(canvas->grid) * grid_down(canvas->grid));
}

static void draw_all(struct reader *in, struct pnm_writer *out)
{
    const struct description *rows = reader_description(in);
    const struct shape row_shape = shape_of_rows(in);
    struct canvas canvas = {0};
    struct matrix_buffer bare = {0};
    for (struct rows block; reader_next(in, &block);) {
        struct shape shape = row_shape;
        const struct grid grid =
            patches_layout(geometry[0] ? (struct grid){0} : block.grid, &shape, rows->columns);
        if (grid.width && bare.matrix.rows)
            fail("%s: gives its grid only after the first rows; keep the ## lines on top",
                 reader_name(in));
        if (!grid_equal(grid, canvas.grid))
            fail_if_unfinished(in, &canvas);
        if (!grid.width)
            matrix_buffer_append(&bare, block.values);
        while (grid.width && block.values.rows)
            if (canvas_lay(&canvas, &block.values, shape, grid))
                (planes ? draw_planes : draw)(out, rows, canvas.image.matrix, shape.depth);
    }
    fail_if_unfinished(in, &canvas);
    if (bare.matrix.rows)
        draw(out, rows, bare.matrix, 1);
    canvas_free(&canvas);
    matrix_buffer_free(&bare);
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    if (cli_given(&order) && !geometry[0])
        fail_usage("--order needs --geometry");
    input_settings.as_scanlines = !geometry[0];
    struct reader *in = reader_open(files);
    if (!geometry[0])
        reader_need_geometry(in);
    if (range == RANGE_USUAL)
        range = reader_description(in)->is_signed ? RANGE_SIGNED : RANGE_CLIP;
    struct pnm_writer *out = pnm_writer_open(output_settings.path, output_settings.plain);
    draw_all(in, out);
    pnm_writer_close(out);
    reader_close(in);
    return EXIT_SUCCESS;
}
