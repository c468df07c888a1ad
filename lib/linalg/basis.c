#include "linalg/basis.h"

#include "base/memory.h"
#include "linalg/runtime.h"

#include <math.h>

static const double SIGN_TIE = 1e-9;

/* To LAPACK our rows are columns, so this is its QR. */
void basis_orthonormalise(struct matrix rows, struct matrix factor)
{
    const int length = blas_int(rows.columns);
    const int count = blas_int(rows.rows);
    double *reflectors = allocate(rows.rows, sizeof(double));
    runtime_check(
        LAPACKE_dgeqrf(LAPACK_COL_MAJOR, length, count, rows.data, blas_stride(rows), reflectors),
        "dgeqrf");
    for (size_t i = 0; factor.data && i < rows.rows; i++)
        for (size_t j = 0; j < rows.rows; j++)
            matrix_reals(factor, i)[j] = j <= i ? matrix_reals(rows, i)[j] : 0;
    runtime_check(LAPACKE_dorgqr(LAPACK_COL_MAJOR, length, count, count, rows.data,
                                 blas_stride(rows), reflectors),
                  "dorgqr");
    free(reflectors);
}

double basis_sign(const double *vector, size_t length)
{
    const double enough = matrix_largest(matrix_of_vector(vector, length)) * (1 - SIGN_TIE);
    for (size_t i = 0; i < length; i++)
        if (fabs(vector[i]) >= enough)
            return vector[i] < 0 ? -1 : 1;
    return 1;
}

void basis_fix_signs(struct matrix rows)
{
    for (size_t i = 0; i < rows.rows; i++)
        if (basis_sign(matrix_reals(rows, i), rows.columns) < 0)
            matrix_scale(matrix_rows(rows, i, 1), -1);
}
