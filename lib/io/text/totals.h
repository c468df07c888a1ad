/* Finds the row of totals that a spreadsheet has below its data. */
#ifndef IO_TEXT_TOTALS_H
#define IO_TEXT_TOTALS_H

#include "matrix/matrix.h"

/* Start from zero. */
struct totals {
    double *sums, *magnitudes;
    size_t columns, rows;
};

/* True if a row is labelled as a total and mostly is one; any other row is added to the sums. */
bool totals_match(struct totals *totals, struct matrix row, const char *label);

void totals_free(struct totals *totals);

#endif
