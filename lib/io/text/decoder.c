#include "io/text/text.h"

#include "base/memory.h"
#include "io/input.h"
#include "io/text/batch.h"
#include "io/text/fields.h"
#include "io/text/guess.h"
#include "io/text/remnants.h"

enum { BATCH_BYTES = 4 * MEBIBYTE };

/* A file is a run of parts. The first begins with the file, and each other at a ## rows line. */
struct text_decoder {
    struct decoder base;
    const struct input_settings *settings;
    struct lines lines;
    struct heading heading;
    struct layout layout;
    struct batch batch;
    struct grid grid;
    size_t part_rows;  /* read so far */
    size_t part_count; /* declared, or 0 */
    size_t dropped;
    bool comment_noted;
};

static void check_count(const struct text_decoder *decoder)
{
    if (decoder->part_count && decoder->part_rows != decoder->part_count)
        input_fail(&decoder->base, 0, "%s: it has %zu row%s, but its ## line declares %zu",
                   decoder->part_rows < decoder->part_count ? "is cut off" : "has been added to",
                   decoder->part_rows, plural(decoder->part_rows), decoder->part_count);
}

/* Where sort or shuf has moved the ## line down, the rows above it were read without it. */
static void check_late_labels(const struct text_decoder *decoder)
{
    const struct description *late = &decoder->heading.rows;
    const struct layout *layout = &decoder->layout;
    if (!layout->roles || layout->declared ||
        layout->dialect.width != late->columns + late->label_count)
        return;
    for (size_t i = 0; i < late->label_count; i++) {
        const size_t field = layout_label_field(late, i);
        if (layout->roles[field] == ROLE_NUMBER)
            lines_fail(&decoder->lines, decoder->heading.rows_line, 0,
                       "says that column %zu holds labels, but the rows above it were read as "
                       "numbers; keep the ## lines on top, or give --label-columns %zu",
                       field + 1, field + 1);
    }
}

static void begin_part(struct text_decoder *decoder, const struct line *row)
{
    const struct heading *heading = &decoder->heading;
    struct lines *lines = &decoder->lines;
    check_count(decoder);
    check_late_labels(decoder);
    if (decoder->layout.roles && heading->rows.scanlines && !decoder->base.description.scanlines)
        lines_fail(
            lines, heading->rows_line, 0,
            "says that rows are the lines of images, but those above it were read as a table; "
            "keep the ## lines on top, or remove them all");
    const bool repeats = decoder->part_rows && heading->rows.columns + heading->rows.label_count ==
                                                   decoder->layout.dialect.width;
    decoder->part_rows = 0;
    decoder->part_count = heading->rows.declared_rows;
    decoder->grid = (struct grid){0};
    if (!row && !repeats) {
        check_count(decoder);
        input_fail(&decoder->base, 0, "has no rows%s",
                   decoder->base.rows_seen ? " after its last ## line" : "");
    }
    if (!row || layout_is_declared(heading, lines_text(lines, *row)))
        layout_declare(&decoder->layout, heading, lines->source->name, decoder->settings);
    else if (!guess_layout(&decoder->layout, heading, lines, decoder->settings))
        input_fail(&decoder->base, 0, "has no rows of numbers");
    lines->quotes = !decoder->layout.declared;
    decoder->base.description = decoder->layout.description;
    decoder->base.revision++;
    if (decoder->layout.description.columns == 0)
        input_fail(&decoder->base, 0, "has no column of numbers");
}

/* False if no row follows. */
static bool read_heading(struct text_decoder *decoder)
{
    struct heading *heading = &decoder->heading;
    struct line row;
    const bool more = heading_read(heading, &decoder->lines, &row);
    if (heading->rows_line || !decoder->layout.roles)
        begin_part(decoder, more ? &row : NULL);
    if (heading->has_grid)
        decoder->grid = heading->grids_differ ? (struct grid){0} : heading->grid;
    if (heading->grids_differ) {
        decoder->base.grid_lost = true;
        decoder->base.revision++;
    }
    return more;
}

/* In CSV, #3,1,2 is a row if it fits the table, and so is one that begins with #N/A. */
static bool is_hashed_row(const struct layout *layout, struct bytes line)
{
    struct fields fields = fields_of(line, layout->dialect.separator);
    struct field first;
    double value;
    return dialect_fields(layout->dialect, line) == layout->dialect.width &&
           fields_next(&fields, &first) &&
           (layout->roles[0] != ROLE_NUMBER ||
            cell_read(first.text, MARK_PLAIN, &value) == CELL_MISSING);
}

static bool is_row(struct text_decoder *decoder, struct line line, enum line_kind kind)
{
    const struct layout *layout = &decoder->layout;
    const struct bytes text = lines_text(&decoder->lines, line);
    if (kind == LINE_COMMENT && layout_is_renamed(layout, text))
        lines_fail(&decoder->lines, line.number, 0,
                   "names the columns in another order than the rows above it have");
    if (kind == LINE_COMMENT && !decoder->comment_noted &&
        layout->dialect.separator != SEPARATOR_BLANKS && is_hashed_row(layout, text)) {
        report_note("%s: line %zu is taken as a comment, as are any more that begin with '# '; if "
                    "it is a row, quote its first field",
                    decoder->base.source->name, line.number);
        decoder->comment_noted = true;
    }
    return (kind == LINE_ROW || (kind == LINE_HASHED && is_hashed_row(layout, text))) &&
           !bytes_same(text, layout->header);
}

/* Gathers the lines of up to `most` rows, and stops before metadata; false at the end. */
static bool gather(struct text_decoder *decoder, size_t most)
{
    struct lines *lines = &decoder->lines;
    struct line_list *list = &decoder->batch.lines;
    list->count = 0;
    for (struct line line; list->count < most;) {
        if (list->count == 0)
            lines_release(lines);
        if (lines->offset >= BATCH_BYTES || !lines_next(lines, &line))
            break;
        const enum line_kind kind = line_kind(lines_text(lines, line));
        if (kind == LINE_METADATA || lines_is_cut_off(lines, line)) {
            lines_rewind(lines, line);
            if (list->count || !read_heading(decoder))
                break;
        } else if (is_row(decoder, line, kind)) {
            line_list_add(list, line);
        }
    }
    return list->count > 0;
}

static void show_notes(struct layout *layout)
{
    for (size_t i = 0; i < COUNT_OF(layout->notes); i++) {
        if (layout->notes[i])
            report_note("%s", layout->notes[i]);
        layout->notes[i] = NULL;
    }
}

static bool read_rows(struct decoder *base, size_t most, struct rows *block)
{
    struct text_decoder *decoder = (struct text_decoder *)base;
    struct batch *batch = &decoder->batch;
    while (gather(decoder, most)) {
        *block = batch_parse(batch, &decoder->layout, &decoder->lines, decoder->settings->missing);
        show_notes(&decoder->layout);
        block->grid = decoder->grid;
        for (size_t i = 0; i < block->values.rows; i++)
            batch->places[i] += base->rows_seen;
        base->places = batch->places;
        base->rows_seen += batch->seen;
        decoder->part_rows += batch->seen;
        decoder->dropped += batch->seen - block->values.rows;
        if (block->values.rows)
            return true;
    }
    check_count(decoder);
    selection_note_dropped(base->source->name, decoder->dropped, base->rows_seen);
    return false;
}

static void close_decoder(struct decoder *base)
{
    struct text_decoder *decoder = (struct text_decoder *)base;
    heading_free(&decoder->heading);
    layout_free(&decoder->layout);
    batch_free(&decoder->batch);
    free(decoder);
}

struct decoder *text_decoder_open(struct source *source, const struct input_settings *settings)
{
    struct text_decoder *decoder = allocate(1, sizeof *decoder);
    *decoder = (struct text_decoder){
        .base = {.source = source, .read = read_rows, .close = close_decoder},
        .settings = settings,
        .lines = lines_open(source),
    };
    remnants_pass(&decoder->lines);
    read_heading(decoder);
    return &decoder->base;
}
