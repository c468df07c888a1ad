/* The routes from data to a model, and the steps that they share. For this folder only. */
#ifndef PCA_SOLVE_H
#define PCA_SOLVE_H

#include "linalg/eigen.h"
#include "linalg/scatter.h"
#include "matrix/store.h"
#include "pca/model.h"
#include "pca/settings.h"

/* A scatter of this width takes 4 GiB. */
enum { PCA_WIDEST_SCATTER = 23169 };

/* For planning memory, the count of components that --variance is taken to ask for. */
enum { PCA_GUESSED_COUNT = 32 };

/*
 * Each fills in the numbers of `model`, within `memory` bytes. It keeps fewer components than were
 * asked for if the rest are rounding, and returns whether they are as accurate as an SVD's.
 */

/* From the columns x columns scatter, which it destroys. */
bool pca_solve_scatter(struct pca *model, struct scatter *scatter,
                       const struct pca_settings *settings, size_t memory);

/* From the rows themselves: by their Gram matrix if it fits, or else by passes over them. */
bool pca_solve_rows(struct pca *model, struct store *rows, const struct pca_settings *settings,
                    size_t memory);

/* By a true SVD of `deviations`, whose rows or columns lie in the model's space. */
void pca_solve_svd(struct pca *model, struct matrix deviations, bool of_rows,
                   const struct pca_settings *settings);

/* What pca_solve_scatter needs, the scatter included. */
size_t pca_scatter_memory(size_t columns, enum scatter_form form,
                          const struct pca_settings *settings);

/* The most components that the model's count of rows and columns allows. */
size_t pca_most_components(const struct pca *model, const struct pca_settings *settings);

/* Takes over the mean and the summed squared deviations; sets mean, scale and total variance. */
void pca_set_columns(struct pca *model, double *mean, double *squares,
                     const struct pca_settings *settings);

/* What to ask of a scatter or Gram matrix. */
struct eigen_goal pca_goal(const struct pca *model, const struct pca_settings *settings,
                           size_t memory);

/* Drops the pairs of such a matrix that are rounding; returns whether the rest are accurate. */
bool pca_keep_significant(struct eigenpairs *pairs);

/* Takes over the pairs of a scatter as the model's components. */
void pca_set_components(struct pca *model, struct eigenpairs pairs);

/* Refuses a model with no components, or fewer than -k. */
void pca_check_count(const struct pca *model, const struct pca_settings *settings);

#endif
