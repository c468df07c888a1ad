#include "io/writer.h"

#include "base/memory.h"
#include "base/number.h"
#include "io/ending.h"
#include "io/npy/npy.h"
#include "io/text/text.h"

#include <math.h>

struct writer {
    struct sink *sink;
    struct encoder *encoder;
    struct description description;
    struct arena strings;
    bool allows_infinity;
    size_t rows_written;
    struct grid_runs grids; /* those that are still to come */
};

static struct writer *open_as(const char *path, const struct description *description,
                              enum output_form form, size_t digits)
{
    if (ending_of(path) == ENDING_NETPBM || ending_of(path) == ENDING_PICTURE)
        report_note("%s: the output is numbers; pnmunvec or pnmplot makes a picture of them", path);
    struct writer *writer = allocate_zeroed(1, sizeof *writer);
    writer->description = description_copy(description, &writer->strings);
    writer->sink = sink_open(path);
    writer->encoder = form == FORM_NPY ? npy_encoder_open(writer->sink, &writer->description)
                                       : text_encoder_open(writer->sink, &writer->description,
                                                           form == FORM_CSV, (int)digits);
    return writer;
}

struct writer *writer_open_file(const char *path, const struct description *description)
{
    /* Rows that came from a stored file, and went through a filter, are that file no more. */
    struct description ordinary = *description;
    if (ordinary.declared_rows)
        ordinary.record = (struct record){0};
    ordinary.declared_rows = 0;
    return open_as(path, &ordinary, output_form_for(path), output_settings.digits);
}

struct writer *writer_open(const struct description *description)
{
    return writer_open_file(output_settings.path, description);
}

struct writer *writer_open_stored(const char *path, const struct description *description)
{
    return open_as(path, description, FORM_TEXT, NUMBER_SHORTEST_FORM);
}

void writer_allow_infinity(struct writer *writer)
{
    writer->allows_infinity = true;
}

static void check_finite(const struct writer *writer, struct matrix values)
{
    if (values.type != ELEMENT_F64 || isfinite(matrix_largest(values)))
        return;
    for (size_t i = 0; i < values.rows; i++) {
        const double largest = matrix_largest(matrix_rows(values, i, 1));
        if (isnan(largest) || (isinf(largest) && !writer->allows_infinity))
            fail("row %zu of the result is too large for a double", writer->rows_written + i + 1);
    }
}

void writer_set_grids(struct writer *writer, struct grid_runs grids)
{
    writer->grids = grids;
}

void writer_put(struct writer *writer, struct rows block)
{
    struct grid_runs *grids = &writer->grids;
    check_finite(writer, block.values);
    while (block.values.rows) {
        struct rows run = block;
        if (grids->count) {
            run.values = matrix_block(block.values, 0, grids->list->end - writer->rows_written);
            run.grid = grids->list->grid;
        }
        writer->encoder->put(writer->encoder, run);
        writer->rows_written += run.values.rows;
        if (grids->count && writer->rows_written == grids->list->end)
            *grids = (struct grid_runs){grids->count - 1, grids->list + 1};
        block.values =
            matrix_rows(block.values, run.values.rows, block.values.rows - run.values.rows);
        if (writer->description.label_count)
            block.labels += run.values.rows * writer->description.label_count;
    }
}

void writer_close(struct writer *writer)
{
    writer->encoder->close(writer->encoder);
    sink_close(writer->sink);
    arena_clear(&writer->strings);
    free(writer);
}

void writer_write(const struct description *description, struct matrix values)
{
    struct writer *writer = writer_open(description);
    writer_put(writer, (struct rows){.values = values});
    writer_close(writer);
}
