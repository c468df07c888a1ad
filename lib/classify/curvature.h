/*
 * An estimate of the loss's Hessian, factored. It makes the search blind to the units and the
 * correlations of the columns; its errors cost steps, and never change the minimum.
 */
#ifndef CLASSIFY_CURVATURE_H
#define CLASSIFY_CURVATURE_H

#include "classify/groups.h"

/*
 * The richest that is affordable: between all classes; for moving each class, and each group of
 * them, alone; or one for all classes to share.
 */
enum curvature_form { CURVATURE_WHOLE, CURVATURE_BY_CLASS, CURVATURE_SHARED };

struct curvature {
    const struct loss *loss;
    enum curvature_form form;
    struct matrix factors; /* square blocks, one under another */
    double *variances;     /* of the columns, and 1 for the bias */
    size_t group_count;
    class_group groups[GROUPS_MOST_CLASSES]; /* their blocks follow those of the classes */
    double damping;
    float *reach;    /* how far out each row lies; 1 on average */
    float *chances;  /* of the loss, at the last update */
    size_t patience; /* about how many evaluations an update costs */
};

struct curvature curvature_open(const struct loss *loss);

/*
 * Estimates it where the loss was last evaluated. The poorer forms are damped by `gain`, what a
 * step may still gain: else steps are wild in rare features, where the loss is far from a bowl.
 */
void curvature_update(struct curvature *curvature, double gain);

/* The greatest share by which the rows' weights for one class have changed since then. */
double curvature_drift(const struct curvature *curvature);

/* Replaces a gradient by the inverse Hessian times it. The rows of the result sum to 0. */
void curvature_solve(const struct curvature *curvature, struct matrix gradient);

void curvature_close(struct curvature *curvature);

#endif
