/* Any text as a gnuplot string that is drawn as it is, and never run or taken as markup. */
#ifndef PLOT_QUOTE_H
#define PLOT_QUOTE_H

#include "plot/script.h"

#include <stdio.h>

enum quoted_as { AS_TITLE, AS_NAME, AS_TICK };

/* Long text loses its beginning, and what cannot be printed becomes a space or a question mark. */
void quote_text(FILE *out, const char *whole, enum quoted_as use, enum medium medium);

#endif
