#include "io/text/text.h"

struct decoder *text_decoder_open(struct source *source, const struct input_settings *settings)
{
    (void)settings;
    fail("%s: is not an image; tables are not read yet", source->name);
}
