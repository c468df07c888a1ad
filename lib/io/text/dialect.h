/* How a table is spelled, judged from a sample of its first lines. */
#ifndef IO_TEXT_DIALECT_H
#define IO_TEXT_DIALECT_H

#include "io/text/cell.h"
#include "io/text/lines.h"

struct dialect {
    char separator;
    enum decimal_mark mark;
    size_t width; /* the fields of a row */
};

/* Lines that are neither empty nor comments. */
struct sample {
    const struct lines *lines;
    const struct line *items;
    size_t count;
};

static inline struct bytes sample_text(struct sample sample, size_t index)
{
    return lines_text(sample.lines, sample.items[index]);
}

static inline struct sample sample_after(struct sample sample, size_t count)
{
    return (struct sample){sample.lines, sample.items + count, sample.count - count};
}

/* `stated` is the separator that the file names, or 0. */
struct dialect dialect_guess(struct sample sample, char stated);

/* The fields of a line, not counting empty ones beyond the width. */
size_t dialect_fields(struct dialect dialect, struct bytes line);

#endif
