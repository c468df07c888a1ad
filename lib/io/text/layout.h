/* What each field of a row is for. */
#ifndef IO_TEXT_LAYOUT_H
#define IO_TEXT_LAYOUT_H

#include "io/text/dialect.h"
#include "io/text/heading.h"
#include "io/text/selection.h"

/* Start from zero. */
struct layout {
    struct dialect dialect;
    uint8_t *roles;     /* an enum role for each field */
    const char **names; /* for each field, or NULL */
    struct description description;
    size_t run_start;    /* the field of the first number */
    bool numbers_last;   /* all fields from there on are numbers */
    bool declared;       /* by a ## line, and not guessed */
    struct bytes header; /* its line, which recurs where files were joined */
    size_t guessed_line; /* a first row that might have been meant as a header, or 0 */
    struct arena strings;
};

/* Whether the heading says what this first row holds. */
bool layout_is_declared(const struct heading *heading, struct bytes row);

void layout_declare(struct layout *layout, const struct heading *heading, const struct lines *lines,
                    const struct input_settings *settings);

/* Returns the place in the sample of the first row, which is its count if there is none. */
size_t layout_guess(struct layout *layout, const struct heading *heading, struct sample sample,
                    const struct input_settings *settings);

void layout_free(struct layout *layout);

#endif
