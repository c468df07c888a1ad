/*
 * Files that we write to read again, such as models: matrix text with a kind, a version and a
 * declared size. Each row has two labels: what part it is, and a number that goes with it.
 */
#ifndef IO_STORED_H
#define IO_STORED_H

#include "io/input.h"
#include "io/writer.h"

struct stored_kind {
    const char *word;  /* in the file */
    const char *title; /* in messages: "a model from pnmpca-fit" */
    size_t version;
    const char *label_names[2];
};

/* Describes `rows` rows in `space`. Add fields to its record, then call writer_open_stored. */
struct description stored_describe(const struct stored_kind *kind, const struct description *space,
                                   size_t rows);

/* Writes the rows of one part, each with its number; NULL numbers them from 1. */
void stored_put(struct writer *writer, const char *part, struct matrix rows, const double *numbers);

/* Refuses a description of another kind, or of a later version. */
void stored_check(const struct stored_kind *kind, const struct decoder *decoder);

/* Reads `count` rows of one part into a new matrix. `*numbers` is new too, unless it is NULL. */
struct matrix stored_get(struct decoder *decoder, const char *part, size_t count, double **numbers);

/* The same for a block that has been read already. */
struct matrix stored_take(const struct decoder *decoder, const char *part, struct rows block,
                          double **numbers);

#endif
