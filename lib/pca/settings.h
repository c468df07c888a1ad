/* What a fit is asked for, and the options that pnmpca-fit and pnmpca-merge share. */
#ifndef PCA_SETTINGS_H
#define PCA_SETTINGS_H

#include "cli/cli.h"

struct pca_settings {
    size_t count;    /* of components; 0 for all that are not rounding */
    double variance; /* if positive: the share of the total to reach */
    bool scale, uncentred, partial;
    size_t memory; /* the bound on the whole process; 0 for a safe share of what there is */
};

extern struct pca_settings pca_settings;
extern const struct option_spec pca_options[];

/* The bytes that a fit to rows of this width may take, after the program's own needs. */
size_t pca_usable_memory(const struct pca_settings *settings, size_t columns);

#endif
