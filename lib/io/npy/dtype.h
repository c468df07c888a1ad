/* The types of a .npy array's items. */
#ifndef IO_NPY_DTYPE_H
#define IO_NPY_DTYPE_H

#include "matrix/matrix.h"

struct dtype {
    char kind; /* b, i, u or f */
    size_t size;
    bool swapped; /* its byte order is not the machine's */
};

/* From a text such as <f8. False unless it is a plain real number or a bool. */
bool dtype_parse(const char *text, struct dtype *type);

/* The narrowest element that holds its values. */
enum element dtype_element(struct dtype type);

/* Whether its bytes are that element already. */
bool dtype_is_native(struct dtype type);

/* The maxval of images of this type, or 0. */
unsigned dtype_maxval(struct dtype type);

/* Converts `count` consecutive items, and stores them `step` elements apart. */
void dtype_convert(struct dtype type, void *to, size_t step, const char *from, size_t count);

#endif
