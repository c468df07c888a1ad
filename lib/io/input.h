/* The files of a stream, opened in turn, each by the decoder that its content calls for. */
#ifndef IO_INPUT_H
#define IO_INPUT_H

#include "io/codec.h"

enum input_format { INPUT_PNM, INPUT_NPY, INPUT_TEXT };

struct input {
    struct operands waiting;
    const struct input_settings *settings;
    enum input_format format;
    struct decoder *decoder; /* of the open file; NULL after the last */
};

/* Opens the first file, or standard input if there are none. An empty file is refused. */
struct input input_open(struct operands files, const struct input_settings *settings);

/* Moves on to the next file; false after the last. */
bool input_advance(struct input *input);

void input_close(struct input *input);

/* Fails with the name of the file, and the number of its image unless `image` is 0. */
_Noreturn void input_fail(const struct decoder *decoder, size_t image, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
