/* The layout of a table that does not declare one. */
#ifndef IO_TEXT_GUESS_H
#define IO_TEXT_GUESS_H

#include "io/text/layout.h"

/* Judges the lines from the next on, and passes titles and the header. False if no row follows. */
bool guess_layout(struct layout *layout, const struct heading *heading, struct lines *lines,
                  const struct input_settings *settings);

#endif
