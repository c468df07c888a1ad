/* The COLS of --label-columns and --drop: names, numbers from 1 and ranges, between commas. */
#ifndef IO_TEXT_SELECTION_H
#define IO_TEXT_SELECTION_H

#include <stddef.h>
#include <stdint.h>

struct columns {
    const char *file;
    const char *const *names; /* or NULL */
    uint8_t *marks;
    size_t count;
};

/* Marks each column of the list. One that does not exist is refused. */
void selection_mark(struct columns columns, const char *option, const char *list, uint8_t mark);

#endif
