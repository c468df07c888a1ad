/* The linear map under which the Mahalanobis distance is the Euclidean one. */
#ifndef METRIC_WHITENING_H
#define METRIC_WHITENING_H

#include "pca/model.h"

/* A covariance is held as its own PCA. It owns everything in it. */
struct whitening {
    struct pca model;
    double leftover; /* the variance of each direction outside the components, or 0 */
};

/* Refuses a matrix that is not symmetric and positive definite. */
struct whitening whitening_of_covariance(const char *path);
struct whitening whitening_of_model(const char *path);

/*
 * Whitens rows less `origin`, which may be NULL, into a new matrix. It fails for a row that
 * reaches where the model has no variance. Safe from several threads.
 */
struct matrix whitening_apply(const struct whitening *whitening, struct matrix rows,
                              const double *origin);

void whitening_free(struct whitening *whitening);

#endif
