/* The classes of some rows: their first labels. */
#ifndef CLASSIFY_CLASSES_H
#define CLASSIFY_CLASSES_H

#include "io/reference.h"

/* It borrows the strings. */
struct classes {
    size_t count;
    const char **names; /* distinct, in natural order */
    size_t *of_row;
};

/* `step` is the count of labels that each row has. */
struct classes classes_of_labels(const char *const *labels, size_t rows, size_t step);

/* Refuses rows with no labels, with `advice` on how to give them some. */
struct classes classes_of(const struct reference *rows, const char *advice);

void classes_free(struct classes classes);

/*
 * The commonest class among each run of `count` rows of `nearest`, whose first column holds indices
 * of rows. A tie goes to the class that comes first in the run. The caller frees the list.
 */
size_t *classes_vote(const struct classes *classes, struct matrix nearest, size_t count);

/* The class of the column with each row's greatest score, or the first such. Also a new list. */
size_t *classes_best(const struct classes *classes, struct matrix scores);

#endif
