/* What a model does not explain. */
#ifndef PCA_RESIDUAL_H
#define PCA_RESIDUAL_H

#include "pca/codes.h"

struct pca_residual {
    const struct pca *model;
    struct pca_map encoder, decoder;
    struct matrix_buffer residuals, scores;
};

/* Against the first `count` components, or all if it is 0. It borrows the model. */
struct pca_residual pca_residual_begin(const struct pca *model, size_t count);

/* Each row less its reconstruction, in the rows' units; valid until the next call. */
struct matrix pca_residual_rows(struct pca_residual *residual, struct matrix rows);

/* Two columns: Q, the squared residual after scaling, and Hotelling's T^2. */
struct matrix pca_residual_outliers(struct pca_residual *residual, struct matrix rows);

void pca_residual_free(struct pca_residual *residual);

#endif
