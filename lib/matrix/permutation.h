/* Orders: order[j] is the old position of what comes j-th. The caller frees what is returned. */
#ifndef MATRIX_PERMUTATION_H
#define MATRIX_PERMUTATION_H

#include "base/random.h"
#include "matrix/matrix.h"

size_t *permutation_identity(size_t count);
size_t *permutation_inverse(const size_t *order, size_t count);
void permutation_reverse(size_t *order, size_t count);

/* The order that sorts `values` upwards. Ties go by index. */
size_t *permutation_sorting(const double *values, size_t count);

/* Pearson's correlation of j with order[j], which is also Spearman's; 1 for a single item. */
double permutation_correlation(const size_t *order, size_t count);

/* Row j of `to` becomes row order[j] of `from`. Both have one type. */
void permutation_take_rows(struct matrix to, struct matrix from, const size_t *order);

/* The same for columns, which move in groups of `depth`. */
void permutation_take_columns(struct matrix to, struct matrix from, const size_t *order,
                              size_t depth);

/* An order of `count` strips of `width` items each. Strip `narrow` takes what is left over. */
struct strips {
    size_t count, width, narrow;
    size_t *order;
};

/* The strips that cover `length` items, unmoved, with the narrow one last. */
struct strips strips_covering(size_t length, size_t width);

/* The same, shuffled. A narrow strip stays last, so that all cuts are at multiples of `width`. */
struct strips strips_shuffled(size_t length, size_t width, struct random *random);

/* Where a strip begins among `length` items; strip `count` begins at the end. */
size_t strips_start(struct strips strips, size_t length, size_t strip);

/* The order of the items themselves. */
size_t *strips_items(struct strips strips, size_t length);

#endif
