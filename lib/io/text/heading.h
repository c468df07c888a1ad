/* The lines that are not rows: metadata, comments and empty lines. */
#ifndef IO_TEXT_HEADING_H
#define IO_TEXT_HEADING_H

#include "io/text/lines.h"
#include "matrix/rows.h"

enum { HEADING_MOST_COMMENTS = 8 };

enum line_kind {
    LINE_ROW,
    LINE_EMPTY, /* or only separators, as a spreadsheet saves an empty row */
    LINE_COMMENT,
    LINE_HASHED, /* such as #3,1,2: a comment, or a row whose label begins with # */
    LINE_METADATA,
};

enum line_kind line_kind(struct bytes line);

/* What a run of such lines says, in whatever order sort has left them. Start from zero. */
struct heading {
    bool ours;        /* it has a line of metadata */
    bool truncated;   /* cut has taken words off its lines */
    size_t rows_line; /* the number of its ## rows line, or 0 */
    struct description rows;
    bool has_grid, grids_differ;
    struct grid grid;
    char separator;                               /* from Excel's sep=; or 0 */
    struct bytes comments[HEADING_MOST_COMMENTS]; /* the last few, without their # */
    size_t comment_count;
    struct arena strings;
};

/* Reads up to the next row, and looks at it; false if there is none. */
bool heading_read(struct heading *heading, struct lines *lines, struct line *row);

void heading_free(struct heading *heading);

#endif
