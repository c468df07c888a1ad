/* Which columns of a table are drawn, and how: what the user asks for, or else the obvious. */
#ifndef PLOT_PLAN_H
#define PLOT_PLAN_H

#include "matrix/rows.h"

enum plot_style { STYLE_AUTO, STYLE_POINTS, STYLE_LINES, STYLE_BOTH };

/* NULL and zero ask for the default. */
struct plot_request {
    const char *x, *y, *colour; /* columns, as io/text/selection.h spells them */
    const char *title, *x_title, *y_title;
    bool each_row, log_x, log_y;
    enum plot_style style;
};

/* Columns count the numbers first, then the labels. These two are no columns. */
#define PLAN_ROW_NUMBER (SIZE_MAX - 1)
#define PLAN_NOTHING SIZE_MAX

/* The most curves that are drawn when they are asked for, and when they are not. */
enum { PLAN_MOST_Y = 40, PLAN_FEW = 10 };

struct plan {
    const char *const *names; /* of all columns */
    size_t x, colour;
    size_t y[PLAN_MOST_Y], y_count;
    bool each_row;     /* each row is drawn against the columns */
    bool suits_log_y;  /* if any value is positive */
    bool suits_points; /* the order of the rows means nothing */
};

/* `first` is the first block, of more than PLAN_MOST_Y rows if there are so many. */
struct plan plan_make(const struct plot_request *request, const struct description *rows,
                      struct matrix first, const char *file, struct arena *strings);

#endif
