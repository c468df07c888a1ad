/*
 * Exact PCA of a stream of rows of unknown length. Rows are kept until they outnumber the columns;
 * from then on only their scatter is, if it fits in memory.
 */
#ifndef PCA_FIT_H
#define PCA_FIT_H

#include "linalg/scatter.h"
#include "matrix/store.h"
#include "pca/model.h"
#include "pca/settings.h"

struct pca_fit {
    struct pca model;
    struct pca_settings settings;
    size_t memory;
    bool scatter_fits, streaming;
    struct store kept;
    struct scatter scatter; /* once it is streaming */
    struct matrix_buffer narrowed;
};

/* Refuses at once a partial fit that would be too large. */
struct pca_fit pca_fit_begin(const struct description *rows, const struct pca_settings *settings);

/* How many rows it would best be given next. */
size_t pca_fit_block_rows(const struct pca_fit *fit);

void pca_fit_add(struct pca_fit *fit, struct rows block);

/* Writes the model, or the partial fit, and frees everything. A NULL path is standard output. */
void pca_fit_finish(struct pca_fit *fit, const char *path);

#endif
