/* Where the rows of a table begin, below its titles and its header. */
#ifndef IO_TEXT_HEADER_H
#define IO_TEXT_HEADER_H

#include "io/options.h"
#include "io/text/dialect.h"

/* Places in the sample. */
struct header {
    bool present;
    size_t line;
    size_t first_row;
    bool forced; /* by --header yes: it looks like a row */
};

/* A first line that could well be either a header or a row is refused. */
struct header header_find(struct sample sample, struct dialect dialect, enum header_choice choice);

/* Whether a first column of this name holds labels, even if they are numbers. */
bool header_names_index(struct bytes name);

#endif
