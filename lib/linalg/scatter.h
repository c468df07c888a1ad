/* The second moments of a stream of rows, in memory that does not grow with it. */
#ifndef LINALG_SCATTER_H
#define LINALG_SCATTER_H

#include "matrix/matrix.h"

enum scatter_form {
    /* For 8-bit rows. `first` sums them, and the lower triangle of `second` sums x x'. */
    SCATTER_EXACT,
    /* The mean is origin + first; the lower triangle of `second` sums (x - mean)(x - mean)'. */
    SCATTER_CENTRED,
    /* The same sum as L L', with L in that triangle: slower, but it keeps small variances. */
    SCATTER_FACTORED,
};

struct scatter {
    enum scatter_form form;
    enum scatter_form real_form; /* what an exact scatter becomes when it meets other rows */
    size_t count, columns;
    double *origin, *first;
    struct matrix second;

    double most_variance; /* if positive, as scatter_trust set it */
    struct matrix_buffer deviations;
};

/* Empty, and exact for as long as it can be. */
struct scatter scatter_new(size_t columns, enum scatter_form real_form);

/* A good count of rows to add at once. */
size_t scatter_block_rows(size_t columns, enum element type);

void scatter_add(struct scatter *scatter, struct matrix rows);

/* Adds the rows that `other` stands for, and leaves it fit only to be freed. */
void scatter_merge(struct scatter *scatter, struct scatter *other);

/* Has a centred scatter factor itself before it takes rows this many times as varied as its own. */
void scatter_trust(struct scatter *scatter, double factor);

/* Moves on to a later form, in place. */
void scatter_convert(struct scatter *scatter, enum scatter_form form);

/* A new vector. */
double *scatter_mean(const struct scatter *scatter);

/* The summed squared deviations of each column, as a new vector. The form is not exact. */
double *scatter_squares(const struct scatter *scatter);

/* Makes `second`, which is not exact, the moments about 0. Nothing more may be added. */
void scatter_uncentre(struct scatter *scatter);

struct scatter scatter_clone(const struct scatter *scatter);
void scatter_free(struct scatter *scatter);

#endif
