/* The route for tall data. */
#include "pca/solve.h"

#include "base/memory.h"
#include "linalg/product.h"
#include "linalg/svd.h"

size_t pca_scatter_memory(size_t columns, enum scatter_form form,
                          const struct pca_settings *settings)
{
    const size_t count = settings->count          ? settings->count
                         : settings->variance > 0 ? PCA_GUESSED_COUNT
                                                  : columns;
    const size_t adding =
        (scatter_block_rows(columns, ELEMENT_F64) + 1) * columns * sizeof(double) * 3;
    const size_t solving = settings->partial ? 0
                           : form == SCATTER_FACTORED
                               ? svd_memory(columns, columns)
                               : eigen_least_memory(columns, size_min(count, columns));
    if (columns > PCA_WIDEST_SCATTER)
        return SIZE_MAX;
    return columns * columns * sizeof(double) + size_max(adding, solving);
}

static void divide_by_scale(const struct scatter *scatter, const double *scale)
{
    for (size_t i = 0; i < scatter->columns; i++)
        for (size_t j = 0; j <= i; j++)
            matrix_reals(scatter->second, i)[j] /=
                scale[i] * (scatter->form == SCATTER_FACTORED ? 1 : scale[j]);
}

bool pca_solve_scatter(struct pca *model, struct scatter *scatter,
                       const struct pca_settings *settings, size_t memory)
{
    double *mean = scatter_mean(scatter);
    model->rows_fitted = scatter->count;
    matrix_buffer_free(&scatter->deviations);
    scatter_convert(scatter, SCATTER_CENTRED);
    pca_set_columns(model, mean, scatter_squares(scatter), settings);
    if (settings->uncentred)
        scatter_uncentre(scatter);
    if (model->scale)
        divide_by_scale(scatter, model->scale);
    if (scatter->form == SCATTER_FACTORED) {
        pca_solve_svd(model, scatter->second, false, settings);
        return true;
    }
    const size_t held = scatter->columns * scatter->columns * sizeof(double);
    product_mirror(scatter->second);
    struct eigenpairs pairs = eigen_of_matrix(
        scatter->second, pca_goal(model, settings, memory - size_min(memory, held)));
    const bool accurate = pca_keep_significant(&pairs);
    pca_set_components(model, pairs);
    return accurate;
}
