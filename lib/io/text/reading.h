/* One line, held against the columns of numbers: the evidence for whether it is a header. */
#ifndef IO_TEXT_READING_H
#define IO_TEXT_READING_H

#include "io/text/census.h"
#include "io/text/fields.h"

struct reading {
    /* Of the whole line. */
    size_t fields, filled, numbers, quoted;
    struct field corner; /* the first field */

    /* Of its fields in those columns. */
    size_t words, digit_led; /* text, and text that begins with a digit */
    size_t gaps, dashes;     /* NA and its like, and "-" */
    size_t values, quoted_values;

    /* Of those values. The step is 0 unless they rise evenly. */
    double first, last, step, largest;
    bool falls, fractions;
};

/* A line that is one field short is held against all columns but the first. */
struct reading reading_of(struct bytes text, struct dialect dialect, const struct census *columns);

#endif
