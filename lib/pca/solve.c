#include "pca/solve.h"

#include "base/memory.h"
#include "linalg/basis.h"
#include "linalg/squares.h"
#include "linalg/svd.h"

#include <float.h>
#include <math.h>

/* A squared matrix gives a variance to eps times the greatest; this keeps about 11 digits. */
static const double LEAST_ACCURATE_RATIO = 1e-5;

size_t pca_most_components(const struct pca *model, const struct pca_settings *settings)
{
    return size_min(model->rows_fitted - !settings->uncentred, model->space.columns);
}

static _Noreturn void fail_count(size_t most, const struct pca_settings *settings, const char *why)
{
    fail("cannot keep %zu components: at most %zu exist%s %s", settings->count, most,
         most == 1 ? "s" : "", why);
}

void pca_set_columns(struct pca *model, double *mean, double *squares,
                     const struct pca_settings *settings)
{
    const size_t columns = model->space.columns;
    const double count = (double)model->rows_fitted;
    if (model->rows_fitted < 2)
        fail("a fit needs at least 2 rows, and the input has 1");
    if (settings->count > pca_most_components(model, settings))
        fail_count(pca_most_components(model, settings), settings,
                   text_format("in %zu rows of %zu", model->rows_fitted, columns));
    long double total = 0;
    double greatest_size = 0;
    for (size_t j = 0; j < columns; j++) {
        const double variance = squares[j] / (count - 1);
        const double size = fmax(sqrt(variance), fabs(mean[j]));
        if (settings->scale)
            squares_check_size(size);
        greatest_size = fmax(greatest_size, size);
        const double moment = settings->uncentred ? count / (count - 1) * mean[j] * mean[j] : 0;
        const double divisor = settings->scale && variance > 0 ? variance : 1;
        total += (variance + moment) / divisor;
        squares[j] = sqrt(divisor);
        mean[j] = settings->uncentred ? 0 : mean[j];
    }
    model->total_variance = (double)total;
    squares_check_finite(matrix_of_vector(&(double){model->total_variance * count}, 1));
    squares_check_size(greatest_size);
    model->mean = mean;
    model->scale = settings->scale ? squares : NULL;
    if (!settings->scale)
        free(squares);
}

struct eigen_goal pca_goal(const struct pca *model, const struct pca_settings *settings,
                           size_t memory)
{
    /* All of the variance means all components, and no sum that rounding may never reach. */
    const double share = settings->variance < 1 ? settings->variance : 0;
    return (struct eigen_goal){
        .count = settings->count ? settings->count : pca_most_components(model, settings),
        .sum = share * model->total_variance * (double)(model->rows_fitted - 1),
        .memory = size_max(memory, 1),
    };
}

bool pca_keep_significant(struct eigenpairs *pairs)
{
    const double greatest = pairs->values[0];
    const bool accurate = pairs->values[pairs->count - 1] > LEAST_ACCURATE_RATIO * greatest;
    const double rounding = (double)size_max(pairs->vectors.columns, 16) * DBL_EPSILON * greatest;
    size_t count = pairs->count;
    while (count && pairs->values[count - 1] <= fmax(rounding, DBL_MIN))
        count--;
    eigenpairs_keep(pairs, count);
    return accurate;
}

void pca_set_components(struct pca *model, struct eigenpairs pairs)
{
    for (size_t i = 0; i < pairs.count; i++)
        pairs.values[i] /= (double)(model->rows_fitted - 1);
    basis_fix_signs(pairs.vectors);
    model->variances = pairs.values;
    model->components = pairs.vectors;
}

/* The singular value that the rounding of the input to doubles can leave along a direction. */
static double input_rounding(const struct pca *model, const double *direction)
{
    double size = 0;
    for (size_t j = 0; j < model->space.columns; j++)
        size += fabs(direction[j] * model->mean[j]) / (model->scale ? model->scale[j] : 1);
    return size * DBL_EPSILON / 2 * sqrt((double)model->rows_fitted);
}

void pca_solve_svd(struct pca *model, struct matrix deviations, bool of_rows,
                   const struct pca_settings *settings)
{
    const struct svd svd = svd_of(deviations, SVD_THIN);
    struct eigenpairs pairs = {svd.count, svd.values, of_rows ? svd.right : svd.left};
    matrix_free(of_rows ? svd.left : svd.right);
    size_t rank = svd_rank(&svd, svd_usual_tolerance(model->rows_fitted, model->space.columns));
    while (rank &&
           (svd.values[rank - 1] <= input_rounding(model, matrix_reals(pairs.vectors, rank - 1)) ||
            svd.values[rank - 1] <= sqrt(DBL_MIN)))
        rank--;
    for (size_t i = 0; i < rank; i++)
        pairs.values[i] *= pairs.values[i];
    eigenpairs_keep(&pairs, eigen_count_for(pairs.values, rank, pca_goal(model, settings, 0)));
    pca_set_components(model, pairs);
}

void pca_check_count(const struct pca *model, const struct pca_settings *settings)
{
    if (model->components.rows == 0)
        fail("the rows do not vary, so they have no components");
    if (model->components.rows < settings->count)
        fail_count(model->components.rows, settings, "at the numerical rank of these rows");
}
