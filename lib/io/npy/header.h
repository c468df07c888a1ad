/* The header of a .npy file, and what its axes mean. */
#ifndef IO_NPY_HEADER_H
#define IO_NPY_HEADER_H

#include "io/npy/dtype.h"
#include "io/options.h"
#include "io/source.h"

enum { NPY_MOST_AXES = 4 };

struct npy_header {
    struct dtype type;
    bool fortran_order;
    size_t axes;
    size_t sizes[NPY_MOST_AXES];
};

/* An array that has no numbers, or is not one of plain numbers, is refused. */
struct npy_header npy_header_read(struct source *source);

enum npy_axis { NPY_ROW, NPY_HEIGHT, NPY_WIDTH, NPY_DEPTH };

/* Any array as rows of height x width x depth. An axis that it lacks has size 1. */
struct npy_axes {
    bool images;
    size_t sizes[NPY_MOST_AXES];
    size_t steps[NPY_MOST_AXES]; /* items from one to the next */
    bool in_order;               /* the file has the samples as a row has them */
};

/* A shape that could well mean two things is refused unless `layout` says which. */
struct npy_axes npy_axes_of(const struct npy_header *header, enum npy_layout layout,
                            const char *file);

#endif
