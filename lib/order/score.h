/* How well one order of some items matches another. Identical items are interchangeable. */
#ifndef ORDER_SCORE_H
#define ORDER_SCORE_H

#include "io/key.h"
#include "io/sheet.h"

struct score {
    double neighbours;  /* the share of consecutive pairs that were neighbours */
    double placed;      /* the share within 2% of the length from their true place */
    double correlation; /* Spearman's, of the positions, without its sign */
    bool mirrored;
};

/* Fails unless the sheets hold the same items. `crossed`: the other axis has moved too. */
struct score score_order(const struct sheet *original, const struct sheet *restored, enum axis axis,
                         bool crossed);

#endif
