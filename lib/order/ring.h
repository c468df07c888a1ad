/* Items in a circle, which is changed by exchanging joins. */
#ifndef ORDER_RING_H
#define ORDER_RING_H

#include <stdbool.h>
#include <stddef.h>

struct ring {
    size_t size;
    size_t *items, *places; /* each the inverse of the other */
    struct reversal *journal;
    size_t journal_count, journal_capacity;
};

/* Takes over `items`. */
struct ring ring_new(size_t *items, size_t size);

static inline size_t ring_step(const struct ring *ring, size_t item, bool forward)
{
    const size_t place = ring->places[item];
    if (forward)
        return ring->items[place + 1 == ring->size ? 0 : place + 1];
    return ring->items[(place ? place : ring->size) - 1];
}

/* Whether one meets b no later than c, going from a. */
bool ring_between(const struct ring *ring, size_t a, size_t b, size_t c, bool forward);

/* Where a-b and c-d are joins that point the same way round, replaces them by a-c and b-d. */
void ring_exchange(struct ring *ring, size_t a, size_t b, size_t c);

/* Undoing goes back to the last checkpoint. */
void ring_checkpoint(struct ring *ring);
void ring_undo(struct ring *ring);

void ring_free(struct ring ring);

#endif
