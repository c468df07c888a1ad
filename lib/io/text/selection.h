/* What --label-columns, --drop and --missing choose from a table. */
#ifndef IO_TEXT_SELECTION_H
#define IO_TEXT_SELECTION_H

#include "io/options.h"

#include <stdint.h>

enum role {
    ROLE_NUMBER,
    ROLE_LABEL,
    ROLE_DROPPED,
    ROLE_PADDING, /* has no name and no value, as after a separator at the end of each line */
};

struct columns {
    const char *file;
    const char *const *names; /* or NULL */
    uint8_t *roles;           /* an enum role for each */
    size_t count;
};

/* Gives a role to each column of a COLS list. One that does not exist is refused. */
void selection_mark(struct columns columns, const char *option, const char *list, enum role role);

/* The same for the lists of --label-columns and --drop. */
void selection_apply(struct columns columns, const struct input_settings *settings);

size_t selection_count(struct columns columns, enum role role);

/* Says how many rows --missing drop has cost, if any. */
void selection_note_dropped(const char *file, size_t dropped, size_t rows);

#endif
