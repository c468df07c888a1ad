/* A fitted PCA: codes are z = V ((x - mean) / scale), for orthonormal rows V. */
#ifndef PCA_MODEL_H
#define PCA_MODEL_H

#include "matrix/rows.h"

/* It owns everything in it. */
struct pca {
    struct description space; /* of the rows that it was fitted to, without labels */
    bool of_whole_images;
    size_t rows_fitted;
    double *mean;  /* zeros, if it is not centred */
    double *scale; /* NULL, if it is not scaled */
    double total_variance;
    double *variances;
    struct matrix components;
    const char *name; /* for messages */
    struct arena strings;
};

/* Records what the rows are. Any that have a shape are taken for whole images. */
void pca_set_space(struct pca *model, const struct description *rows);

/* A word that differs between models whose numbers differ. */
void pca_identity(const struct pca *model, char identity[RECORD_LONGEST_WORD]);

/* The first `count` components, or all if it is 0; refuses more than there are. */
size_t pca_leading(const struct pca *model, size_t count);

/* Columns: component, variance, ratio, cumulative. A new matrix. */
struct matrix pca_spectrum(const struct pca *model);

/* A NULL path is standard output. */
void pca_save(const struct pca *model, const char *path);
struct pca pca_load(const char *path);

/* Frees the numbers alone, so that the model can be fitted again. */
void pca_clear_numbers(struct pca *model);
void pca_free(struct pca *model);

#endif
