/* The map I -> B I A' of each plane of a sheet. */
#ifndef SEPARABLE_MAP_H
#define SEPARABLE_MAP_H

#include "io/sheet.h"
#include "separable/stage.h"

struct separable_factor {
    const char *path; /* NULL if there is none */
    struct matrix values;
};

/* Its parts apply in this order. Zero leaves a part out. */
struct separable {
    struct taps across, down;
    enum edge edge;
    size_t shrink[2]; /* across, down */
    struct separable_factor right, left;
};

/* Reads a table, or a grey image as the matrix of its samples, if there is a path. */
void separable_load(struct separable_factor *factor);

/* Maps the sheet that `in` has begun, and writes it. */
void separable_apply(const struct separable *map, struct sheet_reader *in,
                     const struct sheet *sheet, struct sheet_writer *out);

#endif
