/*
 * The door to OpenBLAS and LAPACKE, for this folder only.
 *
 * OpenBLAS runs on one thread, and our own pool shares out the products: its idle workers spin,
 * and would take the cores from our kernels and from the other filters of a pipe.
 */
#ifndef LINALG_RUNTIME_H
#define LINALG_RUNTIME_H

#include "matrix/matrix.h"

#include <cblas.h>
#include <lapacke.h>
#undef I

/* Lets OpenBLAS use its own threads for a factorisation of this many operations, until the end. */
void runtime_begin_factoring(double operations);
void runtime_end_factoring(void);

/* Fails unless `info` is 0. */
void runtime_check(int info, const char *routine);

/* Fails if `size` does not fit. */
int blas_int(size_t size);

/* The leading dimension of a view, which BLAS wants positive even for an empty one. */
int blas_stride(struct matrix m);

#endif
