#include "io/text/text.h"

#include "base/memory.h"
#include "io/input.h"
#include "io/text/batch.h"
#include "io/text/fields.h"
#include "io/text/metadata.h"

enum {
    SAMPLE_LINES = 1000,
    SAMPLE_BYTES = 256 * 1024,
    SAMPLE_LONG_LINES = 3, /* taken after those bytes, so that a wide header has rows below it */
    BATCH_BYTES = 4 * MEBIBYTE,
};

/* A file is a run of parts. The first begins with the file, and each other at a ## rows line. */
struct text_decoder {
    struct decoder base;
    const struct input_settings *settings;
    struct lines lines;
    struct heading heading;
    struct layout layout;
    struct batch batch;
    struct grid grid;
    bool ours;         /* so every line has its newline */
    size_t part_rows;  /* read so far */
    size_t part_count; /* declared, or 0 */
    size_t dropped;
};

static void check_count(const struct text_decoder *decoder)
{
    if (decoder->part_count && decoder->part_rows != decoder->part_count)
        input_fail(&decoder->base, 0, "%s: it has %zu row%s, but its ## line declares %zu",
                   decoder->part_rows < decoder->part_count ? "is cut off" : "has been added to",
                   decoder->part_rows, plural(decoder->part_rows), decoder->part_count);
}

/* Leaves the lines at the first row; false if the sample has none. */
static bool guess_layout(struct text_decoder *decoder)
{
    struct lines *lines = &decoder->lines;
    struct line_list *list = &decoder->batch.lines;
    struct line line;
    list->count = 0;
    for (size_t long_lines = 0; list->count < SAMPLE_LINES && long_lines < SAMPLE_LONG_LINES &&
                                lines_next(lines, &line);) {
        const struct bytes text = lines_text(lines, line);
        const enum line_kind kind = line_kind(text);
        lines_refuse_binary(lines, text, line.number);
        if (metadata_kind(text) == METADATA_ROWS)
            break;
        if (kind != LINE_ROW && kind != LINE_HASHED)
            continue;
        line_list_add(list, line);
        long_lines += lines->offset > SAMPLE_BYTES;
    }
    const struct sample sample = {lines, list->items, list->count};
    const size_t first =
        layout_guess(&decoder->layout, &decoder->heading, sample, decoder->settings);
    if (first < sample.count)
        lines_rewind(lines, sample.items[first]);
    return first < sample.count;
}

/* Where sort or shuf has moved the ## line down, the rows above it were read without it. */
static void check_late_labels(const struct text_decoder *decoder)
{
    const struct description *late = &decoder->heading.rows;
    const struct layout *layout = &decoder->layout;
    if (!decoder->part_rows || layout->declared ||
        layout->dialect.width != late->columns + late->label_count)
        return;
    for (size_t i = 0; i < late->label_count; i++) {
        const size_t field = i + late->trailing_labels < late->label_count ? i : i + late->columns;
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
        layout_declare(&decoder->layout, heading, lines, decoder->settings);
    else if (!guess_layout(decoder))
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
    decoder->ours |= heading->ours;
    if (more && row.unended && decoder->ours)
        lines_fail(&decoder->lines, row.number, 0, "is cut off: it has no newline");
    if (heading->rows_line || !decoder->layout.roles)
        begin_part(decoder, more ? &row : NULL);
    if (heading->has_grid)
        decoder->grid = heading->grids_differ ? (struct grid){0} : heading->grid;
    return more;
}

/* In CSV, #3,1,2 is a row if it fits the table, and so is one that begins with #N/A. */
static bool is_hashed_row(const struct layout *layout, struct bytes line)
{
    const char separator = layout->dialect.separator;
    return fields_count(line, separator) == layout->dialect.width &&
           (layout->roles[0] != ROLE_NUMBER || bytes_begin(line, "#N/A") ||
            bytes_begin(line, "#DIV/0!"));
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
        const struct bytes text = lines_text(lines, line);
        const enum line_kind kind = line_kind(text);
        const bool cut_off = line.unended && decoder->ours && kind != LINE_EMPTY;
        if (kind == LINE_METADATA || cut_off) {
            lines_rewind(lines, line);
            if (list->count)
                break;
            if (cut_off)
                lines_fail(lines, line.number, 0, "is cut off: it has no newline");
            if (!read_heading(decoder))
                break;
        } else if ((kind == LINE_ROW ||
                    (kind == LINE_HASHED && is_hashed_row(&decoder->layout, text))) &&
                   !bytes_same(text, decoder->layout.header)) {
            line_list_add(list, line);
        }
    }
    return list->count > 0;
}

static bool read_rows(struct decoder *base, size_t most, struct rows *block)
{
    struct text_decoder *decoder = (struct text_decoder *)base;
    struct batch *batch = &decoder->batch;
    while (gather(decoder, most)) {
        *block = batch_parse(batch, &decoder->layout, &decoder->lines, decoder->settings->missing);
        block->grid = decoder->grid;
        for (size_t i = 0; i < block->values.rows; i++)
            batch->places[i] += base->rows_seen;
        base->places = batch->places;
        base->rows_seen += batch->lines.count;
        decoder->part_rows += batch->lines.count;
        decoder->dropped += batch->lines.count - block->values.rows;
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
    read_heading(decoder);
    return &decoder->base;
}
