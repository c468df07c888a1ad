/* Partial fits: the scatter of one shard of the rows, in the stored form of eigenpnm(5). */
#ifndef PCA_PARTIAL_H
#define PCA_PARTIAL_H

#include "pca/fit.h"

/* As text, a partial fit of this width is over a gigabyte. */
enum { PCA_WIDEST_PARTIAL = 16384 };

void pca_partial_save(const struct pca_fit *fit, const char *path);

/*
 * The fit of all the shards in some files, which may each hold several. What `settings` leaves
 * open is as the shards were told.
 */
struct pca_fit pca_partial_merge(struct operands files, const struct pca_settings *settings);

#endif
