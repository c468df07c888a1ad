/* One line of a table to its numbers and labels. Safe from several threads. */
#ifndef IO_TEXT_ROW_H
#define IO_TEXT_ROW_H

#include "io/text/fields.h"
#include "io/text/layout.h"

enum row_verdict {
    ROW_GOOD,
    ROW_NOT_BYTES,  /* it needs doubles, or is bad */
    ROW_INCOMPLETE, /* good but for a missing value */
    ROW_BAD_CELL,
    ROW_BAD_WIDTH,
};

struct row {
    void *values;
    const char **labels;
    char *label_text; /* room for the line and a NUL */

    /* Of a row that is not good: the first field at fault, from 0. */
    size_t place;
    struct field field;
};

enum row_verdict row_read_bytes(const struct layout *layout, struct bytes line, struct row *row);
enum row_verdict row_read_reals(const struct layout *layout, struct bytes line, struct row *row);

/* Says what is wrong with a row. */
_Noreturn void row_fail(const struct layout *layout, const struct lines *lines, struct line line,
                        enum row_verdict verdict, const struct row *row);

#endif
