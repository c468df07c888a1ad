/* Our use of libnetpbm: headers, and the rasters that need parsing. From one thread only. */
#ifndef IO_PNM_NETPBM_H
#define IO_PNM_NETPBM_H

#include "io/codec.h"

struct pnm_header {
    struct shape shape;
    struct pixel_format pixels;
    int magic;   /* libnetpbm's code for the format */
    bool parsed; /* P1 to P4, whose scanlines come from netpbm_read_scanlines */
};

/* Errors name the decoder's file and `image`. */
struct pnm_header netpbm_read_header(const struct decoder *decoder, size_t image);
void netpbm_read_scanlines(const struct decoder *decoder, size_t image,
                           const struct pnm_header *header, struct matrix scanlines);

#endif
