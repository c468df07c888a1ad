/* Turning numbers into grey levels. */
#ifndef MATRIX_TONE_H
#define MATRIX_TONE_H

#include "matrix/matrix.h"

enum tone_range { RANGE_USUAL, RANGE_CLIP, RANGE_STRETCH, RANGE_SIGNED, RANGE_ABS };

/* level = (value - black) / (white - black) x maxval, of the magnitude if `absolute`. */
struct tone {
    double black, white;
    bool absolute;
    unsigned maxval;
};

/* `limit` is the value drawn as white; if it is 0, the image's own values decide. */
struct tone tone_for(struct matrix image, enum tone_range range, double limit, unsigned maxval);

/* The levels of some scanlines, not yet rounded or clipped; in `scratch` if anything changes. */
struct matrix tone_apply(struct tone tone, struct matrix scanlines, struct matrix_buffer *scratch);

#endif
