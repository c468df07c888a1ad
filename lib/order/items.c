#include "order/items.h"

#include "base/memory.h"
#include "order/chains.h"
#include "order/curve.h"
#include "order/kinds.h"
#include "order/path.h"
#include "order/profile.h"
#include "order/seams.h"
#include "order/spectral.h"

#include <math.h>

/* A table of whole numbers is one of counts if this share of it is zeros. */
static const double SPARSE = 0.2;

/* Strips stay whole unless single items gain this share of what moving the strips did. */
static const double UNEXPLAINED = 0.25;

struct job {
    struct slices items;
    enum item_source source;
    const struct order_settings *settings;
    struct measure measure;
};

/* Takes over the order. Nothing tells it from its mirror image, so it runs as the input does. */
static struct strips singly(size_t *order, size_t count)
{
    if (permutation_correlation(order, count) < 0)
        permutation_reverse(order, count);
    return (struct strips){count, 1, count - 1, order};
}

static struct strips by_graph(struct graph graph, const struct measure *measure)
{
    size_t *order = spectral_order(&graph, measure);
    graph_free(graph);
    return singly(order, measure->count);
}

static struct strips by_eigenmap(const struct measure *measure, size_t neighbours)
{
    const struct nearest nearest = measure_nearest(measure, neighbours);
    report_detail("method: the eigenmap of %zu neighbours", nearest.each);
    const struct graph graph = graph_of_nearest(nearest, nearest.each);
    free(nearest.list);
    return by_graph(graph, measure);
}

/* Empty rows and columns say nothing about the kind of table. */
static bool holds_counts(struct matrix table)
{
    bool *used = allocate_zeroed(table.columns, sizeof *used);
    size_t rows = 0;
    size_t columns = 0;
    size_t entries = 0;
    bool whole = true;
    for (size_t i = 0; i < table.rows && whole; i++) {
        const size_t before = entries;
        for (size_t j = 0; j < table.columns; j++) {
            const double value = matrix_get(table, i, j);
            whole = whole && value >= 0 && value <= UINT32_MAX && value == floor(value);
            entries += value > 0;
            columns += value > 0 && !used[j];
            used[j] = used[j] || value > 0;
        }
        rows += entries > before;
    }
    free(used);
    return whole && columns > 2 && (double)entries <= (1 - SPARSE) * (double)(rows * columns);
}

/* Orders one item of each kind, and puts its copies beside it: they would crowd out neighbours. */
static struct strips by_distance(const struct job *job)
{
    uint64_t *fingerprints = kinds_fingerprints(job->items.values, 1, OF_ROWS, NULL);
    const struct pieces kinds = kinds_of(fingerprints, job->measure.count);
    size_t *members = allocate(kinds.count, sizeof *members);
    for (size_t kind = 0; kind < kinds.count; kind++)
        members[kind] = kinds.items[kinds.starts[kind]];
    struct measure distinct = job->measure;
    distinct.count = kinds.count;
    distinct.members = members;
    const bool by_path = job->source == ITEMS_SLICES || job->settings->method == METHOD_PATH;
    if (by_path)
        report_detail("method: the shortest path");
    size_t *path =
        by_path ? path_through_all(&distinct) : curve_order(&distinct, job->settings->neighbours);
    path = singly(path, kinds.count).order;
    size_t *order = allocate(job->measure.count, sizeof *order);
    for (size_t j = 0, filled = 0; j < kinds.count; j++)
        for (size_t copy = kinds.starts[path[j]]; copy < kinds.starts[path[j] + 1]; copy++)
            order[filled++] = kinds.items[copy];
    free(path);
    free(members);
    pieces_free(kinds);
    free(fingerprints);
    return singly(order, job->measure.count);
}

/* With a width of 0, the width is found. `loose` is needed only then, or to find a narrow strip. */
static struct strips by_strips(const struct measure *measure, const size_t *loose, size_t width)
{
    struct strips strips =
        loose ? seams_find_strips(measure, loose, width) : strips_covering(measure->count, width);
    chains_order_strips(measure, &strips);
    return strips;
}

static struct mending mending_of(const struct measure *measure, struct strips old,
                                 struct strips new)
{
    size_t *from = strips_items(old, measure->count);
    size_t *to = strips_items(new, measure->count);
    const struct mending mending = seams_mending(measure, from, to);
    free(from);
    free(to);
    return mending;
}

/* Takes over both. */
static struct strips either(bool first, struct strips a, struct strips b)
{
    free(first ? b.order : a.order);
    return first ? a : b;
}

/* Most runs of the input are the right way round, and they outvote the mirror image. */
static void follow_runs(struct strips loose)
{
    double votes = 0;
    for (size_t j = 1; j < loose.count; j++)
        votes +=
            (loose.order[j] == loose.order[j - 1] + 1) - (loose.order[j] + 1 == loose.order[j - 1]);
    if (votes < 0)
        permutation_reverse(loose.order, loose.count);
}

/* Of the input, its strips and its single items, moves the largest pieces that mend its breaks. */
static struct strips by_largest_pieces(const struct measure *measure, struct strips loose)
{
    follow_runs(loose);
    const struct strips given = strips_covering(measure->count, 1);
    const struct strips strips = by_strips(measure, loose.order, 0);
    const struct mending by_strip = mending_of(measure, given, strips);
    const bool in_strips =
        by_strip.real ||
        (by_strip.gain > 0 && seams_break_at_cuts(strips, loose.order, measure->count));
    struct strips best = either(in_strips, strips, given);
    const struct mending rest = mending_of(measure, best, loose);
    best =
        either(rest.real && (!in_strips || rest.gain > UNEXPLAINED * by_strip.gain), loose, best);
    if (best.width > 1)
        report_detail("input: %zu strips of %zu, which stay whole", best.count, best.width);
    else if (best.order != loose.order)
        report_detail("input: in order already");
    return best;
}

static struct strips by_likeness(const struct job *job)
{
    const struct measure *measure = &job->measure;
    const size_t width = job->settings->strip;
    if (width > 1) {
        size_t *loose = measure->count % width ? by_distance(job).order : NULL;
        const struct strips strips = by_strips(measure, loose, width);
        free(loose);
        return strips;
    }
    if (!width && measure->detail && seams_are_few(measure))
        return by_largest_pieces(measure, by_distance(job));
    return by_distance(job);
}

struct strips items_order(struct slices items, enum item_source source,
                          const struct order_settings *settings)
{
    struct job job = {.items = items, .source = source, .settings = settings};
    job.measure =
        source == ITEMS_DISTANCES ? measure_given(&items.values) : measure_euclidean(&items.values);
    if (settings->method == METHOD_SPECTRAL)
        return by_eigenmap(&job.measure,
                           settings->neighbours ? settings->neighbours : ORDER_USUAL_NEIGHBOURS);
    if (source == ITEMS_TABLE && settings->method == METHOD_AUTO && settings->strip <= 1 &&
        holds_counts(items.values)) {
        report_detail("method: correspondence analysis, as the table holds sparse counts");
        return by_graph(graph_of_table(items.values), &job.measure);
    }
    if (source == ITEMS_TABLE || source == ITEMS_DISTANCES || !slices_have_texture(items))
        return by_likeness(&job);
    const struct profiles profiles = profiles_of(items);
    job.measure = profiles_measure(&profiles);
    const struct strips strips = by_likeness(&job);
    profiles_free(profiles);
    return strips;
}
