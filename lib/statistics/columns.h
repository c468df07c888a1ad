/* Statistics of the columns of a stream. Each reads all of it, in one pass. */
#ifndef STATISTICS_COLUMNS_H
#define STATISTICS_COLUMNS_H

#include "io/reader.h"

/* Each returns a new matrix. The last two divide by n - 1, and refuse a single row. */
struct matrix columns_mean(struct reader *in);
struct matrix columns_deviation(struct reader *in);
struct matrix columns_covariance(struct reader *in);

/* Writes the rows less their mean to the main output. They wait in memory, or else on disk. */
void columns_write_centred(struct reader *in);

#endif
