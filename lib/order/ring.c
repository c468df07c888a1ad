#include "order/ring.h"

#include "base/memory.h"
#include "matrix/permutation.h"

struct reversal {
    size_t first, length;
};

struct ring ring_new(size_t *items, size_t size)
{
    return (struct ring){.size = size, .items = items, .places = permutation_inverse(items, size)};
}

static size_t steps(const struct ring *ring, size_t from, size_t to)
{
    const size_t ahead = ring->places[to] >= ring->places[from] ? 0 : ring->size;
    return ring->places[to] + ahead - ring->places[from];
}

bool ring_between(const struct ring *ring, size_t a, size_t b, size_t c, bool forward)
{
    return forward ? steps(ring, a, b) <= steps(ring, a, c)
                   : steps(ring, b, a) <= steps(ring, c, a);
}

static void reverse(struct ring *ring, struct reversal span)
{
    size_t i = span.first;
    size_t j = (span.first + span.length - 1) % ring->size;
    for (size_t left = span.length / 2; left > 0; left--) {
        const size_t a = ring->items[i];
        const size_t b = ring->items[j];
        ring->items[i] = b;
        ring->places[b] = i;
        ring->items[j] = a;
        ring->places[a] = j;
        i = i + 1 == ring->size ? 0 : i + 1;
        j = (j ? j : ring->size) - 1;
    }
}

void ring_exchange(struct ring *ring, size_t a, size_t b, size_t c)
{
    const bool forward = ring_step(ring, a, true) == b;
    const size_t from = forward ? b : c;
    struct reversal span = {ring->places[from], steps(ring, from, forward ? c : b) + 1};
    if (2 * span.length > ring->size) /* turning the rest round gives the same ring */
        span = (struct reversal){(span.first + span.length) % ring->size, ring->size - span.length};
    reverse(ring, span);
    ring->journal =
        reserve(ring->journal, &ring->journal_capacity, ring->journal_count + 1, sizeof span);
    ring->journal[ring->journal_count++] = span;
}

void ring_checkpoint(struct ring *ring)
{
    ring->journal_count = 0;
}

void ring_undo(struct ring *ring)
{
    while (ring->journal_count)
        reverse(ring, ring->journal[--ring->journal_count]);
}

void ring_free(struct ring ring)
{
    free(ring.items);
    free(ring.places);
    free(ring.journal);
}
