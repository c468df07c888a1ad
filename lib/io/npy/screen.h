/* What --label-columns, --drop and --missing do to the rows of an array. */
#ifndef IO_NPY_SCREEN_H
#define IO_NPY_SCREEN_H

#include "io/codec.h"

/* Start from zero. */
struct screen {
    bool drops_missing;
    uint8_t *roles; /* an enum role for each column; NULL if all are numbers */
    struct matrix_buffer kept;
    struct arena names, block;
};

/* Takes the columns that the options name out of a table's description. */
void screen_set(struct screen *screen, struct decoder *decoder,
                const struct input_settings *settings);

/* Counts the rows as seen, and gives what is left of them. Values not finite are refused. */
struct rows screen_pass(struct screen *screen, struct decoder *decoder, struct matrix values);

void screen_free(struct screen *screen);

#endif
