#include "linalg/band.h"

#include "linalg/runtime.h"

void band_factor(struct matrix band)
{
    runtime_check(LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, 'L', blas_int(band.rows),
                                      blas_int(band.columns - 1), band.data, blas_stride(band)),
                  "dpbtrf");
}

void band_solve(struct matrix factor, struct matrix vectors)
{
    runtime_check(LAPACKE_dpbtrs_work(LAPACK_COL_MAJOR, 'L', blas_int(factor.rows),
                                      blas_int(factor.columns - 1), blas_int(vectors.rows),
                                      factor.data, blas_stride(factor), vectors.data,
                                      blas_stride(vectors)),
                  "dpbtrs");
}
