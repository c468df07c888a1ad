#include "linalg/scatter.h"

#include "base/memory.h"
#include "linalg/means.h"
#include "linalg/multiply.h"
#include "linalg/product.h"
#include "linalg/runtime.h"
#include "linalg/squares.h"

#include <math.h>

enum { EXACT_BLOCK_ROWS = 2048, REAL_BLOCK_ROWS = 511, QR_PANEL = 32 };

struct scatter scatter_new(size_t columns, enum scatter_form real_form)
{
    return (struct scatter){
        .real_form = real_form,
        .columns = columns,
        .origin = allocate_zeroed(columns, sizeof(double)),
        .first = allocate_zeroed(columns, sizeof(double)),
        .second = matrix_zeros(columns, columns),
    };
}

size_t scatter_block_rows(size_t columns, enum element type)
{
    return size_max(matrix_block_rows(columns, type),
                    type == ELEMENT_U8 ? EXACT_BLOCK_ROWS : REAL_BLOCK_ROWS);
}

/* About a whole-numbered origin the sums stay exact, and what is left to take off is small. */
static void centre_exact(struct scatter *scatter)
{
    const double count = (double)size_max(scatter->count, 1);
    double *origin = scatter->origin;
    double *rest = scatter->first;
    for (size_t j = 0; j < scatter->columns; j++) {
        origin[j] = round(rest[j] / count);
        rest[j] -= count * origin[j];
    }
    for (size_t i = 0; i < scatter->columns; i++) {
        double *row = matrix_reals(scatter->second, i);
        const double total = count * origin[i] + rest[i];
        for (size_t j = 0; j <= i; j++)
            row[j] = (row[j] - total * origin[j] - origin[i] * rest[j]) - rest[i] * rest[j] / count;
    }
    for (size_t j = 0; j < scatter->columns; j++)
        rest[j] /= count;
    scatter->form = SCATTER_CENTRED;
}

/* L L' += C C', by QR. To LAPACK, L is an upper triangle and the columns of C are rows. */
static void add_to_factor(struct scatter *scatter, struct matrix columns)
{
    const int n = blas_int(scatter->columns);
    const int m = blas_int(columns.columns);
    const int panel = n < QR_PANEL ? n : QR_PANEL;
    double *reflectors = allocate((size_t)panel * scatter->columns, sizeof(double));
    squares_check_finite(columns);
    runtime_begin_factoring(4.0 * m * n * n);
    runtime_check(LAPACKE_dtpqrt(LAPACK_COL_MAJOR, m, n, 0, panel, scatter->second.data, n,
                                 columns.data, blas_stride(columns), reflectors, panel),
                  "dtpqrt");
    runtime_end_factoring();
    free(reflectors);
}

/* Cholesky with pivoting, which stops at the rank. Unit diagonals make that test fair to all. */
static void factor_centred(struct scatter *scatter)
{
    const size_t size = scatter->columns;
    const struct matrix sums = scatter->second;
    double *roots = allocate(size, sizeof *roots);
    lapack_int *pivots = allocate(size, sizeof *pivots);
    lapack_int rank = 0;
    squares_check_finite(sums);
    for (size_t i = 0; i < size; i++) {
        roots[i] = matrix_reals(sums, i)[i] > 0 ? sqrt(matrix_reals(sums, i)[i]) : 1;
        for (size_t j = 0; j <= i; j++)
            matrix_reals(sums, i)[j] /= roots[i] * roots[j];
    }
    const int info = LAPACKE_dpstrf(LAPACK_COL_MAJOR, 'U', blas_int(size), sums.data,
                                    blas_int(size), pivots, &rank, -1);
    runtime_check(info > 0 ? 0 : info, "dpstrf");
    const struct matrix columns = matrix_zeros(size, (size_t)rank);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0, row = (size_t)pivots[i] - 1; j <= i && j < columns.columns; j++)
            matrix_reals(columns, row)[j] = matrix_reals(sums, i)[j] * roots[row];
    matrix_fill(sums, 0);
    add_to_factor(scatter, columns);
    scatter->form = SCATTER_FACTORED;
    matrix_free(columns);
    free(pivots);
    free(roots);
}

void scatter_convert(struct scatter *scatter, enum scatter_form form)
{
    if (scatter->count == 0 && scatter->form < form)
        scatter->form = form;
    if (scatter->form == SCATTER_EXACT && form != SCATTER_EXACT)
        centre_exact(scatter);
    if (scatter->form == SCATTER_CENTRED && form == SCATTER_FACTORED)
        factor_centred(scatter);
}

static void add_deviations(struct scatter *scatter, struct matrix rows)
{
    if (scatter->form == SCATTER_CENTRED) {
        product_add_lower(scatter->second, rows, OF_COLUMNS);
    } else {
        const struct matrix columns = matrix_transposed(rows);
        add_to_factor(scatter, columns);
        matrix_free(columns);
    }
}

/*
 * Joins the mean of `count` more rows, given less the origin in `shift`. That becomes the one
 * deviation which accounts for the gap between the two means (Chan's update).
 */
static void join_mean(struct scatter *scatter, double *shift, size_t count)
{
    const double share = (double)count / (double)(scatter->count + count);
    const double weight = sqrt((double)scatter->count * share);
    for (size_t j = 0; j < scatter->columns; j++) {
        const double gap = shift[j] - scatter->first[j];
        scatter->first[j] += share * gap;
        shift[j] = weight * gap;
    }
    scatter->count += count;
}

static void add_real_block(struct scatter *scatter, struct matrix rows)
{
    const struct matrix all =
        matrix_buffer_shape(&scatter->deviations, rows.rows + 1, rows.columns, ELEMENT_F64);
    const struct matrix own = matrix_rows(all, 0, rows.rows);
    const struct matrix origin = matrix_of_vector(scatter->origin, scatter->columns);
    if (scatter->count == 0)
        matrix_copy(origin, matrix_rows(rows, 0, 1));
    matrix_subtract(own, rows, scatter->origin);
    means_centre(own, matrix_reals(all, rows.rows));
    join_mean(scatter, matrix_reals(all, rows.rows), rows.rows);
    if (scatter->form == SCATTER_CENTRED && scatter->most_variance > 0 &&
        vector_dot(all.data, all.data, all.rows * all.columns) >
            scatter->most_variance * (double)scatter->count)
        factor_centred(scatter);
    add_deviations(scatter, all);
}

void scatter_add(struct scatter *scatter, struct matrix rows)
{
    if (scatter->form == SCATTER_EXACT && rows.type == ELEMENT_U8) {
        product_add_lower(scatter->second, rows, OF_COLUMNS);
        means_sum_bytes(scatter->first, NULL, rows);
        scatter->count += rows.rows;
        return;
    }
    scatter_convert(scatter, scatter->real_form);
    const size_t step = scatter_block_rows(rows.columns, ELEMENT_F64);
    for (size_t first = 0; first < rows.rows; first += step)
        add_real_block(scatter, matrix_block(rows, first, step));
}

void scatter_merge(struct scatter *scatter, struct scatter *other)
{
    const size_t size = scatter->columns;
    if (scatter->form == SCATTER_EXACT && other->form == SCATTER_EXACT) {
        vector_add(scatter->first, 1, other->first, size);
        for (size_t i = 0; i < size; i++)
            vector_add(matrix_reals(scatter->second, i), 1, matrix_reals(other->second, i), i + 1);
        scatter->count += other->count;
        return;
    }
    scatter_convert(scatter, SCATTER_FACTORED);
    scatter_convert(other, SCATTER_FACTORED);
    double *shift = other->first;
    for (size_t j = 0; j < size; j++) {
        scatter->origin[j] = scatter->count ? scatter->origin[j] : other->origin[j];
        shift[j] += other->origin[j] - scatter->origin[j];
    }
    join_mean(scatter, shift, other->count);
    add_to_factor(scatter, other->second);
    add_deviations(scatter, matrix_of_vector(shift, size));
}

double *scatter_mean(const struct scatter *scatter)
{
    const double divisor = scatter->form == SCATTER_EXACT ? (double)scatter->count : 1;
    double *mean = allocate(scatter->columns, sizeof *mean);
    for (size_t j = 0; j < scatter->columns; j++)
        mean[j] = scatter->origin[j] + scatter->first[j] / divisor;
    return mean;
}

double *scatter_squares(const struct scatter *scatter)
{
    double *squares = allocate(scatter->columns, sizeof *squares);
    for (size_t i = 0; i < scatter->columns; i++) {
        const double *row = matrix_reals(scatter->second, i);
        squares[i] = scatter->form == SCATTER_FACTORED ? vector_dot(row, row, i + 1) : row[i];
    }
    return squares;
}

void scatter_trust(struct scatter *scatter, double factor)
{
    double *squares = scatter_squares(scatter);
    for (size_t j = 0; j < scatter->columns; j++)
        scatter->most_variance += factor * squares[j] / (double)scatter->count;
    free(squares);
}

void scatter_uncentre(struct scatter *scatter)
{
    const struct matrix mean = matrix_of_vector(scatter_mean(scatter), scatter->columns);
    matrix_scale(mean, sqrt((double)scatter->count));
    add_deviations(scatter, mean);
    matrix_free(mean);
}

struct scatter scatter_clone(const struct scatter *scatter)
{
    struct scatter copy = *scatter;
    copy.origin = matrix_clone(matrix_of_vector(scatter->origin, copy.columns), ELEMENT_F64).data;
    copy.first = matrix_clone(matrix_of_vector(scatter->first, copy.columns), ELEMENT_F64).data;
    copy.second = matrix_clone(scatter->second, ELEMENT_F64);
    copy.deviations = (struct matrix_buffer){0};
    return copy;
}

void scatter_free(struct scatter *scatter)
{
    free(scatter->origin);
    free(scatter->first);
    matrix_free(scatter->second);
    matrix_buffer_free(&scatter->deviations);
    *scatter = (struct scatter){0};
}
