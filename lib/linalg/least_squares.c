#include "linalg/least_squares.h"

#include "linalg/affine.h"

struct least_squares least_squares_begin(struct matrix basis, double ridge, double tolerance)
{
    struct least_squares fit = {.svd = svd_of(basis, SVD_THIN), .ridge = ridge};
    fit.rank = svd_rank(&fit.svd, tolerance);
    return fit;
}

size_t least_squares_block_rows(const struct least_squares *fit)
{
    const struct matrix widest =
        fit->svd.left.columns > fit->svd.right.columns ? fit->svd.left : fit->svd.right;
    return affine_block_rows(&(struct affine){.weights = widest});
}

/* With B = U S V', a = x V F U' and a B = x V F S V', where F = 1 / (S + ridge / S). */
struct matrix least_squares_apply(struct least_squares *fit, struct matrix rows, enum fit_part part)
{
    const struct matrix right = matrix_rows(fit->svd.right, 0, fit->rank);
    const struct matrix back =
        part == FIT_COEFFICIENTS ? matrix_rows(fit->svd.left, 0, fit->rank) : right;
    const struct matrix along = affine_apply(&(struct affine){.weights = right}, rows, &fit->along);
    for (size_t j = 0; j < fit->rank; j++) {
        const double value = fit->svd.values[j];
        const double divisor =
            (value + fit->ridge / value) / (part == FIT_COEFFICIENTS ? 1 : value);
        for (size_t i = 0; i < along.rows; i++)
            matrix_reals(along, i)[j] /= divisor;
    }
    const struct matrix result =
        matrix_buffer_shape(&fit->result, rows.rows, back.columns, ELEMENT_F64);
    if (part == FIT_RESIDUAL)
        matrix_copy(result, rows);
    else
        matrix_fill(result, 0);
    multiply_add(result, part == FIT_RESIDUAL ? -1 : 1, along, AS_IS, back, AS_IS);
    return result;
}

void least_squares_free(struct least_squares *fit)
{
    svd_free(fit->svd);
    matrix_buffer_free(&fit->along);
    matrix_buffer_free(&fit->result);
}
