/* Refusals of values whose squares a double cannot hold. */
#ifndef LINALG_SQUARES_H
#define LINALG_SQUARES_H

#include "matrix/matrix.h"

/* LAPACK hangs or returns NaN on an infinity, so every matrix is checked on its way in. */
void squares_check_finite(struct matrix m);

/* Fails if values of this size, unless it is 0, would vanish in a sum of squares. */
void squares_check_size(double size);

#endif
