/* Orthonormal rows. */
#ifndef LINALG_BASIS_H
#define LINALG_BASIS_H

#include "matrix/matrix.h"

/*
 * Replaces rows, no more than they are long, by orthonormal ones, so that old = L new. The lower
 * triangle L goes to `factor`, unless its data is NULL.
 */
void basis_orthonormalise(struct matrix rows, struct matrix factor);

/* 1 or -1: the sign that makes positive the first entry within 1e-9 of the greatest magnitude. */
double basis_sign(const double *vector, size_t length);

/* Gives each row that sign. */
void basis_fix_signs(struct matrix rows);

#endif
