/* What the order that items arrive in says: they may be in strips, or in order already. */
#ifndef ORDER_SEAMS_H
#define ORDER_SEAMS_H

#include "matrix/permutation.h"
#include "order/measure.h"

/* Whether the input's joins beat chance more often than any shuffle of single items would. */
bool seams_are_few(const struct measure *measure);

/*
 * The strips, unmoved, whose cuts are the input's worst joins: of this width, or of any if it is 0.
 * `loose` is the best order of the single items, which shows how well each can be joined.
 */
struct strips seams_find_strips(const struct measure *measure, const size_t *loose, size_t width);

/* Whether `loose` parts the input at most cuts of these strips, and at few other places. */
bool seams_break_at_cuts(struct strips strips, const size_t *loose, size_t count);

/* Any search finds a few joins that are a little cheaper than the true ones. That is not `real`. */
struct mending {
    double gain;
    bool real;
};

/* What order `to` gains on order `from`. */
struct mending seams_mending(const struct measure *measure, const size_t *from, const size_t *to);

#endif
