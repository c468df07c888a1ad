#include "linalg/eigen_solvers.h"

#include "base/memory.h"
#include "linalg/runtime.h"

/* LAPACK's 32-bit workspace count overflows past this. */
enum { LARGEST_SIZE = 32766, WORKSPACE_COLUMNS = 128 };

size_t eigen_dense_memory(size_t size)
{
    return size <= LARGEST_SIZE ? (2 * size + WORKSPACE_COLUMNS) * size * sizeof(double) : SIZE_MAX;
}

/* Not dsyevr or dsyevx: asked for a range of pairs, they can miss some where values tie. */
struct eigenpairs eigen_dense(struct matrix symmetric, struct eigen_goal goal)
{
    const size_t size = symmetric.rows;
    if (size > LARGEST_SIZE)
        fail("all eigenvectors of a matrix of order %zu are past the limit of %d; ask for fewer",
             size, LARGEST_SIZE);
    const int n = blas_int(size);
    const int stride = blas_stride(symmetric);
    double *values = allocate(size, sizeof(double));
    double *beside = allocate(size, sizeof(double));
    double *reflectors = allocate(size, sizeof(double));
    struct eigenpairs pairs = {size, values, matrix_new(size, size, ELEMENT_F64)};

    runtime_begin_factoring(4.0 / 3 * n * n * n);
    runtime_check(LAPACKE_dsytrd(LAPACK_COL_MAJOR, 'U', n, symmetric.data, stride, values, beside,
                                 reflectors),
                  "dsytrd");
    /* The spectrum of the negated matrix ascends in the order that we want. */
    matrix_scale(matrix_of_vector(values, size), -1);
    matrix_scale(matrix_of_vector(beside, size - 1), -1);
    runtime_check(LAPACKE_dstedc(LAPACK_COL_MAJOR, 'I', n, values, beside, pairs.vectors.data, n),
                  "dstedc");
    matrix_scale(matrix_of_vector(values, size), -1);
    eigenpairs_keep(&pairs, eigen_count_for(values, size, goal));
    runtime_check(LAPACKE_dormtr(LAPACK_COL_MAJOR, 'L', 'U', 'N', n, blas_int(pairs.count),
                                 symmetric.data, stride, reflectors, pairs.vectors.data, n),
                  "dormtr");
    runtime_end_factoring();
    free(beside);
    free(reflectors);
    return pairs;
}
