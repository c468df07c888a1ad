#include "io/npy/npy.h"

#include "base/memory.h"
#include "matrix/store.h"

#include <stdio.h>
#include <string.h>

enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10, HELD_BYTES = 32 * MEBIBYTE };

/*
 * The header holds the count of rows and their type. In a file it is filled in at the end. On a
 * pipe, or while a later block may need a wider type, the rows wait in a store.
 */
struct npy_encoder {
    struct encoder base;
    struct sink *sink;
    const struct description *description;
    size_t rows;
    size_t height; /* of the images whose scanlines the rows are, if they all have one */
    bool direct;
    struct store held;
    struct matrix_buffer packed;
};

/* Images are HxW, NxHxW or NxHxWxC. Never HxWxC, which would read back as NxHxW. */
static char *shape_of(const struct npy_encoder *encoder)
{
    const struct shape line = encoder->description->shape;
    if (!encoder->height)
        return text_format("%zu, %zu", encoder->rows, encoder->description->columns);
    char images[32] = "";
    char planes[32] = "";
    if (encoder->rows > encoder->height || line.depth > 1)
        snprintf(images, sizeof images, "%zu, ", encoder->rows / encoder->height);
    if (line.depth > 1)
        snprintf(planes, sizeof planes, ", %zu", line.depth);
    return text_format("%s%zu, %zu%s", images, encoder->height, line.width, planes);
}

static void make_header(char header[HEADER_BYTES], const struct npy_encoder *encoder,
                        enum element type)
{
    static const char *const codes[] = {"u1", "u2", "f8"};
    const char order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';
    memset(header, ' ', HEADER_BYTES);
    memcpy(header, NPY_MAGIC "\1\0", PREAMBLE_BYTES - 2);
    header[PREAMBLE_BYTES - 2] = HEADER_BYTES - PREAMBLE_BYTES;
    header[PREAMBLE_BYTES - 1] = 0;
    char *shape = shape_of(encoder);
    const int length = snprintf(header + PREAMBLE_BYTES, HEADER_BYTES - PREAMBLE_BYTES,
                                "{'descr': '%c%s', 'fortran_order': False, 'shape': (%s), }",
                                type == ELEMENT_U8 ? '|' : order, codes[type], shape);
    free(shape);
    header[PREAMBLE_BYTES + length] = ' ';
    header[HEADER_BYTES - 1] = '\n';
}

static void write_rows(struct npy_encoder *encoder, struct matrix rows, enum element type)
{
    const size_t step = matrix_block_rows(rows.columns, type);
    for (size_t first = 0; first < rows.rows; first += step) {
        const struct matrix block =
            matrix_packed(matrix_block(rows, first, step), type, &encoder->packed);
        sink_write(encoder->sink, block.data, block.rows * block.columns * element_size(type));
    }
}

static void put(struct encoder *base, struct rows block)
{
    struct npy_encoder *encoder = (struct npy_encoder *)base;
    const bool doubles = block.values.type == ELEMENT_F64 || !encoder->description->pixels.maxval;
    if (encoder->rows == 0 && doubles && sink_can_rewrite(encoder->sink)) {
        static const char no_header_yet[HEADER_BYTES] = NPY_MAGIC;
        sink_write(encoder->sink, no_header_yet, HEADER_BYTES);
        encoder->direct = true;
    }
    if (encoder->description->scanlines)
        encoder->height =
            encoder->rows == 0 || block.grid.height == encoder->height ? block.grid.height : 0;
    if (encoder->direct)
        write_rows(encoder, block.values, ELEMENT_F64);
    else
        store_append(&encoder->held, block.values);
    encoder->rows += block.values.rows;
}

static void close_encoder(struct encoder *base)
{
    struct npy_encoder *encoder = (struct npy_encoder *)base;
    const bool samples = encoder->held.rows && encoder->description->pixels.maxval;
    enum element type = samples ? encoder->held.type : ELEMENT_F64;
    if (type == ELEMENT_U8 && encoder->description->pixels.maxval > UINT8_MAX)
        type = ELEMENT_U16;
    char header[HEADER_BYTES];
    make_header(header, encoder, type);
    if (encoder->direct)
        sink_rewrite_start(encoder->sink, header, HEADER_BYTES);
    else
        sink_write(encoder->sink, header, HEADER_BYTES);

    struct matrix_buffer scratch = {0};
    const size_t step = matrix_block_rows(encoder->held.columns, type);
    for (size_t first = 0; first < encoder->held.rows; first += step)
        write_rows(encoder, store_rows(&encoder->held, first, step, &scratch), type);
    matrix_buffer_free(&scratch);
    matrix_buffer_free(&encoder->packed);
    store_free(&encoder->held);
    free(encoder);
}

struct encoder *npy_encoder_open(struct sink *sink, const struct description *description)
{
    sink_expect_binary(sink, "redirect it, or give -o FILE");
    if (description->columns == 0)
        fail("the result has only labels, which .npy cannot hold");
    if (description->label_count)
        report_note(".npy holds only the numbers: %zu label column%s left out",
                    description->label_count, description->label_count == 1 ? " is" : "s are");
    struct npy_encoder *encoder = allocate(1, sizeof *encoder);
    *encoder = (struct npy_encoder){
        .base = {put, close_encoder},
        .sink = sink,
        .description = description,
        .held = {.budget = HELD_BYTES},
    };
    return &encoder->base;
}
