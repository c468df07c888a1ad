/* What each column of a sample holds. */
#ifndef IO_TEXT_CENSUS_H
#define IO_TEXT_CENSUS_H

#include "io/text/dialect.h"

#include <stdint.h>

/* Cells counted; a sample has fewer lines than these can hold. */
struct census {
    uint16_t numbers; /* with those that are mistyped */
    uint16_t texts;
    uint16_t others; /* missing or infinite, but not empty */
};

/* One for each field, from the lines of the usual width. The caller frees it. */
struct census *census_take(struct sample sample, struct dialect dialect);

#endif
