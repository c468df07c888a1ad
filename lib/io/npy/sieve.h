/* What --label-columns, --drop and --missing do to the rows of an array. */
#ifndef IO_NPY_SIEVE_H
#define IO_NPY_SIEVE_H

#include "io/codec.h"

/* Start from zero. */
struct sieve {
    bool drops_missing;
    uint8_t *roles; /* an enum role for each column; NULL if all are numbers */
    struct matrix_buffer kept;
    struct arena names, block;
};

/* Takes the columns that the options name out of a table's description. */
void sieve_set(struct sieve *sieve, struct decoder *decoder, const struct input_settings *settings);

/* Counts the rows as seen, and gives what is left of them. Values not finite are refused. */
struct rows sieve_pass(struct sieve *sieve, struct decoder *decoder, struct matrix values);

void sieve_free(struct sieve *sieve);

#endif
