/* To LAPACK our lower triangle is an upper one. */
#include "linalg/cholesky.h"

#include "linalg/runtime.h"
#include "linalg/squares.h"

bool cholesky_factor(struct matrix symmetric)
{
    const int size = blas_int(symmetric.rows);
    squares_check_finite(symmetric);
    runtime_begin_factoring((double)size * size * size / 3);
    const int info =
        LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'U', size, symmetric.data, blas_stride(symmetric));
    runtime_end_factoring();
    runtime_check(info > 0 ? 0 : info, "dpotrf");
    return info == 0;
}

void cholesky_solve(struct matrix factor, double *vector)
{
    const int size = blas_int(factor.rows);
    const int stride = blas_stride(factor);
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, size, factor.data, stride,
                vector, 1);
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, size, factor.data, stride,
                vector, 1);
}
