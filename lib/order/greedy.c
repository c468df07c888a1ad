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

/* The cheapest join from `end` to one of the `ends` of another fragment. */
static struct partner nearest_end(const struct costs *costs, const struct node *nodes, size_t end,
                                  const size_t *ends, size_t count)
{
    struct partner best = {end, INFINITY};
    for (size_t j = 0; j < count; j++) {
        if (ends[j] == end || ends[j] == nodes[end].far_end)
            continue;
        const double cost = costs_join(costs, end, ends[j]);
        if (best.item == end || cost < best.cost)
            best = (struct partner){ends[j], cost};
    }
    return best;
}

/* Ends that are each other's nearest make the join that comes next. Returns an end of the path. */
static size_t link_fragments(const struct costs *costs, struct node *nodes)
{
    size_t count = costs->outside;
    size_t *ends = permutation_identity(count);
    for (;;) {
        size_t kept = 0;
        for (size_t j = 0; j < count; j++)
            if (nodes[ends[j]].degree < 2)
                ends[kept++] = ends[j];
        count = kept;
        size_t end = ends[0];
        struct partner other = nearest_end(costs, nodes, end, ends, count);
        if (other.item == end) {
            free(ends);
            return end;
        }
        for (struct partner next;
             (next = nearest_end(costs, nodes, other.item, ends, count)).cost < other.cost;
             other = next)
            end = other.item;
        link_if_free(nodes, end, other.item);
    }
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
    path[0] = link_fragments(costs, nodes);
    for (size_t j = 1; j < count; j++) {
        const size_t *links = nodes[path[j - 1]].links;
        path[j] = links[j > 1 && links[0] == path[j - 2]];
    }
    free(nodes);
}
