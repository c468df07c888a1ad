#include "matrix/tone.h"

#include <math.h>

static struct tone stretched(struct matrix image)
{
    const struct bounds bounds = matrix_bounds(image);
    return (struct tone){.black = bounds.low, .white = bounds.high};
}

struct tone tone_for(struct matrix image, enum tone_range range, double limit, unsigned maxval)
{
    struct tone tone = {.white = limit};
    if (limit == 0 && range == RANGE_STRETCH)
        tone = stretched(image);
    else if (limit == 0)
        tone.white = range == RANGE_CLIP ? maxval : matrix_largest(image);
    /* A flat image has no range to fill: it is black, or mid-grey if it is signed. */
    if (tone.white == tone.black)
        tone.white += fmax(1, fabs(tone.white));
    if (range == RANGE_SIGNED)
        tone.black = -tone.white;
    tone.absolute = range == RANGE_ABS;
    tone.maxval = maxval;
    return tone;
}

struct matrix tone_apply(struct tone tone, struct matrix scanlines, struct matrix_buffer *scratch)
{
    if (tone.black == 0 && tone.white == tone.maxval && !tone.absolute &&
        (scanlines.type == ELEMENT_F64 || matrix_largest(scanlines) <= tone.maxval))
        return scanlines;
    matrix_copy(matrix_buffer_shape(scratch, scanlines.rows, scanlines.columns, ELEMENT_F64),
                scanlines);
    double *levels = scratch->matrix.data;
    for (size_t i = 0; i < scanlines.rows * scanlines.columns; i++) {
        const double value = tone.absolute ? fabs(levels[i]) : levels[i];
        /* In halves, as a whole difference may overflow. */
        levels[i] = (value / 2 - tone.black / 2) / (tone.white / 2 - tone.black / 2) * tone.maxval;
    }
    return scratch->matrix;
}
