/* What each column of a sample holds. */
#ifndef IO_TEXT_CENSUS_H
#define IO_TEXT_CENSUS_H

#include "io/text/dialect.h"

struct census {
    bool numbers : 1; /* some cells are, or were meant to be */
    bool texts : 1;
    bool filled : 1;
    bool fractions : 1;            /* some numbers are not whole, or are negative */
    bool dotted : 1, undotted : 1; /* some numbers have a point, and some have none */
    bool unquoted : 1;             /* some numbers have no quotes, or need them for a comma */
};

static inline bool census_is_text(struct census column)
{
    return column.texts && !column.numbers;
}

/* One for each field, from the lines of the usual width. The caller frees it. */
struct census *census_take(struct sample sample, struct dialect dialect);

#endif
