/* Bytes from a file or a pipe, with unlimited look-ahead. A failed read ends the program. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "io/failure_mark.h"

#include <stdbool.h>
#include <stddef.h>

struct bytes {
    const char *data;
    size_t size;
};

struct source {
    const char *name; /* for messages */
    const char *path; /* as given; borrowed */
    int descriptor;
    char *buffer;
    size_t start, end, capacity; /* bytes from start to end are read and not yet used */
    size_t position;             /* bytes used so far */
    bool ended;
    char tail[FAILURE_MARK_LENGTH];
};

/* "-" is standard input. */
struct source *source_open(const char *path);
void source_close(struct source *source);

/*
 * At least `wanted` bytes, unless the input ends first; valid until the next peek or read. How
 * many more there are depends on pipe timing, so no result may. Memory grows only as bytes come.
 */
struct bytes source_peek(struct source *source, size_t wanted);

/* Uses up bytes that were peeked, or gives back bytes that were used since the last peek. */
void source_skip(struct source *source, size_t count);
void source_unskip(struct source *source, size_t count);

/* Returns less than `count` only at the end. */
size_t source_read(struct source *source, void *to, size_t count);

/* The next line, without its newline; false at the end. A line past `longest` is refused. */
bool source_line(struct source *source, size_t longest, struct bytes *line);

#endif
