/* For filters that take one image, or one whole table, as a matrix. */
#ifndef IO_SHEET_H
#define IO_SHEET_H

#include "io/codec.h"

/*
 * An image has a row for each scanline, of width x depth interleaved samples; its description is
 * that of the image as one row, and its labels are one row's. A table is all its rows.
 */
struct sheet {
    bool is_image;
    struct description description;
    struct rows rows;
    struct grid_runs grids; /* of a table */
    const char *place;      /* such as "a.pgm: image 3", for messages */
};

/* The count of interleaved planes: 1 for a table. */
static inline size_t sheet_depth(const struct sheet *sheet)
{
    return sheet->is_image ? sheet->description.shape.depth : 1;
}

/* All planes but alpha. */
size_t sheet_planes(const struct sheet *sheet);

/* One of them, in `scratch` unless it is the only one. */
struct matrix sheet_plane(const struct sheet *sheet, size_t index, struct matrix_buffer *scratch);

struct sheet_reader;

/* `settings` is &input_settings for the filter's main input. */
struct sheet_reader *sheet_reader_open(struct operands files,
                                       const struct input_settings *settings);

/* The next sheet, which the caller may change; valid until the next call. False at the end. */
bool sheet_next(struct sheet_reader *reader, struct sheet *sheet);

/*
 * The same in steps, to hold only a few scanlines. sheet_begin leaves the data of the values
 * NULL; then read every row with sheet_read, each view valid until the next call.
 */
bool sheet_begin(struct sheet_reader *reader, struct sheet *sheet);
struct matrix sheet_read(struct sheet_reader *reader, size_t rows);

void sheet_reader_close(struct sheet_reader *reader);

struct sheet_writer;

/*
 * The filter's main output. An image goes out in its own format, rounded and clipped; with --to,
 * with no maxval, or if it came so, it goes out unrounded as a row for each scanline. A table goes
 * out as rows.
 */
struct sheet_writer *sheet_writer_open(void);

bool sheet_goes_as_image(const struct sheet *sheet);
void sheet_put(struct sheet_writer *writer, const struct sheet *sheet);

/* The same in steps: the sheet's description and labels, then all its rows, of any type. */
void sheet_start(struct sheet_writer *writer, const struct sheet *sheet);
void sheet_write(struct sheet_writer *writer, struct matrix rows);

void sheet_writer_close(struct sheet_writer *writer);

#endif
