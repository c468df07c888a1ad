/* Which rows or columns have the same contents, told by 64-bit fingerprints. */
#ifndef ORDER_KINDS_H
#define ORDER_KINDS_H

#include "linalg/product.h"
#include "order/graph.h"

/*
 * A new fingerprint for each row, or each column of `depth` samples a row. It depends on the
 * values, whatever their type, and on `marks`: one for each place in the vector, or NULL to mark
 * the places by their numbers.
 */
uint64_t *kinds_fingerprints(struct matrix values, size_t depth, enum vectors of,
                             const uint64_t *marks);

/* A piece for each fingerprint, in order of first appearance, with its items in order. */
struct pieces kinds_of(const uint64_t *fingerprints, size_t count);

/* For each item, the number of its piece. */
size_t *kinds_numbers(struct pieces kinds);

#endif
