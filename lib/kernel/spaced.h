/* Copying between a plane and the pixels that interleave it. */
#ifndef KERNEL_SPACED_H
#define KERNEL_SPACED_H

#include <stddef.h>

/* to[i * to_step] = from[i * from_step], for elements of 1, 2 or 8 bytes. */
void spaced_copy(void *to, size_t to_step, const void *from, size_t from_step, size_t count,
                 size_t size);

#endif
