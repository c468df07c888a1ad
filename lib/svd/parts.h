/* What can be read off the SVD of one matrix. */
#ifndef SVD_PARTS_H
#define SVD_PARTS_H

#include "linalg/svd.h"

enum svd_part {
    PART_NONE,
    PART_U,
    PART_S,
    PART_V,
    PART_RANGE,
    PART_ROW_SPACE,
    PART_NULL,
    PART_LEFT_NULL,
    PART_PSEUDO_INVERSE,
    PART_SPECTRUM, /* columns: plane, rank, sigma, energy, error */
    PART_SUMMARY,  /* columns: plane, rank, condition */
};

/* What the part needs of svd_of, for this matrix. */
enum svd_extent svd_extent_for(enum svd_part part, struct matrix a);

/* Whether the part depends on which values count as zero. */
bool svd_part_needs_rank(enum svd_part part);

/*
 * A new matrix, from the first `rank` triplets: U, S and V as they multiply, and a subspace one
 * vector a row. The two tables begin with `plane`.
 */
struct matrix svd_part(const struct svd *svd, enum svd_part part, size_t rank, size_t plane);

#endif
