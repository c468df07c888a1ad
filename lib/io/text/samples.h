/* The fast path for 8-bit samples in text. */
#ifndef IO_TEXT_SAMPLES_H
#define IO_TEXT_SAMPLES_H

#include "io/source.h"

#include <stdint.h>

/* False unless the text is just `count` whole numbers up to `maxval`, one separator between two. */
bool samples_read(struct bytes text, char separator, uint8_t maxval, uint8_t *out, size_t count);

#endif
