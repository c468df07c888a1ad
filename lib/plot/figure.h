/* A plot as points, axes and a legend: all that is decided before anything is drawn. */
#ifndef PLOT_FIGURE_H
#define PLOT_FIGURE_H

#include "base/lexicon.h"
#include "plot/plan.h"

enum { FIGURE_MOST_NAMES = 60 };

struct point {
    double x, y;
    double shade;    /* on the colour scale, if the figure has one */
    uint32_t series; /* of the legend */
    uint32_t row;    /* of the table, from 0 */
    bool starts;     /* no line comes from the point before */
};

struct plot_axis {
    const char *title;
    bool log, whole;
    double low, high;
    struct lexicon categories; /* if any, what stands at 1, 2, 3... */
};

struct figure {
    const char *title;
    struct plot_axis x, y;
    struct point *points;
    size_t count;
    bool lines, marks;
    struct lexicon series;    /* none if all points are alike */
    const char *colour_title; /* of the legend or the scale; may be NULL */
    bool shaded;
    struct lexicon row_names; /* written beside the points, if any */
    struct arena strings;
};

struct reader;

/* Reads all rows, and keeps only the columns that are drawn. */
struct figure figure_read(struct reader *in, const struct plot_request *request);

/* Leaves out what the axes cannot show, and sets the ranges. `file` is for messages. */
void figure_frame(struct figure *figure, const char *file);

/* Leaves out what would not show in a picture of this many dots. */
void figure_thin(struct figure *figure, size_t width, size_t height);

void figure_free(struct figure *figure);

#endif
