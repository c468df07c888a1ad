/* The ## lines of matrix text. */
#ifndef IO_TEXT_METADATA_H
#define IO_TEXT_METADATA_H

#include "io/sink.h"
#include "matrix/rows.h"

/*
 * All of a description is on one line, so that grep and tail keep all of it or none:
 *
 *   ## eigenpnm matrix 1
 *   ## rows columns=784 labels=name,class shape=28x28x1 order=hwc format=pgm maxval=255
 *   ## rows columns=50 labels=class trailing=1 signed=yes is=codes model=... skip=0
 *   ## grid image=451x300 patch=8x8 stride=1x1       (or "## grid none"; for the rows below it)
 *
 * `count=N` declares the rows of a stored file, and `tuple=` is a PAM's tuple type. Fields after
 * `is=` belong to the record. Label names are escaped, with their commas as %2C.
 */
void metadata_write(struct sink *sink, const struct description *description);
void metadata_write_grid(struct sink *sink, struct grid grid);

#endif
