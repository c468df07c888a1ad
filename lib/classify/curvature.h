/*
 * An estimate of the loss's Hessian, factored. It makes the search blind to the units and the
 * correlations of the columns; its errors cost steps, and never change the minimum.
 */
#ifndef CLASSIFY_CURVATURE_H
#define CLASSIFY_CURVATURE_H

#include "classify/loss.h"

/* The richest that is affordable: between all classes, within each, or one for all to share. */
enum curvature_form { CURVATURE_WHOLE, CURVATURE_BY_CLASS, CURVATURE_SHARED };

struct curvature {
    const struct loss *loss;
    enum curvature_form form;
    struct matrix factors; /* square blocks, one under another */
    float *reach;          /* how far out each row lies; 1 on average */
    float *chances;        /* of the loss, at the last update */
    size_t patience;       /* about how many evaluations an update costs */
};

struct curvature curvature_open(const struct loss *loss);

/* Estimates it where the loss was last evaluated. */
void curvature_update(struct curvature *curvature);

/* The greatest share by which the rows' weights for one class have changed since then. */
double curvature_drift(const struct curvature *curvature);

/* Replaces a gradient by the inverse Hessian times it. The rows of the result sum to 0. */
void curvature_solve(const struct curvature *curvature, struct matrix gradient);

void curvature_close(struct curvature *curvature);

#endif
