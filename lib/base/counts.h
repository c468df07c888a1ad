/* Whole numbers from text that holds nothing else: no sign, and no space. */
#ifndef BASE_COUNTS_H
#define BASE_COUNTS_H

#include <stdbool.h>
#include <stddef.h>

/* Reads up to `most`, as in "1,5,20" or "8x8". Returns how many, or 0 if the text is bad. */
size_t counts_parse(const char *text, char separator, size_t *values, size_t most);

static inline bool counts_parse_one(const char *text, size_t *value)
{
    return counts_parse(text, ',', value, 1);
}

#endif
