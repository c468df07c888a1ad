/* A line on the terminal that says what long work is doing. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stddef.h>

/* Does nothing unless standard error is a terminal. */
void progress_start(const char *program);

/* Cheap enough to call for each block. `stage` is a literal; a `total` of 0 means unknown. */
void progress_update(const char *stage, size_t done, size_t total);

/* Clears the line until its next update, or for good. */
void progress_erase(void);
void progress_stop(void);

#endif
