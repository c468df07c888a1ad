/* The fast path for a row so long that its pieces are worth a thread each. */
#ifndef IO_TEXT_WIDE_H
#define IO_TEXT_WIDE_H

#include "io/source.h"

enum { WIDE_LEAST_BYTES = 128 * 1024 };

/* False unless the text is just `count` plain finite numbers, one separator between two. */
bool wide_read(struct bytes text, char separator, double *out, size_t count);

#endif
