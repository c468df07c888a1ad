/* A separable map as a chain of stages, each of which pulls rows from the one before it. */
#ifndef SEPARABLE_STAGE_H
#define SEPARABLE_STAGE_H

#include "matrix/matrix.h"

/* Each kind of stage embeds this first in its state. Rows interleave `depth` planes. */
struct stage {
    size_t width, height, depth;

    /* The next `count` rows, of any type, valid until the next call. */
    struct matrix (*read)(struct stage *stage, size_t count);

    /* Frees the stage and those before it. */
    void (*close)(struct stage *stage);
};

static inline size_t stage_columns(const struct stage *stage)
{
    return stage->width * stage->depth;
}

/* What stands for samples past an edge. For a b c, on its left: a a, b a, c b, b c and 0 0. */
enum edge { EDGE_NEAREST, EDGE_REFLECT, EDGE_MIRROR, EDGE_WRAP, EDGE_ZERO };

/* y[i] = (the sum over t of weights[t] x[i + t - count / 2]) / divisor */
struct taps {
    size_t count;
    double *weights;
    double divisor;
};

/* Reads "1 2 1" or "1,2,1" into new weights. Their sum is the divisor, unless it is 0. */
bool taps_parse(const char *text, struct taps *taps);

/* Each of these takes over `from`, and borrows its other arguments. */

/* Taps with a count of 0 leave their axis alone. */
struct stage *stage_convolve(struct stage *from, struct taps across, struct taps down,
                             enum edge edge);

/* The mean of each block. Blocks at the right and the bottom may be smaller. */
struct stage *stage_shrink(struct stage *from, size_t across, size_t down);

/* I A' and B I, for matrices of doubles. */
struct stage *stage_multiply_right(struct stage *from, struct matrix a);
struct stage *stage_multiply_left(struct stage *from, struct matrix b);

#endif
