/*
 * Local search by moves of two or three joins, as Lin and Kernighan build them: a move t breaks
 * t0-t1, makes t1-t2, breaks t2-t3, and so on back to t0, and is pursued only while it is ahead.
 * What a move might save in bends is known beforehand, as the strain of the items that it touches.
 * Random kicks at the doubtful joins then get the search out of local optima.
 */
#include "order/path.h"

#include "base/memory.h"
#include "base/progress.h"
#include "matrix/permutation.h"
#include "order/greedy.h"
#include "order/ring.h"

#include <math.h>
#include <string.h>

enum { KICKS = 500, KICK_CUTS = 4, MOVES_A_KICK = 30 };

/* A gain below this share of the costs that it came from may be rounding. */
static const double ROUNDING = 1e-12;

struct search {
    struct costs costs;
    struct ring ring;
    double *least_bends;
    double *strains; /* how far each item's bend exceeds its least */
    size_t *waiting, waiting_count;
    bool *is_waiting;
    double gained, handled; /* the fall in cost, and the size of the terms in that sum */
};

static double join(const struct search *search, size_t a, size_t b)
{
    return costs_join(&search->costs, a, b);
}

static bool has_bend(const struct search *search, size_t a, size_t b, size_t c)
{
    const size_t outside = search->costs.outside;
    return search->costs.measure->bend && a != outside && b != outside && c != outside;
}

static double strain(const struct search *search, size_t a, size_t b, size_t c)
{
    if (!has_bend(search, a, b, c))
        return 0;
    return fmax(costs_bend(&search->costs, a, b, c) - search->least_bends[b], 0);
}

/* Call it for each item whose neighbours have changed. */
static void touch(struct search *search, size_t item)
{
    const double now = strain(search, ring_step(&search->ring, item, false), item,
                              ring_step(&search->ring, item, true));
    search->gained += search->strains[item] - now;
    search->handled += search->strains[item] + now;
    search->strains[item] = now;
    if (!search->is_waiting[item])
        search->waiting[search->waiting_count++] = item;
    search->is_waiting[item] = true;
}

/* The fall in the strain of t[i], or 0 if that item comes earlier in the move too. */
static double relief(const struct search *search, const size_t *t, size_t length, size_t i)
{
    size_t sides[] = {ring_step(&search->ring, t[i], false), ring_step(&search->ring, t[i], true)};
    for (size_t j = 0; j < length; j++) {
        if (t[j] != t[i])
            continue;
        if (j < i)
            return 0;
        sides[sides[0] != t[j ^ 1]] = t[(j % 2 ? j + 1 : j + length - 1) % length];
    }
    return search->strains[t[i]] - strain(search, sides[0], t[i], sides[1]);
}

/* Whether the closed move lowers the cost. If so, it is booked, and the caller must make it. */
static bool accept(struct search *search, const size_t *t, size_t length)
{
    double gain = 0;
    double size = 0;
    double strains = 0;
    for (size_t i = 0; i < length; i++) {
        const double cost = join(search, t[i], t[(i + 1) % length]);
        gain += i % 2 ? -cost : cost;
        size += fabs(cost);
        strains += search->strains[t[i]];
    }
    if (!isfinite(size) || gain + strains <= 0)
        return false;
    double total = gain;
    for (size_t i = 0; i < length; i++)
        total += relief(search, t, length, i);
    if (total <= ROUNDING * (size + strains))
        return false;
    search->gained += gain;
    search->handled += size;
    return true;
}

/* What breaking a join could save at most. */
static double worth(const struct search *search, size_t a, size_t b)
{
    return join(search, a, b) + search->strains[a] + search->strains[b];
}

/* Closes t0 to t4 in each way that leaves one ring. `split`: t1 to t2 is now a ring by itself. */
static bool close_move(struct search *search, size_t t[6], bool forward, bool split)
{
    struct ring *ring = &search->ring;
    if (!split) {
        t[5] = ring_step(ring, t[4], ring_between(ring, t[1], t[4], t[3], forward) == forward);
        if (t[4] == t[0] || t[5] == t[0] || !accept(search, t, 6))
            return false;
        ring_exchange(ring, t[0], t[1], t[3]);
        ring_exchange(ring, t[0], t[3], t[5]);
        return true;
    }
    if (!ring_between(ring, t[1], t[4], t[2], forward))
        return false;
    t[5] = ring_step(ring, t[4], forward);
    if (accept(search, t, 6)) {
        ring_exchange(ring, t[0], t[1], t[4]);
        ring_exchange(ring, t[1], t[5], t[2]);
        ring_exchange(ring, t[0], t[4], t[5]);
        return true;
    }
    t[5] = ring_step(ring, t[4], !forward);
    if (t[4] == t[1] || !accept(search, t, 6))
        return false;
    ring_exchange(ring, t[0], t[1], t[5]);
    ring_exchange(ring, t[1], t[4], t[2]);
    return true;
}

static bool adjacent(const struct ring *ring, size_t a, size_t b)
{
    return ring_step(ring, a, true) == b || ring_step(ring, a, false) == b;
}

/* Goes on from t0 to t2, with `lead` in hand. Returns the length of the move that it made, or 0. */
static size_t extend_move(struct search *search, size_t t[6], bool forward, bool split, double lead)
{
    t[3] = ring_step(&search->ring, t[2], split == forward);
    if (t[3] == t[0])
        return 0;
    if (!split && accept(search, t, 4)) {
        ring_exchange(&search->ring, t[0], t[1], t[3]);
        return 4;
    }
    lead += worth(search, t[2], t[3]);
    const struct partners *partners = &search->costs.partners[t[3]];
    for (size_t rank = 0; rank < partners->count && partners->list[rank].cost < lead; rank++) {
        t[4] = partners->list[rank].item;
        if (!adjacent(&search->ring, t[3], t[4]) && close_move(search, t, forward, split))
            return 6;
    }
    return 0;
}

static size_t find_move(struct search *search, size_t t[6], bool forward)
{
    t[1] = ring_step(&search->ring, t[0], forward);
    const double lead = worth(search, t[0], t[1]);
    const struct partners *partners = &search->costs.partners[t[1]];
    for (size_t rank = 0; rank < partners->count && partners->list[rank].cost < lead; rank++) {
        t[2] = partners->list[rank].item;
        for (int split = 0; split < 2 && !adjacent(&search->ring, t[1], t[2]); split++) {
            const size_t length =
                extend_move(search, t, forward, split, lead - partners->list[rank].cost);
            if (length)
                return length;
        }
    }
    return 0;
}

/* Makes moves until there are none, or `most` are made. */
static void descend(struct search *search, size_t most)
{
    while (search->waiting_count) {
        size_t t[6] = {search->waiting[--search->waiting_count]};
        search->is_waiting[t[0]] = false;
        if (most == 0)
            continue;
        size_t length = find_move(search, t, true);
        length = length ? length : find_move(search, t, false);
        most -= length > 0;
        for (size_t i = 0; i < length; i++)
            touch(search, t[i]);
    }
}

/* A join is sure if it is among the two cheapest of both its items. */
static bool is_doubtful(const struct search *search, size_t a, size_t b)
{
    const struct partners *of = search->costs.partners;
    const double cost = join(search, a, b);
    if (a == search->costs.outside || b == search->costs.outside)
        return true;
    return isfinite(cost) && (of[a].count < 2 || of[b].count < 2 || cost > of[a].list[1].cost ||
                              cost > of[b].list[1].cost);
}

/* Lists the first item of each doubtful join. Those of the outside always are. */
static size_t list_doubts(const struct search *search, size_t *doubts)
{
    size_t count = 0;
    for (size_t a = 0; a < search->ring.size; a++)
        if (is_doubtful(search, a, ring_step(&search->ring, a, true)))
            doubts[count++] = a;
    return count;
}

/* Each cut comes after a doubtful item, or beside a partner of the last. False if two coincide. */
static bool choose_cuts(const struct search *search, const size_t *doubts, size_t doubt_count,
                        struct random *random, size_t cuts[KICK_CUTS])
{
    const struct ring *ring = &search->ring;
    size_t item = search->costs.outside;
    for (size_t i = 0; i < KICK_CUTS; i++) {
        const struct partners *partners = &search->costs.partners[item];
        if (!partners->count || random_below(random, 2)) {
            item = doubts[random_below(random, doubt_count)];
        } else {
            item = partners->list[random_below(random, partners->count)].item;
            item = random_below(random, 2) ? item : ring_step(ring, item, false);
        }
        size_t j = i;
        for (; j > 0 && ring->places[cuts[j - 1]] >= ring->places[item]; j--) {
            if (cuts[j - 1] == item)
                return false;
            cuts[j] = cuts[j - 1];
        }
        cuts[j] = item;
    }
    return true;
}

/* The double bridge: the stretches A B C between the cuts become C B A. False if it is barred. */
static bool kick(struct search *search, const size_t cuts[KICK_CUTS])
{
    size_t after[KICK_CUTS];
    for (size_t i = 0; i < KICK_CUTS; i++)
        after[i] = ring_step(&search->ring, cuts[i], true);
    search->gained = search->handled = 0;
    for (size_t i = 0; i < KICK_CUTS; i++) {
        const double broken = join(search, cuts[i], after[i]);
        const double made = join(search, cuts[i], after[(i + 2) % KICK_CUTS]);
        search->gained += broken - made;
        search->handled += fabs(broken) + fabs(made);
    }
    if (!isfinite(search->handled))
        return false;
    ring_checkpoint(&search->ring);
    ring_exchange(&search->ring, cuts[0], after[0], cuts[3]);
    ring_exchange(&search->ring, cuts[0], cuts[3], after[2]);
    ring_exchange(&search->ring, cuts[3], cuts[2], after[1]);
    ring_exchange(&search->ring, cuts[2], cuts[1], after[0]);
    for (size_t i = 0; i < KICK_CUTS; i++) {
        touch(search, cuts[i]);
        touch(search, after[i]);
    }
    return true;
}

static void kick_about(struct search *search)
{
    const size_t size = search->ring.size;
    size_t *doubts = allocate(size, sizeof *doubts);
    double *strains = allocate(size, sizeof *strains);
    size_t doubt_count = list_doubts(search, doubts);
    struct random random = {0};
    for (size_t round = 0; round < KICKS; round++) {
        size_t cuts[KICK_CUTS];
        progress_update("shortening the path", round, KICKS);
        memcpy(strains, search->strains, size * sizeof *strains);
        if (!choose_cuts(search, doubts, doubt_count, &random, cuts) || !kick(search, cuts))
            continue;
        descend(search, MOVES_A_KICK);
        if (search->gained > ROUNDING * search->handled) {
            doubt_count = list_doubts(search, doubts);
        } else {
            ring_undo(&search->ring);
            memcpy(search->strains, strains, size * sizeof *strains);
        }
    }
    free(strains);
    free(doubts);
}

/* Between the item's present neighbours, or two of its partners. */
static double least_bend(const struct search *search, size_t item)
{
    const struct partners *partners = &search->costs.partners[item];
    const size_t before = ring_step(&search->ring, item, false);
    const size_t after = ring_step(&search->ring, item, true);
    double least = has_bend(search, before, item, after)
                       ? costs_bend(&search->costs, before, item, after)
                       : INFINITY;
    for (size_t i = 0; i < partners->count; i++)
        for (size_t j = 0; j < i; j++) {
            const size_t a = partners->list[i].item;
            const size_t c = partners->list[j].item;
            if (has_bend(search, a, item, c))
                least = fmin(least, costs_bend(&search->costs, a, item, c));
        }
    return least;
}

size_t *path_among(const struct measure *measure, struct nearest nearest)
{
    size_t *path = permutation_identity(measure->count);
    if (measure->count < 3)
        return path;
    const size_t size = measure->count + 1;
    struct search search = {
        .costs = costs_new(measure, nearest),
        .least_bends = allocate(size, sizeof(double)),
        .strains = allocate_zeroed(size, sizeof(double)),
        .waiting = allocate(size, sizeof(size_t)),
        .is_waiting = allocate_zeroed(size, sizeof(bool)),
    };
    size_t *items = permutation_identity(size);
    greedy_path(&search.costs, items);
    search.ring = ring_new(items, size);
    for (size_t item = 0; item < size; item++) {
        search.least_bends[item] = least_bend(&search, item);
        touch(&search, item);
    }
    descend(&search, SIZE_MAX);
    kick_about(&search);

    for (size_t j = 0, item = search.costs.outside; j < measure->count; j++)
        path[j] = item = ring_step(&search.ring, item, true);
    costs_free(search.costs);
    ring_free(search.ring);
    free(search.least_bends);
    free(search.strains);
    free(search.waiting);
    free(search.is_waiting);
    return path;
}

size_t *path_through_all(const struct measure *measure)
{
    const struct nearest nearest = measure_nearest(measure, COSTS_NEAREST);
    size_t *path = path_among(measure, nearest);
    free(nearest.list);
    return path;
}
