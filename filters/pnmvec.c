#include "base/memory.h"
#include "io/reader.h"
#include "io/sheet.h"
#include "io/writer.h"
#include "matrix/patches.h"

enum unit { BY_IMAGE, BY_COLUMN, BY_ROW, BY_PIXEL };

static const char *const unit_words[] = {"image", "column", "row", "pixel", NULL};
static enum unit unit;
static enum sample_order order;
static size_t patch[2], stride[2];

static const struct about about = {
    .name = "pnmvec",
    .operands = "[FILE]...",
    .summary = "Write images, or their columns, rows, pixels or patches, as rows of numbers.",
};

static const struct option_spec options[] = {
    CHOICE(0, "by", &unit, unit_words, "what makes one row"),
    CUSTOM(0, "patch", "N|WxH", patch, cli_parse_pair, "make a row of each patch of this size"),
    CUSTOM(0, "stride", "N|WxH", stride, cli_parse_pair,
           "step between patches (default: their size)"),
    CHOICE(0, "order", &order, sample_order_names, "the axes of a row, slowest first"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

/* Tables and stored files pass through as they are, which converts them. */
static void write_whole_images(struct operands files)
{
    struct reader *in = reader_adopt(input_open(files, &input_settings));
    const struct shape shape = reader_description(in)->shape;
    struct description description = *reader_description(in);
    const bool reorders = cli_given(&order) && order != shape.order;
    if (reorders && !shape.width)
        fail("%s: is a table with no geometry, so --order means nothing", reader_name(in));
    description.shape.order = reorders ? order : shape.order;
    struct writer *out = writer_open(&description);
    struct matrix_buffer reordered = {0};
    for (struct rows block; reader_next(in, &block);) {
        if (reorders)
            block.values = patches_reorder(block.values, shape, order, &reordered);
        writer_put(out, block);
    }
    writer_close(out);
    reader_close(in);
    matrix_buffer_free(&reordered);
}

static struct grid grid_for(const struct sheet *image)
{
    const struct shape shape = image->description.shape;
    if (!image->is_image)
        fail("%s: is a table, and only images can be cut up; pnmunvec makes one", image->place);
    const size_t width = patch[0] ? patch[0] : unit == BY_ROW ? shape.width : 1;
    const size_t height = patch[1] ? patch[1] : unit == BY_COLUMN ? shape.height : 1;
    const struct grid grid = {shape.width,
                              shape.height,
                              width,
                              height,
                              stride[0] ? stride[0] : width,
                              stride[1] ? stride[1] : height};
    if (!grid_valid(grid))
        fail("%s: is %zux%zu, too small for a patch of %zux%zu", image->place, shape.width,
             shape.height, width, height);
    return grid;
}

static void write_patches(struct writer *out, const struct sheet *image, struct grid grid,
                          struct matrix_buffer *scratch)
{
    const size_t columns = grid.patch_width * grid.patch_height * sheet_depth(image);
    const size_t count = grid_across(grid) * grid_down(grid);
    const size_t step = size_min(matrix_block_rows(columns, image->rows.values.type), count);
    const char **labels = labels_repeated(image->rows.labels, image->description.label_count, step);
    for (size_t first = 0; first < count; first += step) {
        const struct matrix rows = matrix_buffer_shape(scratch, size_min(step, count - first),
                                                       columns, image->rows.values.type);
        patches_cut(rows, image->rows.values, grid, first, order);
        writer_put(out, (struct rows){rows, labels, grid});
    }
    free(labels);
}

static void write_parts(struct operands files)
{
    struct sheet_reader *in = sheet_reader_open(files, &input_settings);
    struct writer *out = NULL;
    struct description first = {0};
    struct matrix_buffer rescaled = {0};
    struct matrix_buffer scratch = {0};
    for (struct sheet image; sheet_next(in, &image);) {
        const struct grid grid = grid_for(&image);
        const struct shape shape = {grid.patch_width, grid.patch_height, sheet_depth(&image),
                                    order};
        if (!out) {
            first = image.description;
            first.scanlines = false;
            first.shape = shape;
            first.columns = shape_samples(shape);
            out = writer_open(&first);
        }
        if (!shape_equal(shape, first.shape))
            fail("%s: gives rows of %s, but the input before it gives %s", image.place,
                 shape_text(shape).text, shape_text(first.shape).text);
        image.rows.values = matrix_rescaled(image.rows.values, image.description.pixels.maxval,
                                            first.pixels.maxval, &rescaled);
        write_patches(out, &image, grid, &scratch);
    }
    writer_close(out);
    sheet_reader_close(in);
    matrix_buffer_free(&rescaled);
    matrix_buffer_free(&scratch);
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&unit, patch);
    if (stride[0] && !patch[0])
        fail_usage("--stride needs --patch");
    if (unit == BY_IMAGE && !patch[0])
        write_whole_images(files);
    else
        write_parts(files);
    return EXIT_SUCCESS;
}
