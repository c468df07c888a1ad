#include "io/text/totals.h"

#include "base/memory.h"
#include "io/text/fields.h"

#include <math.h>
#include <string.h>

static const char *const total_words[] = {"total", "totals", "total:", "grand total",
                                          "sum",   "summe",  "gesamt", NULL};

/* A spreadsheet sums the values that it holds, and saves them rounded. */
static const double TOLERANCE = 0.005;

bool totals_match(struct totals *totals, struct matrix row, const char *label)
{
    if (totals->columns != row.columns) {
        totals_free(totals);
        totals->columns = row.columns;
        totals->sums = allocate_zeroed(2 * row.columns, sizeof *totals->sums);
        totals->magnitudes = totals->sums + row.columns;
    }
    size_t matches = 0;
    if (totals->rows > 1 && bytes_among((struct bytes){label, strlen(label)}, total_words))
        for (size_t j = 0; j < row.columns; j++)
            matches +=
                fabs(matrix_get(row, 0, j) - totals->sums[j]) < TOLERANCE * totals->magnitudes[j];
    if (2 * matches >= row.columns)
        return true;
    for (size_t j = 0; j < row.columns; j++) {
        totals->sums[j] += matrix_get(row, 0, j);
        totals->magnitudes[j] += fabs(matrix_get(row, 0, j));
    }
    totals->rows++;
    return false;
}

void totals_free(struct totals *totals)
{
    free(totals->sums);
    *totals = (struct totals){0};
}
