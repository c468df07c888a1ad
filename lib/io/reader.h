/*
 * Files of any format as one stream of rows: an image is a row, and so is a line of a table.
 * Bad input ends the program, and so does a stream with no rows.
 */
#ifndef IO_READER_H
#define IO_READER_H

#include "io/input.h"

struct reader;

/* The filter's main input, read as the shared options say. A stored file is refused. */
struct reader *reader_open(struct operands files);

/* Another input; `settings` is usually &no_input_settings. `path` must outlive the reader. */
struct reader *reader_open_file(const char *path, const struct input_settings *settings);

/* Takes over an input, from its open file on. */
struct reader *reader_adopt(struct input input);

/*
 * Refuses rows of another width, shape or order than `expected`, naming `owner` ("the model
 * a.pca"), and brings images to its maxval. Call it before the first block; a description that was
 * asked for before it may change.
 */
void reader_expect(struct reader *reader, const struct description *expected, const char *owner);

/* Refuses a stored file, such as a model, where rows of data belong. Call it before reading. */
void reader_refuse_stored(const struct reader *reader);

/* Refuses a geometry that comes after the first rows, where others let it pass. */
void reader_need_geometry(struct reader *reader);

/* Valid until the reader is closed. */
const struct description *reader_description(struct reader *reader);

/* The name of the first file, for messages. */
const char *reader_name(const struct reader *reader);

/* Blocks have this many rows, but for the last and those before a change of grid. */
void reader_set_block(struct reader *reader, size_t rows);

/* The next block, in any element type, valid until the next call; false at the end. */
bool reader_next(struct reader *reader, struct rows *block);

/* All remaining rows as one block, which the caller may change; valid until the reader is closed.
 */
struct rows reader_all(struct reader *reader);

/* The grids of those rows, which may be several. */
struct grid_runs reader_grids(const struct reader *reader);

void reader_close(struct reader *reader);

#endif
