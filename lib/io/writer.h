/* A stream of rows out, as matrix text, CSV or .npy. A failed write ends the program. */
#ifndef IO_WRITER_H
#define IO_WRITER_H

#include "io/codec.h"

struct writer;

/* Each copies the description. The filter's main output, as -o, --to and --digits say: */
struct writer *writer_open(const struct description *description);

/* Another output, as --to and --digits say. */
struct writer *writer_open_file(const char *path, const struct description *description);

/* A file for us to read again, such as a model or a key: always exact matrix text. */
struct writer *writer_open_stored(const char *path, const struct description *description);

/* A result that is not finite is a failure, unless it is an infinity and this was called. */
void writer_allow_infinity(struct writer *writer);

/* Gives the rows to come these grids, in place of their blocks' own. It borrows them. */
void writer_set_grids(struct writer *writer, struct grid_runs grids);

void writer_put(struct writer *writer, struct rows block);
void writer_close(struct writer *writer);

/* Opens the main output, puts unlabelled rows, and closes it. */
void writer_write(const struct description *description, struct matrix values);

#endif
