/* Runs gnuplot, without a shell and without the user's start-up file. */
#ifndef PLOT_GNUPLOT_H
#define PLOT_GNUPLOT_H

#include "io/sink.h"

/* Writes what the script draws, but only once all of it is drawn. */
void gnuplot_draw(const char *script, struct sink *out);

#endif
