#include "plot/figure.h"

#include "base/memory.h"

#include <math.h>

/* Within these, gnuplot's own arithmetic on a range neither overflows nor vanishes. */
#define LARGEST 1e250
#define LEAST_SPAN 1e-250
#define LEAST_RELATIVE_SPAN 1e-12
#define MARGIN 0.04

static double scaled(const struct plot_axis *axis, double value)
{
    return axis->log ? log10(value) : value;
}

static void drop_undrawable(struct figure *figure, const char *file)
{
    const size_t all = figure->count;
    size_t infinite = 0;
    bool gap = false;
    figure->count = 0;
    for (size_t i = 0; i < all; i++) {
        struct point point = figure->points[i];
        const bool finite = isfinite(point.x) && isfinite(point.y) && isfinite(point.shade);
        point.starts |= gap;
        infinite += !finite;
        gap = !finite || (figure->x.log && point.x < LEAST_SPAN) ||
              (figure->y.log && point.y < LEAST_SPAN);
        if (!gap)
            figure->points[figure->count++] = point;
    }
    const size_t unloggable = all - infinite - figure->count;
    if (infinite == all)
        fail("%s: has no finite values to draw", file);
    if (!figure->count)
        fail("%s: has no positive values for a logarithmic axis", file);
    if (infinite)
        report_note("%s: %zu of %zu points are infinite, and are left out", file, infinite, all);
    if (unloggable)
        report_note("%s: the logarithmic axis leaves out %zu of %zu points, which are not positive",
                    file, unloggable, all);
}

static void take_in(struct plot_axis *axis, double value)
{
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
    axis->whole &= value == floor(value);
}

static void widen(struct plot_axis *axis, const char *file)
{
    if (fmax(-axis->low, axis->high) > LARGEST)
        fail("%s: has values beyond %g, which cannot be drawn", file, LARGEST);
    const double low = scaled(axis, axis->low);
    const double high = scaled(axis, axis->high);
    double margin = MARGIN * (high - low);
    if (high - low < fmax(LEAST_SPAN, LEAST_RELATIVE_SPAN * fabs(high)))
        margin = axis->log || fabs(high) < LEAST_SPAN ? 1 : fmax(fabs(high) / 10, axis->whole);
    if (axis->categories.count && !axis->log)
        margin = 0.5;
    axis->low = axis->log ? pow(10, low - margin) : low - margin;
    axis->high = axis->log ? pow(10, high + margin) : high + margin;
}

void figure_frame(struct figure *figure, const char *file)
{
    drop_undrawable(figure, file);
    figure->x.low = figure->y.low = INFINITY;
    figure->x.high = figure->y.high = -INFINITY;
    figure->x.whole = figure->y.whole = true;
    for (size_t i = 0; i < figure->count; i++) {
        take_in(&figure->x, figure->points[i].x);
        take_in(&figure->y, figure->points[i].y);
    }
    widen(&figure->x, file);
    widen(&figure->y, file);
}

static size_t cell_of(const struct plot_axis *axis, double value, size_t cells)
{
    const double low = scaled(axis, axis->low);
    const double share = (scaled(axis, value) - low) / (scaled(axis, axis->high) - low);
    return size_min((size_t)(share * (double)cells), cells - 1);
}

/* Of the marks in one cell, only the last would show. */
static void keep_top_marks(const struct figure *figure, size_t width, size_t height, bool *keep)
{
    bool *taken = allocate_zeroed(size_multiply(width, height), sizeof *taken);
    for (size_t i = figure->count; i-- > 0;) {
        const struct point *point = &figure->points[i];
        bool *cell = &taken[cell_of(&figure->y, point->y, height) * width +
                            cell_of(&figure->x, point->x, width)];
        keep[i] |= !*cell;
        *cell = true;
    }
    free(taken);
}

/* Where a line stays in one column of cells, its ends and its extremes draw the same stroke. */
static void keep_corners(const struct figure *figure, size_t width, bool *keep)
{
    const struct point *points = figure->points;
    for (size_t first = 0, end; first < figure->count; first = end) {
        const size_t cell = cell_of(&figure->x, points[first].x, width);
        size_t lowest = first;
        size_t highest = first;
        for (end = first + 1; end < figure->count && !points[end].starts &&
                              cell_of(&figure->x, points[end].x, width) == cell;
             end++) {
            lowest = points[end].y < points[lowest].y ? end : lowest;
            highest = points[end].y > points[highest].y ? end : highest;
        }
        keep[first] = keep[lowest] = keep[highest] = keep[end - 1] = true;
    }
}

void figure_thin(struct figure *figure, size_t width, size_t height)
{
    bool *keep = allocate_zeroed(figure->count, sizeof *keep);
    if (figure->lines)
        keep_corners(figure, width, keep);
    if (figure->marks)
        keep_top_marks(figure, width, height, keep);
    size_t kept = 0;
    for (size_t i = 0; i < figure->count; i++)
        if (keep[i])
            figure->points[kept++] = figure->points[i];
    report_detail("%zu of %zu points would show", kept, figure->count);
    figure->count = kept;
    free(keep);
}
