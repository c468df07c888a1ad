#include "io/text/text.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/parallel.h"
#include "io/text/label.h"
#include "io/text/metadata.h"

#include <stdatomic.h>
#include <string.h>

/* A block is cut into runs of cells, whatever its shape, and the threads format a batch of runs. */
enum { RUN_CELLS = 4096, BYTE_RUN_CELLS = 32768, BATCH_RUNS = 32, BYTE_LONGEST = 4 };

struct run {
    char *text;
    size_t length, capacity;
};

struct text_encoder {
    struct encoder base;
    struct sink *sink;
    const struct description *description;
    bool csv;
    char separator;
    int digits;
    bool begun;
    struct grid grid;
    struct {
        char text[BYTE_LONGEST]; /* with the separator */
        uint32_t length;
    } bytes[UINT8_MAX + 1];
    struct run runs[BATCH_RUNS];
};

struct batch {
    struct text_encoder *encoder;
    struct rows block;
    size_t cells_a_row, run_cells, first_cell;
    atomic_bool formatted[BATCH_RUNS];
    size_t written;
};

static char *run_room(struct run *run, size_t bytes)
{
    run->text = reserve(run->text, &run->capacity, run->length + bytes, 1);
    return run->text + run->length;
}

/* Every field is followed by the separator; the last of a line has it replaced. */
static void add_labels(const struct text_encoder *encoder, struct run *run,
                       const char *const *labels, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        char *out = run_room(run, label_longest(strlen(labels[i])) + 1);
        out = encoder->csv ? label_quote_csv(out, labels[i]) : label_escape(out, labels[i]);
        *out++ = encoder->separator;
        run->length = (size_t)(out - run->text);
    }
}

static void add_numbers(const struct text_encoder *encoder, struct run *run, struct matrix cells)
{
    const size_t longest = cells.type == ELEMENT_U8 ? BYTE_LONGEST : NUMBER_LONGEST + 1;
    char *out = run_room(run, cells.columns * longest);
    if (cells.type == ELEMENT_U8) {
        const uint8_t *bytes = cells.data;
        for (size_t j = 0; j < cells.columns; j++) {
            const uint8_t byte = bytes[j];
            memcpy(out, encoder->bytes[byte].text, BYTE_LONGEST);
            out += encoder->bytes[byte].length;
        }
    } else {
        for (size_t j = 0; j < cells.columns; j++) {
            out = number_write(out, matrix_get(cells, 0, j), encoder->digits);
            *out++ = encoder->separator;
        }
    }
    run->length = (size_t)(out - run->text);
}

static void format_run(const struct batch *batch, size_t index)
{
    const struct text_encoder *encoder = batch->encoder;
    const size_t label_count = encoder->description->label_count;
    const size_t leading = label_count - encoder->description->trailing_labels;
    const struct matrix values = batch->block.values;
    size_t cell = batch->first_cell + index * batch->run_cells;
    const size_t end = size_min(cell + batch->run_cells, values.rows * batch->cells_a_row);
    struct run run = encoder->runs[index];
    for (run.length = 0; cell < end;) {
        const size_t row = cell / batch->cells_a_row;
        const size_t column = cell % batch->cells_a_row;
        const size_t count = size_min(batch->cells_a_row - column, end - cell);
        const size_t labels = row * label_count;
        if (column == 0)
            add_labels(encoder, &run, batch->block.labels, labels, labels + leading);
        if (values.columns)
            add_numbers(encoder, &run, matrix_columns(matrix_rows(values, row, 1), column, count));
        if (column + count == batch->cells_a_row) {
            add_labels(encoder, &run, batch->block.labels, labels + leading, labels + label_count);
            run.text[run.length - 1] = '\n';
        }
        cell += count;
    }
    batch->encoder->runs[index] = run;
}

static void write_finished_runs(struct batch *batch)
{
    for (; batch->written < BATCH_RUNS && batch->formatted[batch->written]; batch->written++) {
        const struct run *run = &batch->encoder->runs[batch->written];
        sink_write(batch->encoder->sink, run->text, run->length);
    }
}

/* The calling thread also writes, while the others go on formatting. */
static void take_run(void *context, size_t index)
{
    struct batch *batch = context;
    format_run(batch, index);
    batch->formatted[index] = true;
    if (parallel_is_main())
        write_finished_runs(batch);
}

/* Matrix text has a line of names if its numbers have names; CSV also if there are labels. */
static void write_names(struct text_encoder *encoder)
{
    const struct description *description = encoder->description;
    const size_t leading = description->label_count - description->trailing_labels;
    const bool unnamed = !description->names && description->columns;
    if (unnamed && !(encoder->csv && description->label_count))
        return;
    struct arena strings = {0};
    struct run *run = &encoder->runs[0];
    run->length = 0;
    add_labels(encoder, run, description->label_names, 0, leading);
    add_labels(encoder, run,
               unnamed ? names_numbered(&strings, "x", 1, description->columns)
                       : description->names,
               0, description->columns);
    add_labels(encoder, run, description->label_names, leading, description->label_count);
    run->text[run->length - 1] = '\n';
    sink_print(encoder->sink, "%s", encoder->csv ? "" : "# ");
    sink_write(encoder->sink, run->text, run->length);
    arena_clear(&strings);
}

static void write_heading(struct text_encoder *encoder, struct grid grid)
{
    if (!encoder->csv && !encoder->begun)
        metadata_write(encoder->sink, encoder->description);
    if (!encoder->csv && !grid_equal(grid, encoder->grid))
        metadata_write_grid(encoder->sink, grid);
    if (!encoder->begun)
        write_names(encoder);
    encoder->begun = true;
    encoder->grid = grid;
}

static void put(struct encoder *base, struct rows block)
{
    struct text_encoder *encoder = (struct text_encoder *)base;
    struct batch batch = {
        .encoder = encoder,
        .block = block,
        .cells_a_row = size_max(block.values.columns, 1),
        .run_cells = block.values.type == ELEMENT_U8 ? BYTE_RUN_CELLS : RUN_CELLS,
    };
    const size_t cells = block.values.rows * batch.cells_a_row;
    write_heading(encoder, block.grid);
    for (; batch.first_cell < cells; batch.first_cell += BATCH_RUNS * batch.run_cells) {
        const size_t runs =
            size_min(size_pieces(cells - batch.first_cell, batch.run_cells), BATCH_RUNS);
        batch.written = 0;
        for (size_t i = 0; i < BATCH_RUNS; i++)
            atomic_init(&batch.formatted[i], false);
        parallel_for(runs, take_run, &batch);
        write_finished_runs(&batch);
    }
}

static void close_encoder(struct encoder *base)
{
    struct text_encoder *encoder = (struct text_encoder *)base;
    write_heading(encoder, encoder->grid);
    for (size_t i = 0; i < BATCH_RUNS; i++)
        free(encoder->runs[i].text);
    free(encoder);
}

struct encoder *text_encoder_open(struct sink *sink, const struct description *description,
                                  bool csv, int digits)
{
    struct text_encoder *encoder = allocate(1, sizeof *encoder);
    *encoder = (struct text_encoder){
        .base = {put, close_encoder},
        .sink = sink,
        .description = description,
        .csv = csv,
        .separator = csv ? ',' : ' ',
        .digits = digits,
    };
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        char text[NUMBER_LONGEST + 1] = "";
        char *end = number_write(text, byte, NUMBER_SHORTEST_FORM);
        *end++ = encoder->separator;
        memcpy(encoder->bytes[byte].text, text, BYTE_LONGEST);
        encoder->bytes[byte].length = (uint32_t)(end - text);
    }
    return &encoder->base;
}
