#include "io/pnm/pnm.h"

#include "base/memory.h"
#include "base/number.h"
#include "io/ending.h"
#include "kernel/convert.h"

#include <math.h>
#include <string.h>

/* The format asks for plain lines of at most 70 characters. */
enum { PLAIN_SAMPLES_A_LINE = 11, PLAIN_BITS_A_LINE = 35 };

struct pnm_writer {
    struct sink *sink;
    bool plain;
    struct pixel_format pixels;
    struct matrix_buffer samples, bits;
};

struct pnm_writer *pnm_writer_open(const char *path, bool plain)
{
    const enum ending ending = ending_of(path);
    if (ending == ENDING_PICTURE)
        fail_usage("%s: the output is a Netpbm image; pipe it to pnmtopng or its like", path);
    if (ending == ENDING_CSV || ending == ENDING_NPY)
        report_note("%s: the output is a Netpbm image; pnmvec makes numbers of it", path);
    struct pnm_writer *writer = allocate(1, sizeof *writer);
    *writer = (struct pnm_writer){.sink = sink_open(path), .plain = plain};
    if (!plain)
        sink_expect_binary(writer->sink, "redirect it, or give -o FILE or --plain");
    return writer;
}

void pnm_write_header(struct pnm_writer *writer, struct shape shape,
                      const struct pixel_format *pixels)
{
    static const int plain_magic[] = {[IMAGE_PBM] = 1, [IMAGE_PGM] = 2, [IMAGE_PPM] = 3};
    writer->pixels = *pixels;
    if (pixels->kind == IMAGE_PAM) {
        if (writer->plain)
            fail("the image is a PAM of depth %zu, which has no --plain form", shape.depth);
        const bool typed = *pixels->tuple_type;
        sink_print(writer->sink, "P7\nWIDTH %zu\nHEIGHT %zu\nDEPTH %zu\nMAXVAL %u\n%s%s%sENDHDR\n",
                   shape.width, shape.height, shape.depth, pixels->maxval, typed ? "TUPLTYPE " : "",
                   pixels->tuple_type, typed ? "\n" : "");
        return;
    }
    const int magic = plain_magic[pixels->kind] + (writer->plain ? 0 : 3);
    if (pixels->kind == IMAGE_PBM)
        sink_print(writer->sink, "P%d\n%zu %zu\n", magic, shape.width, shape.height);
    else
        sink_print(writer->sink, "P%d\n%zu %zu\n%u\n", magic, shape.width, shape.height,
                   pixels->maxval);
}

static struct matrix quantised(struct pnm_writer *writer, struct matrix values)
{
    const unsigned maxval = writer->pixels.maxval;
    if (values.type == ELEMENT_U8 && maxval <= UINT8_MAX && values.stride == values.columns)
        return values;
    const struct matrix samples =
        matrix_buffer_shape(&writer->samples, values.rows, values.columns, pnm_element(maxval));
    if (values.type != ELEMENT_F64) {
        matrix_copy(samples, values);
        return samples;
    }
    if (!isfinite(matrix_largest(values)))
        fail("a pixel of the result is too large for a double");
    for (size_t i = 0; i < values.rows; i++) {
        const double *reals = matrix_reals(values, i);
        if (samples.type == ELEMENT_U8)
            convert_f64_to_u8(matrix_row(samples, i), reals, maxval, values.columns);
        else
            convert_f64_to_u16(matrix_row(samples, i), reals, maxval, values.columns);
    }
    return samples;
}

static void write_plain(const struct pnm_writer *writer, struct matrix samples)
{
    const bool bilevel = writer->pixels.kind == IMAGE_PBM;
    const size_t a_line = bilevel ? PLAIN_BITS_A_LINE : PLAIN_SAMPLES_A_LINE;
    for (size_t i = 0; i < samples.rows; i++)
        for (size_t j = 0; j < samples.columns; j++) {
            char text[NUMBER_LONGEST + 1];
            const double sample = matrix_get(samples, i, j);
            char *end = number_write(text, bilevel ? 1 - sample : sample, NUMBER_SHORTEST_FORM);
            *end++ = (j + 1) % a_line == 0 || j + 1 == samples.columns ? '\n' : ' ';
            sink_write(writer->sink, text, (size_t)(end - text));
        }
}

static struct matrix packed_bits(struct pnm_writer *writer, struct matrix samples)
{
    const struct matrix bits = matrix_buffer_shape(&writer->bits, samples.rows,
                                                   size_pieces(samples.columns, 8), ELEMENT_U8);
    memset(bits.data, 0, bits.rows * bits.columns);
    for (size_t i = 0; i < samples.rows; i++) {
        const uint8_t *white = matrix_row(samples, i);
        uint8_t *black = matrix_row(bits, i);
        for (size_t j = 0; j < samples.columns; j++)
            black[j / 8] |= (uint8_t)(!white[j] << (7 - j % 8));
    }
    return bits;
}

void pnm_write_scanlines(struct pnm_writer *writer, struct matrix scanlines)
{
    const size_t step = matrix_block_rows(scanlines.columns, scanlines.type);
    for (size_t first = 0; first < scanlines.rows; first += step) {
        struct matrix samples = quantised(writer, matrix_block(scanlines, first, step));
        if (writer->plain) {
            write_plain(writer, samples);
            continue;
        }
        if (writer->pixels.kind == IMAGE_PBM)
            samples = packed_bits(writer, samples);
        const size_t count = samples.rows * samples.columns;
        if (samples.type == ELEMENT_U16)
            convert_big_endian(samples.data, samples.data, count);
        sink_write(writer->sink, samples.data, count * element_size(samples.type));
    }
}

void pnm_writer_close(struct pnm_writer *writer)
{
    sink_close(writer->sink);
    matrix_buffer_free(&writer->samples);
    matrix_buffer_free(&writer->bits);
    free(writer);
}
