/* Lines to a block of rows, on all threads. */
#ifndef IO_TEXT_BATCH_H
#define IO_TEXT_BATCH_H

#include "io/text/layout.h"
#include "io/text/totals.h"

/* Start from zero, and add to `lines`. */
struct batch {
    struct line_list lines;
    struct matrix_buffer values;
    const char **labels;
    char *label_text;
    uint8_t *verdicts;
    size_t *places; /* of each row of the block, among the `seen` */
    size_t seen;    /* the lines that were rows, incomplete ones too */
    struct totals totals;
    struct matrix_buffer widened;
    size_t label_capacity, text_capacity, verdict_capacity, place_capacity;
};

/* The first bad line is refused. Incomplete rows are bad too, unless they are to be dropped. */
struct rows batch_parse(struct batch *batch, const struct layout *layout, const struct lines *lines,
                        enum missing_choice missing);

void batch_free(struct batch *batch);

#endif
