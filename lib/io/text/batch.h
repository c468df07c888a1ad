/* Lines to a block of rows, on all threads. */
#ifndef IO_TEXT_BATCH_H
#define IO_TEXT_BATCH_H

#include "io/text/layout.h"

/* Start from zero, and add to `lines`. */
struct batch {
    struct line_list lines;
    struct matrix_buffer values;
    const char **labels;
    char *label_text;
    uint8_t *verdicts;
    size_t *places; /* in `lines`, of each row of the block */
    size_t label_capacity, text_capacity, verdict_capacity, place_capacity;
};

/* The first bad line is refused. Incomplete rows are bad too, unless they are to be dropped. */
struct rows batch_parse(struct batch *batch, const struct layout *layout, const struct lines *lines,
                        enum missing_choice missing);

void batch_free(struct batch *batch);

#endif
