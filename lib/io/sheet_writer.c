#include "io/sheet.h"

#include "base/memory.h"
#include "io/pnm/pnm.h"
#include "io/writer.h"

#include <string.h>

/* One of `images` and `numbers` is opened, by the first sheet. */
struct sheet_writer {
    struct pnm_writer *images;
    struct writer *numbers;
    struct description first;
    struct rows next; /* the labels and the grid of the rows to come */
    size_t label_count;
};

struct sheet_writer *sheet_writer_open(void)
{
    return allocate_zeroed(1, sizeof(struct sheet_writer));
}

static _Noreturn void fail_mixed(const struct sheet *sheet)
{
    fail("%s: Netpbm images, images as numbers, and tables cannot share one output", sheet->place);
}

static void start_numbers(struct sheet_writer *writer, const struct sheet *sheet)
{
    struct description description = sheet->description;
    writer->next = sheet->rows;
    if (sheet->is_image) {
        const struct shape shape = description.shape;
        description = description_of_space(&description);
        description.columns = shape.width * shape.depth;
        description.shape.height = 1;
        description.scanlines = true;
        writer->next.grid = grid_of_scanlines(shape.width, shape.height);
    }
    if (!writer->numbers) {
        writer->numbers = writer_open(&description);
        writer_set_grids(writer->numbers, sheet->grids);
        writer->first = description;
    }
    if (description.scanlines != writer->first.scanlines)
        fail_mixed(sheet);
    if (description.columns != writer->first.columns ||
        description.label_count != writer->first.label_count ||
        description.pixels.maxval != writer->first.pixels.maxval ||
        !shape_equal(description.shape, writer->first.shape))
        fail("%s: gives rows of %s at maxval %u, which cannot share a matrix with %s at maxval %u",
             sheet->place, description_text(&description).text, description.pixels.maxval,
             description_text(&writer->first).text, writer->first.pixels.maxval);
    writer->label_count = description.label_count;
}

bool sheet_goes_as_image(const struct sheet *sheet)
{
    return sheet->is_image && sheet->description.pixels.maxval && !sheet->description.scanlines &&
           output_form_for(output_settings.path) == FORM_USUAL;
}

void sheet_start(struct sheet_writer *writer, const struct sheet *sheet)
{
    const struct description *description = &sheet->description;
    const bool as_image = sheet_goes_as_image(sheet);
    if (as_image ? writer->numbers != NULL : writer->images != NULL)
        fail_mixed(sheet);
    if (!as_image) {
        start_numbers(writer, sheet);
        return;
    }
    if (!writer->images)
        writer->images = pnm_writer_open(output_settings.path, output_settings.plain);
    pnm_write_header(writer->images, description->shape, &description->pixels);
}

void sheet_write(struct sheet_writer *writer, struct matrix rows)
{
    if (writer->images) {
        pnm_write_scanlines(writer->images, rows);
        return;
    }
    writer_put(writer->numbers, rows_with(writer->next, rows));
    if (writer->label_count)
        writer->next.labels += rows.rows * writer->label_count;
}

void sheet_put(struct sheet_writer *writer, const struct sheet *sheet)
{
    sheet_start(writer, sheet);
    sheet_write(writer, sheet->rows.values);
}

void sheet_writer_close(struct sheet_writer *writer)
{
    if (writer->images)
        pnm_writer_close(writer->images);
    if (writer->numbers)
        writer_close(writer->numbers);
    free(writer);
}
