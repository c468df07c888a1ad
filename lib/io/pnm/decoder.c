#include "io/pnm/pnm.h"

#include "base/memory.h"
#include "io/input.h"
#include "io/pnm/netpbm.h"
#include "io/text/bytes.h"
#include "kernel/convert.h"

#include <ctype.h>
#include <string.h>

struct pnm_decoder {
    struct decoder base;
    struct pnm_header header;
    bool header_waits;  /* it is read, and its raster is not begun */
    bool header_is_new; /* it was parsed since the description was made */
    bool after_crlf;    /* its last line ended in CR LF */
    char spelling[128]; /* its bytes, so that the same header need not be parsed again */
    size_t spelling_length;
    size_t scanlines_left;
    struct matrix_buffer samples;
};

static void parse_header(struct pnm_decoder *decoder)
{
    struct source *source = decoder->base.source;
    const size_t image = decoder->base.rows_seen + 1;
    const size_t start = source->position;
    decoder->header = netpbm_read_header(&decoder->base, image);
    decoder->header_is_new = true;
    if (!shape_samples(decoder->header.shape))
        input_fail(&decoder->base, image, "is %s; an image holds 1 to %d samples",
                   shape_text(decoder->header.shape).text, MATRIX_MOST_COLUMNS);

    const size_t length = source->position - start;
    const bool ends_in_cr = source->start && source->buffer[source->start - 1] == '\r';
    const bool keep = length <= size_min(source->start, sizeof decoder->spelling) && !ends_in_cr;
    decoder->spelling_length = keep ? length : 0;
    memcpy(decoder->spelling, source->buffer + source->start - decoder->spelling_length,
           decoder->spelling_length);

    /* The library would take the LF for the first sample, and shift every pixel. */
    const struct bytes ahead = source_peek(source, 1);
    decoder->after_crlf = ends_in_cr && ahead.size && *ahead.data == '\n';
    source_skip(source, decoder->after_crlf);
}

/* Passes white space, and after a plain image comments; false at the end of the file. */
static bool find_next_image(struct pnm_decoder *decoder)
{
    struct source *source = decoder->base.source;
    const bool plain = decoder->header.parsed;
    struct bytes ahead;
    while ((ahead = source_peek(source, 1)).size) {
        if (*ahead.data == '#' && plain)
            source_line(source, MEBIBYTE, &ahead);
        else if (isspace((unsigned char)*ahead.data) && (plain || !decoder->after_crlf))
            source_skip(source, 1);
        else if (*ahead.data == 'P')
            return true;
        else
            input_fail(&decoder->base, decoder->base.rows_seen,
                       "is followed by bytes that are no image; %s",
                       decoder->after_crlf ? "was it saved as text, with CR LF line ends?"
                                           : "is the size in its header right?");
    }
    return false;
}

static bool have_header(struct pnm_decoder *decoder)
{
    if (decoder->header_waits || !find_next_image(decoder))
        return decoder->header_waits;
    const size_t length = decoder->spelling_length;
    const struct bytes ahead = source_peek(decoder->base.source, length);
    if (length && ahead.size >= length && memcmp(ahead.data, decoder->spelling, length) == 0)
        source_skip(decoder->base.source, length);
    else
        parse_header(decoder);
    return decoder->header_waits = true;
}

static bool is_described(const struct pnm_decoder *decoder)
{
    const struct description *description = &decoder->base.description;
    const struct pixel_format *pixels = &decoder->header.pixels;
    if (!decoder->header_is_new)
        return true;
    return shape_equal(description->shape, decoder->header.shape) &&
           description->pixels.maxval == pixels->maxval &&
           description->pixels.kind == pixels->kind &&
           strcmp(description->pixels.tuple_type, pixels->tuple_type) == 0;
}

static void describe(struct pnm_decoder *decoder)
{
    const bool same = is_described(decoder);
    decoder->header_is_new = false;
    if (same)
        return;
    decoder->base.description = (struct description){
        .columns = shape_samples(decoder->header.shape),
        .shape = decoder->header.shape,
        .pixels = decoder->header.pixels,
    };
    decoder->base.revision++;
}

bool pnm_begin_image(struct decoder *base)
{
    struct pnm_decoder *decoder = (struct pnm_decoder *)base;
    if (!have_header(decoder))
        return false;
    describe(decoder);
    decoder->header_waits = false;
    decoder->scanlines_left = decoder->header.shape.height;
    base->rows_seen++;
    return true;
}

/* One read of a raw raster is several times as fast as the library's rows of tuples. */
static void read_raw(struct pnm_decoder *decoder, struct matrix scanlines)
{
    const struct decoder *base = &decoder->base;
    const unsigned maxval = decoder->header.pixels.maxval;
    const size_t line_bytes = scanlines.columns * element_size(scanlines.type);
    const size_t bytes = source_read(base->source, scanlines.data, scanlines.rows * line_bytes);
    if (bytes < scanlines.rows * line_bytes) {
        const size_t missing = decoder->scanlines_left - bytes / line_bytes;
        input_fail(base, base->rows_seen, "ends %zu row%s early", missing, plural(missing));
    }
    if (scanlines.type == ELEMENT_U16)
        convert_big_endian(scanlines.data, scanlines.data, scanlines.rows * scanlines.columns);
    if (maxval != UINT8_MAX && maxval != UINT16_MAX && matrix_largest(scanlines) > maxval)
        input_fail(base, base->rows_seen, "has a sample of %.0f, above its maxval of %u",
                   matrix_largest(scanlines), maxval);
}

static struct matrix read_into(struct pnm_decoder *decoder, void *to, size_t count)
{
    const struct pnm_header *header = &decoder->header;
    const struct matrix scanlines = matrix_view(
        to, count, header->shape.width * header->shape.depth, pnm_element(header->pixels.maxval));
    if (header->parsed)
        netpbm_read_scanlines(&decoder->base, decoder->base.rows_seen, header, scanlines);
    else
        read_raw(decoder, scanlines);
    decoder->scanlines_left -= count;
    return scanlines;
}

struct matrix pnm_read_scanlines(struct decoder *base, size_t most)
{
    struct pnm_decoder *decoder = (struct pnm_decoder *)base;
    const struct pnm_header *header = &decoder->header;
    const size_t count = size_min(most, decoder->scanlines_left);
    matrix_buffer_shape(&decoder->samples, count, header->shape.width * header->shape.depth,
                        pnm_element(header->pixels.maxval));
    return read_into(decoder, decoder->samples.matrix.data, count);
}

static bool read_images(struct decoder *base, size_t most, struct rows *block)
{
    struct pnm_decoder *decoder = (struct pnm_decoder *)base;
    size_t count = 0;
    while (count < most && have_header(decoder) && (count == 0 || is_described(decoder))) {
        pnm_begin_image(base);
        const enum element type = pnm_element(base->description.pixels.maxval);
        const size_t bytes = base->description.columns * element_size(type);
        if (count == 0 || (count + 1) * bytes > decoder->samples.capacity)
            matrix_buffer_shape(&decoder->samples, count + 1, base->description.columns, type);
        read_into(decoder, (char *)decoder->samples.matrix.data + count++ * bytes,
                  decoder->scanlines_left);
    }
    decoder->samples.matrix.rows = count;
    base->several = base->rows_seen > 1 || have_header(decoder);
    *block = (struct rows){.values = decoder->samples.matrix};
    return count > 0;
}

static void close_decoder(struct decoder *base)
{
    matrix_buffer_free(&((struct pnm_decoder *)base)->samples);
    free(base);
}

struct decoder *pnm_decoder_open(struct source *source)
{
    struct pnm_decoder *decoder = allocate(1, sizeof *decoder);
    *decoder = (struct pnm_decoder){
        .base = {.source = source, .of_images = true, .read = read_images, .close = close_decoder},
        .header_waits = true,
    };
    source_skip(source, bytes_order_mark(source_peek(source, 3)));
    parse_header(decoder);
    describe(decoder);
    return &decoder->base;
}
