/* One column of a table, gathered from its blocks. A zeroed column is empty. */
#ifndef PLOT_COLUMN_H
#define PLOT_COLUMN_H

#include "base/lexicon.h"
#include "matrix/rows.h"

struct column {
    double *values; /* numbers, or else places in `words`, from 1 */
    size_t count, capacity;
    struct lexicon words;
};

/* `index` is as in a plan: a column of numbers or labels, the row number, or nothing. */
void column_append(struct column *column, size_t index, struct rows block, size_t label_count);

/* Turns labels into numbers if all are such. Returns whether the column holds numbers now. */
bool column_to_numbers(struct column *column);

/* Turns whole numbers into words, in rising order, if there are at most `most` distinct ones. */
void column_to_words(struct column *column, size_t most);

void column_free(struct column *column);

#endif
