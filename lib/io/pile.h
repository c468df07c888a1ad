/* All the images of a stream, held so that they can change places. */
#ifndef IO_PILE_H
#define IO_PILE_H

#include "io/sheet.h"

struct pile;

/* Reads to the end. A table is refused. */
struct pile *pile_read(struct sheet_reader *reader);

/*
 * The pile as a table with a row for each image, valid while the pile is. With values, the images
 * must have one shape, and are brought to the first's maxval.
 */
struct sheet pile_as_table(struct pile *pile, bool with_values);

void pile_put(struct sheet_writer *writer, const struct pile *pile, size_t index);
void pile_free(struct pile *pile);

#endif
