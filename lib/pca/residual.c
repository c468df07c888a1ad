#include "pca/residual.h"

struct pca_residual pca_residual_begin(const struct pca *model, size_t count)
{
    const struct coding coding = {.count = count};
    return (struct pca_residual){.model = model,
                                 .encoder = pca_encoder(model, coding),
                                 .decoder = pca_decoder(model, coding)};
}

struct matrix pca_residual_rows(struct pca_residual *residual, struct matrix rows)
{
    const struct matrix codes = pca_map_apply(&residual->encoder, rows);
    const struct matrix left =
        matrix_buffer_shape(&residual->residuals, rows.rows, rows.columns, ELEMENT_F64);
    /* The mean comes off first, so that a large one costs no digits. */
    matrix_subtract(left, rows, residual->model->mean);
    multiply_add(left, -1, codes, AS_IS, residual->decoder.affine.weights, AS_IS);
    return left;
}

struct matrix pca_residual_outliers(struct pca_residual *residual, struct matrix rows)
{
    const struct pca *model = residual->model;
    const struct matrix left = pca_residual_rows(residual, rows);
    const struct matrix codes = residual->encoder.result.matrix;
    const struct matrix scores = matrix_buffer_shape(&residual->scores, rows.rows, 2, ELEMENT_F64);
    for (size_t i = 0; i < rows.rows; i++) {
        double *row = matrix_reals(left, i);
        const double *code = matrix_reals(codes, i);
        double t2 = 0;
        for (size_t j = 0; model->scale && j < left.columns; j++)
            row[j] /= model->scale[j];
        for (size_t j = 0; j < codes.columns; j++)
            t2 += code[j] * code[j] / model->variances[j];
        matrix_reals(scores, i)[0] = vector_dot(row, row, left.columns);
        matrix_reals(scores, i)[1] = t2;
    }
    return scores;
}

void pca_residual_free(struct pca_residual *residual)
{
    pca_map_free(&residual->encoder);
    pca_map_free(&residual->decoder);
    matrix_buffer_free(&residual->residuals);
    matrix_buffer_free(&residual->scores);
}
