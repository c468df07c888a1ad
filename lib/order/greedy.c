#include "order/greedy.h"

#include "base/memory.h"
#include "matrix/permutation.h"

#include <math.h>

struct node {
    size_t degree, links[2];
    size_t far_end; /* of its fragment, while it is an end */
};

static void link_if_free(struct node *nodes, size_t a, size_t b)
{
    if (nodes[a].degree == 2 || nodes[b].degree == 2 || nodes[a].far_end == b)
        return;
    const size_t ends[] = {nodes[a].far_end, nodes[b].far_end};
    nodes[a].links[nodes[a].degree++] = b;
    nodes[b].links[nodes[b].degree++] = a;
    nodes[ends[0]].far_end = ends[1];
    nodes[ends[1]].far_end = ends[0];
}

static void link_partners(const struct costs *costs, struct node *nodes)
{
    const size_t slots = costs->outside * COSTS_PARTNERS;
    double *prices = allocate(slots, sizeof *prices);
    for (size_t slot = 0; slot < slots; slot++) {
        const struct partners *partners = &costs->partners[slot / COSTS_PARTNERS];
        const struct partner partner = partners->list[slot % COSTS_PARTNERS];
        const bool real = slot % COSTS_PARTNERS < partners->count && partner.item != costs->outside;
        prices[slot] = real ? partner.cost : INFINITY;
    }
    size_t *order = permutation_sorting(prices, slots);
    for (size_t j = 0; j < slots && isfinite(prices[order[j]]); j++) {
        const size_t item = order[j] / COSTS_PARTNERS;
        link_if_free(nodes, item, costs->partners[item].list[order[j] % COSTS_PARTNERS].item);
    }
    free(order);
    free(prices);
}

/* Copies out the fragment that begins at `end`, and returns its length. */
static size_t walk(const struct node *nodes, size_t end, size_t *path)
{
    size_t length = 0;
    path[length++] = end;
    for (size_t at = end; at != nodes[end].far_end; path[length++] = at)
        at = nodes[at].links[length > 1 && nodes[at].links[0] == path[length - 2]];
    return length;
}

void greedy_path(const struct costs *costs, size_t *path)
{
    const size_t count = costs->outside;
    struct node *nodes = allocate(count, sizeof *nodes);
    for (size_t a = 0; a < count; a++)
        nodes[a] = (struct node){.far_end = a};
    for (size_t a = 0; costs->measure->linked && a < count; a += 2)
        link_if_free(nodes, a, a + 1);
    link_partners(costs, nodes);

    size_t *ends = allocate(count, sizeof *ends);
    size_t left = 0;
    for (size_t a = 0; a < count; a++)
        if (nodes[a].degree < 2)
            ends[left++] = a;
    for (size_t filled = 0, next = ends[0]; filled < count;) {
        const size_t entry = next;
        filled += walk(nodes, entry, path + filled);
        double least = INFINITY;
        size_t kept = 0;
        for (size_t j = 0; j < left; j++) {
            if (ends[j] == entry || ends[j] == path[filled - 1])
                continue;
            const double cost = costs_join(costs, path[filled - 1], ends[j]);
            if (kept == 0 || cost < least) {
                least = cost;
                next = ends[j];
            }
            ends[kept++] = ends[j];
        }
        left = kept;
    }
    free(ends);
    free(nodes);
}
