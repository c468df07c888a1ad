/* Matrix text, and the tables that people save. eigenpnm(5) defines them. */
#ifndef IO_TEXT_TEXT_H
#define IO_TEXT_TEXT_H

#include "io/codec.h"

struct decoder *text_decoder_open(struct source *source, const struct input_settings *settings);

/* Takes over a text decoder whose description says `scanlines`. */
struct decoder *scanline_decoder_open(struct decoder *lines);

/* Borrows the sink and the description. `digits` is as for number_write. */
struct encoder *text_encoder_open(struct sink *sink, const struct description *description,
                                  bool csv, int digits);

#endif
