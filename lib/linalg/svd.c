#include "linalg/svd.h"

#include "base/memory.h"
#include "base/progress.h"
#include "linalg/basis.h"
#include "linalg/deviations.h"
#include "linalg/eigen.h"
#include "linalg/product.h"
#include "linalg/runtime.h"
#include "linalg/squares.h"

#include <float.h>
#include <limits.h>

/* LAPACK's 32-bit workspace count overflows past this. */
enum { LARGEST_SHORT_SIDE = 23169 };

/* Outside these, squares overflow or lose digits. */
static const double LEAST_FOR_GRAM = 1e-100;
static const double MOST_FOR_GRAM = 1e100;

size_t svd_memory(size_t rows, size_t columns)
{
    const size_t side = size_min(rows, columns);
    if (side > LARGEST_SHORT_SIDE || rows * columns > INT_MAX)
        return SIZE_MAX / 2;
    return (2 * rows * columns + 6 * side * side) * sizeof(double);
}

static void fix_signs(const struct svd *svd)
{
    for (size_t i = 0; i < svd->right.rows; i++)
        if (basis_sign(matrix_reals(svd->right, i), svd->right.columns) < 0) {
            matrix_scale(matrix_rows(svd->right, i, 1), -1);
            if (i < svd->count)
                matrix_scale(matrix_rows(svd->left, i, 1), -1);
        }
}

/* LAPACK is quickest on a tall column-major matrix, which is a wide one of ours. */
static struct matrix wide_copy(struct matrix a)
{
    if (a.rows <= a.columns)
        return matrix_clone(a, ELEMENT_F64);
    const struct matrix turned = matrix_transposed(a);
    if (a.type == ELEMENT_F64)
        return turned;
    const struct matrix wide = matrix_clone(turned, ELEMENT_F64);
    matrix_free(turned);
    return wide;
}

struct svd svd_of(struct matrix a, enum svd_extent extent)
{
    const size_t side = size_min(a.rows, a.columns);
    const size_t length = size_max(a.rows, a.columns);
    const size_t long_count = extent == SVD_FULL ? length : extent == SVD_THIN ? side : 0;
    const size_t short_count = extent == SVD_VALUES ? 0 : side;
    if (side > LARGEST_SHORT_SIDE || size_max(side, long_count) * length > INT_MAX)
        fail("this SVD of a %zux%zu matrix is past LAPACK's limits: %d on the short side, and %d "
             "entries in a factor",
             a.rows, a.columns, LARGEST_SHORT_SIDE, INT_MAX);
    squares_check_finite(a);
    progress_update("decomposing", 0, 0);

    static const char jobs[] = {[SVD_VALUES] = 'N', [SVD_THIN] = 'S', [SVD_FULL] = 'A'};
    const char job = jobs[extent];
    const int m = blas_int(length);
    const int n = blas_int(side);
    double *values = allocate(side, sizeof(double));
    const struct matrix long_vectors = matrix_new(long_count, length, ELEMENT_F64);
    const struct matrix short_columns = matrix_new(short_count, short_count, ELEMENT_F64);
    struct matrix wide = wide_copy(a);
    runtime_begin_factoring(4.0 * m * n * n);
    int info = LAPACKE_dgesdd(LAPACK_COL_MAJOR, job, m, n, wide.data, m, values, long_vectors.data,
                              m, short_columns.data, n);
    /* Divide and conquer fails to converge on rare matrices that the slower method handles. */
    if (info > 0) {
        double *unconverged = allocate(side, sizeof(double));
        matrix_free(wide);
        wide = wide_copy(a);
        info = LAPACKE_dgesvd(LAPACK_COL_MAJOR, job, job, m, n, wide.data, m, values,
                              long_vectors.data, m, short_columns.data, n, unconverged);
        free(unconverged);
    }
    runtime_end_factoring();
    runtime_check(info, "dgesdd");
    squares_check_finite(matrix_of_vector(values, side));
    matrix_free(wide);

    const struct matrix short_vectors = matrix_transposed(short_columns);
    matrix_free(short_columns);
    const bool tall = a.rows > a.columns;
    const struct svd svd = {side, values, tall ? long_vectors : short_vectors,
                            tall ? short_vectors : long_vectors};
    fix_signs(&svd);
    return svd;
}

/* The other side's vectors are A v / sigma, or u A / sigma. Takes over `pairs`. */
static struct svd complete(struct matrix a, struct eigenpairs pairs, enum vectors of)
{
    const struct matrix others = matrix_cleared(pairs.count, vectors_length(a, of));
    deviations_mix(others, pairs.vectors, (struct deviations){.values = a},
                   of == OF_ROWS ? AS_IS : TRANSPOSED);
    /* This norm is good to the rounding of the greatest value; the eigenvalue's root is not. */
    for (size_t i = 0; i < pairs.count; i++) {
        const double norm = vector_norm(matrix_reals(others, i), others.columns);
        pairs.values[i] = i && norm > pairs.values[i - 1] ? pairs.values[i - 1] : norm;
        matrix_scale(matrix_rows(others, i, 1), 1 / norm);
    }
    const struct svd svd = {pairs.count, pairs.values, of == OF_ROWS ? pairs.vectors : others,
                            of == OF_ROWS ? others : pairs.vectors};
    fix_signs(&svd);
    return svd;
}

struct svd svd_leading(struct matrix a, size_t count, double least_ratio)
{
    const enum vectors of = a.rows < a.columns ? OF_ROWS : OF_COLUMNS;
    const double largest = matrix_largest(a);
    if (count < vectors_count(a, of) && largest > LEAST_FOR_GRAM && largest < MOST_FOR_GRAM) {
        progress_update("multiplying", 0, 0);
        const struct matrix gram = product_gram(a, of);
        const struct eigenpairs pairs = eigen_of_matrix(gram, (struct eigen_goal){.count = count});
        matrix_free(gram);
        if (pairs.values[count - 1] >= least_ratio * least_ratio * pairs.values[0]) {
            report_detail("SVD: from the Gram matrix, kernel %s", product_kernel_name(a.type));
            return complete(a, pairs, of);
        }
        eigenpairs_free(pairs);
    }
    report_detail("SVD: in full, by LAPACK");
    return svd_of(a, SVD_THIN);
}

double svd_usual_tolerance(size_t rows, size_t columns)
{
    return (double)size_max(rows, columns) * DBL_EPSILON;
}

size_t svd_rank(const struct svd *svd, double tolerance)
{
    size_t rank = 0;
    while (rank < svd->count && svd->values[rank] > tolerance * svd->values[0])
        rank++;
    return rank;
}

struct matrix svd_pseudo_inverse(const struct svd *svd, size_t rank)
{
    const struct matrix scaled = matrix_clone(matrix_rows(svd->right, 0, rank), ELEMENT_F64);
    const struct matrix inverse = matrix_zeros(svd->right.columns, svd->left.columns);
    for (size_t i = 0; i < rank; i++)
        matrix_scale(matrix_rows(scaled, i, 1), 1 / svd->values[i]);
    multiply_add(inverse, 1, scaled, TRANSPOSED, matrix_rows(svd->left, 0, rank), AS_IS);
    matrix_free(scaled);
    return inverse;
}

void svd_free(struct svd svd)
{
    free(svd.values);
    matrix_free(svd.left);
    matrix_free(svd.right);
}
