#include "metric/whitening.h"

#include "base/memory.h"
#include "io/reference.h"
#include "linalg/affine.h"
#include "linalg/eigen.h"
#include "linalg/svd.h"

#include <math.h>

/* Loose enough for a covariance that was written with six digits. */
static const double SYMMETRY_TOLERANCE = 1e-5;
/* Shares of the total variance, and of a row's length, that may be only rounding. */
static const double LEAST_LEFTOVER = 1e-12;
static const double LEAST_OUTSIDE = 1e-7;

/* Its correlations, whose eigenvalues say whether it is singular in any units. */
static struct matrix correlations_of(const struct reference *covariance, double *deviations)
{
    const struct matrix m = matrix_clone(covariance->rows.values, ELEMENT_F64);
    for (size_t i = 0; i < m.rows; i++) {
        if (matrix_get(m, i, i) <= 0)
            fail("%s: is not positive definite: column %zu has a variance of %g", covariance->name,
                 i + 1, matrix_get(m, i, i));
        deviations[i] = sqrt(matrix_get(m, i, i));
        for (size_t j = 0; j <= i; j++) {
            const double lower = matrix_get(m, i, j) / deviations[i] / deviations[j];
            const double upper = matrix_get(m, j, i) / deviations[i] / deviations[j];
            if (!(fabs(lower - upper) <= SYMMETRY_TOLERANCE))
                fail("%s: is not a covariance: entries (%zu, %zu) and (%zu, %zu) are not symmetric",
                     covariance->name, i + 1, j + 1, j + 1, i + 1);
            matrix_reals(m, i)[j] = matrix_reals(m, j)[i] = (lower + upper) / 2;
        }
    }
    return m;
}

struct whitening whitening_of_covariance(const char *path)
{
    struct reference covariance = reference_load(path);
    const size_t size = covariance.description.columns;
    if (covariance.rows.values.rows != size)
        fail("%s: is %zu by %zu, but a covariance is square", covariance.name,
             covariance.rows.values.rows, size);
    struct pca model = {.scale = allocate(size, sizeof(double))};
    const struct matrix correlations = correlations_of(&covariance, model.scale);
    const struct eigenpairs pairs =
        eigen_of_matrix(correlations, (struct eigen_goal){.count = size});
    const double rounding = 8 * svd_usual_tolerance(size, size) * pairs.values[0];
    if (pairs.values[size - 1] < -rounding)
        fail("%s: is not positive definite: it has a negative eigenvalue", covariance.name);
    if (pairs.values[size - 1] <= rounding)
        fail("%s: is singular, not positive definite; give --model, from pnmpca-fit -k",
             covariance.name);
    model.variances = pairs.values;
    model.components = pairs.vectors;
    model.name = arena_string(&model.strings, covariance.name);
    pca_set_space(&model, &covariance.description);
    matrix_free(correlations);
    reference_free(&covariance);
    return (struct whitening){.model = model};
}

struct whitening whitening_of_model(const char *path)
{
    struct whitening whitening = {.model = pca_load(path)};
    const struct matrix components = whitening.model.components;
    double left = whitening.model.total_variance;
    for (size_t i = 0; i < components.rows; i++)
        left -= whitening.model.variances[i];
    if (components.rows < components.columns &&
        left > LEAST_LEFTOVER * whitening.model.total_variance)
        whitening.leftover = left / (double)(components.columns - components.rows);
    return whitening;
}

static void divide_columns(struct matrix m, const double *divisors)
{
    for (size_t i = 0; i < m.rows; i++)
        for (size_t j = 0; j < m.columns; j++)
            matrix_reals(m, i)[j] /= divisors[j];
}

static void check_inside(const struct pca *model, struct matrix codes, struct matrix outside)
{
    for (size_t i = 0; i < codes.rows; i++)
        if (vector_norm(matrix_reals(outside, i), outside.columns) >
            LEAST_OUTSIDE * vector_norm(matrix_reals(codes, i), codes.columns))
            fail("%s leaves no variance outside its %zu component%s, and these rows differ there; "
                 "fit it with a smaller -k",
                 model->name, codes.columns, plural(codes.columns));
}

/* A whitened row is its codes, each over its deviation, and then what they leave, over its. */
struct matrix whitening_apply(const struct whitening *whitening, struct matrix rows,
                              const double *origin)
{
    const struct pca *model = &whitening->model;
    const size_t count = model->components.rows;
    const size_t extra = whitening->leftover > 0 ? rows.columns : 0;
    const size_t step = affine_block_rows(&(struct affine){.weights = model->components});
    const struct matrix whitened = matrix_new(rows.rows, count + extra, ELEMENT_F64);
    double *deviations = allocate(whitened.columns, sizeof *deviations);
    struct matrix_buffer buffer = {0};
    for (size_t j = 0; j < whitened.columns; j++)
        deviations[j] = sqrt(j < count ? model->variances[j] : whitening->leftover);
    for (size_t first = 0; first < rows.rows; first += step) {
        const struct matrix result = matrix_block(whitened, first, step);
        const struct matrix codes = matrix_columns(result, 0, count);
        const struct matrix rest =
            extra ? matrix_columns(result, count, extra)
                  : matrix_buffer_shape(&buffer, result.rows, rows.columns, ELEMENT_F64);
        matrix_subtract(rest, matrix_block(rows, first, step), origin);
        if (model->scale)
            divide_columns(rest, model->scale);
        multiply(codes, rest, AS_IS, model->components, TRANSPOSED);
        if (count < rows.columns)
            multiply_add(rest, -1, codes, AS_IS, model->components, AS_IS);
        if (count < rows.columns && !extra)
            check_inside(model, codes, rest);
        divide_columns(result, deviations);
    }
    matrix_buffer_free(&buffer);
    free(deviations);
    return whitened;
}

void whitening_free(struct whitening *whitening)
{
    pca_free(&whitening->model);
}
