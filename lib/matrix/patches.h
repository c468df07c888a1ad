/* Cutting an image into rows, and folding rows back into an image. Images are scanlines in hwc. */
#ifndef MATRIX_PATCHES_H
#define MATRIX_PATCHES_H

#include "matrix/geometry.h"
#include "matrix/matrix.h"

/* The grid that takes a whole image as one patch. */
struct grid patches_whole(struct shape shape);

/*
 * Where rows of `*shape`, cut on `grid`, go in a picture. Rows that a map has given another width
 * become one pixel each, and `*shape` says so. With no shape and no grid, the result is none.
 */
struct grid patches_layout(struct grid grid, struct shape *shape, size_t columns);

/* Fills `rows`, of the image's type, with the patches from `first` on. */
void patches_cut(struct matrix rows, struct matrix image, struct grid grid, size_t first,
                 enum sample_order order);

/* Rows of `shape` in another order, in `scratch`. */
struct matrix patches_reorder(struct matrix rows, struct shape shape, enum sample_order order,
                              struct matrix_buffer *scratch);

/* An image that is being put together. Start from zero. */
struct canvas {
    struct grid grid;
    size_t patches; /* laid so far; 0 between images */
    struct matrix_buffer image, converted;
};

/*
 * Lays down rows of `shape` from the front of `*rows`, and takes them off it. Returns true when
 * canvas->image is complete, with overlaps averaged; the next call begins another image.
 */
bool canvas_lay(struct canvas *canvas, struct matrix *rows, struct shape shape, struct grid grid);

void canvas_free(struct canvas *canvas);

#endif
