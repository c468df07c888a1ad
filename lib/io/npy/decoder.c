#include "io/npy/npy.h"

#include <string.h>

bool npy_recognise(struct source *source)
{
    const struct bytes start = source_peek(source, strlen(NPY_MAGIC));
    return start.size >= strlen(NPY_MAGIC) && !memcmp(start.data, NPY_MAGIC, strlen(NPY_MAGIC));
}

struct decoder *npy_decoder_open(struct source *source, const struct input_settings *settings)
{
    (void)settings;
    fail("%s: .npy is not read yet", source->name);
}
