/* Sums over two rows of any element types, taken directly, so that near rows do not cancel. */
#ifndef MATRIX_PAIR_H
#define MATRIX_PAIR_H

#include "kernel/pair.h"
#include "matrix/matrix.h"

/* Of row i of `a` and row j of `b`. Equal values give equal sums, whatever their types. */
double pair_sum(enum pair_term term, struct matrix a, size_t i, struct matrix b, size_t j);

#endif
