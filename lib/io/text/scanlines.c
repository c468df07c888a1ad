/* Images that a filter wrote as text, a line for each scanline, are read as whole images again. */
#include "io/text/text.h"

#include "base/memory.h"
#include "io/input.h"

struct scanline_decoder {
    struct decoder base;
    struct decoder *lines;
    bool more;
    struct rows next; /* the first line of the next image */
    struct matrix_buffer image;
};

static bool is_of_scanlines(const struct decoder *lines, struct grid grid)
{
    const struct description *line = &lines->description;
    return line->scanlines && line->label_count == 0 && line->shape.height == 1 &&
           grid_equal(grid, grid_of_scanlines(line->shape.width, grid.height));
}

static void describe_next(struct scanline_decoder *decoder)
{
    struct description image = decoder->lines->description;
    image.names = NULL;
    image.shape.height = decoder->next.grid.height;
    image.columns = shape_samples(image.shape);
    if (!is_of_scanlines(decoder->lines, decoder->next.grid) || !image.columns)
        input_fail(&decoder->base, decoder->base.rows_seen + 1,
                   "has no ## grid line that fits its lines; without any ## lines, they are read "
                   "as a table");
    decoder->base.description = image;
    decoder->base.revision++;
}

static void gather_image(struct scanline_decoder *decoder)
{
    const struct grid grid = decoder->next.grid;
    const size_t revision = decoder->lines->revision;
    struct rows lines = decoder->next;
    decoder->image.matrix.rows = 0;
    for (;;) {
        matrix_buffer_append(&decoder->image, lines.values);
        const size_t missing = grid.height - decoder->image.matrix.rows;
        if (missing == 0)
            return;
        if (!decoder->lines->read(decoder->lines, missing, &lines) ||
            !grid_equal(lines.grid, grid) || decoder->lines->revision != revision)
            input_fail(&decoder->base, decoder->base.rows_seen,
                       "ends %zu row%s early; without its ## lines, it is read as a table", missing,
                       plural(missing));
    }
}

static bool read_image(struct decoder *base, size_t most, struct rows *block)
{
    struct scanline_decoder *decoder = (struct scanline_decoder *)base;
    (void)most;
    if (!decoder->more)
        return false;
    describe_next(decoder);
    base->rows_seen++;
    gather_image(decoder);
    decoder->more = decoder->lines->read(decoder->lines, 1, &decoder->next);
    base->several = decoder->more || base->rows_seen > 1;
    const struct matrix image = decoder->image.matrix;
    *block =
        (struct rows){.values = matrix_view(image.data, 1, base->description.columns, image.type)};
    return true;
}

static void close_decoder(struct decoder *base)
{
    struct scanline_decoder *decoder = (struct scanline_decoder *)base;
    decoder->lines->close(decoder->lines);
    matrix_buffer_free(&decoder->image);
    free(decoder);
}

struct decoder *scanline_decoder_open(struct decoder *lines)
{
    struct scanline_decoder *decoder = allocate(1, sizeof *decoder);
    *decoder = (struct scanline_decoder){
        .base = {.source = lines->source,
                 .of_images = true,
                 .read = read_image,
                 .close = close_decoder},
        .lines = lines,
    };
    decoder->more = lines->read(lines, 1, &decoder->next);
    describe_next(decoder);
    return &decoder->base;
}
