/* An affine map that comes from a file: a plain matrix, or the stored form of a probe. */
#ifndef CLASSIFY_LAYER_H
#define CLASSIFY_LAYER_H

#include "classify/classes.h"
#include "linalg/affine.h"

/* It owns everything in it. */
struct layer {
    struct reference file; /* its description is that of the rows that the map takes */
    struct matrix weights; /* doubles: a row for each output */
    double *bias;
    struct classes classes;   /* of the outputs: their labels, or else their numbers from 0 */
    const char *const *names; /* of the outputs; or NULL */
    bool is_probe;
};

struct layer layer_load(const char *path);

/* Adds a file's one row or one column to the bias. */
void layer_add_bias(struct layer *layer, const char *path);

/* The outputs, or their softmax, in `result`. */
struct matrix layer_apply(const struct layer *layer, struct matrix rows, bool as_probabilities,
                          struct matrix_buffer *result);

/* What the outputs are for rows that lie on `grid`: pictures stay pictures where they can. */
struct description layer_describe(const struct layer *layer, const struct description *rows,
                                  struct grid grid, bool as_probabilities);

void layer_free(struct layer *layer);

/* Stores a probe that was fitted to `rows`. A NULL path is standard output. */
void layer_save_probe(const char *path, const struct description *rows,
                      const struct classes *classes, struct matrix weights, const double *bias);

#endif
