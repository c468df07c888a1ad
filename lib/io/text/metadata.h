/* The ## lines of matrix text. */
#ifndef IO_TEXT_METADATA_H
#define IO_TEXT_METADATA_H

#include "io/sink.h"
#include "io/text/lines.h"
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

enum metadata_kind { METADATA_NONE, METADATA_VERSION, METADATA_ROWS, METADATA_GRID };

/* Any other ## line is a comment, and so is one of ours that cut or awk has left no fields. */
enum metadata_kind metadata_kind(struct bytes line);

/* These refuse a later version of the format, and a field that is bad. */
void metadata_read_version(const struct lines *lines, struct line line);
struct description metadata_read_rows(const struct lines *lines, struct line line,
                                      struct arena *arena);
struct grid metadata_read_grid(const struct lines *lines, struct line line);

#endif
