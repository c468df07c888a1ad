/* What a format gives the reader and the writer. Each embeds one of these first in its state. */
#ifndef IO_CODEC_H
#define IO_CODEC_H

#include "io/options.h"
#include "io/sink.h"
#include "io/source.h"
#include "matrix/rows.h"

/* Opening reads as far as the description of the first row. Bad input ends the program. */
struct decoder {
    struct source *source; /* borrowed */

    /* Of the last block, or before any, of the first. A change adds one to `revision`. */
    struct description description;
    size_t revision;

    bool of_images; /* each row is a whole image (PNM, a stack in .npy, or scanlines) */
    bool several;   /* of images: there is more than one; known after the first block */

    bool grid_lost; /* grids contradicted each other, as after sort, so the rows have none */

    /* Rows passed so far, with any that were dropped as incomplete. */
    size_t rows_seen;
    /* Where rows were dropped: the place, from 0, of each row of the last block. Else NULL. */
    const size_t *places;

    /* Gives 1 to `most` rows that share a description and a grid; false at the end. */
    bool (*read)(struct decoder *decoder, size_t most, struct rows *block);
    void (*close)(struct decoder *decoder);
};

struct encoder {
    void (*put)(struct encoder *encoder, struct rows block);
    void (*close)(struct encoder *encoder);
};

#endif
