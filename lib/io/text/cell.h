/* What a field holds: a number as people spell it, a missing value, or text. */
#ifndef IO_TEXT_CELL_H
#define IO_TEXT_CELL_H

#include "io/source.h"

enum decimal_mark {
    MARK_PLAIN,   /* a point, and no other spelling: our own format */
    MARK_POINT,   /* 1,234.5 */
    MARK_COMMA,   /* 1.234,5 */
    MARK_UNKNOWN, /* whichever fits; 1.234 has a decimal point, and 1,234 is ambiguous */
};

enum cell {
    CELL_NUMBER,
    CELL_EMPTY,
    CELL_MISSING,   /* NA and its like */
    CELL_INFINITE,  /* or beyond the range of a double */
    CELL_AMBIGUOUS, /* its value depends on the decimal mark */
    CELL_MISTYPED,  /* not a number, and too like one to be a label */
    CELL_MEASURE,   /* a fraction with a unit, such as 1.5 kg */
    CELL_TEXT,
};

/* Sets the value of a CELL_NUMBER. */
enum cell cell_read(struct bytes text, enum decimal_mark mark, double *value);

static inline bool cell_is_numeric(enum cell cell)
{
    return cell == CELL_NUMBER || cell == CELL_AMBIGUOUS;
}

#endif
