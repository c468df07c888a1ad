#include "svd/parts.h"

#include "linalg/basis.h"

#include <math.h>

enum svd_extent svd_extent_for(enum svd_part part, struct matrix a)
{
    if (part == PART_S || part == PART_SPECTRUM || part == PART_SUMMARY)
        return SVD_VALUES;
    /* On the shorter side, the thin factor is square already. */
    const bool on_long_side =
        (part == PART_NULL && a.columns > a.rows) || (part == PART_LEFT_NULL && a.rows > a.columns);
    return on_long_side ? SVD_FULL : SVD_THIN;
}

bool svd_part_needs_rank(enum svd_part part)
{
    return part >= PART_RANGE && part != PART_SPECTRUM;
}

/* The tail is summed from its small end, so the error of a high rank has no cancellation. */
static struct matrix spectrum(const struct svd *svd, size_t plane)
{
    const struct matrix table = matrix_new(svd->count, 5, ELEMENT_F64);
    const double unit = svd->values[0] > 0 ? svd->values[0] : 1;
    double total = 0;
    for (size_t i = svd->count; i-- > 0;) {
        matrix_reals(table, i)[4] = total;
        total += pow(svd->values[i] / unit, 2);
    }
    for (size_t i = 0; i < svd->count; i++) {
        double *row = matrix_reals(table, i);
        const double lost = total > 0 ? row[4] / total : 0;
        row[0] = (double)plane;
        row[1] = (double)(i + 1);
        row[2] = svd->values[i];
        row[3] = 1 - lost;
        row[4] = sqrt(lost);
    }
    return table;
}

static struct matrix summary(const struct svd *svd, size_t rank, size_t plane)
{
    const double row[] = {(double)plane, (double)rank,
                          rank == svd->count ? svd->values[0] / svd->values[rank - 1] : INFINITY};
    return matrix_clone(matrix_of_vector(row, 3), ELEMENT_F64);
}

static struct matrix diagonal(const struct svd *svd, size_t rank)
{
    const struct matrix s = matrix_zeros(rank, rank);
    for (size_t i = 0; i < rank; i++)
        matrix_reals(s, i)[i] = svd->values[i];
    return s;
}

/* These pair with no value, so each takes the sign rule itself. */
static struct matrix vectors_after(struct matrix vectors, size_t rank)
{
    const struct matrix rest = matrix_clone(matrix_block(vectors, rank, SIZE_MAX), ELEMENT_F64);
    basis_fix_signs(rest);
    return rest;
}

struct matrix svd_part(const struct svd *svd, enum svd_part part, size_t rank, size_t plane)
{
    switch (part) {
    case PART_U:
        return matrix_transposed(matrix_rows(svd->left, 0, rank));
    case PART_S:
        return diagonal(svd, rank);
    case PART_V:
        return matrix_transposed(matrix_rows(svd->right, 0, rank));
    case PART_RANGE:
        return matrix_clone(matrix_rows(svd->left, 0, rank), ELEMENT_F64);
    case PART_ROW_SPACE:
        return matrix_clone(matrix_rows(svd->right, 0, rank), ELEMENT_F64);
    case PART_NULL:
        return vectors_after(svd->right, rank);
    case PART_LEFT_NULL:
        return vectors_after(svd->left, rank);
    case PART_PSEUDO_INVERSE:
        return svd_pseudo_inverse(svd, rank);
    case PART_SUMMARY:
        return summary(svd, rank, plane);
    case PART_NONE:
    case PART_SPECTRUM:
        break;
    }
    return spectrum(svd, plane);
}
