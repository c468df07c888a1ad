#include "io/reader.h"

#include "base/memory.h"
#include "base/progress.h"
#include "io/agreement.h"
#include "io/labeller.h"

struct reader {
    struct input input;
    const char *name;
    struct labeller labeller;
    struct agreement agreement;
    struct description description;
    bool checked; /* the decoder's description, as of `revision`, is in agreement */
    size_t revision;
    size_t block_rows, rows_read;
    struct rows pending; /* read, and not yet handed out */
    struct matrix_buffer rescaled;
    struct rows_buffer gathered, everything;
    struct grid_runs grids;
    size_t grid_capacity;
};

struct reader *reader_adopt(struct input input)
{
    struct reader *reader = allocate_zeroed(1, sizeof *reader);
    reader->input = input;
    reader->name = input.decoder->source->name;
    reader->labeller = labeller_open(input.settings);
    return reader;
}

void reader_refuse_stored(const struct reader *reader)
{
    const struct description *description = &reader->input.decoder->description;
    /* A key is a plain column of positions; the others mix parts of different meanings. */
    if (description->declared_rows && *description->record.kind &&
        !record_is(&description->record, "key"))
        fail("%s: is a stored %s, where plain rows belong; pnmvec --to csv makes it a table",
             reader->name, description->record.kind);
}

struct reader *reader_open(struct operands files)
{
    struct reader *reader = reader_adopt(input_open(files, &input_settings));
    reader_refuse_stored(reader);
    return reader;
}

struct reader *reader_open_file(const char *path, const struct input_settings *settings)
{
    return reader_adopt(input_open((struct operands){&path, 1}, settings));
}

void reader_expect(struct reader *reader, const struct description *expected, const char *owner)
{
    agreement_expect(&reader->agreement, expected, owner);
    reader->checked = false;
    reader_description(reader);
}

void reader_need_geometry(struct reader *reader)
{
    reader->agreement.geometry_matters = true;
}

const char *reader_name(const struct reader *reader)
{
    return reader->name;
}

void reader_set_block(struct reader *reader, size_t rows)
{
    reader->block_rows = size_max(rows, 1);
}

/* `rows_since` counts the rows that the decoder has given under its present description. */
static void check_description(struct reader *reader, size_t rows_since)
{
    const struct decoder *decoder = reader->input.decoder;
    if (reader->checked && reader->revision == decoder->revision)
        return;
    agreement_check(&reader->agreement, decoder,
                    decoder->of_images ? decoder->rows_seen - rows_since + 1 : 0);
    reader->checked = true;
    reader->revision = decoder->revision;
}

const struct description *reader_description(struct reader *reader)
{
    if (!reader->agreement.begun) {
        check_description(reader, 0);
        reader->description = reader->agreement.first;
        reader->description.trailing_labels = 0;
        reader->description.scanlines = false;
        labeller_describe(&reader->labeller, &reader->description, &reader->agreement.strings);
    }
    return &reader->description;
}

/* Reads up to `most` rows of one file into `pending`; false at the end of the stream. */
static bool fetch(struct reader *reader, size_t most)
{
    struct rows *piece = &reader->pending;
    struct decoder *decoder;
    while ((decoder = reader->input.decoder) && !decoder->read(decoder, most, piece)) {
        /* A ## line may have come after the last row. */
        check_description(reader, 0);
        labeller_end_file(&reader->labeller, decoder, reader->input.waiting.count == 0);
        input_advance(&reader->input);
        reader->checked = false;
    }
    if (!decoder) {
        if (reader->rows_read == 0)
            fail("%s: has no rows", reader->name);
        piece->values.rows = 0;
        return false;
    }
    check_description(reader, piece->values.rows);
    piece->labels = labeller_label(&reader->labeller, decoder, piece->values.rows, piece->labels);
    piece->values = matrix_rescaled(piece->values, decoder->description.pixels.maxval,
                                    reader->agreement.known.pixels.maxval, &reader->rescaled);
    reader->rows_read += piece->values.rows;
    return true;
}

static size_t usual_block_rows(const struct description *description)
{
    return matrix_block_rows(description->columns, description_element(description));
}

bool reader_next(struct reader *reader, struct rows *block)
{
    const struct description *description = reader_description(reader);
    const size_t wanted = reader->block_rows ? reader->block_rows : usual_block_rows(description);
    struct rows *gathered = &reader->gathered.rows;
    struct rows *piece = &reader->pending;
    rows_buffer_clear(&reader->gathered);
    progress_update("at row", reader->rows_read, 0);

    /* Short pieces are joined, so that blocks do not depend on where files end. */
    while (gathered->values.rows < wanted &&
           (piece->values.rows || fetch(reader, wanted - gathered->values.rows))) {
        if (gathered->values.rows == 0 && piece->values.rows >= wanted) {
            *block = *piece;
            piece->values.rows = 0;
            return true;
        }
        if (gathered->values.rows && !grid_equal(gathered->grid, piece->grid))
            break;
        rows_buffer_append(&reader->gathered, *piece, description->label_count);
        piece->values.rows = 0;
    }
    *block = *gathered;
    return gathered->values.rows > 0;
}

static void extend_grids(struct reader *reader, struct grid grid, size_t end)
{
    struct grid_runs *grids = &reader->grids;
    if (grids->count == 0 || !grid_equal(grids->list[grids->count - 1].grid, grid))
        grids->list =
            reserve(grids->list, &reader->grid_capacity, ++grids->count, sizeof *grids->list);
    grids->list[grids->count - 1] = (struct grid_run){end, grid};
}

struct rows reader_all(struct reader *reader)
{
    const struct description *description = reader_description(reader);
    struct rows *all = &reader->everything.rows;
    while (reader->pending.values.rows || fetch(reader, usual_block_rows(description))) {
        rows_buffer_append(&reader->everything, reader->pending, description->label_count);
        extend_grids(reader, reader->pending.grid, all->values.rows);
        reader->pending.values.rows = 0;
        progress_update("at row", reader->rows_read, 0);
    }
    return (struct rows){.values = all->values, .labels = all->labels};
}

struct grid_runs reader_grids(const struct reader *reader)
{
    return reader->grids;
}

void reader_close(struct reader *reader)
{
    input_close(&reader->input);
    labeller_close(&reader->labeller);
    agreement_free(&reader->agreement);
    matrix_buffer_free(&reader->rescaled);
    rows_buffer_free(&reader->gathered);
    rows_buffer_free(&reader->everything);
    free(reader->grids.list);
    free(reader);
}
