/* Pieces of text that have no NUL at their end. */
#ifndef IO_TEXT_BYTES_H
#define IO_TEXT_BYTES_H

#include "io/source.h"

#include <string.h>

/* For %.*s in messages, which quote only the start of a long field. */
#define QUOTED(bytes) (int)((bytes).size < 40 ? (bytes).size : 40), (bytes).data

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool bytes_begin(struct bytes text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

/* The length of the UTF-8 byte order mark that it begins with, or 0. */
static inline size_t bytes_order_mark(struct bytes text)
{
    return bytes_begin(text, "\xef\xbb\xbf") ? 3 : 0;
}

size_t bytes_count(struct bytes text, char character);
bool bytes_equal(struct bytes text, const char *string);
bool bytes_same(struct bytes a, struct bytes b);

/* Whether it is one of a NULL-ended list, in any case. */
bool bytes_among(struct bytes text, const char *const *words);

/* Without spaces, tabs and no-break spaces at either end. */
struct bytes bytes_trimmed(struct bytes text);

static inline struct bytes bytes_after(struct bytes text, size_t count)
{
    return (struct bytes){text.data + count, text.size - count};
}

#endif
