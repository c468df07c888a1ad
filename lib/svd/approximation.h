/* The best approximations of low rank to an image, plane by plane, or to a table. */
#ifndef SVD_APPROXIMATION_H
#define SVD_APPROXIMATION_H

#include "io/sheet.h"
#include "linalg/svd.h"

/* How a rank is chosen: `rank` itself, or else the least that reaches `energy` or `psnr`. */
struct rank_goal {
    size_t rank;
    double energy, psnr;
    double peak;     /* for the PSNR */
    bool rounded;    /* the PSNR must hold after rounding to whole samples */
    bool of_factors; /* the vectors themselves are wanted, so they must be more accurate */
};

/* It borrows the sheet. */
struct approximation {
    const struct sheet *sheet;
    size_t planes; /* all but alpha */
    struct svd *factors;
    size_t rank; /* one for all planes, and at most the shorter side */
};

struct approximation approximation_of(const struct sheet *sheet, struct rank_goal goal);

/* The next block of the sheet's rows from `first`, at up to the approximation's rank. */
struct matrix approximation_rows(const struct approximation *approximation, size_t rank,
                                 size_t first, struct matrix_buffer *result);

void approximation_free(struct approximation *approximation);

#endif
