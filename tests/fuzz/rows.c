/* Text, .npy or PNM through the reader, as FORMAT says. */
#include "harness.h"

#include "io/npy/npy.h"
#include "io/pnm/pnm.h"
#include "io/reader.h"
#include "io/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifndef FORMAT
#define FORMAT INPUT_TEXT
#endif

static enum input_format format_of(const char *path)
{
    struct source *source = source_open(path);
    const enum input_format format = pnm_recognise(source)   ? INPUT_PNM
                                     : npy_recognise(source) ? INPUT_NPY
                                                             : INPUT_TEXT;
    source_close(source);
    return format;
}

static struct input_settings settings_for(size_t size)
{
    const size_t choice = size % 7;
    return (struct input_settings){
        .names = choice == 1,
        .missing = choice == 1 ? MISSING_DROP : MISSING_REFUSE,
        .header = choice == 2   ? HEADER_YES
                  : choice == 3 ? HEADER_NO
                                : HEADER_AUTO,
        .label_columns = choice == 4 ? "1" : NULL,
        .drop = choice == 5 ? "2-" : NULL,
        .layout = choice <= LAYOUT_NCHW ? (enum npy_layout)choice : LAYOUT_AUTO,
    };
}

static void require(bool promise)
{
    if (!promise)
        abort();
}

static void check_strings(const char *const *strings, size_t count, size_t size)
{
    for (size_t i = 0; strings && i < count; i++)
        require(strlen(strings[i]) <= size + 64);
}

static void check_description(const struct description *rows, size_t size)
{
    require(rows->columns > 0);
    require(!rows->shape.width || shape_samples(rows->shape) == rows->columns);
    check_strings(rows->names, rows->columns, size);
    check_strings(rows->label_names, rows->label_count, size);
}

static void check_values(struct matrix values, unsigned maxval)
{
    const double largest = matrix_largest(values);
    require(values.rows > 0 && isfinite(largest));
    require(values.type == ELEMENT_F64 || !maxval || largest <= maxval);
}

static void read_rows(const char *path, const struct input_settings *settings, size_t size)
{
    struct reader *reader = reader_open_file(path, settings);
    const struct description *rows = reader_description(reader);
    check_description(rows, size);
    reader_set_block(reader, 1 + size % 5);
    for (struct rows block; reader_next(reader, &block);) {
        require(block.values.columns == rows->columns);
        require(!block.grid.width || grid_valid(block.grid));
        check_values(block.values, rows->pixels.maxval);
        check_strings(block.labels, block.values.rows * rows->label_count, size);
    }
    reader_close(reader);
}

static void read_sheets(const char *path, const struct input_settings *settings, size_t size)
{
    struct sheet_reader *reader = sheet_reader_open((struct operands){&path, 1}, settings);
    for (struct sheet sheet; sheet_next(reader, &sheet);) {
        check_description(&sheet.description, size);
        check_values(sheet.rows.values, sheet.description.pixels.maxval);
    }
    sheet_reader_close(reader);
}

void fuzz_file(const char *path, size_t size)
{
    /* Anything damaged enough is text, whose many branches would draw the fuzzer away. */
    if (format_of(path) != FORMAT)
        return;
    const struct input_settings settings = settings_for(size);
    (size % 3 ? read_rows : read_sheets)(path, &settings, size);
}
