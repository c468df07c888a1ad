#include "io/npy/npy.h"

#include "base/memory.h"
#include "io/input.h"
#include "io/npy/header.h"
#include "io/npy/screen.h"
#include "io/text/selection.h"

#include <string.h>

/* Arrays that follow each other, as cat leaves them, are read in turn. */
struct npy_decoder {
    struct decoder base;
    const struct input_settings *settings;
    struct dtype type;
    struct npy_axes axes;
    size_t columns, row_bytes;
    bool interleaved; /* as in Fortran order: no row is whole until the file ends */
    size_t done;      /* rows of this array */
    size_t given;     /* rows of the file that were not dropped */
    struct matrix_buffer values;
    struct screen screen;
};

bool npy_recognise(struct source *source)
{
    const struct bytes start = source_peek(source, strlen(NPY_MAGIC));
    return start.size >= strlen(NPY_MAGIC) && !memcmp(start.data, NPY_MAGIC, strlen(NPY_MAGIC));
}

/* `got` counts from the first byte that is not used up. */
static void require_bytes(const struct npy_decoder *decoder, size_t got, size_t wanted)
{
    const size_t rows = decoder->axes.sizes[NPY_ROW] - (decoder->interleaved ? 0 : decoder->done);
    const size_t missing = rows * decoder->row_bytes - got;
    if (got < wanted)
        input_fail(&decoder->base, 0, "is cut off: its array ends %zu byte%s early", missing,
                   plural(missing));
}

static const char *peek_items(const struct npy_decoder *decoder, size_t bytes)
{
    const struct bytes ahead = source_peek(decoder->base.source, bytes);
    require_bytes(decoder, ahead.size, bytes);
    return ahead.data;
}

static void begin_array(struct npy_decoder *decoder)
{
    struct decoder *base = &decoder->base;
    const struct npy_header header = npy_header_read(base->source);
    const struct npy_axes axes =
        npy_axes_of(&header, decoder->settings->layout, base->source->name);
    const struct shape shape = {axes.sizes[NPY_WIDTH], axes.sizes[NPY_HEIGHT],
                                axes.sizes[NPY_DEPTH], ORDER_HWC};
    if (base->revision && axes.images != base->of_images)
        input_fail(base, 0, "joins a table and a stack of images; name them as two files");
    decoder->type = header.type;
    decoder->axes = axes;
    decoder->columns = shape_samples(shape);
    decoder->row_bytes = decoder->columns * header.type.size;
    decoder->interleaved = axes.sizes[NPY_ROW] > 1 && axes.steps[NPY_ROW] != decoder->columns;
    decoder->done = 0;
    /* A short file is refused before anyone makes room for the row that it claims. */
    peek_items(decoder, size_min(decoder->row_bytes, MEBIBYTE));

    base->of_images = axes.images;
    base->description = (struct description){.columns = decoder->columns};
    if (axes.images) {
        base->description.shape = shape;
        base->description.pixels = pixel_format_for(shape.depth, dtype_maxval(header.type));
    }
    base->revision++;
    screen_set(&decoder->screen, base, decoder->settings);
}

/* Walks the file along its fastest axis, and scatters each run to its places in the rows. */
static void rearrange(const struct npy_decoder *decoder, struct matrix rows, const char *items)
{
    const size_t *steps = decoder->axes.steps;
    size_t sizes[NPY_MOST_AXES];
    memcpy(sizes, decoder->axes.sizes, sizeof sizes);
    const size_t targets[] = {rows.columns, sizes[NPY_WIDTH] * sizes[NPY_DEPTH], sizes[NPY_DEPTH],
                              1};
    size_t fastest = 0;
    while (steps[fastest] != 1 || sizes[fastest] == 1)
        fastest++;
    sizes[NPY_ROW] = rows.rows;
    const size_t run = sizes[fastest];
    sizes[fastest] = 1;
    for (size_t i = 0; i < rows.rows * rows.columns / run; i++) {
        size_t from = 0;
        size_t to = 0;
        for (size_t axis = NPY_MOST_AXES, rest = i; axis-- > 0; rest /= sizes[axis]) {
            from += rest % sizes[axis] * steps[axis];
            to += rest % sizes[axis] * targets[axis];
        }
        dtype_convert(decoder->type, (char *)rows.data + to * element_size(rows.type),
                      targets[fastest], items + from * decoder->type.size, run);
    }
}

static struct matrix read_values(struct npy_decoder *decoder, size_t most)
{
    struct source *source = decoder->base.source;
    const size_t all = decoder->axes.sizes[NPY_ROW];
    const size_t count = size_min(most, all - decoder->done);
    const size_t bytes = (decoder->interleaved ? all : count) * decoder->row_bytes;
    const bool direct = decoder->axes.in_order && dtype_is_native(decoder->type);
    const char *items = direct ? NULL : peek_items(decoder, bytes);
    const struct matrix rows = matrix_buffer_shape(&decoder->values, count, decoder->columns,
                                                   dtype_element(decoder->type));
    if (direct)
        require_bytes(decoder, source_read(source, rows.data, bytes), bytes);
    else if (decoder->axes.in_order)
        dtype_convert(decoder->type, rows.data, 1, items, count * decoder->columns);
    else
        rearrange(decoder, rows,
                  items + (decoder->interleaved ? decoder->done * decoder->type.size : 0));
    decoder->done += count;
    if (!direct && (!decoder->interleaved || decoder->done == all))
        source_skip(source, bytes);
    return rows;
}

static bool rows_follow(const struct npy_decoder *decoder)
{
    struct source *source = decoder->base.source;
    if (decoder->done < decoder->axes.sizes[NPY_ROW] || npy_recognise(source))
        return true;
    if (source_peek(source, 1).size)
        input_fail(&decoder->base, 0, "has bytes after the end of its array");
    return false;
}

static bool read_rows(struct decoder *base, size_t most, struct rows *block)
{
    struct npy_decoder *decoder = (struct npy_decoder *)base;
    while (rows_follow(decoder)) {
        if (decoder->done == decoder->axes.sizes[NPY_ROW])
            begin_array(decoder);
        *block = screen_pass(&decoder->screen, base, read_values(decoder, most));
        base->several = base->of_images && (rows_follow(decoder) || base->rows_seen > 1);
        decoder->given += block->values.rows;
        if (block->values.rows)
            return true;
    }
    selection_note_dropped(base->source->name, base->rows_seen - decoder->given, base->rows_seen);
    return false;
}

static void close_decoder(struct decoder *base)
{
    struct npy_decoder *decoder = (struct npy_decoder *)base;
    matrix_buffer_free(&decoder->values);
    screen_free(&decoder->screen);
    free(decoder);
}

struct decoder *npy_decoder_open(struct source *source, const struct input_settings *settings)
{
    struct npy_decoder *decoder = allocate(1, sizeof *decoder);
    *decoder = (struct npy_decoder){
        .base = {.source = source, .read = read_rows, .close = close_decoder},
        .settings = settings,
    };
    begin_array(decoder);
    return &decoder->base;
}
