/* NumPy's file of one array. */
#ifndef IO_NPY_NPY_H
#define IO_NPY_NPY_H

#include "io/codec.h"

#define NPY_MAGIC "\x93NUMPY"

bool npy_recognise(struct source *source);
struct decoder *npy_decoder_open(struct source *source, const struct input_settings *settings);

/* Writes rows x columns: samples in their own type, and all else as doubles. Borrows both. */
struct encoder *npy_encoder_open(struct sink *sink, const struct description *description);

#endif
