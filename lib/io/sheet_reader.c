#include "io/sheet.h"

#include "base/memory.h"
#include "base/progress.h"
#include "io/labeller.h"
#include "io/pnm/pnm.h"
#include "io/reader.h"

#include <stdio.h>

struct sheet_reader {
    struct input input;
    struct labeller labeller;
    struct reader *table; /* once a table is met, the rest of the stream is one matrix */
    struct matrix held;   /* the unread rows of a sheet that is in memory */
    struct arena strings;
    char place[1024];
};

struct sheet_reader *sheet_reader_open(struct operands files, const struct input_settings *settings)
{
    struct sheet_reader *reader = allocate_zeroed(1, sizeof *reader);
    reader->input = input_open(files, settings);
    if (reader->input.decoder->of_images)
        reader->labeller = labeller_open(settings);
    return reader;
}

static void begin_table(struct sheet_reader *reader, struct sheet *sheet)
{
    if (reader->labeller.count)
        input_fail(reader->input.decoder, 0, "is a table, after images that were given labels");
    reader->table = reader_adopt(reader->input);
    reader_refuse_stored(reader->table);
    reader->input.decoder = NULL;
    *sheet = (struct sheet){.description = *reader_description(reader->table),
                            .rows = reader_all(reader->table),
                            .place = reader_name(reader->table)};
    sheet->grids = reader_grids(reader->table);
    reader->held = sheet->rows.values;
}

/* A PNM raster is left to stream, unless a label needs to know whether another image follows. */
static bool begin_image(struct sheet_reader *reader, struct sheet *sheet)
{
    struct decoder *decoder = reader->input.decoder;
    struct rows image = {0};
    const bool streams = reader->input.format == INPUT_PNM && !reader->input.settings->names;
    if (!(streams ? pnm_begin_image(decoder) : decoder->read(decoder, 1, &image)))
        return false;

    const struct shape shape = decoder->description.shape;
    snprintf(reader->place, sizeof reader->place, "%s: image %zu", decoder->source->name,
             decoder->rows_seen);
    reader->held =
        matrix_view(image.values.data, shape.height, shape.width * shape.depth,
                    streams ? pnm_element(decoder->description.pixels.maxval) : image.values.type);
    *sheet = (struct sheet){
        .is_image = true,
        .description = decoder->description,
        .rows = {.values = reader->held,
                 .labels = labeller_label(&reader->labeller, decoder, 1, NULL)},
        .place = reader->place,
    };
    if (reader->labeller.count) {
        arena_clear(&reader->strings);
        labeller_describe(&reader->labeller, &sheet->description, &reader->strings);
    }
    progress_update("at image", decoder->rows_seen, 0);
    return true;
}

bool sheet_begin(struct sheet_reader *reader, struct sheet *sheet)
{
    for (struct input *input = &reader->input; input->decoder; input_advance(input)) {
        const bool is_table = !input->decoder->of_images;
        if (is_table)
            begin_table(reader, sheet);
        if (is_table || begin_image(reader, sheet)) {
            sheet->rows.values.data = NULL;
            return true;
        }
        labeller_end_file(&reader->labeller, input->decoder, input->waiting.count == 0);
    }
    return false;
}

struct matrix sheet_read(struct sheet_reader *reader, size_t rows)
{
    if (!reader->held.data)
        return pnm_read_scanlines(reader->input.decoder, rows);
    const struct matrix front = matrix_block(reader->held, 0, rows);
    reader->held = matrix_rows(reader->held, front.rows, reader->held.rows - front.rows);
    return front;
}

bool sheet_next(struct sheet_reader *reader, struct sheet *sheet)
{
    if (!sheet_begin(reader, sheet))
        return false;
    sheet->rows.values = sheet_read(reader, sheet->rows.values.rows);
    return true;
}

void sheet_reader_close(struct sheet_reader *reader)
{
    if (reader->table)
        reader_close(reader->table);
    input_close(&reader->input);
    labeller_close(&reader->labeller);
    arena_clear(&reader->strings);
    free(reader);
}
