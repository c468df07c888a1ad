/* What awk or cut leaves of our first lines, where it takes columns from them as from any other. */
#ifndef IO_TEXT_REMNANTS_H
#define IO_TEXT_REMNANTS_H

#include "io/text/lines.h"

/* At the start of a file, passes over any. That includes the names, which the # puts one off. */
void remnants_pass(struct lines *lines);

#endif
