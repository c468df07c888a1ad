/*
 * The function that a probe minimises. Its argument has a row for each class: weights on the
 * centred rows, and then the bias.
 */
#ifndef CLASSIFY_LOSS_H
#define CLASSIFY_LOSS_H

#include "classify/classes.h"

#include <math.h>

/* A chance is a probability p; or -(1 - p), which keeps its digits where p is nearly 1. */
static inline float chance_probability(float chance)
{
    return signbit(chance) ? 1 + chance : chance;
}

/* p (1 - p) */
static inline float chance_variance(float chance)
{
    return fabsf(chance) * (1 - fabsf(chance));
}

/* It borrows the rows and the classes. */
struct loss {
    struct matrix rows;
    const struct classes *classes;
    double ridge;
    double *centre;

    /* As of the last evaluation: */
    float *chances; /* for each class, the chance of each row */
    size_t misfits; /* rows whose own class has a probability of at most a half */
};

struct loss loss_open(struct matrix rows, const struct classes *classes, double ridge);

/* Returns the value, and sets the gradient. Neither depends on the count of threads. */
double loss_evaluate(struct loss *loss, struct matrix point, struct matrix gradient);

/* The rows from `first` on, centred, and each followed by a 1. */
void loss_features(const struct loss *loss, struct matrix features, size_t first);

static inline const float *loss_chances(const struct loss *loss, size_t class_index)
{
    return loss->chances + class_index * loss->rows.rows;
}

void loss_close(struct loss *loss);

#endif
