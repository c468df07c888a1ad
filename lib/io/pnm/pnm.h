/* Streams of PBM, PGM, PPM and PAM images. Samples are as stored, but in PBM white is 1. */
#ifndef IO_PNM_PNM_H
#define IO_PNM_PNM_H

#include "io/codec.h"

static inline enum element pnm_element(unsigned maxval)
{
    return maxval <= UINT8_MAX ? ELEMENT_U8 : ELEMENT_U16;
}

/* Peeks. A table that happens to begin with P1 is not an image. */
bool pnm_recognise(struct source *source);

struct decoder *pnm_decoder_open(struct source *source);

/* Instead of decoder->read: describes the next image, whose scanlines must then all be read. */
bool pnm_begin_image(struct decoder *base);
struct matrix pnm_read_scanlines(struct decoder *base, size_t most);

struct pnm_writer;

struct pnm_writer *pnm_writer_open(const char *path, bool plain);
void pnm_write_header(struct pnm_writer *writer, struct shape shape,
                      const struct pixel_format *pixels);

/* Doubles are rounded and clipped; integers must be within the maxval. */
void pnm_write_scanlines(struct pnm_writer *writer, struct matrix scanlines);
void pnm_writer_close(struct pnm_writer *writer);

#endif
