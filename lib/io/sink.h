/*
 * Buffered bytes out. On failure or a signal, a file keeps its old contents and a stream that has
 * begun ends with the failure mark. Files appear together, when the last open sink is closed.
 */
#ifndef IO_SINK_H
#define IO_SINK_H

#include "base/report.h"

#include <stdbool.h>
#include <stddef.h>

struct sink;

/* A NULL path, or "-", is standard output. */
struct sink *sink_open(const char *path);
void sink_close(struct sink *sink);

void sink_write(struct sink *sink, const void *bytes, size_t count);
void sink_print(struct sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

bool sink_is_terminal(const struct sink *sink);

/* Refuses a terminal. `hint` says what to do instead. */
void sink_expect_binary(const struct sink *sink, const char *hint);

/* A regular file can have its first bytes written again, once their contents are known. */
bool sink_can_rewrite(const struct sink *sink);
void sink_rewrite_start(struct sink *sink, const void *bytes, size_t count);

#endif
