/* A figure as a gnuplot program, with its data. No text of the user's can become a command. */
#ifndef PLOT_SCRIPT_H
#define PLOT_SCRIPT_H

#include "plot/figure.h"

enum medium { MEDIUM_PNG, MEDIUM_SVG, MEDIUM_TEXT };

struct page {
    enum medium medium;
    size_t width, height; /* in pixels, or characters */
};

/* Thins the figure if it is crowded. The caller frees the text. */
char *script_for(struct figure *figure, struct page page);

#endif
